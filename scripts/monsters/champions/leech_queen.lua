-- The swamp's semi-boss latches on and drinks each round, until her victim moves. Where a step
-- is free, it is paid for in blood.
local cues = require "monsters.cues"

monster "leech_queen" {
  name = "Leech Queen",
  description = "Fat as a bolster, and very attached to people. Move to tear her off.",
  glyph = "Q", type = "water", rank = "semi_boss", biomes = { "swamp" },
  portrait = { "   vVv   ", "  ((O))  ", "~~(___)~~" },
  stats = { max_hp = 50, atk = 8, def = 2, speed = 8 },
  special = "second_opinion", skills = { "latch_on" },
  tactics = { attack = 8, special = 2 },
  loot = { hi_potion = 100, panacea = 40 },
  set_piece = "latch_on", rhythm = 4,
  on = {
    plan = cues.on_the_beat,
    died = function(ctx)
      for _, foe in ipairs(ctx:enemies()) do cues.finish(ctx, foe:status("latched")) end
    end,
  },
}

skill "latch_on" {
  name = "Latch On",
  description = "Fastens a mouth to a foe, and drinks through it.",
  mana = 0, target = "enemy",
  use = function(ctx)
    local mouth = ctx:inflict(ctx.target, "latched")
    if not mouth then return end
    mouth.state.barbed = ctx.user.state.shown
    local way_out = mouth.state.barbed and "A step tears her off, and hurts you both."
      or "One good step would tear her off."
    cues.warn(ctx, "She drinks from " .. ctx.target.name .. ". " .. way_out)
  end,
}

status "latched" {
  name = "Latched",
  description = "Feeds the leech {draught}% of her ATK after each of its turns. Moving tears her "
    .. "off, and costs her {tear}% of her max HP. Where steps are free, it also costs the "
    .. "mover {rip}% of her ATK, but never the last HP.",
  glyph = "LCH", harmful = true, duration = 3,
  draught = 45, rip = 100, -- percent of the leech's ATK
  tear = 15, -- percent of her maximum HP
  on = {
    turn_end = function(ctx)
      local leech = ctx.status.source
      if not leech then return end
      ctx:heal(leech, ctx:damage(ctx.owner, leech.atk * ctx.self.draught / 100, { source = leech }))
    end,
    acted = function(ctx, e)
      if e.action ~= "move" then return end
      local leech, barbed = ctx.status.source, ctx.status.state.barbed
      ctx:say("The mouth comes away with a noise that you will remember.")
      cues.finish(ctx, ctx.status)
      if not leech then return end
      if barbed then
        ctx:damage(ctx.owner, leech.atk * ctx.self.rip / 100, { source = leech, lethal = false })
      end
      ctx:damage(leech, leech.max_hp * ctx.self.tear / 100)
    end,
    ended = function(ctx) cues.all_clear(ctx, ctx.status.source) end,
  },
}
