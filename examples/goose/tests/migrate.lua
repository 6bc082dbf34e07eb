test("a debt from version 0.9 becomes a loan", function()
  local game = run {}
  game:migrate("0.9.0", { debt = 40 })
  expect(game.state, { loan = { owed = 40, insulted = false } })
end)
