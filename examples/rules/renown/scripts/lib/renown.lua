-- A mod that depends on this one writes: local renown = require "renown:lib.renown"
local renown = {}

tuning "ranks" { known = 5, famous = 15 } -- the renown that each takes

hook "earned" { fields = { amount = 0 } } -- listeners may change the amount

---All that has been earned, in this run and before it.
function renown.total(ctx)
  return ctx.profile.total or 0
end

---Whether the player has reached a rank: "known" or "famous".
function renown.at_least(ctx, rank)
  return renown.total(ctx) >= content("tuning", "ranks")[rank]
end

---Each deed counts once in a run.
function renown.earn(ctx, deed, amount)
  ctx.state.deeds = ctx.state.deeds or {}
  if ctx.state.deeds[deed] then return end
  ctx.state.deeds[deed] = true
  ctx.profile.total = renown.total(ctx) + ctx:fire("earned", { amount = amount }).amount
  ctx:say("Word spreads of " .. deed .. ". Your renown is " .. renown.total(ctx) .. ".")
end

-- Whoever calls these, `ctx.state` and `ctx.profile` are this mod's.
return export(renown)
