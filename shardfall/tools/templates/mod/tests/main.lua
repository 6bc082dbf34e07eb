test("Icicle hits for 1.8 x ATK, and freezes", function()
  local game = battle {
    rolls = { hit = true, crit = false, effect = true, duration = 2 },
    heroes = { { id = "ada", class = "scholar", stats = { atk = 100 } } },
    monsters = { { id = "dummy", monster = "training_dummy", stats = { max_hp = 500, def = 0 } } },
  }
  game:act("ada", "icicle dummy")
  expect(game:unit("dummy").hp, 500 - 180)
  assert(game:unit("dummy").statuses["freeze"], "the dummy should be frozen")
end)

test("the well pays after its battle", function()
  local game = run { biome = "tundra", level = 10, rolls = { roll = 4 } }
  game:event("frozen_well")
  game:choose("Break the ice")
  game:win()
  expect(game.state.wells, 1)
  assert(game:said("40 gold"))
end)
