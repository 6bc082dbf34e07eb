local effects = require "lib.effects"
local skills = require "lib.skills"

skill "soothe" {
  name = "Soothe",
  description = "Mends a little now, and a little more each round.",
  mana = 6, target = "ally",
  heal = 12, grants = { "regrowth" }, turns = 2,
  use = function(ctx)
    skills.mend(ctx)
    effects.grant(ctx, ctx.target)
  end,
}

skill "purify" {
  name = "Purify",
  description = "Turns each level of poison and bleeding into health, and leaves a ward.",
  mana = 12, target = "ally",
  converts = { "poison", "bleed" }, heal_per_level = 10,
  heal = 15, grants = { "warded" }, turns = 3,
  use = function(ctx)
    effects.convert(ctx, ctx.target)
    skills.mend(ctx)
    effects.grant(ctx, ctx.target)
  end,
}

skill "sanctuary" {
  name = "Sanctuary",
  description = "Mends and shields every ally. For a moment it is indoors.",
  mana = 28, target = "all_allies",
  heal = 30, shield = 12, -- percent of maximum HP
  use = function(ctx)
    skills.mend(ctx)
    for _, ally in ipairs(ctx.targets) do ctx:shield(ally, skills.share(ally, ctx.skill.shield)) end
  end,
}
