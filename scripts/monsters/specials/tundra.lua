-- The specials of the tundra's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "last_breath" {
  name = "Last Breath",
  description = "The one it never let out. It may freeze.",
  mana = 0, target = "enemy",
  type = "ice", power = 1.2, inflicts = "freeze", chance = 20,
  use = skills.strike_and_afflict,
}

skill "numbing_bite" {
  name = "Numbing Bite",
  description = "It hurts later, and may slow you now.",
  mana = 0, target = "enemy", reach = "melee",
  type = "ice", power = 1.2, stages = { speed = -1 }, chance = 30,
  use = shapes.strike_and_weaken,
}

skill "haymaker" {
  name = "Haymaker",
  description = "A fist like a loaf oven. It may stun.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.4, inflicts = "stun", chance = 20,
  use = skills.strike_and_afflict,
}

skill "snowfall_hush" {
  name = "Snowfall Hush",
  description = "A muffling wingbeat that may silence.",
  mana = 0, target = "enemy",
  type = "ice", power = 1.2, inflicts = "silence", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "rimed_blade" {
  name = "Rimed Blade",
  description = "Steel too cold to parry. It may disarm.",
  mana = 0, target = "enemy", reach = "melee",
  type = "ice", power = 1.4, inflicts = "disarm", chance = 30, turns = 1,
  use = skills.strike_and_afflict,
}

skill "ribbon_of_light" {
  name = "Ribbon of Light",
  description = "Binds up another monster's wounds.",
  mana = 0, target = "ally",
  type = "light", heal = 30,
  usable = shapes.wounded_friend,
  use = skills.mend,
}

skill "ice_hole_song" {
  name = "Ice-Hole Song",
  description = "It makes lying down sound wise, and may bring sleep.",
  mana = 0, target = "enemy",
  type = "water", power = 1.1, inflicts = "sleep", chance = 15,
  use = skills.strike_and_afflict,
}
