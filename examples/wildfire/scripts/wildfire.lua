local FUEL = 3 -- rounds
local DAMAGE = 8 -- percent of max HP
local SPREAD_CHANCE = 35
local NEIGHBOURS = { { 2, 4 }, { 1, 3, 5 }, { 2, 6 }, { 1, 5 }, { 2, 4, 6 }, { 3, 5 } }

-- Tiles are not entities, so each fire is one, and knows where it is. Without fuel it is ash.
component "blaze" {
  fields = { side = "", tile = 0, fuel = FUEL },
  on = { battle_end = function(ctx) ctx:despawn(ctx.owner) end },
}

local function blaze_at(ctx, side, tile)
  for _, e in ipairs(ctx:query { "blaze" }) do
    if e.blaze.side == side and e.blaze.tile == tile then return e.blaze end
  end
end

local function light(ctx, side, tile)
  if blaze_at(ctx, side, tile) then return end
  ctx:spawn { blaze = { side = side, tile = tile } }
  ctx:mark(side, tile, "On fire") -- the smart bot keeps off marked tiles
  ctx:say("Fire catches on the " .. side .. "' tile " .. tile .. ".")
end

local function put_out(ctx, blaze)
  blaze.fuel = 0
  ctx:mark(blaze.side, blaze.tile)
end

rule "sparks" {
  on = {
    hit_landed = function(ctx, e)
      if e.type == "fire" and e.target.tile > 0 then light(ctx, e.target.side, e.target.tile) end
    end,
  },
}

system "spread" {
  phase = "tick",
  after = { "scorch" }, -- so that there is a round in which to step out of a fire that has spread
  query = { "blaze" },
  each = function(ctx, e)
    local blaze = e.blaze
    if blaze.fuel == 0 then return end
    for _, tile in ipairs(NEIGHBOURS[blaze.tile]) do
      if ctx:chance(SPREAD_CHANCE, "spread") then light(ctx, blaze.side, tile) end
    end
  end,
}

system "scorch" {
  phase = "tick",
  query = { "blaze" },
  each = function(ctx, e)
    local blaze = e.blaze
    if blaze.fuel == 0 then return end
    for _, unit in ipairs(blaze.side == "heroes" and ctx:allies() or ctx:enemies()) do
      if unit.tile == blaze.tile then
        ctx:damage(unit, unit.max_hp * DAMAGE // 100, { type = "fire" })
      end
    end
    blaze.fuel = blaze.fuel - 1
    if blaze.fuel == 0 then put_out(ctx, blaze) end
  end,
}

local function fires_in_reach(ctx)
  local fires = {}
  for _, tile in ipairs { ctx.user.tile, table.unpack(NEIGHBOURS[ctx.user.tile]) } do
    local blaze = blaze_at(ctx, ctx.user.side, tile)
    if blaze and blaze.fuel > 0 then table.insert(fires, blaze) end
  end
  return fires
end

command "stamp" {
  prompt = "action",
  label = "Stamp out",
  description = "Puts out the fire on your tile and on those next to it.",
  key = "f",
  refuse = function(ctx)
    if #fires_in_reach(ctx) == 0 then return "No fire is within reach." end
  end,
  run = function(ctx)
    for _, blaze in ipairs(fires_in_reach(ctx)) do
      put_out(ctx, blaze)
    end
    ctx:say(ctx.user.name .. " stamps out the flames.")
  end,
}

panel "fires" {
  prompt = "action",
  name = "Fire",
  draw = function(ctx)
    if #ctx:query { "blaze" } == 0 then return {} end
    local function row(side, first_tile)
      local cells = {}
      for tile = first_tile, first_tile + 2 do
        local blaze = blaze_at(ctx, side, tile)
        table.insert(cells, not blaze and "." or blaze.fuel == 0 and "_" or blaze.fuel)
      end
      return cells
    end
    local rows = { row("monsters", 4), row("monsters", 1), row("heroes", 1), row("heroes", 4) }
    return { { grid = rows, gap = 1, colours = { ["3"] = "bright_red" } } }
  end,
}
