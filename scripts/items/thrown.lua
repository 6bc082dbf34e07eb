local items = require "lib.items"

item "bomb" {
  name = "Bomb",
  description = "Hits every foe. The fuse is shorter than it looks.",
  tags = { "thrown" }, price = 45,
  battle_only = true, target = "all_enemies",
  type = "fire", power = 1.5,
  use = items.throw,
}

item "throwing_knife" {
  name = "Throwing Knife",
  description = "Never misses, and leaves a wound that bleeds.",
  tags = { "thrown" }, price = 20,
  battle_only = true, target = "enemy",
  type = "physical", power = 1.5, inflicts = "bleed", levels = 2,
  use = items.throw,
}

item "venom_flask" {
  name = "Venom Flask",
  description = "A heavy dose of poison for one foe.",
  tags = { "thrown" }, price = 30, min_level = 3,
  battle_only = true, target = "enemy",
  type = "poison", power = 1, inflicts = "poison", levels = 3,
  recipe = { "nightshade", "nightshade" },
  use = items.throw,
}

item "snow_globe" {
  name = "Snow Globe",
  description = "Freezes one foe. The little house does not survive.",
  tags = { "thrown" }, price = 50, min_level = 6,
  battle_only = true, target = "enemy",
  type = "ice", power = 1.5, inflicts = "freeze", turns = 1,
  use = items.throw,
}

item "bottled_storm" {
  name = "Bottled Storm",
  description = "Hits every foe, and may paralyse. Do not shake.",
  tags = { "thrown" }, price = 90, min_level = 14,
  battle_only = true, target = "all_enemies",
  type = "lightning", power = 2.2, inflicts = "paralyze", chance = 30,
  recipe = { "bomb", "owl_tonic" },
  use = items.throw,
}

item "pepper_pot" {
  name = "Pepper Pot",
  description = "Every foe is too busy sneezing to aim.",
  tags = { "thrown" }, price = 30, min_level = 2,
  battle_only = true, target = "all_enemies",
  grants = { "dazzled", "clumsy", "muddled" }, turns = 3,
  use = items.throw,
}

item "poppy_dust" {
  name = "Poppy Dust",
  description = "May put each foe to sleep.",
  tags = { "thrown" }, price = 50, min_level = 5,
  battle_only = true, target = "all_enemies",
  inflicts = "sleep", chance = 60, turns = 2,
  use = items.throw,
}

item "weighted_net" {
  name = "Weighted Net",
  description = "One foe can neither move nor swing.",
  tags = { "thrown" }, price = 30, min_level = 3,
  battle_only = true, target = "enemy",
  grants = { "netted" }, turns = 2,
  use = items.throw,
}

item "hex_doll" {
  name = "Hex Doll",
  description = "One foe hits more weakly, with steel or spell.",
  tags = { "thrown" }, price = 45, min_level = 8,
  battle_only = true, target = "enemy",
  grants = { "feeble", "dulled" }, turns = 4,
  use = items.throw,
}

item "jar_of_leeches" {
  name = "Jar of Leeches",
  description = "One foe takes more from hits, and poison and wounds run to higher levels.",
  tags = { "thrown" }, price = 45, min_level = 8,
  battle_only = true, target = "enemy",
  grants = { "brittle", "sickly", "thin_blooded" }, turns = 4,
  use = items.throw,
}
