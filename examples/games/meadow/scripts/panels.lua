local meadow = require "meadow"

local COLOURS = { ["'"] = "green", r = "bright_white", F = "bright_red" }

panel "meadow" {
  draw = function(ctx)
    local rows, patches = {}, ctx:query { "grass" }
    for row = 1, meadow.HEIGHT // 3 do
      rows[row] = {}
      for column = 1, meadow.WIDTH do
        local grass = patches[meadow.patch(column - 1, row * 3 - 2)].grass
        rows[row][column] = grass.height == meadow.TALL and "'" or " "
      end
    end
    for _, e in ipairs(ctx:query { "animal" }) do
      local row, column = rows[e.animal.y // 3 + 1], e.animal.x + 1
      if row[column] ~= "F" then row[column] = e.fox and "F" or "r" end
    end
    return { { grid = rows, colours = COLOURS, picks = "trap" } }
  end,
}

panel "counts" {
  draw = function(ctx)
    local season, rows = ctx.world.season, {}
    for week = math.max(#season.counts - 7, 1), #season.counts do
      table.insert(rows, { week, season.counts[week].rabbit, season.counts[week].fox })
    end
    local now = meadow.count(ctx)
    table.insert(rows, { { text = "Now", bold = true }, now.rabbit, now.fox })
    local rabbit, fox = content("species", "rabbit"), content("species", "fox")
    table.insert(rows, { "Least", rabbit.least, fox.least })
    return {
      meadow.WEEKS - #season.counts .. " weeks to go",
      season.traps .. " traps left",
      "",
      { table = rows, header = { "Week", "r", "F" } },
    }
  end,
}
