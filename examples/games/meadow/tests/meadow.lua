test("the meadow starts with its grass and its animals", function()
  local game = run {}
  expect(#game:query { "grass" }, 60 * 42)
  expect(#game:query { "rabbit" }, 600)
  expect(#game:query { "fox" }, 25)
end)

test("a week is counted, and a save keeps the count", function()
  local game = run {}
  game:command "wait"
  game:restore()
  local now = { rabbit = #game:query { "rabbit" }, fox = #game:query { "fox" } }
  expect(game.world.season.counts, { now })
end)

test("a trap takes the foxes within reach, and no others", function()
  local game, far = run {}, 0
  for _, fox in ipairs(game:query { "fox", "animal" }) do
    if (fox.animal.x - 29) ^ 2 + (fox.animal.y - 22) ^ 2 > 12 ^ 2 then far = far + 1 end
  end
  game:command "trap 30 8"
  expect(#game:query { "fox" }, far)
  expect(game.world.season.traps, 2)
end)

test("after three traps there is nothing to do but wait", function()
  local game = run {}
  for _, place in ipairs { "15 4", "45 4", "30 10" } do
    game:command("trap " .. place)
  end
  expect(game:legal(), { "meadow:wait" })
end)

test("the game ends in the first week with too few of a species, or else after twenty", function()
  local game = run {}
  while not game.outcome do
    game:command "wait"
  end
  local counts = game.world.season.counts
  for week, count in ipairs(counts) do
    local has_crashed = count.rabbit < 120 or count.fox < 15
    expect(has_crashed, week == #counts and game.outcome ~= "balanced", "week " .. week)
  end
  expect(game.outcome ~= "balanced" or #counts == 20, true)
end)
