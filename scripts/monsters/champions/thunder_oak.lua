-- A boss of the forest, who pins one hero and calls down a bolt that grows as it jumps. The others
-- must scatter, unless somebody gives up a turn to earth it.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function plant_a_rod(ctx)
  local victim = cues.foe_with_most(ctx, function(foe) return #cues.neighbours(ctx, foe) end)
  ctx:inflict(victim, "root", { turns = ctx.self.pinned_for })
  return {
    tell = victim.name .. "'s hair stands on end. Stand clear, or Defend to earth it.",
    target = victim,
  }
end

monster "thunder_oak" {
  name = "Thunder Oak",
  description = "Struck nine times, and has kept them all. Its bolt jumps between neighbours.",
  glyph = "T", type = "lightning", rank = "boss", biomes = { "forest" },
  portrait = { "(%%/_%%%)", " (%%/%%) ", "  _|\"|_  " },
  stats = { max_hp = 74, atk = 8, def = 3, speed = 8 },
  special = "live_bough", skills = { "tenth_stroke" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, ether = 50, elixir = 35 },
  set_piece = "tenth_stroke", rhythm = 3, pinned_for = 1,
  on = { plan = cues.foretell(plant_a_rod) },
}

skill "live_bough" {
  name = "Live Bough",
  description = "This is why you were told not to shelter under trees.",
  mana = 0, target = "enemy",
  type = "lightning", power = 1.2,
  use = skills.strike,
}

skill "tenth_stroke" {
  name = "Tenth Stroke",
  description = "Strikes one foe, and jumps from neighbour to neighbour, gaining {gain}% with each "
    .. "jump. It goes no further than a foe who defends.",
  mana = 0, target = "enemy",
  type = "lightning", power = 1.6, gain = 25,
  use = function(ctx)
    local path, jumps = { ctx.target }, { [ctx.target.id] = 0 }
    for _, foe in ipairs(path) do
      for _, other in ipairs(foe.guarding and {} or cues.neighbours(ctx, foe)) do
        if not jumps[other.id] then path[#path + 1], jumps[other.id] = other, jumps[foe.id] + 1 end
      end
    end
    for _, foe in ipairs(path) do
      cues.foretold_at(ctx, foe, 100 + ctx.skill.gain * jumps[foe.id])
    end
  end,
}
