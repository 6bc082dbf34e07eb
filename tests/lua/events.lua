local function stay_the_night(game)
  game:event("halfway_house")
  game:choose("Lie in")
end

test("an inn heals in full, for free", function()
  local game = run { hero = "warrior", gold = 50 }
  game:command("grant hp 1")
  game:event("halfway_house")
  expect(game:unit("warrior").hp, game:unit("warrior").max_hp)
  expect(game.gold, 50)
end)

test("three stamps earn a Revive, even across a save", function()
  local game = run()
  stay_the_night(game)
  stay_the_night(game)
  expect(game.items.revive, nil)
  game:restore()
  stay_the_night(game)
  expect(game.items.revive, 1)
end)
