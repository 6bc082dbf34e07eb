stat "luck" { name = "Luck", default = 2, description = "Percent more crits, and more gold." }
slot "ring" { name = "Ring" }

patch("class", "bard", { stats = { luck = 6 }, growth = { luck = 5 } })

rule "fortune" {
  on = {
    before_attack = function(_, e) e.crit = e.crit + e.source:stat "luck" end,
    before_reward = function(ctx, e)
      local best = 0
      for _, hero in ipairs(ctx:allies()) do
        best = math.max(best, hero:stat "luck")
      end
      e.gold = e.gold * (100 + best) // 100
    end,
  },
}

item "clover_ring" { name = "Clover Ring", slot = "ring", price = 90, stats = { luck = 6 } }

item "gamblers_ring" {
  name = "Gambler's Ring", description = "Its last three owners all died rich.",
  slot = "ring", price = 240, min_level = 6, stats = { luck = 15, def = -3 },
}

item "glass_ring" {
  name = "Glass Ring", description = "It breaks in your place, once.",
  slot = "ring", price = 150,
  on = {
    before_death = function(ctx, e)
      e.cancel = true
      ctx:unequip(ctx.owner, "ring", { keep = false })
    end,
  },
}

item "two_headed_coin" {
  name = "Two-Headed Coin", description = "Whatever you call, you win.",
  price = 45, target = "self", battle_only = true, free = true,
  question = "What do you call?", choices = { "atk", "def", "speed" },
  use = function(ctx, stat) ctx:stage(ctx.user, stat, 1) end,
}

local function streak(ctx)
  return ctx.state.streak or 0
end

relic "horseshoe" {
  name = "Horseshoe",
  description = function(ctx)
    return "+1 Luck for each battle won in a row, up to 10. Now +" .. streak(ctx) .. "."
  end,
  badge = function(ctx) return "+" .. streak(ctx) end,
  on = {
    battle_end = function(ctx, e)
      ctx.state.streak = e.outcome == "win" and math.min(streak(ctx) + 1, 10) or 0
    end,
    stat = function(ctx, e)
      if e.stat == ctx:id("stat", "luck") and e.unit.class then e.value = e.value + streak(ctx) end
    end,
  },
}

event "farrier" {
  name = "The Farrier", kind = "house",
  available = function(ctx) return not ctx:has_relic "horseshoe" end,
  play = function(ctx)
    ctx:say "A farrier is nailing a shoe over her door. There are forty there already."
    ctx:choose { { "Buy the forty-first", gold = 60, relic = "horseshoe" }, "Walk on" }
  end,
}
