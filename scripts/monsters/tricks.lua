-- The tricks of the roles in lib.roles, and who has which role. Their ids have a prefix, so that a
-- scenario's plain "smash" still finds a mod's.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local loot = require "lib.loot"
local roles = require "lib.roles"
local skills = require "lib.skills"

-- A `use` that calls `rider(ctx, target)` for each target that it strikes.
local function strike_and(rider)
  return function(ctx)
    if not ctx.targets[1] then return cues.strike(ctx) end
    for _, target in ipairs(ctx.targets) do
      if skills.foretold(ctx, target).hit then rider(ctx, target) end
    end
  end
end

-- These fall on tiles. The answer is to be elsewhere.

skill "trick_volley" {
  name = "Volley",
  description = "Falls on a whole row.",
  mana = 0, target = "all_enemies", power = 2.5,
  use = cues.strike,
}

skill "trick_charge" {
  name = "Charge",
  description = "Runs down a column and pushes whoever was in front to the back.",
  mana = 0, target = "all_enemies", power = 3.1, rushes = true,
  usable = cues.in_front,
  use = function(ctx)
    local first = ctx.targets[1]
    cues.strike(ctx)
    if first then grid.push(ctx, first) end
  end,
}

skill "trick_smash" {
  name = "Smash",
  description = "Flattens one tile. If nobody is there, it leaves the user open.",
  mana = 0, target = "all_enemies", power = 4.2, inflicts = "brittle", turns = 2,
  usable = cues.in_front,
  use = function(ctx)
    cues.strike(ctx)
    if not ctx.targets[1] then skills.afflict(ctx, ctx.user) end
  end,
}

skill "trick_sweep" {
  name = "Sweep",
  description = "Cuts across the front row.",
  mana = 0, target = "all_enemies", power = 2.7,
  usable = cues.in_front,
  use = cues.strike,
}

skill "trick_lob" {
  name = "Lob",
  description = "Whatever is to hand, thrown over a friend's head at one tile.",
  mana = 0, target = "all_enemies", power = 1.3,
  use = cues.strike,
}

skill "trick_hex" {
  name = "Hex",
  description = "Strikes two tiles and is sure to inflict what the user's special "
    .. "only may.",
  mana = 0, target = "all_enemies", power = 2.5,
  use = strike_and(function(ctx, target)
    local own = ctx.user.monster and content("monster", ctx.user.monster).special
    local special = own and content("skill", own)
    if special and special.inflicts then
      ctx:inflict(target, special.inflicts, { turns = special.turns, level = special.levels })
    end
  end),
}

-- These follow a hero. The answer is cover, or Defend.

skill "trick_long_shot" {
  name = "Long Shot",
  description = "Follows one foe. An ally who stands in front is hit instead.",
  mana = 0, target = "enemy", power = 2,
  use = function(ctx)
    skills.foretold(ctx, grid.ally_at(ctx, ctx.target, ctx.target.column) or ctx.target)
  end,
}

skill "trick_pounce" {
  name = "Pounce",
  description = "Leaps on its quarry if that is still in reach.",
  mana = 0, target = "enemy", reach = "melee", power = 2.4, rushes = true,
  usable = function(ctx)
    return (ctx.user.state.quarry or ctx.target.id) == ctx.target.id or "That is not its quarry."
  end,
  use = cues.strike,
}

skill "trick_reel_in" {
  name = "Reel In",
  description = "Hooks a foe and drags it to the front row.",
  mana = 0, target = "enemy", power = 1.5,
  use = strike_and(grid.pull),
}

-- These grow worse with time. The answer is to stop this one first.

skill "trick_goad" {
  name = "Goad",
  description = "A chant for every ally but the singer.",
  mana = 0, target = "all_allies", stages = { atk = 1 },
  use = function(ctx)
    for _, ally in ipairs(ctx.targets) do
      if ally.id ~= ctx.user.id then skills.change_stages(ctx, ally) end
    end
  end,
}

skill "trick_patch_up" {
  name = "Patch Up",
  description = "Undoes your good work.",
  mana = 0, target = "ally", heal = 40,
  usable = require("monsters.shapes").wounded_friend,
  use = skills.mend,
}

status "bodyguard_duty" {
  name = "Bodyguard",
  description = "Once a round, takes an attack or a skill that is aimed at a neighbour. Hard "
    .. "control or Root stops that.",
  glyph = "BDY",
  on = {
    any_before_action = {
      when = { action = { "attack", "skill" }, target = true },
      run = function(ctx, e)
        local guard, ward = ctx.owner, assert(e.target)
        if ctx.status.state.round == ctx.round then return end
        if e.unit.side == guard.side or ward.side ~= guard.side then return end
        if ward:has("bodyguard_duty") or not grid.are_neighbours(guard, ward) then return end
        if cues.is_rooted(guard) then return end
        for _, status in ipairs(guard.statuses) do
          if status.hard then return end
        end
        ctx.status.state.round, e.target = ctx.round, guard
        ctx:say(guard.name .. " steps in the way.")
      end,
    },
  },
}

skill "trick_pilfer" {
  name = "Pilfer",
  description = "A blow, and a hand in the purse for what {purse} monsters would drop.",
  mana = 0, target = "enemy", reach = "melee", power = 1, purse = 3,
  use = strike_and(function(ctx, target)
    if target.side ~= "heroes" then return end
    local gold = ctx:take { gold = loot.gold(ctx, ctx.skill.purse) }
    if gold > 0 then ctx:inflict(ctx.user, "stolen_swag", { level = gold }) end
  end),
}

status "stolen_swag" {
  name = "Swag",
  description = "Has a coin of yours for each level, and drops them as it falls.",
  glyph = "GLD", max_level = 1000000,
  on = { died = function(ctx) ctx:give { gold = ctx.status.level } end },
}

skill "trick_bolt" {
  name = "Bolt",
  description = "Leaves the battle with what it has taken.",
  mana = 0, target = "self", rushes = true,
  use = function(ctx) ctx:dismiss(ctx.user) end,
}

status "lit_fuse" {
  name = "Fuse",
  description = "Bursts on the last of these turns.",
  glyph = "FUS", duration = 2,
}

skill "trick_burst" {
  name = "Burst",
  description = "Hits every foe and is the end of the user.",
  mana = 0, target = "all_enemies", power = 1.8,
  use = function(ctx)
    cues.strike(ctx)
    ctx:damage(ctx.user, ctx.user.hp)
  end,
}

skill "trick_call_kin" {
  name = "Call Kin",
  description = "Brings another of its kind, once. That one calls nobody, and pays nothing.",
  mana = 0, target = "self",
  use = function(ctx)
    ctx.user.state.has_called = true
    if ctx.user.monster then cues.call(ctx, ctx.user.monster) end
  end,
}

for role, monsters in pairs {
  archer = { "storm_crow", "goblin_archer", "ice_wraith", "thunder_drake" },
  charger = { "boar", "eel", "cinder_hound", "wolf" },
  smasher = { "slime", "yeti", "drowned", "magma_golem", "mimic", "sand_golem" },
  sweeper = { "salamander", "skeleton", "scorpion", "frozen_knight" },
  hexer = { "dryad", "mummy", "witch", "ghost", "seal_hag" },
  marksman = { "glass_lizard", "snow_owl" },
  stalker = { "frost_wolf", "leech", "spider" },
  angler = { "bog_toad", "mirage" },
  chanter = { "scarecrow", "wisp", "cultist" },
  mender = { "aurora_sprite" },
  bodyguard = { "treant", "mud_crab", "living_armour", "guard" },
  thief = { "bandit", "vulture", "imp" },
  bomb = { "mushroom", "fire_beetle", "marsh_light" },
  caller = { "hornet", "ash_bat", "cave_bat" },
} do
  for _, monster in ipairs(monsters) do
    roles.give(monster, role)
    patch("monster", monster, { growth = { max_hp = 38, atk = 14 } }) -- its danger is the trick
  end
end
