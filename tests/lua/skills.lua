local duel = require "lua.duel"

test("Slash hits for 1.5 x ATK, and costs 12 mana", function()
  local game = duel { ada = { skills = { "slash" } } }
  game:act("ada", "slash dummy")
  expect(game:unit("dummy").hp, 1000 - 150)
  expect(game:unit("ada").mana, 200 - 12)
end)

test("a fourth Enrage is refused", function()
  local game = duel { ada = { skills = { "enrage" } } }
  for _ = 1, 3 do game:act("ada", "enrage") end
  expect(game:unit("ada").stages, { atk = 6, def = -3, speed = 0 })
  expect(game:refusal("ada", "enrage"), "Won't go higher!")
end)

test("Bloodthirst heals a fifth of the HP that its target really lost", function()
  local game = duel {
    ada = { skills = { "bloodthirst" }, hp = 500 },
    dummy = { hp = 50 },
  }
  game:act("ada", "bloodthirst dummy")
  expect(game:unit("ada").hp, 500 + 10)
end)

test("Shadow Strike ignores a raised DEF stage", function()
  local game = duel { ada = { skills = { "shadow_strike" } }, dummy = { stages = { def = 6 } } }
  game:act("ada", "shadow_strike dummy")
  expect(game:unit("dummy").hp, 1000 - 250)
end)

test("a miss spends the mana and poisons nobody", function()
  local game = duel { ada = { skills = { "poison_blade" } }, rolls = { hit = false } }
  game:act("ada", "poison_blade dummy")
  expect(game:unit("ada").mana, 200 - 18)
  expect(game:unit("dummy").statuses, {})
end)
