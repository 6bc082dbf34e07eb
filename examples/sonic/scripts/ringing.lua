local noise = require "lib.noise"

-- With a `max_level`, inflicting a status again raises its level.
status "ringing" {
  name = "Ringing",
  description = "Takes more damage from sound for each level.",
  glyph = "RNG", harmful = true, max_level = 4, per_level = 25,
  on = {
    before_hit = function(ctx, e)
      -- The game hands out ids with their mod's prefix: this one is "sonic:sound".
      if e.type == ctx:id("type", "sound") then
        e.scale = (100 + ctx.self.per_level * ctx.status.level) / 100
      end
    end,
  },
}

skill "high_note" {
  name = "High Note",
  description = "It leaves the ears ringing, and the next one is worse.",
  learn = { class = "bard", level = 2 },
  mana = 4, target = "enemy",
  type = "sound", power = 1, rings = 1,
  use = noise.strike,
}
