-- Lasting effects. Each is a component with an amount, on you or on a foe.
hook "blow" { fields = { amount = 0, target = "" } } -- about the attacker; panels fire it too
hook "card_played" {}

component "might" {
  description = "adds to every hit", fields = { amount = 0 },
  priority = 1, -- add before the others multiply
  on = { blow = function(ctx, e) e.amount = e.amount + ctx.owner.might.amount end },
}

component "dazed" {
  description = "deals half damage, for so many turns", fields = { amount = 0 },
  on = { blow = function(_, e) e.amount = e.amount // 2 end },
}

component "exposed" {
  description = "takes half as much again, for so many turns", fields = { amount = 0 },
  on = {
    any_blow = function(ctx, e)
      if e.target == ctx.owner.id then e.amount = e.amount * 3 // 2 end
    end,
  },
}

component "rhythm" {
  description = "block for every card played", fields = { amount = 0 },
  on = {
    card_played = function(ctx)
      ctx.owner.body.block = ctx.owner.body.block + ctx.owner.rhythm.amount
    end,
  },
}

component "frost" { description = "HP lost after every turn", fields = { amount = 0 } }

return { "might", "rhythm", "dazed", "exposed", "frost" }
