local function spar()
  return battle {
    rolls = { hit = true, crit = false },
    heroes = {
      { id = "ada", class = "warrior", crystals = { "monk" }, hp = 10,
        skills = { "second_breath", "mountain_fist" }, stats = { max_hp = 100, atk = 100 } },
    },
    monsters = { { id = "dummy", monster = "training_dummy", stats = { max_hp = 900, def = 0 } } },
  }
end

test("jabbing and defending gather breath, up to three", function()
  local game = spar()
  game:act("ada", "jab dummy")
  expect(game:unit("ada").state.breath, 1 + 1)
  for _ = 1, 3 do game:act("ada", "defend") end
  expect(game:unit("ada").state.breath, 3)
end)

test("Second Breath spends the breath that a monk starts with", function()
  local game = spar()
  game:act("ada", "second_breath")
  expect(game:unit("ada").hp, 10 + 20)
  expect(game:refusal("ada", "second_breath"), "It takes 1 breath.")
end)

test("Mountain Fist lands a round later, and once", function()
  local game = spar()
  game:act("ada", "mountain_fist dummy")
  expect(game:unit("dummy").hp, 900)
  game:rounds(3)
  expect(game:unit("dummy").hp, 900 - 350)
end)
