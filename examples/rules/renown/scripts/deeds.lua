local renown = require "lib.renown"

rule "deeds" {
  on = {
    level_up = function(ctx, e)
      if e.level == 10 then renown.earn(ctx, "a seasoned hero", 1) end
    end,
  },
}

panel "standing" {
  prompt = { "trip", "destination" },
  draw = function(ctx)
    local rank = renown.at_least(ctx, "famous") and "Famous" or "Renown"
    local most = content("tuning", "ranks").famous
    return { { bar = rank, value = math.min(renown.total(ctx), most), max = most } }
  end,
}
