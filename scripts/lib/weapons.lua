local effects = require "lib.effects"
local skills = require "lib.skills"

local weapons = {}

-- A `hit_landed` hook: a basic attack restores `recharge` percent of maximum mana, at least 1.
function weapons.recharge(ctx, e)
  local owner = ctx.owner
  if e.style == "attack" and owner.mana < owner.max_mana then
    ctx:mana(owner, math.max(1, owner.max_mana * ctx.self.recharge // 100))
  end
end

-- The same, for a weapon whose basic attack also has `lifesteal` or `inflicts` a status.
function weapons.bite(ctx, e)
  if e.style ~= "attack" then return end
  weapons.recharge(ctx, e)
  effects.drain(ctx, e.amount)
  skills.afflict(ctx, e.target)
end

return weapons
