---The shapes that most skills share. Those that take only `ctx` and return nothing are `use`
---functions. They take their numbers from the skill's own fields, where `patch` and
---`shardfall show` can reach them.
local skills = {}

local STAGED_STATS = { "atk", "def", "speed" }

---`percent` of a unit's maximum HP. Verbs round the fraction down.
---@param unit Unit
---@param percent number
---@return number
function skills.share(unit, percent)
  return unit.max_hp * percent / 100
end

---Whether a melee blow of the user's could reach a foe: one in the same or the next column, with
---no living ally in front of it.
---@param ctx Ctx
---@param foe Unit
---@return boolean
function skills.in_reach(ctx, foe)
  if ctx.user.row == "back" or math.abs(foe.column - ctx.user.column) > 1 then return false end
  for _, other in ipairs(ctx:allies(foe)) do
    if foe.row == "back" and other.tile == foe.column then return false end
  end
  return true
end

-- Calls f(ctx, target) for the one target, or for each of a group.
local function each_target(ctx, f)
  if ctx.target then return f(ctx, ctx.target) end
  for _, target in ipairs(ctx.targets) do f(ctx, target) end
end

local function hit(ctx, target)
  ctx:attack(target)
end

---Attacks every target, with the skill's `power`, `type`, `accuracy`, `crit` and `ignore_stages`.
---@param ctx Ctx
function skills.strike(ctx)
  each_target(ctx, hit)
end

---A blow that has been announced. It never misses and never crits, so the number that was shown is
---exact. Its type is the skill's, or else the user's own.
---@param ctx Ctx
---@param target Unit
---@return Hit
function skills.foretold(ctx, target)
  local type = ctx.skill.type or ctx.user.type
  return ctx:attack(target, { type = type, sure = true, crit = false })
end

---Gives a unit the status `inflicts`, if there is one. `chance` is in percent, and by default it is
---sure. `turns` replaces the status's own duration, and `levels` is how many to add. Items and gear
---use this too.
---@param ctx Ctx
---@param unit Unit
function skills.afflict(ctx, unit)
  local self = ctx.self
  if not self.inflicts then return end
  ctx:inflict(unit, self.inflicts, { chance = self.chance, turns = self.turns, level = self.levels })
end

local function hit_and_afflict(ctx, target)
  if ctx:attack(target).hit then skills.afflict(ctx, target) end
end

---Attacks every target, and gives those that it hit the status `inflicts`, as in `skills.afflict`.
---@param ctx Ctx
function skills.strike_and_afflict(ctx)
  each_target(ctx, hit_and_afflict)
end

---Gives every target the status `inflicts`, as in `skills.afflict`, without a roll to hit.
---@param ctx Ctx
function skills.afflict_targets(ctx)
  each_target(ctx, skills.afflict)
end

---Changes a unit's stages by the skill's `stages`, such as `{ atk = 2, def = -1 }`.
---@param ctx Ctx
---@param unit Unit
function skills.change_stages(ctx, unit)
  local stages = ctx.skill.stages
  for _, stat in ipairs(STAGED_STATS) do
    if stages[stat] then ctx:stage(unit, stat, stages[stat]) end
  end
end

---A buff or a debuff: changes every target's stages by `stages`, without a roll to hit.
---@param ctx Ctx
function skills.stage_targets(ctx)
  each_target(ctx, skills.change_stages)
end

---Heals every target by `heal` percent of its own maximum HP.
---@param ctx Ctx
function skills.mend(ctx)
  for _, target in ipairs(ctx.targets) do ctx:heal(target, skills.share(target, ctx.skill.heal)) end
end

---Removes the statuses in `cures` from the one target, or every harmful one if the skill has no
---such field.
---@param ctx Ctx
function skills.cure(ctx)
  ctx:cure(ctx.target, ctx.skill.cures)
end

---Brings a unit's lowered stages back to 0: those in `stats`, or else all three.
---@param ctx Ctx
---@param unit Unit
---@param stats? ("atk"|"def"|"speed")[]
function skills.reset_lowered(ctx, unit, stats)
  local stages = unit.stages
  for _, stat in ipairs(stats or STAGED_STATS) do
    if stages[stat] < 0 then ctx:stage(unit, stat, -stages[stat]) end
  end
end

---The options for `ctx:attack` on the one target, for a skill whose table `versus` replaces its
---`power` against some defensive types. The keys are type ids, and a mod's own are in full.
---@param ctx Ctx
---@return AttackOptions
function skills.versus(ctx)
  return { power = ctx.skill.versus[ctx.target.type] }
end

return skills
