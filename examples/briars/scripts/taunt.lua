status "taunting" {
  name = "Taunting",
  description = "Draws what foes aim at any one ally.",
  glyph = "TNT", duration = 3,
  on = {
    -- `before_action` would hear only the bearer. With `any_`, it hears everybody else.
    any_before_action = function(ctx, e)
      local taunter = ctx.owner
      if e.unit.side ~= taunter.side and e.target and e.target.side == taunter.side then
        e.target = taunter
      end
    end,
  },
}

skill "rude_gesture" {
  name = "Rude Gesture",
  description = "Needs no translation. Foes aim at you instead of your friends.",
  learn = { class = "paladin", level = 6 },
  mana = 4, target = "self",
  use = function(ctx) ctx:inflict(ctx.user, "taunting") end,
}
