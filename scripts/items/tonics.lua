-- Potions that grant statuses. One drunk on the map waits for the next battle.
local items = require "lib.items"

item "ox_blood" {
  name = "Ox Blood",
  description = "Physical hits do more damage, and land more often.",
  tags = { "potion" }, price = 45, min_level = 2, disguise = "Murky Flask",
  grants = { "mighty", "keen", "poised" }, turns = 5,
  use = items.drink,
}

item "owl_tonic" {
  name = "Owl Tonic",
  description = "Spells do more damage, and land more often.",
  tags = { "potion" }, price = 45, min_level = 2, disguise = "Fizzing Vial",
  grants = { "attuned", "lucid" }, turns = 5,
  use = items.drink,
}

item "ironbark_sap" {
  name = "Ironbark Sap",
  description = "Softens hits, and closes small wounds before they can bleed.",
  tags = { "potion" }, price = 45, min_level = 4, disguise = "Sweet-smelling Bottle",
  grants = { "warded", "thick_skinned" }, turns = 5,
  use = items.drink,
}

item "giants_broth" {
  name = "Giant's Broth",
  description = "Raises maximum HP for a battle, and fills the room.",
  tags = { "potion" }, price = 40, min_level = 6, disguise = "Sweet-smelling Bottle",
  grants = { "hale" }, heal = 30,
  recipe = { "potion", "grave_syrup" },
  use = items.drink,
}

item "deep_well" {
  name = "Deep Well",
  description = "Raises maximum mana for a battle, and fills the room.",
  tags = { "potion" }, price = 55, min_level = 6, disguise = "Fizzing Vial",
  grants = { "brimming" }, restore = 70,
  recipe = { "ether", "lethe_water" },
  use = items.drink,
}

item "kings_caution" {
  name = "King's Caution",
  description = "Cures poison, and keeps small doses off for a battle.",
  tags = { "potion", "cure" }, price = 30, min_level = 4,
  cures = { "poison" }, grants = { "mithridatic" }, heal = 15,
  recipe = { "antidote", "antidote" },
  use = items.drink,
}
