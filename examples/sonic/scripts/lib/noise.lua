-- A mod that depends on this one gets this table from `require "sonic:lib.noise"`.
local noise = {}

-- A skill's `use`: hits each target, and adds the skill's `rings` levels of Ringing.
function noise.strike(ctx)
  for _, target in ipairs(ctx.targets) do
    if ctx:attack(target).hit then
      -- The id is in full because the skill that runs this may be another mod's.
      ctx:inflict(target, "sonic:ringing", { level = ctx.skill.rings })
    end
  end
end

return noise
