local effects = require "lib.effects"
local grid = require "lib.grid"
local skills = require "lib.skills"

skill "wide_swing" {
  name = "Wide Swing",
  description = "Hits one foe, and at x{splash} those beside it that are in reach.",
  mana = 5, target = "enemy", reach = "melee",
  type = "physical", power = 1.4, splash = 0.8,
  use = function(ctx)
    local target = ctx.target
    if not ctx:attack(target).hit then return end
    for _, other in ipairs(ctx:enemies()) do
      local is_beside = other.row == target.row and math.abs(other.column - target.column) == 1
      if is_beside and skills.in_reach(ctx, other) then
        ctx:attack(other, { power = ctx.skill.splash })
      end
    end
  end,
}

skill "shoulder_charge" {
  name = "Shoulder Charge",
  description = "Pushes a foe to the back row, and may leave it stunned.",
  mana = 12, target = "enemy", reach = "melee",
  type = "physical", power = 1.7, inflicts = "stun", chance = 50,
  use = function(ctx)
    if not ctx:attack(ctx.target).hit then return end
    skills.afflict(ctx, ctx.target)
    grid.push(ctx, ctx.target)
  end,
}

skill "warpath" {
  name = "Warpath",
  description = "{blows} blows in a row. Land one, and the boons are yours.",
  mana = 24, target = "enemy", reach = "melee",
  type = "physical", power = 0.8, blows = 3, grants = { "mighty", "poised" }, turns = 3,
  use = function(ctx)
    local landed = false
    for _ = 1, ctx.skill.blows do landed = ctx:attack(ctx.target).hit or landed end
    if landed then effects.grant(ctx, ctx.user) end
  end,
}
