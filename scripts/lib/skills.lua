-- The shapes that most skills share. Each is a `use` function that takes its numbers from the
-- skill's own fields, where `patch` and `shardfall show` can reach them.
local skills = {}

local STAGED_STATS = { "atk", "def", "speed" }

-- `percent` of a unit's maximum HP. Verbs round the fraction down.
function skills.share(unit, percent)
  return unit.max_hp * percent / 100
end

-- Calls f(ctx, target) for the one target, or for each of a group.
local function each_target(ctx, f)
  if ctx.target then return f(ctx, ctx.target) end
  for _, target in ipairs(ctx.targets) do f(ctx, target) end
end

local function hit(ctx, target)
  ctx:attack(target)
end

-- Hits every target.
function skills.strike(ctx)
  each_target(ctx, hit)
end

-- Gives a unit the status `inflicts`, if there is one, with `chance`, `turns` and `levels`. Items
-- and gear use this too.
function skills.afflict(ctx, unit)
  local self = ctx.self
  if not self.inflicts then return end
  ctx:inflict(unit, self.inflicts, { chance = self.chance, turns = self.turns, level = self.levels })
end

local function hit_and_afflict(ctx, target)
  if ctx:attack(target).hit then skills.afflict(ctx, target) end
end

-- Hits every target, and afflicts those that it hit.
function skills.strike_and_afflict(ctx)
  each_target(ctx, hit_and_afflict)
end

-- Afflicts every target, without a roll to hit.
function skills.afflict_targets(ctx)
  each_target(ctx, skills.afflict)
end

-- Changes a unit's stages by the skill's `stages`, such as { atk = 2, def = -1 }.
function skills.change_stages(ctx, unit)
  local stages = ctx.skill.stages
  for _, stat in ipairs(STAGED_STATS) do
    if stages[stat] then ctx:stage(unit, stat, stages[stat]) end
  end
end

-- A buff or a debuff on every target.
function skills.stage_targets(ctx)
  each_target(ctx, skills.change_stages)
end

-- Heals every target by `heal` percent of its own maximum.
function skills.mend(ctx)
  for _, target in ipairs(ctx.targets) do ctx:heal(target, skills.share(target, ctx.skill.heal)) end
end

-- Removes the statuses in `cures`, or every harmful one if the skill lists none.
function skills.cure(ctx)
  ctx:cure(ctx.target, ctx.skill.cures)
end

-- Brings the lowered stages among `stats` back to 0.
function skills.reset_lowered(ctx, unit, stats)
  local stages = unit.stages
  for _, stat in ipairs(stats or STAGED_STATS) do
    if stages[stat] < 0 then ctx:stage(unit, stat, -stages[stat]) end
  end
end

-- The attack options for a skill whose `versus` table replaces its power against some types.
function skills.versus(ctx)
  return { power = ctx.skill.versus[ctx.target.type] }
end

return skills
