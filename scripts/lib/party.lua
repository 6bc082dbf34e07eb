-- What events do to the heroes.
local party = {}

-- One of the heroes on their feet.
function party.anyone(ctx)
  return ctx:pick(ctx:allies(), "hero")
end

-- Takes `percent` of a hero's maximum HP, or of everyone's. It never kills.
function party.hurt(ctx, percent, hero)
  for _, victim in ipairs(hero and { hero } or ctx:allies()) do
    ctx:damage(victim, victim.max_hp * percent / 100, { lethal = false })
  end
end

function party.heal(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:heal(hero, hero.max_hp * percent / 100) end
end

-- Gives everyone `percent` of their maximum mana, or takes it if negative.
function party.mana(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:mana(hero, hero.max_mana * percent / 100) end
end

-- A stage given on the map lasts through the next battle.
function party.stage(ctx, stat, by)
  for _, hero in ipairs(ctx:allies()) do ctx:stage(hero, stat, by) end
end

-- A hero who could join, as the definition of their class, or nil if the party is full.
function party.candidate(ctx)
  local free = {}
  for _, class in ipairs(all "class") do
    if ctx:can_recruit(class) then free[#free + 1] = class end
  end
  return ctx:pick(free, "companion")
end

-- For an event's `available`.
function party.has_room(ctx)
  for _, class in ipairs(all "class") do
    if ctx:can_recruit(class) then return true end
  end
  return false
end

-- Recruits a candidate, who brings a crystal and a talent that the party lacks.
function party.welcome(ctx, class)
  local lacking = {}
  for _, talent in ipairs(all "talent") do
    if not ctx:talented(talent) then lacking[#lacking + 1] = talent end
  end
  return ctx:recruit(class, { job = ctx:pick(all "job", "job"), talent = ctx:pick(lacking, "talent") })
end

return party
