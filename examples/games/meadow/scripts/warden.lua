-- What the player does, and a bot that does it too.
local meadow = require "meadow"

local REACH = 12 -- of a trap, in patches

local function finish(ctx, outcome, now)
  local weeks = #ctx.world.season.counts
  ctx:finish(outcome, { weeks = weeks, rabbits = now.rabbit, foxes = now.fox })
end

command "wait" {
  prompt = "watch",
  label = "Let a week pass",
  key = "w",
  run = function(ctx)
    for _ = 1, 7 do
      ctx:run "day"
    end
    local counts, now = ctx.world.season.counts, meadow.count(ctx)
    table.insert(counts, now)
    ctx:say(("Week %d: %d rabbits, %d foxes."):format(#counts, now.rabbit, now.fox))
    for name, count in pairs(now) do
      if count < content("species", name).least then finish(ctx, name .. "_crash", now) end
    end
    if #counts == meadow.WEEKS then finish(ctx, "balanced", now) end
  end,
}

-- A place on the screen is a column and a row, counted from 1, and a row has three rows of patches.
local function foxes_near(ctx, column, row)
  local x, y, near = column - 1, row * 3 - 2, {}
  for _, fox in ipairs(ctx:query { "fox" }) do
    local dx, dy = fox.animal.x - x, fox.animal.y - y
    if dx * dx + dy * dy <= REACH * REACH then table.insert(near, fox) end
  end
  return near
end

command "trap" {
  prompt = "watch",
  name = "Trap foxes",
  description = "Takes every fox within " .. REACH .. " columns, or " .. REACH // 3 .. " rows.",
  options = function(ctx)
    local places = {}
    for row = 2, ctx.world.season.traps > 0 and meadow.HEIGHT // 3 or 0, 2 do
      for column = 5, meadow.WIDTH, 5 do
        table.insert(places, { column, row })
      end
    end
    return places
  end,
  label = function(ctx, column, row)
    return #foxes_near(ctx, tonumber(column), tonumber(row)) .. " near " .. column .. ", " .. row
  end,
  run = function(ctx, column, row)
    local caught = foxes_near(ctx, tonumber(column), tonumber(row))
    for _, fox in ipairs(caught) do
      ctx:despawn(fox)
    end
    ctx.world.season.traps = ctx.world.season.traps - 1
    ctx:say("You carry " .. #caught .. " foxes over the hill.")
  end,
}

bot "warden" {
  description = "Traps where foxes are thickest, once there is one for every two rabbits.",
  choose = function(ctx, legal)
    local now, best, most = meadow.count(ctx), { "wait" }, 0
    if now.fox * 2 < now.rabbit then return best end
    for _, words in ipairs(legal) do
      local foxes = words[2] and #foxes_near(ctx, tonumber(words[2]), tonumber(words[3])) or 0
      if foxes > most then best, most = words, foxes end
    end
    return best
  end,
}
