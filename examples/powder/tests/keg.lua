test("a keg leaves three rounds after it came, even across a save", function()
  local game = battle {
    heroes = { { id = "pell", class = "technomancer", level = 4 } },
    monsters = { { monster = "training_dummy", stats = { max_hp = 5000, speed = 9 } } },
  }
  game:act("pell", "roll_out_the_barrel")
  game:rounds(3)
  expect(#game.units, 3, "units after round 3")
  game:restore()
  game:rounds(1)
  expect(#game.units, 2, "units after round 4")
end)

test("a broken keg hurts every foe, and no friend", function()
  local game = battle {
    rolls = { hit = true },
    heroes = {
      { id = "ada", class = "warrior", stats = { max_hp = 100, atk = 100 } },
      { id = "bo", class = "bard", stats = { max_hp = 100 } },
    },
    monsters = {
      { id = "keg", monster = "walking_keg", stats = { atk = 20 } },
      { id = "dummy", monster = "training_dummy", stats = { max_hp = 100 } },
    },
  }
  game:act("ada", "attack keg")
  expect(game:unit("ada").hp, 100 - 30)
  expect(game:unit("bo").hp, 100 - 30)
  expect(game:unit("dummy").hp, 100)
end)
