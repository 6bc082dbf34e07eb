-- The specials of the volcano's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "flame_lick" {
  name = "Flame Lick",
  description = "Affectionate, possibly. It may burn.",
  mana = 0, target = "enemy", reach = "melee",
  type = "fire", power = 1.2, inflicts = "burn", chance = 30,
  use = skills.strike_and_afflict,
}

skill "snuff_out" {
  name = "Snuff Out",
  description = "Pinches your mana like a wick.",
  mana = 0, target = "enemy",
  type = "fire", power = 1.1, drain = 20,
  inflicts = "hollow", chance = 35, turns = 2,
  use = shapes.strike_and_drain,
}

skill "rockfall" {
  name = "Rockfall",
  description = "It shrugs, and every foe is underneath.",
  mana = 0, target = "all_enemies",
  type = "earth", power = 0.8,
  use = skills.strike,
}

skill "choking_ash" {
  name = "Choking Ash",
  description = "A hot mouthful that may silence.",
  mana = 0, target = "enemy",
  type = "fire", power = 1.1, inflicts = "silence", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "ashen_rite" {
  name = "Ashen Rite",
  description = "A smear of soot that mends another monster.",
  mana = 0, target = "ally",
  type = "dark", heal = 30,
  usable = shapes.wounded_friend,
  use = skills.mend,
}

skill "forked_breath" {
  name = "Forked Breath",
  description = "Enough lightning for everyone.",
  mana = 0, target = "all_enemies",
  type = "lightning", power = 0.8,
  use = skills.strike,
}

skill "furnace_jaws" {
  name = "Furnace Jaws",
  description = "A bite with the door left open. It takes the temper out of steel.",
  mana = 0, target = "enemy", reach = "melee",
  type = "fire", power = 1.4,
  inflicts = "brittle", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}
