-- The ogre's blow takes 20 of a hero's 100 HP, which is 10 stress.
local function brawl(stress, rolls)
  local stats = { max_hp = 100, def = 0, speed = 10 }
  rolls.hit, rolls.crit = true, false
  return battle {
    rolls = rolls,
    heroes = {
      { id = "ada", class = "warrior", stats = stats, skills = "rant", pools = { stress = stress } },
      { id = "bo", class = "bard", stats = stats },
    },
    monsters = { id = "ogre", monster = "training_dummy", stats = { atk = 20, speed = 11 } },
  }
end

test("a wound is stressful", function()
  local game = brawl(0, {})
  game:act("ogre", "attack ada")
  expect(game:unit("ada").pools.stress, 10)
end)

test("at 100 a hero is afflicted, and spite spreads", function()
  local game = brawl(95, { resolve = false, affliction = 2 })
  game:act("ogre", "attack ada")
  game:restore()
  expect(game:unit("ada").statuses["stress:spite"].level, 1)
  expect({ game:unit("ada").pools.stress, game:unit("bo").pools.stress }, { 50, 4 })
end)

test("or finds resolve", function()
  local game = brawl(95, { resolve = true })
  game:act("ogre", "attack ada")
  expect(game:unit("ada").statuses["stress:resolute"].level, 1)
  expect(game:unit("ada").pools.stress, 0)
end)

test("a rant spends stress, and not the action", function()
  local game = brawl(45, {})
  game:act("ada", "rant")
  expect({ game.actor, game:unit("ada").pools.stress }, { "ada", 15 })
  expect(game:refusal("ada", "rant"), "Not enough Stress: Rant costs 30.")
end)
