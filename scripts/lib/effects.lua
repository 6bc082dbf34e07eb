---Effects that statuses, gear, items and abilities share. Each takes its numbers from the fields of
---the running definition. In `offence`, `defence`, `resistance` and `resize`, a negative number
---gives the opposite effect.
local effects = {}

local function level_of(unit, status_id)
  local status = unit:status(status_id)
  return status and status.level or 0
end

---The percent of extra damage against a unit: `per_poison` for each level of its poison, plus
---`per_bleed` for each level of its bleed.
---@param ctx Ctx
---@param unit Unit
---@return number
function effects.wound_bonus(ctx, unit)
  local self, bonus = ctx.self, 0
  if self.per_poison then bonus = bonus + self.per_poison * level_of(unit, "poison") end
  if self.per_bleed then bonus = bonus + self.per_bleed * level_of(unit, "bleed") end
  return bonus
end

---A `before_attack` hook. `attack_roll`, `physical_roll` and `spell_roll` are points of roll bonus
---for that style of attack, and `crit` adds to the crit chance. `physical_damage` and
---`magical_damage` are percent more damage, by the hit's type, as are `per_poison` and `per_bleed`
---for each level that the target has.
---@param ctx Ctx
---@param e BeforeAttackEvent
function effects.offence(ctx, e)
  local self = ctx.self
  local roll = e.style == "attack" and self.attack_roll
    or e.style == "physical" and self.physical_roll
    or e.style == "spell" and self.spell_roll
  if roll then e.accuracy = e.accuracy + roll end
  if self.crit then e.crit = e.crit + self.crit end

  local bonus = effects.wound_bonus(ctx, e.target)
  if e.type and content("type", e.type).physical then
    bonus = bonus + (self.physical_damage or 0)
  elseif e.type then
    bonus = bonus + (self.magical_damage or 0)
  end
  if bonus ~= 0 then e.scale = math.max(0, 100 + bonus) / 100 end
end

---A `before_hit` hook. `evasion` is points off the attacker's roll, and `damage_taken` is percent
---more damage from hits.
---@param ctx Ctx
---@param e BeforeHitEvent
function effects.defence(ctx, e)
  local self = ctx.self
  if self.evasion then e.accuracy = e.accuracy - self.evasion end
  if self.damage_taken then e.scale = math.max(0, 100 + self.damage_taken) / 100 end
end

---A `before_status` hook. `poison_taken` and `bleed_taken` are added to the levels of each dose,
---and a dose with none left does nothing. Nor do the statuses in the list `immune`.
---@param ctx Ctx
---@param e BeforeStatusEvent
function effects.resistance(ctx, e)
  local self = ctx.self
  local change = e.status == "poison" and self.poison_taken
    or e.status == "bleed" and self.bleed_taken
  if change then e.level = e.level + change end
  for _, status in ipairs(self.immune or {}) do
    if e.status == ctx:id("status", status) then e.cancel = true end
  end
end

---A `stat` hook: `percent` more of the stat that `changes` names. Gear has `stats` instead.
---@param ctx Ctx
---@param e StatEvent
function effects.resize(ctx, e)
  if e.stat == ctx.self.changes then e.value = e.value * (100 + ctx.self.percent) / 100 end
end

---Gives a unit `heal` percent of its maximum HP, and `restore` percent of its maximum mana, at
---least 1. Either field may be left out. `strength`, in percent, scales both, and is 100 by
---default.
---@param ctx Ctx
---@param unit Unit
---@param strength? number
function effects.replenish(ctx, unit, strength)
  local self = ctx.self
  strength = strength or 100
  if self.heal then ctx:heal(unit, unit.max_hp * self.heal * strength / 10000) end
  if self.restore then
    ctx:mana(unit, math.max(1, unit.max_mana * self.restore * strength // 10000))
  end
end

---A hook, such as `round_end`, that gives its owner `heal` and `restore`, as `effects.replenish`
---does.
---@param ctx Ctx
function effects.regenerate(ctx)
  effects.replenish(ctx, ctx.owner)
end

---Ends the statuses in the list `converts`. Each of their levels gives `heal_per_level` percent of
---maximum HP and `restore_per_level` percent of maximum mana, if those are set. `strength`, in
---percent, scales both.
---@param ctx Ctx
---@param unit Unit
---@param strength? number
function effects.convert(ctx, unit, strength)
  local self, levels = ctx.self, 0
  for _, status in ipairs(self.converts) do levels = levels + level_of(unit, status) end
  if levels == 0 then return end
  ctx:cure(unit, self.converts)
  local share = levels * (strength or 100)
  if self.heal_per_level then ctx:heal(unit, unit.max_hp * self.heal_per_level * share / 10000) end
  if self.restore_per_level then
    ctx:mana(unit, unit.max_mana * self.restore_per_level * share // 10000)
  end
end

---Gives a unit every status in the list `grants`, if there is one. They last for `turns`, scaled by
---`strength` in percent and at least 1, or else for their own duration.
---@param ctx Ctx
---@param unit Unit
---@param strength? number
function effects.grant(ctx, unit, strength)
  local self = ctx.self
  local turns = self.turns and math.max(1, self.turns * (strength or 100) // 100)
  for _, status in ipairs(self.grants or {}) do ctx:inflict(unit, status, { turns = turns }) end
end

---Heals the user by `lifesteal` percent of `taken`, the HP that a hit took. Without that field it
---does nothing.
---@param ctx Ctx
---@param taken number
function effects.drain(ctx, taken)
  local amount = taken * (ctx.self.lifesteal or 0) // 100
  if amount > 0 then ctx:heal(ctx.user, amount) end
end

return effects
