-- A semi-boss of the meadow, whose kick is all run-up. The safe place is right in front of him.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

local function back_off(ctx)
  if cues.is_rooted(ctx.owner) then return end
  local victim = cues.foe_with_most(ctx, function(foe) return foe.tile end)
  grid.force(ctx, ctx.owner, victim.column == 1 and 3 or 1)
  return {
    tell = "He backs off for a run at " .. victim.name .. ". Close the gap, or root him.",
    target = victim,
  }
end

monster "march_hare" {
  name = "March Hare",
  description = "County champion at all weights. The longer his run-up, the harder he kicks.",
  glyph = "J", type = "nature", rank = "semi_boss", biomes = { "meadow" },
  portrait = { " (\\ /) ", " (o.o) ", "O/( )\\O" },
  stats = { max_hp = 46, atk = 8, def = 2, speed = 9 },
  special = "rabbit_punch", skills = { "flying_kick" },
  tactics = { attack = 7, special = 3 },
  loot = { potion = 100, hi_potion = 30 },
  set_piece = "flying_kick", rhythm = 2,
  on = { plan = cues.foretell(back_off) },
}

skill "rabbit_punch" {
  name = "Rabbit Punch",
  description = "He resents the name.",
  mana = 0, target = "enemy", reach = "melee",
  type = "nature", power = 1.2,
  use = skills.strike,
}

skill "flying_kick" {
  name = "Flying Kick",
  description = "Follows one foe. It gains {run_up}% for each column between the two, and for each "
    .. "of them in the back row. Root stops it.",
  mana = 0, target = "enemy", rushes = true,
  type = "physical", power = 1, run_up = 70,
  use = function(ctx)
    local strides = math.abs(ctx.user.column - ctx.target.column)
    for _, unit in ipairs { ctx.user, ctx.target } do
      if unit.row == "back" then strides = strides + 1 end
    end
    cues.foretold_at(ctx, ctx.target, 100 + ctx.skill.run_up * strides)
  end,
}
