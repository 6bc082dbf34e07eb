local skills = require "lib.skills"

skill "holy_light" {
  name = "Holy Light",
  description = "Warmth that closes what is open.",
  learn = { class = "cleric", level = 5 },
  mana = 18, target = "ally",
  heal = 35,
  use = skills.mend,
}

skill "bless" {
  name = "Bless",
  description = "A small word that turns blades.",
  learn = { class = "cleric", level = 8 },
  mana = 16, target = "self",
  stages = { def = 1 },
  use = skills.stage_targets,
}

skill "smite_evil" {
  name = "Smite Evil",
  description = "Burns the foe and warms the caster, hardest on the dark.",
  learn = { class = "cleric", level = 13 },
  mana = 22, target = "enemy",
  type = "light", power = 1.6, versus = { dark = 2 }, heal = 15,
  use = function(ctx)
    if ctx:attack(ctx.target, skills.versus(ctx)).hit then
      ctx:heal(ctx.user, skills.share(ctx.user, ctx.skill.heal))
    end
  end,
}

skill "full_heal" {
  name = "Full Heal",
  description = "Lifts every harmful status, then mends.",
  learn = { class = "cleric", level = 18 },
  mana = 26, target = "ally",
  heal = 50,
  use = function(ctx)
    skills.cure(ctx) -- first, or a curse would stop the healing
    skills.mend(ctx)
  end,
}

skill "prayer" {
  name = "Prayer",
  description = "Asked quietly, and answered.",
  learn = { class = "cleric", level = 23 },
  mana = 24, target = "ally",
  heal = 45,
  use = skills.mend,
}

skill "divine_protection" {
  name = "Divine Protection",
  description = "Someone else is standing guard.",
  learn = { class = "cleric", level = 28 },
  mana = 24, target = "self",
  stages = { def = 2 },
  use = skills.stage_targets,
}

skill "holy_nova" {
  name = "Holy Nova",
  description = "Noon, all at once.",
  learn = { class = "cleric", level = 33 },
  mana = 32, target = "enemy",
  type = "light", power = 2.5,
  use = skills.strike,
}

skill "resurrection" {
  name = "Resurrection",
  description = "Makes an ally whole again, even a fallen one.",
  learn = { class = "cleric", level = 38 },
  mana = 40, target = "any_ally",
  heal = 100,
  use = function(ctx)
    local ally = ctx.target
    if ctx:revive(ally, skills.share(ally, ctx.skill.heal)) then return end
    skills.cure(ctx)
    skills.reset_lowered(ctx, ally)
    skills.mend(ctx)
  end,
}
