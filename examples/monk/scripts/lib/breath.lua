-- The monk's resource. It is kept in the unit's saved table.
local breath = {}

function breath.of(unit)
  return unit.state.breath or content("job", "monk").first_breath
end

function breath.gain(ctx, unit)
  unit.state.breath = math.min(breath.of(unit) + 1, content("job", "monk").max_breath)
  ctx:say(unit.name .. " has " .. unit.state.breath .. " breath.")
end

-- The `usable` of a skill with a `breath` field. The reason shows in the skill bar.
function breath.enough(ctx)
  if breath.of(ctx.user) >= ctx.skill.breath then return true end
  return false, "It takes " .. ctx.skill.breath .. " breath."
end

function breath.spend(ctx)
  ctx.user.state.breath = math.max(breath.of(ctx.user) - ctx.skill.breath, 0)
end

return breath
