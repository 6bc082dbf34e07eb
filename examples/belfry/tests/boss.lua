-- Physical hits on sound are halved, so each of Ada's blows does `damage`.
local function fight(damage)
  return battle {
    rolls = { hit = true, crit = false, tactic = 1 }, -- the echo only attacks
    heroes = { { id = "ada", class = "warrior", stats = { max_hp = 5000, atk = 2 * damage } } },
    monsters = { { id = "bell", monster = "great_bell", stats = { max_hp = 1000, def = 0 } } },
  }
end

test("the bell calls one echo at two thirds of its HP", function()
  local game = fight(200)
  game:act("ada", "attack bell")
  expect(#game.units, 2, "units at 80%")
  game:act("ada", "attack bell")
  expect(#game.units, 3, "units at 60%")
  game:act("ada", "attack bell")
  expect(#game.units, 3, "units at 40%")
end)

test("one heavy blow begins both phases, and then the bell only tolls", function()
  local game = fight(700)
  game:act("ada", "attack bell")
  expect(#game.units, 3)
  expect(game:unit("bell").stages.atk, 1)
  expect(game:unit("ada").statuses["sonic:ringing"].level, 1)
end)

test("the event leads to the bell", function()
  local game = run { level = 10 }
  game:event("the_belfry")
  expect(game:unit("great_bell").state.phase, nil)
  game:win()
  assert(game:said("the quiet"))
end)
