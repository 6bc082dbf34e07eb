local skills = require "base:lib.skills"

skill "tackle" {
  name = "Tackle", mana = 1, target = "enemy", reach = "melee", type = "physical",
  use = skills.strike,
}

skill "ember" {
  name = "Ember", mana = 1, target = "enemy", type = "fire", inflicts = "burn", chance = 10,
  use = skills.strike_and_afflict,
}

skill "meditate" {
  name = "Meditate", mana = 1, target = "self", stages = { atk = 1 },
  use = skills.stage_targets,
}

skill "poison_powder" {
  name = "Poison Powder", mana = 1, target = "enemy", inflicts = "poison", chance = 75,
  use = skills.afflict_targets,
}

skill "sing" {
  name = "Sing", mana = 1, target = "enemy", inflicts = "sleep", chance = 55,
  use = skills.afflict_targets,
}
