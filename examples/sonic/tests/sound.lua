local function duel(monster, type)
  return battle {
    rolls = { hit = true, crit = false },
    heroes = { { id = "ada", class = "bard", level = 2, stats = { atk = 100, max_mana = 99 } } },
    monsters = {
      { id = "foe", monster = monster, type = type, stats = { max_hp = 2000, def = 0 } },
    },
  }
end

test("sound shatters ice", function()
  local game = duel("training_dummy", "ice")
  game:act("ada", "high_note foe")
  expect(game:unit("foe").hp, 2000 - 200)
end)

test("an echo is hard to punch", function()
  local game = duel("stray_echo")
  game:act("ada", "attack foe")
  expect(game:unit("foe").hp, 2000 - 50)
end)

test("Ringing stacks four times, for a quarter more damage each", function()
  local game = duel("training_dummy")
  for _ = 1, 6 do game:act("ada", "high_note foe") end
  expect(game:unit("foe").statuses["sonic:ringing"].level, 4)
  expect(game:unit("foe").hp, 2000 - (100 + 125 + 150 + 175 + 200 + 200))
end)
