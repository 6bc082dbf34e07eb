-- A `price` is all that it takes for the base game's shops and chests to stock an item.
item "sappers_medal" {
  name = "Sapper's Medal",
  description = "Once a battle, you survive what should have felled you.",
  slot = "charm", min_level = 5, price = 240,
  on = {
    entered = function(ctx) ctx.owner.state.medal_spent = nil end,
    before_death = function(ctx, e)
      if not ctx.in_battle or ctx.owner.state.medal_spent then return end
      ctx.owner.state.medal_spent = true
      e.cancel = true -- this leaves 1 HP
      ctx:say("The medal gains another dent.")
    end,
  },
}
