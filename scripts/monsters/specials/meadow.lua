-- The specials of the meadow's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "shin_kick" {
  name = "Shin Kick",
  description = "Low in every sense, and it may slow you.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, stages = { speed = -1 }, chance = 30,
  use = shapes.strike_and_weaken,
}

skill "wrist_rap" {
  name = "Wrist Rap",
  description = "A cudgel to the knuckles that may disarm.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, inflicts = "disarm", chance = 30, turns = 1,
  use = skills.strike_and_afflict,
}

skill "rending_bite" {
  name = "Rending Bite",
  description = "It bites, then it pulls. The wound may bleed.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, inflicts = "bleed", chance = 25, levels = 3,
  use = skills.strike_and_afflict,
}

skill "wet_slap" {
  name = "Wet Slap",
  description = "Like being hit with a pond. Your grip may suffer.",
  mana = 0, target = "enemy", reach = "melee",
  type = "water", power = 1.3,
  inflicts = "clumsy", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "hornet_sting" {
  name = "Hornet Sting",
  description = "A hot needle that may poison.",
  mana = 0, target = "enemy", reach = "melee",
  type = "poison", power = 1.1, inflicts = "poison", chance = 25,
  use = skills.strike_and_afflict,
}

skill "chaff" {
  name = "Chaff",
  description = "A faceful of straw that may lower ATK.",
  mana = 0, target = "enemy",
  type = "nature", power = 1.1, stages = { atk = -1 }, chance = 30,
  use = shapes.strike_and_weaken,
}

skill "static_caw" {
  name = "Static Caw",
  description = "You hear it in your fillings, and lose your place in the spell.",
  mana = 0, target = "enemy",
  type = "lightning", power = 1.3,
  inflicts = "muddled", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}
