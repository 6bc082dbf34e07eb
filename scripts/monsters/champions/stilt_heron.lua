-- A semi-boss of the swamp, which falls over once it has been kicked from enough places. The last
-- kick is worth most while it aims.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function kicks_needed(ctx)
  local heroes = 0
  for _, foe in ipairs(ctx:enemies()) do
    if not foe.summoned then heroes = heroes + 1 end
  end
  return math.max(ctx.self.fewest_kicks, math.min(heroes, 3))
end

local function aim_at(ctx, victim)
  local kicks = ctx.owner:status("tottering")
  local left = math.max(1, kicks_needed(ctx) - (kicks and kicks.level or 0))
  return {
    tell = ("It eyes %s. Trip it with weapons from %d more front %s.")
      :format(victim.name, left, left == 1 and "tile" or "tiles"),
    target = victim,
  }
end

local function pick_a_fish(ctx)
  return aim_at(ctx, cues.foe_with_most(ctx, function(foe) return -foe.hp end))
end

monster "stilt_heron" {
  name = "Stilt Heron",
  description = "Mostly leg. Weapons trip it from a different front tile for each hero, and from "
    .. "{fewest_kicks} at the least.",
  glyph = "I", type = "physical", rank = "semi_boss", biomes = { "swamp" },
  portrait = { "<==o     ", "   )\\__> ", "~~~ || ~~" },
  stats = { max_hp = 48, atk = 8, def = 3, speed = 8 },
  special = "knee_in_the_eye", skills = { "spearfish" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, panacea = 40 },
  set_piece = "spearfish", rhythm = 2, fewest_kicks = 2,
  on = {
    plan = cues.foretell(pick_a_fish),
    any_hit_landed = function(ctx, e)
      local heron, kicker = ctx.owner, e.unit
      if e.target.id ~= heron.id or e.style == "spell" or kicker.row ~= "front" then return end
      local before, side = heron:status("tottering"), "from_" .. kicker.tile
      if before and before.state[side] then return end
      local kicks = ctx:inflict(heron, "tottering")
      if not kicks then return end
      kicks.state[side] = true
      local blow = heron:status("winding_up")
      if kicks.level >= kicks_needed(ctx) then
        ctx:say("The heron comes down in instalments.")
        cues.finish(ctx, kicks)
        ctx:inflict(heron, "stun")
      elseif blow and blow.state.target then
        cues.re_aim(ctx, aim_at(ctx, ctx:unit(blow.state.target)))
      end
    end,
  },
}

skill "knee_in_the_eye" {
  name = "Knee in the Eye",
  description = "It bends the way that you were not expecting.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2,
  use = skills.strike,
}

skill "spearfish" {
  name = "Spearfish",
  description = "Comes straight down on the foe who had the least HP, past any cover.",
  mana = 0, target = "enemy",
  type = "physical", power = 2,
  use = cues.strike,
}

status "tottering" {
  name = "Tottering",
  description = "A level for each front tile that a weapon has hit it from. Enough will stun it.",
  glyph = "TOT", max_level = 3,
}
