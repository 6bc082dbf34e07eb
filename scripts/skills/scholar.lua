local skills = require "lib.skills"

skill "arcane_missile" {
  name = "Arcane Missile",
  description = "A short argument with a sharp point.",
  learn = { class = "scholar", level = 5 },
  mana = 18, target = "enemy",
  type = "arcane", power = 1.6,
  use = skills.strike,
}

skill "analyze" {
  name = "Analyze",
  description = "Notes where the armour does not meet.",
  learn = { class = "scholar", level = 8 },
  mana = 16, target = "enemy",
  stages = { def = -1 },
  use = skills.stage_targets,
}

skill "mana_shield" {
  name = "Mana Shield",
  description = "A theorem, worn as a coat.",
  learn = { class = "scholar", level = 13 },
  mana = 18, target = "self",
  stages = { def = 1 },
  use = skills.stage_targets,
}

skill "clarity" {
  name = "Clarity",
  description = "Counts back from ten in a dead language.",
  learn = { class = "scholar", level = 18 },
  mana = 14, target = "self",
  cures = { "burn", "poison", "confusion" },
  use = skills.cure,
}

skill "mind_spike" {
  name = "Mind Spike",
  description = "One thought too large for the head it enters.",
  learn = { class = "scholar", level = 23 },
  mana = 26, target = "enemy",
  type = "arcane", power = 2, inflicts = "confusion", chance = 35,
  use = skills.strike_and_afflict,
}

skill "exploit_weakness" {
  name = "Exploit Weakness",
  description = "Reads the notes out loud.",
  learn = { class = "scholar", level = 28 },
  mana = 22, target = "enemy",
  stages = { def = -2 },
  use = skills.stage_targets,
}

skill "meteor_strike" {
  name = "Meteor Strike",
  description = "Cites a star, which arrives.",
  learn = { class = "scholar", level = 33 },
  mana = 34, target = "enemy",
  type = "arcane", power = 2.8,
  use = skills.strike,
}

skill "singularity" {
  name = "Singularity",
  description = "A full stop, with the enemy inside it.",
  learn = { class = "scholar", level = 38 },
  mana = 38, target = "enemy",
  type = "arcane", power = 3.5, ignore_stages = true,
  use = skills.strike,
}
