-- `heal` and `restore` are percent of maximum HP and mana. Items tagged "unique" are only mixed.
local items = require "lib.items"

item "potion" {
  name = "Potion",
  description = "Red, sweet and in a hurry.",
  tags = { "potion" }, price = 25,
  heal = 40,
  use = items.drink,
}

item "hi_potion" {
  name = "Hi-Potion",
  description = "The same, boiled down by someone who meant it.",
  tags = { "potion" }, price = 55, min_level = 5,
  heal = 85,
  recipe = { "potion", "potion" },
  use = items.drink,
}

item "ether" {
  name = "Ether",
  description = "Tastes of thunderstorms.",
  tags = { "potion" }, price = 35,
  restore = 50,
  use = items.drink,
}

item "elixir" {
  name = "Elixir",
  description = "Restores HP and mana. You will save it until it is too late.",
  tags = { "potion" }, price = 120, min_level = 10,
  heal = 100, restore = 100,
  recipe = { "hi_potion", "deep_well" },
  use = items.drink,
}

item "troll_tea" {
  name = "Troll Tea",
  description = "Mends you round after round. Do not ask what was steeped.",
  tags = { "potion" }, price = 40, min_level = 3, disguise = "Murky Flask",
  heal = 15, grants = { "regrowth" }, turns = 8,
  use = items.drink,
}

item "revive" {
  name = "Revive",
  description = "Raises a fallen ally, or the whole party after a defeat.",
  price = 150, target = "fallen_ally",
  use = function(ctx)
    ctx:revive(ctx.target, ctx.target.max_hp * content("tuning", "recovery").revive_share / 100)
  end,
}

-- Conversions: the worse the poison or the bleeding, the more they give.

item "viper_wine" {
  name = "Viper Wine",
  description = "Turns poison into health.",
  tags = { "potion" }, price = 25, min_level = 3,
  converts = { "poison" }, heal_per_level = 25,
  recipe = { "antidote", "nightshade" },
  use = items.drink,
}

item "wormwood_drops" {
  name = "Wormwood Drops",
  description = "Turns poison into mana.",
  tags = { "potion" }, price = 25, min_level = 3,
  converts = { "poison" }, restore_per_level = 25,
  recipe = { "antidote", "ether" },
  use = items.drink,
}

item "red_cordial" {
  name = "Red Cordial",
  description = "Turns bleeding into health.",
  tags = { "potion" }, price = 25, min_level = 3,
  converts = { "bleed" }, heal_per_level = 25,
  recipe = { "bandage", "potion" },
  use = items.drink,
}

item "martyrs_ink" {
  name = "Martyr's Ink",
  description = "Turns bleeding into mana.",
  tags = { "potion" }, price = 25, min_level = 3,
  converts = { "bleed" }, restore_per_level = 25,
  recipe = { "bandage", "ether" },
  use = items.drink,
}

-- Each of these looks like something wholesome, and is good for nothing but mixing.

item "nightshade" {
  name = "Nightshade Brew",
  description = "Hurts and poisons whoever drinks it. Alchemists have uses for it.",
  tags = { "potion" }, price = 15, disguise = "Murky Flask",
  harm = 15, inflicts = "poison",
  use = items.regret,
}

item "lethe_water" {
  name = "Lethe Water",
  description = "Drains the drinker's mana. Alchemists have uses for it, and forget them.",
  tags = { "potion" }, price = 15, min_level = 2, disguise = "Fizzing Vial",
  sap = 40, inflicts = "hollow",
  use = items.regret,
}

item "grave_syrup" {
  name = "Grave Syrup",
  description = "Withers the drinker for a battle. Alchemists have uses for it.",
  tags = { "potion" }, price = 15, min_level = 4, disguise = "Sweet-smelling Bottle",
  inflicts = "withered",
  use = items.regret,
}

-- Only an alchemist can come by these.

item "second_wind" {
  name = "Second Wind",
  description = "Restores HP and mana in one swallow.",
  tags = { "potion", "unique" }, price = 65,
  heal = 60, restore = 60,
  recipe = { "potion", "ether" },
  use = items.drink,
}

item "hunters_gall" {
  name = "Hunter's Gall",
  description = "You hit harder for each level of a foe's poison and bleeding.",
  tags = { "potion", "unique" }, price = 40,
  grants = { "venom_sense", "blood_scent" }, turns = 8,
  recipe = { "nightshade", "potion" },
  use = items.drink,
}

item "ghost_milk" {
  name = "Ghost Milk",
  description = "For a while you are hard to hit, and hard to hurt.",
  tags = { "potion", "unique" }, price = 55,
  grants = { "blurred", "warded" }, turns = 6,
  recipe = { "grave_syrup", "ether" },
  use = items.drink,
}

item "heros_folly" {
  name = "Hero's Folly",
  description = "Every hit is harder and truer. People have started wars on less.",
  tags = { "potion", "unique" }, price = 95,
  grants = { "mighty", "attuned", "keen", "poised", "lucid" }, turns = 8,
  recipe = { "ox_blood", "owl_tonic" },
  use = items.drink,
}
