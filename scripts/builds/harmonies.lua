-- The named effect of each pair of jobs. Its hooks belong to the hero who holds both crystals.

harmony "shield_wall" {
  name = "Shield Wall", jobs = { "warrior", "warrior" },
  description = "In the front row, you take {less}% less damage from hits.",
  less = 15,
  on = {
    before_hit = function(ctx, e)
      if e.target.row == "front" then e.scale = 1 - ctx.self.less / 100 end
    end,
  },
}
