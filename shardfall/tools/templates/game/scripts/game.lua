-- Keep a fire alive until dawn, on too little wood.
local DAWN = 12

component "night" { world = true, fields = { hour = 0, wood = 3 } }
component "burning" { fields = { fuel = 3 } }

game {
  name = "My Mod",
  success = "warm",
  start = function(ctx)
    ctx:spawn { burning = {} }
    ctx:prompt("hour", "What do you do?")
  end,
}

system "burn" {
  phase = "hour_passes",
  query = { "burning" },
  each = function(ctx, log)
    log.burning.fuel = log.burning.fuel - (ctx:chance(25, "wind") and 2 or 1)
    if log.burning.fuel <= 0 then ctx:despawn(log) end
  end,
}

system "judge" {
  phase = "hour_passes",
  after = { "burn" },
  run = function(ctx)
    local night = ctx.world.night
    night.hour = night.hour + 1
    if #ctx:query { "burning" } == 0 then
      ctx:finish("cold", { hours = night.hour })
    elseif night.hour == DAWN then
      ctx:finish("warm", { hours = night.hour })
    end
  end,
}

command "feed" {
  prompt = "hour",
  label = "Feed the fire",
  key = "f",
  refuse = function(ctx)
    if ctx.world.night.wood == 0 then return "There is no wood left." end
  end,
  run = function(ctx)
    ctx.world.night.wood = ctx.world.night.wood - 1
    ctx:spawn { burning = { fuel = 4 } }
    ctx:run "hour_passes"
  end,
}

command "gather" {
  prompt = "hour",
  label = "Gather wood",
  key = "w",
  run = function(ctx)
    local found = ctx:chance(40, "wood")
    ctx:say(found and "You find a dry branch." or "All is wet.")
    if found then ctx.world.night.wood = ctx.world.night.wood + 1 end
    ctx:run "hour_passes"
  end,
}

panel "camp" {
  draw = function(ctx)
    local night = ctx.world.night
    local parts = { { bar = "Night", value = night.hour, max = DAWN, colour = "blue" } }
    for _, log in ipairs(ctx:query { "burning" }) do
      table.insert(parts, { bar = "Log", value = log.burning.fuel, max = 4, colour = "red" })
    end
    table.insert(parts, "Wood: " .. night.wood)
    return parts
  end,
}

bot "careful" {
  choose = function(ctx)
    local logs = ctx:query { "burning" }
    local is_low = logs[#logs].burning.fuel <= 2
    return is_low and ctx.world.night.wood > 0 and "feed" or "gather"
  end,
}
