local seq = require "seq"

test("fallen monsters are counted by name", function()
  local game = battle {
    rolls = { hit = true },
    heroes = { { id = "ada", class = "warrior", stats = { max_hp = 999, atk = 999 } } },
    monsters = { { id = "one", monster = "wolf" }, { id = "two", monster = "wolf" } },
  }
  game:act("ada", "attack one")
  game:act("ada", "attack two")
  expect(game.state.felled, { Wolf = 2 })
end)

test("the chronicler offers the three commonest foes, and buys one tale", function()
  local game = run { gold = 0 }
  game:migrate("1.0.0", { felled = { Bat = 2, Imp = 5, Ogre = 1, Rat = 3, Wolf = 4 } })
  game:event("chronicler")
  expect(game.options, { "Imp x5", "Wolf x4", "Rat x3", "Dragon (honestly) x1" })
  game:restore()
  game:choose("Wolf")
  expect(game.state.felled, { Bat = 2, Imp = 5, Ogre = 1, Rat = 3 })
  local rewards = content("tuning", "rewards")
  expect(game.gold, 4 / 2 * (rewards.gold_base + rewards.gold_per_level)) -- at level 1
end)

test("a sequence makes no more than is asked for", function()
  local naturals = seq.new(function(emit)
    for n = 1, math.maxinteger do emit(n) end
  end)
  expect(naturals:filter(function(n) return n % 2 == 0 end):take(3):list(), { 2, 4, 6 })
end)
