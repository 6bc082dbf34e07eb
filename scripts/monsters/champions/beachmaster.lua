-- A semi-boss of the tundra, too wide to dodge. A hit from one side slides him to the other, and
-- his flop goes with him.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

local function shadow(walrus)
  local tiles = {}
  for tile = 1, 6 do
    if math.abs((tile - 1) % 3 + 1 - walrus.column) <= 1 then tiles[#tiles + 1] = tile end
  end
  return tiles
end

local function rear_up(ctx)
  if cues.is_rooted(ctx.owner) then return end
  grid.force(ctx, ctx.owner, 2)
  return {
    tell = "He rears over everyone. Hit him from a side column to slide him away.",
    tiles = shadow(ctx.owner),
  }
end

monster "beachmaster" {
  name = "Beachmaster",
  description = "Two tons of walrus on sheet ice. As he rears, a hit from the side slides him.",
  glyph = "B", type = "water", rank = "semi_boss", biomes = { "tundra" },
  portrait = { "  .o o.  ", " (>=w=<) ", "(__| |__)" },
  stats = { max_hp = 52, atk = 8, def = 3, speed = 8 },
  special = "wet_tusks", skills = { "belly_flop" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 70, panacea = 40, potion = 100 },
  set_piece = "belly_flop", rhythm = 3,
  on = {
    plan = cues.foretell(rear_up),
    any_acted = function(ctx)
      if ctx.owner.row == "back" then cues.finish(ctx, ctx.owner:status("winding_up")) end
    end,
    any_hit_landed = function(ctx, e)
      local walrus = ctx.owner
      if e.target.id ~= walrus.id or not walrus:has("winding_up") then return end
      if walrus.column ~= 2 or e.unit.column == 2 then return end
      grid.force(ctx, walrus, walrus.tile + 2 - e.unit.column)
      local clear = e.unit.column == 1 and "left" or "right"
      cues.re_aim(ctx, {
        tell = "He skids, still rearing. Only the " .. clear .. " column is clear of him.",
        tiles = shadow(walrus),
      })
    end,
  },
}

skill "wet_tusks" {
  name = "Wet Tusks",
  description = "Meant for clams.",
  mana = 0, target = "enemy", reach = "melee",
  type = "water", power = 1.3,
  use = skills.strike,
}

skill "belly_flop" {
  name = "Belly Flop",
  description = "Lands on the user's column and those next to it. It takes the front row.",
  mana = 0, target = "all_enemies",
  type = "physical", power = 1.7,
  usable = cues.in_front,
  use = cues.strike,
}
