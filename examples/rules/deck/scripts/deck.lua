setting "hand" { name = "Cards in a hand", default = 3, min = 1, max = 5 }

pool "energy" { name = "Energy", max = 2, start = 2, lasts = "battle" }

-- Strike stands in for the basic attack, and there is no loadout to arrange.
local REPLACED = { attack = true, ready = true, shelve = true, save_loadout = true }

skill "strike" {
  name = "Strike", description = "A quick blow with your weapon.", tags = { "card" },
  mana = 0, target = "enemy", power = 0.6,
  use = function(ctx) ctx:attack(ctx.target, { type = ctx.user.attack_type }) end,
}

skill "brace" {
  name = "Brace", description = "A shield worth a tenth of your HP.", tags = { "card" },
  mana = 0, target = "self",
  use = function(ctx) ctx:shield(ctx.user, ctx.user.max_hp / 10) end,
}

-- In `final`, this reaches the skills of mods that load later too.
final(function()
  for _, each in ipairs(all "skill") do
    if #each.learn > 0 or each.starter or each.tags[1] == "card" then
      patch("skill", each.id, { free = true, costs = { energy = 1 } })
    end
  end
end)

component "cards" {
  fields = { pile = {}, hand = {}, discards = {} },
  badge = function(_, e) return "pile " .. #e.cards.pile end,
}

local function draw(ctx, cards)
  if #cards.pile == 0 then cards.pile, cards.discards = cards.discards, {} end
  if #cards.pile == 0 then return end
  table.insert(cards.hand, table.remove(cards.pile, ctx:roll(#cards.pile, "draw")))
end

local function discard(cards, position)
  table.insert(cards.discards, table.remove(cards.hand, position))
end

rule "cards" {
  on = {
    turn_start = function(ctx, e)
      local hero = e.unit
      ctx:pool(hero, "energy", 2)
      if not hero.class then return end
      if not hero.cards then
        ctx:loadout(hero, { "strike", "brace" }) -- which teaches them
        ctx:add(hero, "cards", { pile = hero.known })
      end
      while #hero.cards.hand > 0 do
        discard(hero.cards, 1)
      end
      for _ = 1, ctx:setting "hand" do
        draw(ctx, hero.cards)
      end
      ctx:loadout(hero, hero.cards.hand)
    end,

    acted = function(ctx, e)
      local cards = e.unit.cards
      for position, card in ipairs(cards and cards.hand or {}) do
        if card == e.skill then
          discard(cards, position)
          ctx:loadout(e.unit, cards.hand)
          return
        end
      end
    end,

    offered = function(_, e)
      if REPLACED[e.action] and e.unit.class then e.value = false end
    end,
  },
}

system "gather" {
  phase = "battle_end", query = { "cards" },
  each = function(ctx, hero) ---@cast hero Unit
    ctx:remove(hero, "cards")
    ctx:loadout(hero, hero.known) -- on the map, a hero's sheet shows the whole deck
  end,
}
