local STATS = { max_hp = 100, speed = 10 }

-- The imp sets Ada's tile alight. Bo stands next to her.
local function fire(spreads)
  local imp = { max_mana = 50, speed = 20, atk = 1 }
  local game = battle {
    rolls = { hit = true, crit = false, status = false, spread = spreads },
    heroes = {
      { id = "ada", class = "paladin", tile = 1, stats = STATS },
      { id = "bo", class = "scholar", tile = 2, stats = STATS },
    },
    monsters = {
      { id = "imp", monster = "training_dummy", skills = { "coal_toss" }, stats = imp },
    },
  }
  game:act("imp", "coal_toss ada")
  return game
end

test("a fire scorches for three rounds, and leaves ash", function()
  local game = fire(false)
  local hp = game:unit("ada").hp
  game:rounds(4)
  expect(game:unit("ada").hp, hp - 3 * 8)
  expect(game:query { "blaze" }[1].blaze, { side = "heroes", tile = 1, fuel = 0 })
end)

test("a fire that has just spread does no harm until the next round", function()
  local game = fire(true)
  game:rounds(1)
  expect({ #game:query { "blaze" }, game:unit("bo").hp }, { 3, 100 })
  game:restore()
  game:rounds(1)
  expect(game:unit("bo").hp, 100 - 8)
end)

test("a neighbour can stamp it out", function()
  local game = fire(true)
  local hp = game:unit("ada").hp
  game:act("bo", "stamp")
  game:rounds(1)
  expect({ #game:query { "blaze" }, game:unit("ada").hp }, { 1, hp })
  expect(game:refusal("bo", "stamp"), "No fire is within reach.")
end)
