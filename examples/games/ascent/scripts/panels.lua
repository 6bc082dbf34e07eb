local climb, effects, moves = require "game", require "effects", require "moves"

local function show_body(lines, bearer, colour)
  local body = bearer.body
  local shield = { text = "  block " .. body.block, colour = body.block > 0 and "cyan" or "grey" }
  local marks = { shield }
  for _, name in ipairs(effects) do
    if bearer[name] then
      table.insert(marks, { text = " " .. name .. " " .. bearer[name].amount, colour = "magenta" })
    end
  end
  table.insert(lines, { bar = body.name, value = body.hp, max = body.max_hp, colour = colour })
  table.insert(lines, marks)
end

panel "fight" {
  name = "The path",
  draw = function(ctx)
    local you = climb.you(ctx)
    local lines = { "Fight " .. ctx.world.climb.fight .. " of " .. #climb.FIGHTS }
    for _, foe in ipairs(ctx:query { "foe" }) do
      show_body(lines, foe, "red")
      local intent = moves.describe(ctx, climb.intent(foe), foe, you)
      table.insert(lines, { { text = "  will " .. intent, colour = "bright_red" } })
    end
    table.insert(lines, "")
    show_body(lines, you, "green")
    return lines
  end,
}

local function card_table(ctx, cards)
  local rows, row_of = {}, {}
  for _, each in ipairs(cards) do
    local card = content("card", each.card.kind)
    if not row_of[card.id] then
      local name = { text = card.name, colour = card.aimed and "red" or "cyan" }
      row_of[card.id] = { 0, name, card.cost }
      table.insert(rows, row_of[card.id])
    end
    row_of[card.id][1] = row_of[card.id][1] + 1
  end
  return { table = rows, header = { "x", "Card", "Cost" } }
end

panel "hand" {
  name = "Hand", prompt = "fight",
  draw = function(ctx)
    return {
      { { text = "Energy " .. climb.you(ctx).you.energy, colour = "bright_yellow", bold = true } },
      card_table(ctx, ctx:query { "in_hand" }),
      "Draw " .. #ctx:query { "in_draw" } .. ", discard " .. #ctx:query { "in_discard" },
    }
  end,
}

panel "deck" {
  name = "Deck", prompt = "camp",
  draw = function(ctx) return { card_table(ctx, ctx:query { "card" }) } end,
}

panel "legend" {
  draw = function()
    local rows = {}
    for n, name in ipairs(effects) do
      rows[n] = { { text = name, colour = "magenta" }, content("component", name).description }
    end
    return { { table = rows } }
  end,
}
