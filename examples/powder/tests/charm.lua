test("the medal cheats death once", function()
  local game = battle {
    rolls = { hit = true },
    heroes = { { id = "ada", class = "warrior", charm = "sappers_medal" } },
    monsters = { { id = "brute", monster = "training_dummy", stats = { atk = 1000, speed = 9 } } },
  }
  game:act("brute", "attack ada")
  expect(game:unit("ada").hp, 1)
  game:act("brute", "attack ada")
  expect(game.outcome, "loss")
end)
