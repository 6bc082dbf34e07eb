item "potion" {
  name = "Potion",
  description = "Red, sweet and in a hurry.",
  tags = { "potion" }, price = 25, heal = 40,
  use = function(ctx)
    ctx:heal(ctx.target, ctx.target.max_hp * ctx.item.heal * ctx:potency(ctx.target) / 10000)
  end,
}

item "revive" {
  name = "Revive",
  description = "Raises a fallen ally, or the whole party after a defeat.",
  price = 150, target = "fallen_ally",
  use = function(ctx)
    ctx:revive(ctx.target, ctx.target.max_hp * content("tuning", "recovery").revive_share / 100)
  end,
}
