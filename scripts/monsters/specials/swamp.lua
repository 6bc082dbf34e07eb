-- The specials of the swamp's monsters.
local skills = require "lib.skills"
local shapes = require "monsters.shapes"

skill "sticky_tongue" {
  name = "Sticky Tongue",
  description = "Longer than you thought. It may truss you up.",
  mana = 0, target = "enemy",
  type = "water", power = 1.2, inflicts = "netted", chance = 25, turns = 1,
  use = skills.strike_and_afflict,
}

skill "second_opinion" {
  name = "Second Opinion",
  description = "It draws blood, and feels much better.",
  mana = 0, target = "enemy", reach = "melee",
  type = "water", power = 1.2, lifesteal = 75,
  inflicts = "thin_blooded", chance = 35, turns = 2,
  use = shapes.strike_and_feed,
}

skill "drag_under" {
  name = "Drag Under",
  description = "Wet hands round the ankles that may root.",
  mana = 0, target = "enemy", reach = "melee",
  type = "dark", power = 1.4, inflicts = "root", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "lead_astray" {
  name = "Lead Astray",
  description = "A friendly glow that may confuse.",
  mana = 0, target = "enemy",
  type = "light", power = 1.1, inflicts = "confusion", chance = 30,
  use = skills.strike_and_afflict,
}

skill "live_coil" {
  name = "Live Coil",
  description = "A humming embrace that may paralyse.",
  mana = 0, target = "enemy", reach = "melee",
  type = "lightning", power = 1.2, inflicts = "paralyze", chance = 15,
  use = skills.strike_and_afflict,
}

skill "ill_wish" {
  name = "Ill Wish",
  description = "Short, personal and rhyming. It may curse.",
  mana = 0, target = "enemy",
  type = "dark", power = 1.1, inflicts = "curse", chance = 20,
  use = skills.strike_and_afflict,
}

skill "tin_opener" {
  name = "Tin Opener",
  description = "A claw that finds the seam, and may lower DEF.",
  mana = 0, target = "enemy", reach = "melee",
  type = "earth", power = 1.2, stages = { def = -1 }, chance = 35,
  use = shapes.strike_and_weaken,
}
