local function hunt(profile)
  local game = battle {
    profile = profile,
    rolls = { hit = true },
    heroes = { id = "ada", class = "warrior", stats = { atk = 9999, speed = 999 } },
    monsters = { monster = "harvest_king" },
  }
  game:act("ada", "attack")
  return game.profile
end

test("two bosses unlock an heirloom for later runs", function()
  local one = hunt {}
  expect(run { profile = one }.relics, {})
  local two = hunt(one)
  expect(two, { renown = { total = 6 } })
  expect(run { profile = two, picks = "heirloom pelt" }.relics, { ["trophies:pelt"] = "" })
end)
