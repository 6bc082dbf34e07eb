-- The named effect of each pair of jobs. Its hooks belong to the hero who holds both crystals.
-- Nothing here gives HP, mana or gold for free more than once a monster, so stalling earns nothing.
local effects = require "lib.effects"
local skills = require "lib.skills"

-- Asks the job, so that abilities which a mod adds count, and those that it removes do no harm.
local function is_ability(job_id, skill)
  local job = skill and content("job", job_id)
  for _, ability in ipairs(job and job.abilities or {}) do
    if ability == skill then return true end
  end
  return false
end

-- An `acted` hook that calls f(ctx, e) when the holder has used one of a job's abilities.
local function after(job, f)
  return {
    when = { action = "skill" },
    run = function(ctx, e)
      if is_ability(job, e.skill) then f(ctx, e) end
    end,
  }
end

-- An `any_damaged` hook that calls f(ctx, foe, taken, skill) for each of the holder's hits with
-- a job's abilities. Unlike `hit_landed`, that hook knows which skill it was.
local function on_hit(job, f)
  return {
    when = { cause = "hit", by = true, source = { class = true } },
    run = function(ctx, e)
      if e.source == ctx.owner and is_ability(job, e.by) then f(ctx, e.unit, e.amount, e.by) end
    end,
  }
end

local function has_pockets(unit)
  return unit.monster and not unit.summoned
end

-- The same for a hit that is about to steal: the theft follows the damage.
local function on_theft(f)
  return on_hit("robber", function(ctx, foe, _, skill)
    if content("skill", skill).purse and has_pockets(foe) and not foe.state.robbed then f(ctx) end
  end)
end

local function is_allied_summon(ctx, unit)
  return unit.summoned and unit.side == ctx.owner.side
end

-- An `any_entered` hook that calls f(ctx, summon) before the summon's opening blow.
local function on_summon(f)
  return function(ctx, e)
    if is_allied_summon(ctx, e.unit) then f(ctx, e.unit) end
  end
end

local function summons(ctx)
  local found = {}
  for _, ally in ipairs(ctx:allies()) do
    if ally.summoned then found[#found + 1] = ally end
  end
  return found
end

-- Whom a helpful ability reached: its one target, or else the whole side.
local function helped(ctx, e)
  return e.target and { e.target } or ctx:allies()
end

-- The living hero with the smallest share of their HP left.
local function most_hurt(ctx)
  local worst = ctx.owner
  for _, ally in ipairs(ctx:allies()) do
    if not ally.summoned and ally.hp * worst.max_hp < worst.hp * ally.max_hp then worst = ally end
  end
  return worst
end

-- Gives the status `boon`. Inflicting never renews a duration, so one that is running out goes.
local function bless(ctx, unit)
  local boon, turns = ctx.self.boon, ctx.self.turns
  local old = unit:status(boon)
  if old and old.turns and old.turns <= turns then ctx:adjust(old, { turns = 0 }) end
  if not unit:has(boon) then ctx:inflict(unit, boon, { turns = turns }) end
end

local function afflict(ctx, foe)
  if foe.alive then skills.afflict(ctx, foe) end
end

-- Passes on `share` percent of the HP that a hit took. It is no hit itself, so it cannot chain.
local function spill(ctx, foe, taken)
  local amount = taken * ctx.self.share // 100
  if amount > 0 then ctx:damage(foe, amount, { source = ctx.owner }) end
end

-- Twins. They are a little stronger, since the second crystal adds no abilities.

local function strengthen(ctx, e)
  if e.source == ctx.owner and e.cause == "skill" then
    e.amount = e.amount * (100 + ctx.self.more) // 100
  end
end

harmony "second_helping" {
  name = "Second Helping", jobs = { "white_mage", "white_mage" },
  description = "Your skills heal {more}% more HP, not counting the Regrowth that they leave.",
  more = 40,
  on = { any_before_heal = strengthen },
}

harmony "deep_rot" {
  name = "Deep Rot", jobs = { "dark_mage", "dark_mage" },
  description = "Each of your Dark Mage hits adds {levels} level of Poison.",
  inflicts = "poison", levels = 1,
  on = { any_damaged = on_hit("dark_mage", afflict) },
}

harmony "shield_wall" {
  name = "Shield Wall", jobs = { "warrior", "warrior" },
  description = "In the front row, you take {less}% less damage from hits.",
  less = 15,
  on = {
    before_hit = function(ctx, e)
      if e.target.row == "front" then e.scale = 1 - ctx.self.less / 100 end
    end,
  },
}

harmony "return_visit" {
  name = "Return Visit", jobs = { "robber", "robber" },
  description = "You have +{crit}% to crit against a monster that has been robbed.",
  crit = 30,
  on = {
    before_attack = function(ctx, e)
      if e.target.state.robbed then e.crit = e.crit + ctx.self.crit end
    end,
  },
}

harmony "encore" {
  name = "Encore", jobs = { "bard", "bard" },
  description = "Your Bard abilities have a {chance}% chance of an extra action, once a round.",
  chance = 25,
  on = {
    battle_start = function(ctx) ctx.owner.state.encore_round = nil end,
    acted = after("bard", function(ctx)
      local owner = ctx.owner
      if owner.state.encore_round == ctx.round then return end
      if ctx:chance(ctx.self.chance, "encore") and ctx:extra_action(owner) then
        owner.state.encore_round = ctx.round
      end
    end),
  },
}

harmony "aftershock" {
  name = "Aftershock", jobs = { "geomancer", "geomancer" },
  description = "After each of your Geomancer hits, the foe loses {share}% as much HP again.",
  share = 25,
  on = { any_damaged = on_hit("geomancer", spill) },
}

harmony "true_names" {
  name = "True Names", jobs = { "invoker", "invoker" },
  description = "Allied summons arrive with +{stage} stage of ATK.",
  stage = 1,
  on = {
    any_entered = on_summon(function(ctx, summon) ctx:stage(summon, "atk", ctx.self.stage) end),
  },
}

-- The White Mage's other pairs.

harmony "transfusion" {
  name = "Transfusion", jobs = { "white_mage", "dark_mage" },
  description = "Your Dark Mage hits heal the most hurt hero by {share}% of the HP that they take.",
  share = 20,
  on = {
    any_damaged = on_hit("dark_mage", function(ctx, _, taken)
      local amount = taken * ctx.self.share // 100
      if amount > 0 then ctx:heal(most_hurt(ctx), amount) end
    end),
  },
}

harmony "blessed_steel" {
  name = "Blessed Steel", jobs = { "white_mage", "warrior" },
  description = "Your White Mage abilities also make their targets Mighty for {turns} turns.",
  boon = "mighty", turns = 2,
  on = {
    acted = after("white_mage", function(ctx, e)
      for _, ally in ipairs(helped(ctx, e)) do bless(ctx, ally) end
    end),
  },
}

harmony "poor_box" {
  name = "Poor Box", jobs = { "white_mage", "robber" },
  description = "For each monster that you rob, every ally regains {heal}% of max HP.",
  heal = 4,
  on = {
    any_damaged = on_theft(function(ctx)
      for _, ally in ipairs(ctx:allies()) do effects.replenish(ctx, ally) end
    end),
  },
}

harmony "evensong" {
  name = "Evensong", jobs = { "white_mage", "bard" },
  description = "Your Bard abilities also heal every ally for {heal}% of max HP.",
  heal = 3,
  on = {
    acted = after("bard", function(ctx)
      for _, ally in ipairs(ctx:allies()) do effects.replenish(ctx, ally) end
    end),
  },
}

harmony "hallowed_ground" {
  name = "Hallowed Ground", jobs = { "white_mage", "geomancer" },
  description = "Your White Mage abilities also shield their targets for {shield}% of max HP.",
  shield = 8,
  on = {
    acted = after("white_mage", function(ctx, e)
      for _, ally in ipairs(helped(ctx, e)) do
        ctx:shield(ally, skills.share(ally, ctx.self.shield))
      end
    end),
  },
}

harmony "house_call" {
  name = "House Call", jobs = { "white_mage", "invoker" },
  description = "When an allied summon arrives, the most hurt hero regains {heal}% of max HP.",
  heal = 15,
  on = { any_entered = on_summon(function(ctx) effects.replenish(ctx, most_hurt(ctx)) end) },
}

-- The Dark Mage's.

harmony "red_harvest" {
  name = "Red Harvest", jobs = { "dark_mage", "warrior" },
  description = "Your Warrior hits heal you by {lifesteal}% of the HP that they take.",
  lifesteal = 12,
  on = { any_damaged = on_hit("warrior", function(ctx, _, taken) effects.drain(ctx, taken) end) },
}

harmony "inside_pocket" {
  name = "Inside Pocket", jobs = { "dark_mage", "robber" },
  description = "For each monster that you rob, you regain {restore}% of max mana.",
  restore = 10,
  on = { any_damaged = on_theft(effects.regenerate) },
}

harmony "dirge" {
  name = "Dirge", jobs = { "dark_mage", "bard" },
  description = "Each of your Bard hits has a {chance}% chance to Curse.",
  inflicts = "curse", chance = 20,
  on = { any_damaged = on_hit("bard", afflict) },
}

harmony "grave_soil" {
  name = "Grave Soil", jobs = { "dark_mage", "geomancer" },
  description = "Your Dark Mage hits have a {chance}% chance to add this land's Earthcall status.",
  chance = 35,
  on = {
    any_damaged = on_hit("dark_mage", function(ctx, foe)
      local earthcall = content("skill", "earthcall")
      if not (earthcall and foe.alive) then return end
      local land = ctx.biome and earthcall.lands[ctx.biome] or earthcall.elsewhere
      ctx:inflict(foe, land.status, { chance = ctx.self.chance, turns = land.turns })
    end),
  },
}

harmony "plague_bearers" {
  name = "Plague Bearers", jobs = { "dark_mage", "invoker" },
  description = "Each hit by an allied summon has a {chance}% chance to Poison.",
  inflicts = "poison", chance = 40,
  on = {
    any_hit_landed = {
      when = { unit = { summoned = true } },
      run = function(ctx, e)
        if is_allied_summon(ctx, e.unit) then afflict(ctx, e.target) end
      end,
    },
  },
}

-- The Warrior's.

harmony "smash_and_grab" {
  name = "Smash and Grab", jobs = { "warrior", "robber" },
  description = "The foes left and right of each of your Robber hits lose {share}% as much HP.",
  share = 25,
  on = {
    any_damaged = on_hit("robber", function(ctx, foe, taken)
      for _, other in ipairs(ctx:enemies()) do
        local is_beside = other.row == foe.row and math.abs(other.column - foe.column) == 1
        if is_beside then spill(ctx, other, taken) end
      end
    end),
  },
}

harmony "war_drum" {
  name = "War Drum", jobs = { "warrior", "bard" },
  description = "Your Warrior abilities also make every ally Keen for {turns} turns.",
  boon = "keen", turns = 2,
  on = {
    acted = after("warrior", function(ctx)
      for _, ally in ipairs(ctx:allies()) do bless(ctx, ally) end
    end),
  },
}

harmony "earthworks" {
  name = "Earthworks", jobs = { "warrior", "geomancer" },
  description = "Each of your Warrior hits shields you for {shield}% of max HP.",
  shield = 3,
  on = {
    any_damaged = on_hit("warrior", function(ctx)
      ctx:shield(ctx.owner, skills.share(ctx.owner, ctx.self.shield))
    end),
  },
}

harmony "follow_me" {
  name = "Follow Me", jobs = { "warrior", "invoker" },
  description = "After your Warrior ability, each allied summon strikes its target at x{power}.",
  power = 0.7,
  on = {
    acted = after("warrior", function(ctx, e)
      if not e.target then return end
      for _, summon in ipairs(summons(ctx)) do
        ctx:attack(e.target, { source = summon, type = summon.attack_type, power = ctx.self.power })
      end
    end),
  },
}

-- The Robber's.

harmony "pass_the_hat" {
  name = "Pass the Hat", jobs = { "robber", "bard" },
  description = "Your first Bard hit on each foe but a summon earns {purse}% of an ordinary "
    .. "monster's gold.",
  purse = 30,
  on = {
    any_damaged = on_hit("bard", function(ctx, foe)
      if not has_pockets(foe) or foe.state.pass_the_hat_paid then return end
      foe.state.pass_the_hat_paid = true
      local rewards = content("tuning", "rewards")
      local dropped = rewards.gold_base + rewards.gold_per_level * foe.level
      ctx:give { gold = dropped * ctx.self.purse / 100 }
    end),
  },
}

harmony "gone_to_ground" {
  name = "Gone to Ground", jobs = { "robber", "geomancer" },
  description = "Your Geomancer abilities also leave you Blurred for {turns} turn.",
  boon = "blurred", turns = 1,
  on = { acted = after("geomancer", function(ctx) bless(ctx, ctx.owner) end) },
}

harmony "accomplice" {
  name = "Accomplice", jobs = { "robber", "invoker" },
  description = "While an allied summon stands, you deal {more}% more physical damage.",
  more = 20,
  on = {
    before_attack = function(ctx, e)
      local is_physical = e.type and content("type", e.type).physical
      if is_physical and #summons(ctx) > 0 then e.scale = (100 + ctx.self.more) / 100 end
    end,
  },
}

-- The Bard's, and the last.

harmony "clog_dance" {
  name = "Clog Dance", jobs = { "bard", "geomancer" },
  description = "Each of your Bard hits has a {chance}% chance to Stun.",
  inflicts = "stun", chance = 12,
  on = { any_damaged = on_hit("bard", afflict) },
}

harmony "grand_entrance" {
  name = "Grand Entrance", jobs = { "bard", "invoker" },
  description = "When an allied summon arrives, every foe is Dazzled for {turns} turns.",
  inflicts = "dazzled", turns = 2,
  on = {
    any_entered = on_summon(function(ctx)
      for _, foe in ipairs(ctx:enemies()) do afflict(ctx, foe) end
    end),
  },
}

harmony "coat_of_clay" {
  name = "Coat of Clay", jobs = { "geomancer", "invoker" },
  description = "Allied summons arrive with a shield of {shield}% of their max HP.",
  shield = 70,
  on = {
    any_entered = on_summon(function(ctx, summon)
      ctx:shield(summon, skills.share(summon, ctx.self.shield))
    end),
  },
}
