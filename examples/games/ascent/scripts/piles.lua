-- A card is an entity, and a tag says which pile it is in. One in no pile is out of the fight.
component "card" { fields = { kind = "" } }
component "in_draw" {}
component "in_hand" {}
component "in_discard" {}

local piles = {}

function piles.move(ctx, card, pile)
  for _, old in ipairs { "in_draw", "in_hand", "in_discard" } do ctx:remove(card, old) end
  if pile then ctx:add(card, pile) end
end

function piles.move_all(ctx, from, to)
  for _, card in ipairs(ctx:query { from }) do piles.move(ctx, card, to) end
end

function piles.in_hand(ctx, id)
  for _, held in ipairs(ctx:query { "in_hand" }) do
    if held.card.kind == id then return held end
  end
end

-- Drawing at random does the work of a shuffle, and a save has no order to give away.
function piles.draw(ctx, count)
  for _ = 1, count do
    if #ctx:query { "in_draw" } == 0 then piles.move_all(ctx, "in_discard", "in_draw") end
    local card = ctx:pick(ctx:query { "in_draw" }, "draw")
    if card then piles.move(ctx, card, "in_hand") end
  end
end

return piles
