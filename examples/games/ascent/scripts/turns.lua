-- The two phases of a round.
local climb, moves, piles = require "game", require "moves", require "piles"

local ENERGY, HAND_SIZE = 3, 5

local function end_turn_of(ctx, bearer)
  if bearer.frost then moves.hurt(ctx, bearer, bearer.frost.amount) end
  for _, name in ipairs { "dazed", "exposed" } do
    local effect = bearer[name]
    if effect then effect.amount = effect.amount - 1 end
    if effect and effect.amount == 0 then ctx:remove(bearer, name) end
  end
end

system "refresh" {
  phase = "your_turn", query = { "you" },
  each = function(ctx, you)
    ctx.world.climb.turns = ctx.world.climb.turns + 1
    you.you.energy, you.body.block = ENERGY, 0
    piles.move_all(ctx, "in_hand", "in_discard")
    piles.draw(ctx, HAND_SIZE)
  end,
}

system "wind_down" { phase = "their_turn", query = { "you" }, each = end_turn_of }

system "act" {
  phase = "their_turn", after = { "wind_down" }, query = { "foe" },
  each = function(ctx, foe)
    local move, you = climb.intent(foe), climb.you(ctx)
    ctx:say(foe.body.name .. ": " .. moves.describe(ctx, move, foe, you) .. ".")
    foe.body.block = 0
    moves.make(ctx, move, foe, you)
    foe.foe.step = foe.foe.step % #content("foe", foe.foe.kind).moves + 1
    end_turn_of(ctx, foe)
  end,
}
