-- What the player can do: in a fight, and in the camp after it.
local climb, moves, piles = require "game", require "moves", require "piles"

local REST_HP = 12

local function label(id)
  local card = content("card", id)
  return "(" .. card.cost .. ") " .. card.name
end

command "play" {
  prompt = "fight",
  options = function(ctx) -- copies of a card share their options
    local options, seen = {}, {}
    for _, held in ipairs(ctx:query { "in_hand" }) do
      local id = held.card.kind
      if not seen[id] and content("card", id).aimed then
        for place in ipairs(ctx:query { "foe" }) do table.insert(options, { id, place }) end
      elseif not seen[id] then
        table.insert(options, id)
      end
      seen[id] = true
    end
    return options
  end,
  label = function(ctx, id, place)
    local is_choice = place and #ctx:query { "foe" } > 1
    return label(id) .. (is_choice and " at " .. climb.foe(ctx, place).body.name or "")
  end,
  detail = function(ctx, id, place)
    return moves.describe(ctx, content("card", id), climb.you(ctx), climb.foe(ctx, place))
  end,
  refuse = function(ctx, id)
    if content("card", id).cost > climb.you(ctx).you.energy then return "Not enough energy." end
  end,
  run = function(ctx, id, place)
    local card, you, target = content("card", id), climb.you(ctx), climb.foe(ctx, place)
    local held = piles.in_hand(ctx, id)
    ctx:say("You play " .. card.name .. ".")
    you.you.energy = you.you.energy - card.cost
    ctx:fire("card_played", {}, you)
    moves.make(ctx, card, you, target)
    if card.scripted then ctx:call("card", id, "play", you, target) end
    piles.draw(ctx, card.draw) -- before it is discarded, so that it cannot draw itself
    piles.move(ctx, held, not card.once and "in_discard" or nil)
    climb.settle(ctx)
  end,
}

command "end_turn" {
  prompt = "fight", label = "End the turn", key = "e",
  run = function(ctx)
    ctx:run "their_turn"
    if climb.settle(ctx) then ctx:run "your_turn" end
  end,
}

command "take" {
  prompt = "camp",
  options = function(ctx) return ctx.world.climb.offers end,
  label = function(_, id) return label(id) end,
  detail = function(ctx, id) return moves.describe(ctx, content("card", id), climb.you(ctx)) end,
  run = function(ctx, id)
    ctx:spawn { card = { kind = id } }
    climb.next_fight(ctx)
  end,
}

command "rest" {
  prompt = "camp", label = "Rest", description = "heal " .. REST_HP .. " HP",
  run = function(ctx)
    local body = climb.you(ctx).body
    body.hp = math.min(body.hp + REST_HP, body.max_hp)
    climb.next_fight(ctx)
  end,
}
