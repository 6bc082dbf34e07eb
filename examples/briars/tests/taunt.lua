local HERO = { max_hp = 99, def = 0, speed = 10 }

test("a taunt draws blows until its bearer has had three more turns", function()
  local game = battle {
    rolls = { hit = true, crit = false },
    heroes = {
      { id = "ada", class = "paladin", level = 6, tile = 1, stats = HERO },
      { id = "bo", class = "scholar", tile = 2, stats = HERO },
    },
    monsters = {
      -- The slowest of the three, and facing Bo.
      { monster = "training_dummy", tile = 2, bot = "monster", stats = { atk = 10, speed = 9 } },
    },
  }
  game:act("ada", "rude_gesture")
  game:rounds(4)
  expect(game:unit("ada").hp, 99 - 3 * 10)
  expect(game:unit("bo").hp, 99 - 10)
end)
