-- The `use` and `usable` functions that monsters' specials share, beyond those of lib.skills.
local skills = require "lib.skills"

local shapes = {}

-- A `use` that hits every target, and calls `rider(ctx, target, hit)` for each hit that lands.
-- The target then gets what the skill `inflicts`, if anything.
local function strike_and(rider)
  return function(ctx)
    for _, target in ipairs(ctx.targets) do
      local hit = ctx:attack(target)
      if hit.hit then
        rider(ctx, target, hit)
        skills.afflict(ctx, target)
      end
    end
  end
end

-- Lowers the target's `stages`, `chance` times in a hundred.
shapes.strike_and_weaken = strike_and(function(ctx, target)
  if ctx:chance(ctx.skill.chance, "effect") then skills.change_stages(ctx, target) end
end)

-- Takes `drain` percent of the target's maximum mana.
shapes.strike_and_drain = strike_and(function(ctx, target)
  if target.mana > 0 then ctx:mana(target, -(target.max_mana * ctx.skill.drain // 100)) end
end)

-- Heals the user by `lifesteal` percent of the HP that the target lost.
shapes.strike_and_feed = strike_and(function(ctx, _, hit)
  ctx:heal(ctx.user, hit.damage * ctx.skill.lifesteal / 100)
end)

-- A healer's `usable`. Refused, the monster attacks instead, so a lone one cannot stall a fight.
function shapes.wounded_friend(ctx)
  local friend = ctx.target
  if friend.id == ctx.user.id or friend.hp == friend.max_hp then
    return "That needs a wounded ally."
  end
  if friend.rank == "semi_boss" or friend.rank == "boss" then
    return friend.name .. " is too much to mend."
  end
  return true
end

return shapes
