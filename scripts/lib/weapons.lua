local effects = require "lib.effects"
local skills = require "lib.skills"

---The `hit_landed` hooks that weapons share. They act on basic attacks only.
local weapons = {}

---A basic attack that hits restores `recharge` percent of the wielder's maximum mana, at least 1.
---@param ctx Ctx
---@param e HitLandedEvent
function weapons.recharge(ctx, e)
  local owner = ctx.owner
  if e.style == "attack" and owner.mana < owner.max_mana then
    ctx:mana(owner, math.max(1, owner.max_mana * ctx.self.recharge // 100))
  end
end

---As `weapons.recharge`, so it needs `recharge`. The attack also has `lifesteal`, as in
---`effects.drain`, and `inflicts` a status, as in `skills.afflict`, if those are set.
---@param ctx Ctx
---@param e HitLandedEvent
function weapons.bite(ctx, e)
  if e.style ~= "attack" then return end
  weapons.recharge(ctx, e)
  effects.drain(ctx, e.amount)
  skills.afflict(ctx, e.target)
end

return weapons
