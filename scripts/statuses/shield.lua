status "shield" {
  name = "Shield",
  description = "Absorbs damage from hits, a point for each level.",
  glyph = "SHD", max_level = 1000000,
  priority = -100, -- after everything that changes the damage
  on = {
    before_damage = function(ctx, e)
      if e.cause ~= "hit" then return end
      local absorbed = math.min(e.amount, ctx.status.level)
      e.amount = e.amount - absorbed
      ctx:adjust(ctx.status, { level = ctx.status.level - absorbed })
    end,
  },
}
