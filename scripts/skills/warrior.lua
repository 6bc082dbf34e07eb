local skills = require "lib.skills"

skill "slash" {
  name = "Slash",
  description = "One clean, practised cut.",
  learn = { class = "warrior", level = 5 },
  mana = 12, target = "enemy", reach = "melee",
  type = "physical", power = 1.5,
  use = skills.strike,
}

skill "sharpen" {
  name = "Sharpen",
  description = "A whetstone and a steady breath.",
  learn = { class = "warrior", level = 8 },
  mana = 14, target = "self",
  stages = { atk = 1 },
  use = skills.stage_targets,
}

skill "fortify" {
  name = "Fortify",
  description = "Feet planted, shoulder set.",
  learn = { class = "warrior", level = 13 },
  mana = 14, target = "self",
  stages = { def = 1 },
  use = skills.stage_targets,
}

skill "battle_hardened" {
  name = "Battle Hardened",
  description = "Brings lowered ATK and DEF back to normal.",
  learn = { class = "warrior", level = 18 },
  mana = 12, target = "self",
  resets = { "atk", "def" },
  use = function(ctx)
    skills.reset_lowered(ctx, ctx.user, ctx.skill.resets)
  end,
}

skill "cleave" {
  name = "Cleave",
  description = "The whole body goes into the swing.",
  learn = { class = "warrior", level = 23 },
  mana = 20, target = "enemy", reach = "melee",
  type = "physical", power = 2.2,
  use = skills.strike,
}

skill "enrage" {
  name = "Enrage",
  description = "Drops the guard and picks up a temper.",
  learn = { class = "warrior", level = 28 },
  mana = 22, target = "self",
  stages = { atk = 2, def = -1 },
  use = skills.stage_targets,
}

skill "reckless_strike" {
  name = "Reckless Strike",
  description = "All of the weight, none of the caution.",
  learn = { class = "warrior", level = 33 },
  mana = 28, target = "enemy", reach = "melee",
  type = "physical", power = 2.5, inflicts = "stun", chance = 40,
  use = skills.strike_and_afflict,
}

skill "bloodthirst" {
  name = "Bloodthirst",
  description = "What the enemy loses, the blade partly gives back.",
  learn = { class = "warrior", level = 38 },
  mana = 32, target = "enemy", reach = "melee",
  type = "physical", power = 3, lifesteal = 20,
  use = function(ctx)
    local result = ctx:attack(ctx.target)
    if result.hit then ctx:heal(ctx.user, result.damage * ctx.skill.lifesteal / 100) end
  end,
}
