-- A talent serves the whole party. Events ask for one with ctx:check, which a party without it
-- passes on the top `untrained` faces of a d6.

talent "lockpicking" {
  name = "Lockpicking",
  description = "Opens every lock. Others need a 6 on a die.",
  untrained = 1,
}

talent "search" {
  name = "Search",
  description = "Notices hidden rooms and things that others walk past.",
}

talent "trap_disarming" {
  name = "Trap Disarming",
  description = "Makes any trap safe.",
}

talent "appraise" {
  name = "Appraise",
  description = "Buys at {buy}% of the price, and sells at {sell}% of the usual offer.",
  buy = 80, sell = 125,
  on = {
    -- A second appraiser adds nothing, so this starts from the base price.
    price = function(ctx, e)
      e.value = e.base * (e.deal == "buy" and ctx.self.buy or ctx.self.sell) / 100
    end,
  },
}

talent "alchemy" {
  name = "Alchemy",
  description = "Mixes potions into better ones. Those that the alchemist drinks heal and restore "
    .. "{potency}% as much, and boons that count turns last {potency}% as long.",
  potency = 150,
  on = {
    party_can = function(ctx, e)
      if e.what == "mix" then e.value = true end
    end,
    potency = function(ctx, e)
      e.value = e.value * ctx.self.potency / 100
    end,
  },
}

talent "item_identification" {
  name = "Item Identification",
  description = "Knows every item on sight. Others pay a shop to tell them.",
  on = {
    party_can = function(ctx, e)
      if e.what == "identify" then e.value = true end
    end,
    event_end = function(ctx) ctx:identify() end, -- what the party found before this hero joined
  },
}
