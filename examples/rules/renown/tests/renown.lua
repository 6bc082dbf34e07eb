test("a deed counts once in a run, and again in the next", function()
  local first = run { level = 10, companions = "bard" }
  expect(first.profile.renown, { total = 1 })
  expect(run { level = 10, profile = first.profile }.profile.renown, { total = 2 })
end)
