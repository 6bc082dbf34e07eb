local duel = require "lua.duel"

test("burn and poison both tick, once a round", function()
  local game = duel { dummy = { statuses = { "burn", "poison" } } }
  game:rounds(2)
  expect(game:unit("dummy").hp, 1000 - 2 * (60 + 80))
end)

test("a second dose raises poison's level, but not its tick", function()
  local game = duel { ada = { skills = { "poison_blade" } }, dummy = { statuses = { "poison" } } }
  game:act("ada", "poison_blade dummy")
  game:act("dummy", "wait")
  expect(game:unit("dummy").statuses.poison.level, 2)
  expect(game:unit("dummy").hp, 1000 - 130 - 80)
end)

test("a curse stops healing", function()
  local game = duel { ada = { skills = { "holy_light" }, statuses = { "curse" }, hp = 500 } }
  game:act("ada", "holy_light")
  game:act("dummy", "wait")
  expect(game:unit("ada").hp, 500 - 100)
end)

test("a hit wakes a sleeper, and a tick does not", function()
  local game = duel { dummy = { statuses = { "sleep", "burn" } }, rolls = { duration = 7 } }
  game:rounds(1)
  assert(game:unit("dummy").statuses.sleep, "the burn should not wake it")
  game:act("ada", "attack dummy")
  expect(game:unit("dummy").statuses.sleep, nil)
end)

test("confusion turns an attack on its user", function()
  local game = duel {
    ada = { statuses = { "confusion" } },
    rolls = { disrupt = true, duration = 4 },
  }
  game:act("ada", "attack dummy")
  expect(game:unit("ada").hp, 1000 - 100)
  expect(game:unit("dummy").hp, 1000)
end)
