-- Plays the card that is worth most for its cost, counted in HP, and never plans further.
local climb, moves = require "game", require "moves"

local EFFECT_WORTH = { might = 4, rhythm = 6, exposed = 3, frost = 3 }

local function threat(ctx, foe)
  local intent = climb.intent(foe)
  return moves.damage(ctx, intent, foe, climb.you(ctx)) * (intent.hits or 1)
end

local function worth(ctx, card, target)
  local you = climb.you(ctx)
  local unblocked = -you.body.block
  for _, foe in ipairs(ctx:query { "foe" }) do unblocked = unblocked + threat(ctx, foe) end
  local saved = card.block + (card.gives.dazed and threat(ctx, target) // 2 or 0)
  local damage = moves.damage(ctx, card, you, target) * card.hits
  local total = damage + 1.5 * math.min(saved, math.max(unblocked, 0)) + 3 * card.draw
  for name, each in pairs(EFFECT_WORTH) do
    total = total + each * (card.gains[name] or card.gives[name] or 0)
  end
  if target and damage >= target.body.hp + target.body.block then total = total + 30 end
  return total / math.max(card.cost, 0.5)
end

bot "steady" {
  choose = function(ctx, legal)
    local best, most = legal[#legal], 0 -- the last is to end the turn, or to rest
    for _, words in ipairs(legal) do
      if words[1] == "ascent:take" and climb.you(ctx).body.hp > 25 then return words end
      if words[1] == "ascent:play" then
        local value = worth(ctx, content("card", words[2]), climb.foe(ctx, words[3]))
        if value > most then best, most = words, value end
      end
    end
    return best
  end,
}
