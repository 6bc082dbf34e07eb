-- The specials of the desert's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "tail_jab" {
  name = "Tail Jab",
  description = "Over the top and down. It may poison.",
  mana = 0, target = "enemy", reach = "melee",
  type = "poison", power = 1.2, inflicts = "poison", chance = 30, levels = 3,
  use = skills.strike_and_afflict,
}

skill "sandblast" {
  name = "Sandblast",
  description = "Scours every foe, and may lower DEF.",
  mana = 0, target = "all_enemies",
  type = "earth", power = 0.7, stages = { def = -1 }, chance = 25,
  use = shapes.strike_and_weaken,
}

skill "tomb_touch" {
  name = "Tomb Touch",
  description = "The small print on the door. It may curse.",
  mana = 0, target = "enemy", reach = "melee",
  type = "dark", power = 1.1, inflicts = "curse", chance = 15,
  use = skills.strike_and_afflict,
}

skill "false_horizon" {
  name = "False Horizon",
  description = "Up changes its mind, which may confuse.",
  mana = 0, target = "enemy",
  type = "arcane", power = 1.1, inflicts = "confusion", chance = 30,
  use = skills.strike_and_afflict,
}

skill "coal_toss" {
  name = "Coal Toss",
  description = "It parts with its treasure, at speed and at eye level.",
  mana = 0, target = "enemy",
  type = "fire", power = 1.3,
  inflicts = "dazzled", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "early_lunch" {
  name = "Early Lunch",
  description = "A beakful of you, which does it good. The beak is not clean.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, lifesteal = 50,
  inflicts = "sickly", chance = 35, turns = 2,
  use = shapes.strike_and_feed,
}

skill "sun_glare" {
  name = "Sun Glare",
  description = "Noon through a lens. It may lower ATK.",
  mana = 0, target = "enemy",
  type = "light", power = 1.2, stages = { atk = -1 }, chance = 30,
  use = shapes.strike_and_weaken,
}
