test("a supper earns renown, which unlocks the song", function()
  local game = run { gold = 30, profile = { renown = { total = 3 } } }
  assert(game:refusal "grant event pilgrims:singing_pilgrims")
  game:event "hungry_pilgrims"
  game:choose "supper"
  expect(game.profile.renown, { total = 5 })

  local later = run { profile = game.profile }
  later:event "singing_pilgrims"
  assert(later:said "The song is about you.")
end)

test("a famous hero's potions cure", function()
  for total, cures in pairs { [14] = false, [15] = true } do
    local game = battle {
      profile = { renown = { total = total } },
      heroes = { id = "ada", class = "bard", hp = 5, statuses = "silence", items = "potion" },
      monsters = { monster = "training_dummy" },
    }
    game:act("ada", "item potion")
    expect(game:said "rid of Silence", cures)
  end
end)
