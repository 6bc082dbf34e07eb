-- What is in the meadow.
local meadow = { WIDTH = 60, HEIGHT = 42, TALL = 8, WEEKS = 20 }

-- `meal` is the energy from eating, and an animal with `brood` energy shares it with a young one.
-- With fewer than `least` of a species, the game is lost.
local species = kind "species" { fields = { count = 0, least = 0, meal = 0, brood = 0 } }
species "rabbit" { name = "Rabbits", count = 600, least = 120, meal = 4, brood = 12 }
species "fox" { name = "Foxes", count = 25, least = 15, meal = 5, brood = 36 }

component "grass" { fields = { height = 0 } }
component "animal" { fields = { x = 0, y = 0, energy = 0 } } -- places count from 0
component "rabbit" {}
component "fox" {}
component "season" { world = true, fields = { traps = 3, counts = {} } } -- a count for each week

-- The grass is sown row by row, and a query lists the oldest first. So this indexes its result.
function meadow.patch(x, y) return y * meadow.WIDTH + x + 1 end

function meadow.add(ctx, name, x, y, energy)
  energy = energy or ctx:quick_roll(content("species", name).brood)
  ctx:spawn { [name] = {}, animal = { x = x, y = y, energy = energy } }
end

function meadow.count(ctx)
  return { rabbit = #ctx:query { "rabbit" }, fox = #ctx:query { "fox" } }
end

game {
  name = "Meadow",
  success = "balanced",
  start = function(ctx)
    for _ = 1, meadow.WIDTH * meadow.HEIGHT do
      ctx:spawn { grass = { height = ctx:quick_roll(meadow.TALL) } }
    end
    for _, name in ipairs { "rabbit", "fox" } do
      for _ = 1, content("species", name).count do
        meadow.add(ctx, name, ctx:quick_roll(meadow.WIDTH) - 1, ctx:quick_roll(meadow.HEIGHT) - 1)
      end
    end
    ctx:prompt("watch", "Keep both rabbits and foxes going")
  end,
}

return meadow
