-- With `draw = 1`, cards come off the top: Slash, Sharpen, Strike, and then Brace.
local function duel(settings)
  return battle {
    rolls = { draw = 1, hit = true, crit = false },
    settings = settings,
    heroes = {
      id = "ada", class = "warrior", skills = { "slash", "sharpen" },
      stats = { max_mana = 99, speed = 11 },
    },
    monsters = { monster = "training_dummy", stats = { max_hp = 9999, speed = 10 } },
  }
end

test("two cards can be played in a turn", function()
  local game = duel()
  game:act("ada", "strike")
  expect(game:unit("ada").skills, { "slash", "sharpen" })
  game:act("ada", "sharpen")
  expect({ game.round, game.actor }, { 1, "ada" })
  expect(game:refusal("ada", "slash"), "Not enough Energy: Slash costs 1.")
end)

test("an empty pile is made anew from the discards", function()
  local game = duel()
  game:act("ada", "strike")
  game:restore()
  game:rounds(1)
  expect(game:unit("ada").skills, { "deck:brace", "deck:strike", "slash" })
  expect(game:unit("ada").pools.energy, 2)
end)

test("the size of a hand is a setting, and there is no basic attack", function()
  local game = duel { hand = 1 }
  expect(game:unit("ada").skills, { "slash" })
  for _, command in ipairs(game:legal()) do
    assert(not command:find "^attack")
  end
end)
