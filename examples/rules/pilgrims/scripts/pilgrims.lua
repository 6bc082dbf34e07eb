local renown = require "renown:lib.renown"

event_kind "pilgrimage" { name = "Pilgrimage" }
patch("icon", "house", { kinds = { pilgrimage = 1 } })

event "hungry_pilgrims" {
  name = "Hungry Pilgrims", kind = "pilgrimage",
  play = function(ctx)
    ctx:say "Nine pilgrims are dividing one turnip, with a ruler."
    if ctx:choose { { "Buy them supper", gold = 30 }, "Admire the precision" } == 1 then
      renown.earn(ctx, "a supper for nine", 2)
    end
  end,
}

event "singing_pilgrims" {
  name = "Singing Pilgrims", kind = "pilgrimage",
  available = function(ctx) return renown.at_least(ctx, "known") end,
  play = function(ctx)
    ctx:say "The song is about you. You are taller in it. They press a bottle into your hands."
    ctx:give { item = "potion", identified = true }
  end,
}

wrap("item", "potion", "use", function(original, ctx)
  original(ctx)
  if renown.at_least(ctx, "famous") then ctx:cure(ctx.target) end
end)

wrap("item", "potion", "description", function(original, ctx)
  local blessed = renown.at_least(ctx, "famous")
  return original(ctx) .. (blessed and " Pilgrims have blessed it: it cures too." or "")
end)
