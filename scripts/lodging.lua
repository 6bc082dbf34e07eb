-- What all inns share. Each heals in full and for free, whatever else it costs.

-- Every inn stamps the party's road book, which the Halfway House rewards.
local function stay(ctx, night)
  ctx:say(night)
  ctx:rest()
  ctx.state.inn_stamps = (ctx.state.inn_stamps or 0) + 1
end

return stay
