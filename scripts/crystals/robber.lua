local effects = require "lib.effects"
local skills = require "lib.skills"

-- Each piece of a monster's loot is `luck` percent as likely to be stolen as to be dropped. If
-- none is, the thief takes `purse` percent of the gold that an ordinary monster of its level drops.
local function steal(ctx, victim)
  if not victim.monster or victim.summoned or victim.state.robbed then
    ctx:say(victim.name .. " has nothing left to steal.")
    return
  end
  victim.state.robbed = true
  ctx:say(ctx.user.name .. " goes through what " .. victim.name .. " has for pockets.")

  for item, chance in pairs(content("monster", victim.monster).loot) do
    if ctx:chance(chance * ctx.skill.luck / 100, "steal") then
      ctx:give { item = item }
      return
    end
  end
  local rewards = content("tuning", "rewards")
  local dropped = rewards.gold_base + rewards.gold_per_level * victim.level
  ctx:give { gold = dropped * ctx.skill.purse / 100 }
end

-- Robs every target that it hits. Returns whether it hit any.
local function strike_and_steal(ctx)
  local landed = false
  for _, target in ipairs(ctx.targets) do
    if ctx:attack(target).hit then
      steal(ctx, target)
      landed = true
    end
  end
  return landed
end

skill "mug" {
  name = "Mug",
  description = "One hand hits. The other steals, once from each monster: loot at {luck}% of its "
    .. "odds, or else {purse}% of its gold.",
  mana = 4, target = "enemy", reach = "melee",
  type = "physical", power = 1.2, luck = 150, purse = 50,
  use = function(ctx) strike_and_steal(ctx) end,
}

skill "low_blow" {
  name = "Low Blow",
  description = "Adds {wound} levels of Bleed, and may make them drop what they were holding.",
  mana = 11, target = "enemy", reach = "melee",
  type = "physical", power = 1.3, wound = 2, inflicts = "disarm", chance = 60, turns = 1,
  use = function(ctx)
    if not ctx:attack(ctx.target).hit then return end
    ctx:inflict(ctx.target, "bleed", { level = ctx.skill.wound })
    skills.afflict(ctx, ctx.target)
  end,
}

skill "grand_larceny" {
  name = "Grand Larceny",
  description = "Hits and robs every foe (loot at {luck}% of its odds, or else {purse}% of its "
    .. "gold), and leaves them swinging at a blur.",
  mana = 22, target = "all_enemies",
  type = "physical", power = 1.5, luck = 250, purse = 100, grants = { "blurred" }, turns = 2,
  use = function(ctx)
    if strike_and_steal(ctx) then effects.grant(ctx, ctx.user) end
  end,
}
