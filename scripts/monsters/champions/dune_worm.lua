-- A boss of the desert, which hunts by ear. Everyone keeps still and takes a little, or one hero
-- runs and takes a lot.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function listen(ctx)
  local tiles = {}
  for i, foe in ipairs(ctx:enemies()) do tiles[i] = foe.tile end
  return {
    tell = "The sand sags under everyone. Whoever steps draws the worm alone.",
    tiles = tiles,
  }
end

monster "dune_worm" {
  name = "Dune Worm",
  description = "Forty yards of throat, and one good ear. It rises under the last foe to step.",
  glyph = "O", type = "poison", rank = "boss", biomes = { "desert" },
  portrait = { "  /vvv\\  ", "  \\^^^/  ", "..(===).." },
  stats = { max_hp = 82, atk = 10, def = 3, speed = 8 },
  special = "gizzard_grit", skills = { "sinking_sand", "breach" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, ether = 60, elixir = 35 },
  set_piece = "sinking_sand", rhythm = 3,
  on = {
    plan = cues.foretell(listen),
    any_acted = function(ctx, e)
      if e.action ~= "move" or e.unit.side == ctx.owner.side then return end
      if cues.is_rooted(ctx.owner) then return end
      cues.re_aim(ctx, {
        tell = "It has heard " .. e.unit.name .. ", and will rise under the last to step.",
        skill = "breach", target = e.unit,
      })
    end,
  },
}

skill "gizzard_grit" {
  name = "Gizzard Grit",
  description = "Coughs up what is left of a caravan.",
  mana = 0, target = "enemy",
  type = "poison", power = 1.2,
  use = skills.strike,
}

skill "sinking_sand" {
  name = "Sinking Sand",
  description = "Takes the ground from under every foe. If one steps first, Breach comes instead.",
  mana = 0, target = "all_enemies",
  type = "earth", power = 1.2,
  use = cues.strike,
}

skill "breach" {
  name = "Breach",
  description = "Comes up, mouth first, under the last foe who stepped. Root stops it.",
  mana = 0, target = "enemy", rushes = true,
  type = "earth", power = 2.2,
  use = cues.strike,
}
