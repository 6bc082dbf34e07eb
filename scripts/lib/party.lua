---What events do to the heroes. It leaves out the fallen. It goes by `ctx:allies()`, so in a
---monster's script it acts on the monsters.
local party = {}

---One of the heroes on their feet, at random.
---@param ctx Ctx
---@return Unit
function party.anyone(ctx)
  return ctx:pick(ctx:allies(), "hero")
end

---Takes `percent` of a hero's maximum HP, or without `hero`, of everyone's. It never kills.
---@param ctx Ctx
---@param percent number
---@param hero? Unit
function party.hurt(ctx, percent, hero)
  for _, victim in ipairs(hero and { hero } or ctx:allies()) do
    ctx:damage(victim, victim.max_hp * percent / 100, { lethal = false })
  end
end

---Gives everyone `percent` of their maximum HP.
---@param ctx Ctx
---@param percent number
function party.heal(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:heal(hero, hero.max_hp * percent / 100) end
end

---Gives everyone `percent` of their maximum mana, or takes it if negative.
---@param ctx Ctx
---@param percent number
function party.mana(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:mana(hero, hero.max_mana * percent / 100) end
end

---Raises or lowers a stage of everyone. A stage given on the map lasts through the next battle.
---@param ctx Ctx
---@param stat "atk"|"def"|"speed"
---@param by integer
function party.stage(ctx, stat, by)
  for _, hero in ipairs(ctx:allies()) do ctx:stage(hero, stat, by) end
end

---Why not everyone can pay `percent` of their maximum mana, or false. It suits an answer's `refuse`.
---@param ctx Ctx
---@param percent number
---@return string|false
function party.short_of_mana(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do
    if hero.mana < hero.max_mana * percent // 100 then return hero.name .. " lacks the mana." end
  end
  return false
end

---Gives everyone a shield of `percent` of their maximum HP.
---@param ctx Ctx
---@param percent number
function party.shield(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:shield(hero, hero.max_hp * percent / 100) end
end

---`ctx:inflict`, for everyone.
---@param ctx Ctx
---@param status StatusId
---@param options? table
function party.inflict(ctx, status, options)
  for _, hero in ipairs(ctx:allies()) do ctx:inflict(hero, status, options) end
end

---`ctx:cure`, for everyone.
---@param ctx Ctx
function party.cure(ctx)
  for _, hero in ipairs(ctx:allies()) do ctx:cure(hero) end
end

---A random hero who could join, as the definition of their class, or nil if nobody can.
---@param ctx Ctx
---@return ClassDef?
function party.candidate(ctx)
  local free = {}
  for _, class in ipairs(all "class") do
    if ctx:can_recruit(class) then free[#free + 1] = class end
  end
  return ctx:pick(free, "companion")
end

---Whether any hero could join. It suits an event's `available`.
---@param ctx Ctx
---@return boolean
function party.has_room(ctx)
  for _, class in ipairs(all "class") do
    if ctx:can_recruit(class) then return true end
  end
  return false
end

---Recruits a candidate, who brings a random crystal, and a talent that the party lacks if there is
---one. Returns the new hero, or nil if they cannot join.
---@param ctx Ctx
---@param class ClassDef|ClassId
---@return Unit?
function party.welcome(ctx, class)
  local lacking = {}
  for _, talent in ipairs(all "talent") do
    if not ctx:talented(talent) then lacking[#lacking + 1] = talent end
  end
  return ctx:recruit(class, { job = ctx:pick(all "job", "job"), talent = ctx:pick(lacking, "talent") })
end

return party
