-- What a fight pays, and what gold buys.

rule "shared_lessons" {
  description = "A battle's EXP is divided among the heroes, since a larger party meets more foes.",
  on = { before_reward = function(ctx, e) e.exp = e.exp // #ctx.party end },
}

-- A potion heals a share of max HP, so it is worth as much late in a run as early. Gear has a price
-- for each tier instead.
rule "rising_prices" {
  description = "All but gear costs {per_level}% more for each monster level after the first.",
  per_level = 8,
  priority = -1, -- after Appraise, which starts from the list price
  on = {
    price = function(ctx, e)
      if e.deal ~= "buy" or e.item and content("item", e.item).slot then return end
      e.value = e.value * (100 + ctx.self.per_level * (ctx.level - 1)) // 100
    end,
  },
}
