local skills = require "lib.skills"

skill "backstab" {
  name = "Backstab",
  description = "Between the ribs, from the blind side.",
  learn = { class = "rogue", level = 5 },
  mana = 14, target = "enemy", reach = "melee",
  type = "physical", power = 2, crit = 30,
  use = skills.strike,
}

skill "agility" {
  name = "Agility",
  description = "Lighter feet: sooner to act, harder to hit.",
  learn = { class = "rogue", level = 8 },
  mana = 12, target = "self",
  stages = { speed = 1 },
  use = skills.stage_targets,
}

skill "poison_blade" {
  name = "Poison Blade",
  description = "The cut is the small part.",
  learn = { class = "rogue", level = 13 },
  mana = 18, target = "enemy", reach = "melee",
  type = "physical", power = 1.3, inflicts = "poison", chance = 40,
  use = skills.strike_and_afflict,
}

skill "nimble_recovery" {
  name = "Nimble Recovery",
  description = "A bandage, a bitter leaf and a shake of the head.",
  learn = { class = "rogue", level = 18 },
  mana = 12, target = "self",
  cures = { "poison", "bleed", "confusion" },
  use = skills.cure,
}

skill "shadow_strike" {
  name = "Shadow Strike",
  description = "Goes around the guard instead of through it.",
  learn = { class = "rogue", level = 23 },
  mana = 22, target = "enemy", reach = "melee",
  type = "physical", power = 2.5, ignore_stages = true,
  use = skills.strike,
}

skill "focus" {
  name = "Focus",
  description = "The world narrows to one throat.",
  learn = { class = "rogue", level = 28 },
  mana = 18, target = "self",
  stages = { atk = 2 },
  use = skills.stage_targets,
}

skill "fan_of_knives" {
  name = "Fan of Knives",
  description = "Both sleeves, emptied at once.",
  learn = { class = "rogue", level = 33 },
  mana = 26, target = "enemy",
  type = "physical", power = 2.2, inflicts = "bleed", chance = 40,
  use = skills.strike_and_afflict,
}

skill "assassinate" {
  name = "Assassinate",
  description = "Meant to be the last thing that happens.",
  learn = { class = "rogue", level = 38 },
  mana = 30, target = "enemy", reach = "melee",
  type = "physical", power = 4, crit = 50,
  use = skills.strike,
}
