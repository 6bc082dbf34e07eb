-- A boss of the tundra, who buries every tile but one. Somebody has to be chosen for it.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

-- The free tile that the most foes can step to, and of those the furthest back.
local function shelter(ctx)
  local foes, best, most = ctx:enemies(), nil, 0
  for tile = 1, 6 do
    local place, near = { column = (tile - 1) % 3 + 1, row = tile > 3 and "back" or "front" }, 0
    for _, foe in ipairs(foes) do
      if grid.are_neighbours(foe, place) then near = near + 1 end
    end
    if near >= most and not grid.ally_at(ctx, foes[1], tile) then best, most = tile, near end
  end
  return best or 5
end

local function lift_the_quilt(ctx)
  local spared, tiles = shelter(ctx), {}
  for tile = 1, 6 do
    if tile ~= spared then tiles[#tiles + 1] = tile end
  end
  return {
    tell = "The quilt has one hole, over tile " .. spared .. ". Anyone else had better Defend.",
    tiles = tiles,
  }
end

monster "mother_holle" {
  name = "Mother Holle",
  description = "It snows when she makes her bed. There is always room for one to stay dry.",
  glyph = "L", type = "ice", rank = "boss", biomes = { "tundra" },
  portrait = { "* .-@-. *", " *(o o)* ", " /#####\\ " },
  stats = { max_hp = 72, atk = 9, def = 3, speed = 8 },
  special = "carpet_beater", skills = { "shake_the_quilt" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, panacea = 60, elixir = 35 },
  set_piece = "shake_the_quilt", rhythm = 3,
  on = { plan = cues.foretell(lift_the_quilt) },
}

skill "carpet_beater" {
  name = "Carpet Beater",
  description = "You have been tracking in mud.",
  mana = 0, target = "enemy", reach = "melee",
  type = "ice", power = 1.3,
  use = skills.strike,
}

skill "shake_the_quilt" {
  name = "Shake the Quilt",
  description = "A month of snow, on every tile but one.",
  mana = 0, target = "all_enemies",
  type = "ice", power = 1.6,
  use = cues.strike,
}
