local effects = require "lib.effects"
local skills = require "lib.skills"

skill "jeering_jig" {
  name = "Jeering Jig",
  description = "A verse for every foe. They swing wildly afterwards.",
  mana = 6, target = "all_enemies",
  type = "arcane", power = 0.7, inflicts = "dazzled", turns = 2,
  use = skills.strike_and_afflict,
}

skill "battle_hymn" {
  name = "Battle Hymn",
  description = "Every ally hits harder, with steel or spell, until the tune wears off.",
  mana = 12, target = "all_allies",
  grants = { "mighty", "attuned", "keen" }, turns = 5,
  use = function(ctx)
    for _, ally in ipairs(ctx.targets) do effects.grant(ctx, ally) end
  end,
}

skill "last_waltz" {
  name = "Last Waltz",
  description = "Whirls every foe until it drops, sometimes asleep.",
  mana = 26, target = "all_enemies",
  type = "arcane", power = 1.5, inflicts = "sleep", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}
