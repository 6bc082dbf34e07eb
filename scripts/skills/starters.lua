-- The pool that a new hero's first skill is rolled from.
local grid = require "lib.grid"
local skills = require "lib.skills"

skill "kindle" {
  name = "Kindle",
  description = "Meant for campfires. Works on most things.",
  starter = true, mana = 5, target = "enemy",
  type = "fire", power = 1.3, inflicts = "burn", chance = 30,
  use = skills.strike_and_afflict,
}

skill "cold_shoulder" {
  name = "Cold Shoulder",
  description = "A look that sometimes stops them dead.",
  starter = true, mana = 5, target = "enemy",
  type = "ice", power = 1.2, inflicts = "freeze", chance = 25, turns = 1,
  use = skills.strike_and_afflict,
}

skill "static_snap" {
  name = "Static Snap",
  description = "Wool socks, a dry day and ill will.",
  starter = true, mana = 5, target = "enemy",
  type = "lightning", power = 1.25, inflicts = "paralyze", chance = 20,
  use = skills.strike_and_afflict,
}

skill "quick_cut" {
  name = "Quick Cut",
  description = "Shallow, and slow to close.",
  starter = true, mana = 4, target = "enemy", reach = "melee",
  type = "physical", power = 1.3, inflicts = "bleed", chance = 60,
  use = skills.strike_and_afflict,
}

skill "nettle_whip" {
  name = "Nettle Whip",
  description = "Hard to swing a club with a hand that stings so.",
  starter = true, mana = 4, target = "enemy",
  type = "nature", power = 1.2, inflicts = "feeble", turns = 2,
  use = skills.strike_and_afflict,
}

skill "cloudburst" {
  name = "Cloudburst",
  description = "A week of rain on every foe at once.",
  starter = true, mana = 6, target = "all_enemies",
  type = "water", power = 0.9,
  use = skills.strike,
}

skill "first_aid" {
  name = "First Aid",
  description = "Stops the bleeding, and some of the complaining.",
  starter = true, mana = 6, target = "ally",
  heal = 20,
  use = function(ctx)
    if ctx.target:has("bleed") then ctx:cure(ctx.target, "bleed") end
    skills.mend(ctx)
  end,
}

skill "guarded_jab" {
  name = "Guarded Jab",
  description = "A short blow from behind a raised arm, which stays up as a shield.",
  starter = true, mana = 4, target = "enemy", reach = "melee",
  type = "physical", power = 1, shield = 10, -- percent of maximum HP
  use = function(ctx)
    if ctx:attack(ctx.target).hit then
      ctx:shield(ctx.user, skills.share(ctx.user, ctx.skill.shield))
    end
  end,
}

skill "grapnel" {
  name = "Grapnel",
  description = "Drags a foe to the front row, and leaves it in a tangle.",
  starter = true, mana = 5, target = "enemy",
  type = "physical", power = 1.1, inflicts = "root", turns = 2,
  use = function(ctx)
    if not ctx:attack(ctx.target).hit then return end
    grid.pull(ctx, ctx.target)
    skills.afflict(ctx, ctx.target)
  end,
}

skill "step_in" {
  name = "Step In",
  description = "Changes places with an ally, and arrives with a shield up.",
  starter = true, mana = 3, target = "ally",
  shield = 25, -- percent of maximum HP
  use = function(ctx)
    ctx:swap(ctx.user, ctx.target)
    ctx:shield(ctx.user, skills.share(ctx.user, ctx.skill.shield))
  end,
}
