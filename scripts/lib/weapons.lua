local weapons = {}

-- A `hit_landed` hook: a basic attack restores `recharge` percent of maximum mana, at least 1.
function weapons.recharge(ctx, e)
  local owner = ctx.owner
  if e.style == "attack" and owner.mana < owner.max_mana then
    ctx:mana(owner, math.max(1, owner.max_mana * ctx.self.recharge // 100))
  end
end

return weapons
