-- The battle that these tests start from. With ATK 100 against DEF 0, a hit does 100 x its power.
local function with(defaults, changes)
  for key, value in pairs(changes or {}) do defaults[key] = value end
  return defaults
end

-- `changes` may have `ada`, `dummy` and `rolls`, each with keys of a scenario.
return function(changes)
  local ada = {
    id = "ada", class = "warrior", level = 40,
    stats = { max_hp = 1000, max_mana = 200, atk = 100, def = 0, speed = 11 },
  }
  local dummy = {
    id = "dummy", monster = "training_dummy",
    stats = { max_hp = 1000, atk = 100, def = 0, speed = 10 },
  }
  return battle {
    rolls = with({ hit = true, crit = false, effect = true, disrupt = false }, changes.rolls),
    heroes = { with(ada, changes.ada) },
    monsters = { with(dummy, changes.dummy) },
  }
end
