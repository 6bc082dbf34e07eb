-- A day. Systems without `before` or `after` run in the order in which they are written.
local meadow = require "meadow"
local WIDTH, HEIGHT, TALL = meadow.WIDTH, meadow.HEIGHT, meadow.TALL

system "grow" {
  phase = "day",
  query = { "grass" },
  -- This only calculates, and so runs about ten times as fast as the others.
  each = function(_, e) e.grass.height = math.min(e.grass.height + 1, TALL) end,
}

system "wander" {
  phase = "day",
  query = { "animal" },
  each = function(ctx, e)
    local animal, way = e.animal, ctx:quick_roll(9) - 1
    animal.x = (animal.x + way % 3 - 1) % WIDTH
    animal.y = (animal.y + way // 3 - 1) % HEIGHT
    animal.energy = animal.energy - 1
  end,
}

local function feed(ctx, animal, name)
  local species = content("species", name)
  animal.energy = animal.energy + species.meal
  if animal.energy >= species.brood then
    animal.energy = animal.energy // 2
    meadow.add(ctx, name, animal.x, animal.y, animal.energy)
  end
end

system "graze" {
  phase = "day",
  run = function(ctx)
    local patches = ctx:query { "grass" }
    for _, rabbit in ipairs(ctx:query { "rabbit" }) do
      local animal = rabbit.animal
      local grass = patches[meadow.patch(animal.x, animal.y)].grass
      if grass.height == TALL then
        grass.height = 0
        feed(ctx, animal, "rabbit")
      end
    end
  end,
}

-- A fox hunts over a square of nine patches.
local function ground(e) return meadow.patch(e.animal.x // 3, e.animal.y // 3) end

system "hunt" {
  phase = "day",
  run = function(ctx)
    local prey = {}
    for _, rabbit in ipairs(ctx:query { "rabbit" }) do
      prey[ground(rabbit)] = rabbit
    end
    for _, fox in ipairs(ctx:query { "fox" }) do
      local rabbit = prey[ground(fox)]
      if rabbit and ctx:despawn(rabbit) then feed(ctx, fox.animal, "fox") end
    end
  end,
}

system "starve" {
  phase = "day",
  query = { "animal" },
  each = function(ctx, e)
    if e.animal.energy <= 0 then ctx:despawn(e) end
  end,
}
