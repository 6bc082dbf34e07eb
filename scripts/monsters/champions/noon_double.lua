-- A semi-boss of the desert, which sends the hardest hit back to whoever dealt it. Hold back, or
-- let somebody sturdy have the last word.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function take_a_shine(ctx)
  ctx.owner.state.hardest = 0
  return {
    tell = "It is all mirror. The hardest hit goes back to whoever deals it.",
    target = ctx:pick(ctx:enemies(), "victim"),
  }
end

monster "noon_double" {
  name = "Noon Double",
  description = "Heat haze that has taken a liking to your face. It returns the hardest hit.",
  glyph = "N", type = "light", rank = "semi_boss", biomes = { "desert" },
  portrait = { " o : o ", "/|\\:/|\\", "/ \\:/ \\" },
  stats = { max_hp = 48, atk = 8, def = 3, speed = 8 },
  special = "heat_shimmer", skills = { "same_to_you" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 70, ether = 50, dagger = 50 },
  set_piece = "same_to_you", rhythm = 2,
  on = {
    plan = cues.foretell(take_a_shine),
    damaged = function(ctx, e)
      local double, rival = ctx.owner, e.source
      if e.cause ~= "hit" or not (double.alive and double:has("winding_up")) then return end
      if not rival or rival.side == double.side then return end
      if e.amount <= (double.state.hardest or 0) then return end
      double.state.hardest = e.amount
      cues.re_aim(ctx, {
        tell = ("It wears %s's face, until someone hits for over %d."):format(rival.name, e.amount),
        target = rival,
      })
    end,
    formula = function(ctx, e)
      if e.skill ~= ctx.self.set_piece or e.source.id ~= ctx.owner.id then return end
      local returned = content("skill", e.skill).returned
      e.amount = e.amount + (ctx.owner.state.hardest or 0) * returned // 100
    end,
  },
}

skill "heat_shimmer" {
  name = "Heat Shimmer",
  description = "It hurts to look at, and then it just hurts.",
  mana = 0, target = "enemy",
  type = "light", power = 1.2,
  use = skills.strike,
}

skill "same_to_you" {
  name = "Same to You",
  description = "Turns on whoever has hit the double hardest as it wound up, and adds {returned}% "
    .. "of that hit.",
  mana = 0, target = "enemy",
  type = "light", power = 0.6, returned = 60,
  use = cues.strike,
}
