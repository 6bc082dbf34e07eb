-- Statuses that cost `percent` of maximum HP at the end of each round.

local function tick(ctx)
  ctx:damage(ctx.owner, ctx.owner.max_hp * ctx.self.percent / 100)
end

status "burn" {
  name = "Burn",
  description = "Loses {percent}% of max HP each round.",
  glyph = "BRN", harmful = true, persists = true,
  percent = 6,
  on = { tick = tick },
}

-- The level of poison and bleed leaves the tick as it is. Other skills and items feed on it.
status "poison" {
  name = "Poison",
  description = "Loses {percent}% of max HP each round. Further doses raise its level.",
  glyph = "PSN", harmful = true, persists = true,
  percent = 8, max_level = 5,
  on = { tick = tick },
}

status "bleed" {
  name = "Bleed",
  description = "Loses {percent}% of max HP each round. Further wounds raise its level.",
  glyph = "BLD", harmful = true, persists = true,
  percent = 5, max_level = 5,
  on = { tick = tick },
}

status "curse" {
  name = "Curse",
  description = "Loses {percent}% of max HP each round, and regains none from skills or items.",
  glyph = "CRS", harmful = true, persists = true,
  percent = 10,
  on = {
    tick = tick,
    before_heal = function(ctx, e)
      if e.cause ~= "event" then e.cancel = true end
    end,
  },
}
