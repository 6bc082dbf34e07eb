-- A draw of 1 takes the oldest card that is left, and the deck is made in the order of cards.lua.
local function climb(draws) return run { rolls = { draw = draws or 1, first_move = 1 } } end

local function body(game, component) return game:query { component }[1].body end

test("a card costs energy, and goes to the discard pile", function()
  local game = climb()
  game:command "play brace"
  expect(body(game, "you").block, 5)
  expect(game:query { "you" }[1].you.energy, 2)
  expect({ #game:query { "in_hand" }, #game:query { "in_discard" } }, { 4, 1 })
end)

test("a card that costs too much is refused", function()
  local game = climb(5) -- four of Brace, and Crack
  game:command "play brace"
  game:command "play brace"
  expect(game:refusal "play crack 1", "Not enough energy.")
end)

test("the ram does what it showed, and block takes its share", function()
  local game = climb()
  expect(game:panel("fight"):find "will hit 10" ~= nil, true)
  game:command "play brace"
  game:command "end_turn"
  expect(body(game, "you").hp, 60 - (10 - 5))
end)

test("an exposed foe takes half as much again", function()
  local game = climb { 9, 1 } -- Crack, then a Swing
  game:command "play crack 1"
  game:restore()
  game:command "play swing 1"
  expect(body(game, "foe").hp, 32 - 8 - 9)
end)

test("a dazed foe shows and deals half", function()
  local game = climb { 10, 1 } -- Snowball
  game:command "play snowball 1"
  expect(game:panel("fight"):find "will hit 5" ~= nil, true)
  game:command "end_turn"
  expect(body(game, "you").hp, 60 - 5)
end)

test("a climber who plays no card falls in the first fight", function()
  local game = climb()
  while not game.outcome do
    game:command "end_turn"
  end
  -- The ram deals 10 and 5 by turns, so 60 HP last for 8.
  expect({ game.outcome, game.numbers }, { "fallen", { fight = 1, turns = 8, hp = 0 } })
end)
