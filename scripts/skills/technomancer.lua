local skills = require "lib.skills"

skill "spark" {
  name = "Spark",
  description = "A coil, a crank and a loud blue snap.",
  learn = { class = "technomancer", level = 5 },
  mana = 18, target = "enemy",
  type = "lightning", power = 1.4,
  use = skills.strike,
}

skill "weaken_defenses" {
  name = "Weaken Defenses",
  description = "Finds the loose rivet.",
  learn = { class = "technomancer", level = 8 },
  mana = 16, target = "enemy",
  stages = { def = -1 },
  use = skills.stage_targets,
}

skill "flame_burst" {
  name = "Flame Burst",
  description = "The safety valve, pointed outward.",
  learn = { class = "technomancer", level = 13 },
  mana = 24, target = "enemy",
  type = "fire", power = 1.8, inflicts = "burn", chance = 40,
  use = skills.strike_and_afflict,
}

skill "reboot" {
  name = "Reboot",
  description = "Off, then on again.",
  learn = { class = "technomancer", level = 18 },
  mana = 14, target = "self",
  cures = { "burn", "poison", "confusion" },
  use = skills.cure,
}

skill "frost_bolt" {
  name = "Frost Bolt",
  description = "Pumps the heat out of whatever it touches.",
  learn = { class = "technomancer", level = 23 },
  mana = 28, target = "enemy",
  type = "ice", power = 2, inflicts = "freeze", chance = 35,
  use = skills.strike_and_afflict,
}

skill "overcharge" {
  name = "Overcharge",
  description = "Every needle into the red.",
  learn = { class = "technomancer", level = 28 },
  mana = 22, target = "self",
  stages = { atk = 2 },
  use = skills.stage_targets,
}

skill "chain_lightning" {
  name = "Chain Lightning",
  description = "Link after link of it, all through one foe.",
  learn = { class = "technomancer", level = 33 },
  mana = 32, target = "enemy",
  type = "lightning", power = 2.5,
  use = skills.strike,
}

skill "meteor" {
  name = "Meteor",
  description = "The sums were right: it lands here.",
  learn = { class = "technomancer", level = 38 },
  mana = 38, target = "enemy",
  type = "fire", power = 3, inflicts = "burn", chance = 50,
  use = skills.strike_and_afflict,
}
