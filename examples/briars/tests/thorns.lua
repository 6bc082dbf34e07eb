-- With DEF 0, a basic attack does exactly the attacker's ATK.
local STATS = { max_hp = 500, atk = 100, def = 0, speed = 10 }

local function duel(statuses)
  return battle {
    rolls = { hit = true, crit = false },
    heroes = { { id = "ada", class = "paladin", level = 3, stats = STATS, statuses = statuses } },
    monsters = { { id = "pig", monster = "hedge_pig", stats = STATS } },
  }
end

test("thorns return a quarter of a hit", function()
  local game = duel()
  game:act("ada", "attack pig")
  expect(game:unit("pig").hp, 500 - 100)
  expect(game:unit("ada").hp, 500 - 25)
end)

test("thorns do not answer thorns", function()
  local game = duel { "thorns" }
  game:act("ada", "attack pig")
  expect(game:unit("pig").hp, 500 - 100)
  expect(game:unit("ada").hp, 500 - 25)
end)

test("a paladin of level 3 can wear one Briar Coat", function()
  local game = duel()
  game:act("ada", "briar_coat")
  expect(game:refusal("ada", "briar_coat"), "You are prickly enough.")
end)
