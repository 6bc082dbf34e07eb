-- A semi-boss of the volcano, whose stare stops at the first hero in each column. Somebody has to
-- stand in front.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

local function lift_a_lid()
  return { tell = "Its third eyelid slides back. Get behind an ally, or Defend." }
end

monster "cockatrice" {
  name = "Cockatrice",
  description = "A cockerel at one end and a mistake at the other. Its stare cannot pass an ally.",
  glyph = "C", type = "fire", rank = "semi_boss", biomes = { "volcano" },
  portrait = { " vvv    ", "<(@ )/\\ ", "  ||\\__S" },
  stats = { max_hp = 48, atk = 8, def = 3, speed = 8 },
  special = "hot_spur", skills = { "basalt_stare" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, bomb = 50, panacea = 30 },
  set_piece = "basalt_stare", rhythm = 3,
  on = { plan = cues.foretell(lift_a_lid) },
}

skill "hot_spur" {
  name = "Hot Spur",
  description = "Straight from the forge, with the bird attached.",
  mana = 0, target = "enemy", reach = "melee",
  type = "fire", power = 1.3,
  use = skills.strike,
}

skill "basalt_stare" {
  name = "Basalt Stare",
  description = "Hits every foe who has no ally in front. Those who defend are not rooted.",
  mana = 0, target = "all_enemies",
  type = "earth", power = 1.6, inflicts = "root", turns = 2,
  use = function(ctx)
    local seen = {} -- all at once, so that cover holds even if it falls
    for _, foe in ipairs(ctx.targets) do
      if foe.row == "front" or not grid.ally_at(ctx, foe, foe.column) then seen[#seen + 1] = foe end
    end
    for _, foe in ipairs(seen) do
      if skills.foretold(ctx, foe).hit and not foe.guarding then skills.afflict(ctx, foe) end
    end
  end,
}
