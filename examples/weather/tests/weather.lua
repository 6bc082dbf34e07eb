local function duel(rolls)
  rolls.hit, rolls.crit, rolls.effect = true, false, false
  return battle {
    rolls = rolls,
    heroes = {
      { id = "ada", class = "scholar", skills = { "flame_burst", "rain_dance" },
        stats = { atk = 100, max_mana = 99 } },
    },
    monsters = { { id = "dummy", monster = "training_dummy", stats = { max_hp = 900, def = 0 } } },
  }
end

local function fire_damage(game)
  local before = game:unit("dummy").hp
  game:act("ada", "flame_burst dummy")
  return before - game:unit("dummy").hp
end

test("heat adds half to fire", function()
  local clear = fire_damage(duel { weather = false })
  expect(fire_damage(duel { weather = true, sky = 2 }), clear * 3 // 2)
end)

test("Rain Dance halves fire", function()
  local game = duel { weather = false }
  local clear = fire_damage(game)
  game:act("ada", "rain_dance")
  expect(fire_damage(game), clear // 2)
end)

test("the sky clears when the battle ends", function()
  local game = duel { weather = true, sky = 1 }
  expect(game.state.sky, "rain")
  game:rolls { flee = true }
  game:act("ada", "flee")
  expect(game.state.sky, nil)
end)
