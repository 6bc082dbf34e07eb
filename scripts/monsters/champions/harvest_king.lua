-- The meadow's boss teaches moving: his scythe falls on tiles, whoever stands there by then.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

monster "harvest_king" {
  name = "Harvest King",
  description = "A scarecrow as tall as a mill. Step off the tiles that he measures.",
  glyph = "K", type = "nature", rank = "boss", biomes = { "meadow" },
  portrait = { " vVVv __ ", " (xx)|  \\", "-/##\\|   " },
  stats = { max_hp = 82, atk = 12, def = 3, speed = 8 },
  special = "thresh", skills = { "measure_the_swathe", "long_scythe" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, revive = 40 },
  set_piece = "measure_the_swathe", rhythm = 3,
  on = { plan = cues.on_the_beat },
}

skill "thresh" {
  name = "Thresh",
  description = "Separates the wheat from the hero.",
  mana = 0, target = "enemy",
  type = "nature", power = 1.2,
  use = skills.strike,
}

-- The tiles, and the tell. One tile would be no threat to a hero whose step is free.
local function swathe(victim, width)
  if width == 1 then
    local tell = "The scythe's shadow settles on tile " .. victim.tile .. ". Be somewhere else."
    return { victim.tile }, tell
  end
  local tiles = grid.row_of(victim)
  if width == 2 then
    return tiles, "He draws back for the whole " .. victim.row .. " row. Leave it, or Defend."
  end
  tiles[4] = victim.row == "front" and victim.tile + 3 or victim.column
  return tiles, ("Shedding straw, he measures the %s row and tile %d as well.")
    :format(victim.row, tiles[4])
end

skill "measure_the_swathe" {
  name = "Measure the Swathe",
  description = "Marks a foe's row for the scythe, and below {wider_below}% HP its column too. "
    .. "Where steps are not free, it is the tile, and then the row.",
  mana = 0, target = "self",
  wider_below = 50,
  use = function(ctx)
    local width = ctx.user.state.shown and 2 or 1
    if cues.below(ctx.user, ctx.skill.wider_below) then width = width + 1 end
    local tiles, tell = swathe(ctx:pick(ctx:enemies(), "victim"), width)
    cues.wind_up(ctx, tell, "long_scythe", nil, tiles)
  end,
}

skill "long_scythe" {
  name = "Long Scythe",
  description = "Cuts whoever stands on the marked tiles. If nobody does, the reaper's DEF falls.",
  mana = 0, target = "all_enemies",
  type = "nature", power = 2.5, stages = { def = -1 },
  use = function(ctx)
    if ctx.targets[1] then return cues.strike(ctx) end
    ctx:say("The blade buries itself in turf, and a seam bursts as he hauls it out.")
    skills.change_stages(ctx, ctx.user)
  end,
}
