local skills = require "lib.skills"

skill "holy_strike" {
  name = "Holy Strike",
  description = "Dawn runs down the edge of the weapon.",
  learn = { class = "paladin", level = 5 },
  mana = 16, target = "enemy",
  type = "light", power = 1.5,
  use = skills.strike,
}

skill "heal" {
  name = "Heal",
  description = "A hand on the wound, and a few old words.",
  learn = { class = "paladin", level = 8 },
  mana = 20, target = "ally",
  heal = 40,
  use = skills.mend,
}

skill "shield_of_faith" {
  name = "Shield of Faith",
  description = "Conviction, thick enough to stop a sword.",
  learn = { class = "paladin", level = 13 },
  mana = 20, target = "self",
  stages = { def = 2 },
  use = skills.stage_targets,
}

skill "divine_cleanse" {
  name = "Divine Cleanse",
  description = "Washes away every harmful status.",
  learn = { class = "paladin", level = 18 },
  mana = 24, target = "ally",
  use = skills.cure,
}

skill "smite" {
  name = "Smite",
  description = "A verdict in white fire, hardest on the dark.",
  learn = { class = "paladin", level = 23 },
  mana = 28, target = "enemy",
  type = "light", power = 2, versus = { dark = 2.5 }, inflicts = "burn", chance = 30,
  use = function(ctx)
    if ctx:attack(ctx.target, skills.versus(ctx)).hit then skills.afflict(ctx, ctx.target) end
  end,
}

skill "blessing" {
  name = "Blessing",
  description = "The oath, renewed aloud.",
  learn = { class = "paladin", level = 28 },
  mana = 24, target = "self",
  stages = { atk = 1, def = 1 },
  use = skills.stage_targets,
}

skill "judgment" {
  name = "Judgment",
  description = "The sky takes a side.",
  learn = { class = "paladin", level = 33 },
  mana = 32, target = "enemy",
  type = "light", power = 2.8,
  use = skills.strike,
}

skill "divine_shield" {
  name = "Divine Shield",
  description = "A wall of light that mends whoever stands behind it.",
  learn = { class = "paladin", level = 38 },
  mana = 36, target = "self",
  stages = { def = 2 }, heal = 30,
  use = function(ctx)
    skills.change_stages(ctx, ctx.user)
    skills.mend(ctx)
  end,
}
