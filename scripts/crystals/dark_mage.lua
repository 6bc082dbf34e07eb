local effects = require "lib.effects"
local skills = require "lib.skills"

skill "siphon" {
  name = "Siphon",
  description = "Some of what they lose, you keep.",
  mana = 6, target = "enemy",
  type = "dark", power = 1.1, lifesteal = 30,
  use = function(ctx)
    effects.drain(ctx, ctx:attack(ctx.target).damage)
  end,
}

skill "creeping_blight" {
  name = "Creeping Blight",
  description = "A green fog that settles in every foe's lungs.",
  mana = 13, target = "all_enemies",
  type = "poison", power = 0.9, inflicts = "poison", chance = 75, levels = 2,
  use = skills.strike_and_afflict,
}

skill "reap" {
  name = "Reap",
  description = "Cuts deeper for each level of poison and bleeding, and leaves a silence.",
  mana = 24, target = "enemy",
  type = "dark", power = 2, per_poison = 15, per_bleed = 15, inflicts = "silence", turns = 2,
  use = function(ctx)
    local power = ctx.skill.power * (100 + effects.wound_bonus(ctx, ctx.target)) / 100
    if ctx:attack(ctx.target, { power = power }).hit then skills.afflict(ctx, ctx.target) end
  end,
}
