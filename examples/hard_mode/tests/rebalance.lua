test("a monster has 50% more HP and 20% more ATK, and its DEF is left alone", function()
  local game = battle {
    heroes = { { class = "warrior" } },
    monsters = { { id = "sergeant", monster = "drill_sergeant" } },
  }
  local sergeant = game:unit("sergeant")
  expect({ sergeant.max_hp, sergeant.atk, sergeant.def }, { 24, 6, 3 })
end)
