-- The specials of the forest's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "grasping_roots" {
  name = "Grasping Roots",
  description = "The ground takes hold, and may root you.",
  mana = 0, target = "enemy",
  type = "nature", power = 1.2, inflicts = "root", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "tusk_rush" {
  name = "Tusk Rush",
  description = "All its weight and none of its aim.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.6, accuracy = -3,
  use = skills.strike,
}

skill "venom_fangs" {
  name = "Venom Fangs",
  description = "Two neat holes that may poison.",
  mana = 0, target = "enemy", reach = "melee",
  type = "poison", power = 1.1, inflicts = "poison", chance = 30, levels = 2,
  use = skills.strike_and_afflict,
}

skill "mana_sip" {
  name = "Mana Sip",
  description = "A cold kiss that drains mana, and may take the shine off your spells.",
  mana = 0, target = "enemy",
  type = "arcane", power = 1.1, drain = 15,
  inflicts = "dulled", chance = 35, turns = 2,
  use = shapes.strike_and_drain,
}

skill "falling_bough" {
  name = "Falling Bough",
  description = "Timber. It may stun.",
  mana = 0, target = "enemy", reach = "melee",
  type = "nature", power = 1.4, inflicts = "stun", chance = 20,
  use = skills.strike_and_afflict,
}

skill "drowsy_spores" {
  name = "Drowsy Spores",
  description = "A soft brown cloud that may bring sleep.",
  mana = 0, target = "enemy",
  type = "poison", power = 1.1, inflicts = "sleep", chance = 15,
  use = skills.strike_and_afflict,
}

skill "lucky_shot" {
  name = "Lucky Shot",
  description = "Loosed with both eyes shut. The arrow shows the rest where to aim.",
  mana = 0, target = "enemy",
  type = "physical", power = 1.2, crit = 15,
  inflicts = "marked", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}
