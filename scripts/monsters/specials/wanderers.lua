-- The specials of the monsters that have no biome.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "rusty_edge" {
  name = "Rusty Edge",
  description = "More saw than sword. The wound may bleed.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, inflicts = "bleed", chance = 20, levels = 2,
  use = skills.strike_and_afflict,
}

skill "grave_chill" {
  name = "Grave Chill",
  description = "It walks through you, and leaves with some mana and your grip.",
  mana = 0, target = "enemy",
  type = "dark", power = 1.2, drain = 15,
  inflicts = "feeble", chance = 35, turns = 2,
  use = shapes.strike_and_drain,
}

skill "spring_the_lock" {
  name = "Spring the Lock",
  description = "The ward on its lid goes off, and may stun.",
  mana = 0, target = "enemy", reach = "melee",
  type = "arcane", power = 1.4, inflicts = "stun", chance = 20,
  use = skills.strike_and_afflict,
}

skill "runed_gauntlet" {
  name = "Runed Gauntlet",
  description = "A glowing backhand that may lower DEF.",
  mana = 0, target = "enemy", reach = "melee",
  type = "arcane", power = 1.3, stages = { def = -1 }, chance = 35,
  use = shapes.strike_and_weaken,
}

skill "ear_raid" {
  name = "Ear Raid",
  description = "Wings and shrieking, which may confuse.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.1, inflicts = "confusion", chance = 20,
  use = skills.strike_and_afflict,
}

skill "move_along" {
  name = "Move Along",
  description = "The rim of a shield. It may stun.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, inflicts = "stun", chance = 20,
  use = skills.strike_and_afflict,
}
