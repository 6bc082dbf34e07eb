-- Bulwark: guards, shields and DEF, turned into a way to win.
local skills = require "lib.skills"

relic "planted_standard" {
  name = "Planted Standard", build = "bulwark",
  description = "A hero who Defends is shielded for {shield}% of max HP.",
  shield = 8,
  on = {
    acted = function(ctx, e)
      if e.action ~= "defend" or not e.unit.class then return end
      ctx:shield(e.unit, skills.share(e.unit, ctx.self.shield))
    end,
  },
}
