-- The average speed is 10, so in a round Ada's gauge fills by 1.5, and the slug's by 0.5.
local function race(statuses)
  return battle {
    rolls = { duration = 2 },
    heroes = { id = "ada", class = "warrior", stats = { speed = 15 }, statuses = statuses },
    monsters = { id = "slug", monster = "training_dummy", stats = { speed = 5 } },
  }
end

local function units_in(entries)
  local ids = {}
  for _, entry in ipairs(entries) do
    table.insert(ids, entry.unit)
  end
  return table.concat(ids, " ")
end

test("three times the speed gives three turns for one", function()
  local game = race()
  game:rounds(2)
  game:restore()
  game:rounds(2)
  expect(units_in(game:log "action"), "ada ada ada slug ada ada ada slug")
  expect(#game:log "turn_lost", 0)
end)

test("poison goes by the clock, and not by turns", function()
  local game = race { "poison" }
  game:rounds(4)
  expect(units_in(game:log "damage"), "ada ada ada ada")
end)

test("sleep costs its bearer's own turns", function()
  local game = race { "sleep" }
  expect({ game.round, game.actor, units_in(game:log "turn_lost") }, { 2, "ada", "ada ada" })
end)

test("a random opening may let the slow strike first", function()
  local game = battle {
    settings = { opening = "random" },
    rolls = { opening = { 1, 1000 } },
    heroes = { id = "ada", class = "warrior", stats = { speed = 15 } },
    monsters = { id = "slug", monster = "training_dummy", stats = { speed = 5 } },
  }
  expect(game.actor, "slug")
end)
