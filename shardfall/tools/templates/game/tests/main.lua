test("feeding the fire takes wood, and an hour", function()
  local game = run { rolls = { wind = false } }
  game:command "feed"
  expect(game.world.night, { hour = 1, wood = 2 })
  expect(#game:query { "burning" }, 2)
end)

test("a fire that nobody feeds is out in three hours", function()
  local game = run { rolls = { wind = false } }
  for _ = 1, 3 do
    game:command "gather"
  end
  expect(game.outcome, "cold")
end)
