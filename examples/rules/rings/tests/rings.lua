local function duel(hero)
  hero.id, hero.class, hero.stats = "ada", "warrior", { max_hp = 10, def = 0, speed = 11 }
  return battle {
    rolls = { hit = true, crit = false },
    heroes = hero,
    monsters = { id = "ogre", monster = "training_dummy", stats = { atk = 99, speed = 10 } },
  }
end

test("a ring's luck adds to the chance of a crit", function()
  local game = duel { gear = "clover_ring" }
  game:act("ada", "attack")
  expect(game:unit("ada").luck, 2 + 6)
  expect(game:log("hit")[1].crit_chance, content("tuning", "battle").crit_chance + 8)
end)

test("a glass ring breaks in its wearer's place", function()
  local game = duel { gear = "glass_ring" }
  game:act("ogre", "attack")
  expect({ game:unit("ada").hp, game:unit("ada").gear, game.items }, { 1, {}, {} })
  game:act("ogre", "attack")
  expect(game.outcome, "loss")
end)

test("the coin asks, and is a free action", function()
  local game = duel { items = "two_headed_coin" }
  game:act("ada", "item two_headed_coin = speed")
  expect({ game.actor, game:unit("ada").stages.speed }, { "ada", 1 })
end)

test("the horseshoe counts wins", function()
  local game = run { hero = "warrior", gold = 60 }
  game:event "farrier"
  game:choose "Buy"
  game:event "road_barred"
  game:win()
  expect({ game.relics, game:unit("warrior").luck }, { { ["rings:horseshoe"] = "+1" }, 3 })
end)
