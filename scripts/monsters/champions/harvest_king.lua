-- The meadow's boss teaches moving: his scythe falls on tiles, whoever stands there by then.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function mark_swathe(ctx, warning)
  local side = ctx.user.side == "heroes" and "monsters" or "heroes"
  for _, tile in ipairs(ctx.user.state.swathe or {}) do ctx:mark(side, tile, warning) end
end

monster "harvest_king" {
  name = "Harvest King",
  description = "A scarecrow as tall as a mill. Step off the tiles that he measures.",
  glyph = "K", type = "nature", rank = "boss", biomes = { "meadow" },
  stats = { max_hp = 76, atk = 9, def = 3, speed = 8 },
  special = "thresh", skills = { "measure_the_swathe", "long_scythe" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, revive = 40 },
  set_piece = "measure_the_swathe", rhythm = 3,
  on = {
    plan = cues.on_the_beat,
    died = function(ctx) mark_swathe(ctx, nil) end,
  },
}

skill "thresh" {
  name = "Thresh",
  description = "Separates the wheat from the hero.",
  mana = 0, target = "enemy",
  type = "nature", power = 1.2,
  use = skills.strike,
}

skill "measure_the_swathe" {
  name = "Measure the Swathe",
  description = "Marks a foe's tile for the scythe; below {whole_row_below}% HP, the whole row.",
  mana = 0, target = "self",
  whole_row_below = 50,
  use = function(ctx)
    local king, victim = ctx.user, ctx:pick(ctx:enemies(), "victim")
    local tell
    if cues.below(king, ctx.skill.whole_row_below) then
      king.state.swathe = victim.row == "front" and { 1, 2, 3 } or { 4, 5, 6 }
      tell = "Shedding straw, he draws back for the whole " .. victim.row .. " row. Leave it."
    else
      king.state.swathe = { victim.tile }
      tell = "The scythe's shadow settles on tile " .. victim.tile .. ". Be somewhere else."
    end
    mark_swathe(ctx, "the scythe will fall here")
    cues.wind_up(ctx, tell, "long_scythe")
  end,
}

skill "long_scythe" {
  name = "Long Scythe",
  description = "Cuts whoever stands on the marked tiles. If nobody does, the reaper's DEF falls.",
  mana = 0, target = "all_enemies",
  type = "nature", power = 2.5, stages = { def = -1 },
  use = function(ctx)
    local reaped = false
    mark_swathe(ctx, nil)
    for _, target in ipairs(ctx.targets) do
      for _, tile in ipairs(ctx.user.state.swathe or {}) do
        if target.tile == tile then
          reaped = true
          ctx:attack(target, { sure = true, crit = false })
        end
      end
    end
    if not reaped then
      ctx:say("The blade buries itself in turf, and a seam bursts as he hauls it out.")
      skills.change_stages(ctx, ctx.user)
    end
  end,
}
