-- A semi-boss of the forest, who drops a tree on a straggler. Neighbours share the weight.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function notch_a_tree(ctx)
  local victim = cues.foe_with_most(ctx, function(foe) return -#cues.neighbours(ctx, foe) end)
  return {
    tell = "A tree leans over " .. victim.name .. ". Close ranks to share it, or Defend.",
    target = victim,
  }
end

monster "woodwose" {
  name = "Woodwose",
  description = "A beard with an axe in it. He fells trees on people. Many hands make it light.",
  glyph = "V", type = "nature", rank = "semi_boss", biomes = { "forest" },
  portrait = { ",###, |)", "#o o# | ", "#####-| " },
  stats = { max_hp = 50, atk = 8, def = 3, speed = 8 },
  special = "lop", skills = { "timber" },
  tactics = { attack = 7, special = 3 },
  loot = { potion = 100, hi_potion = 50, mace = 30 },
  set_piece = "timber", rhythm = 3,
  on = { plan = cues.foretell(notch_a_tree) },
}

skill "lop" {
  name = "Lop",
  description = "He says that you will come back bushier.",
  mana = 0, target = "enemy", reach = "melee",
  type = "nature", power = 1.3,
  use = skills.strike,
}

skill "timber" {
  name = "Timber",
  description = "Follows one foe. With a neighbour, each of the two takes {pair_share}% of it; "
    .. "with more, each takes {crowd_share}%.",
  mana = 0, target = "enemy",
  type = "nature", power = 2.8, pair_share = 40, crowd_share = 20,
  use = function(ctx)
    local bearers = cues.neighbours(ctx, ctx.target)
    if not bearers[1] then return cues.strike(ctx) end
    local share = bearers[2] and ctx.skill.crowd_share or ctx.skill.pair_share
    cues.foretold_at(ctx, ctx.target, share)
    for _, bearer in ipairs(bearers) do cues.foretold_at(ctx, bearer, share) end
  end,
}
