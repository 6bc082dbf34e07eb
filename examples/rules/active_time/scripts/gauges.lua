local FULL = 1000

setting "opening" {
  name = "Opening gauges", choices = { "empty", "random" },
  description = "With random ones, a slow unit may strike first.",
}

component "gauge" {
  fields = { charge = 0 }, -- what is left over for the next round
  badge = function(_, e) return "next " .. e.gauge.charge * 100 // FULL .. "%" end,
}

local function speed(unit)
  return math.max(1, unit:staged "speed")
end

local function everyone(ctx)
  local units = ctx:allies()
  for _, foe in ipairs(ctx:enemies()) do
    table.insert(units, foe)
  end
  return units
end

-- Fills a unit's gauge for one round, and adds a turn for each moment at which it is full.
local function fill(unit, rate, turns)
  local needed = FULL - unit.gauge.charge
  while needed <= rate do
    table.insert(turns, { unit = unit.id, at = needed / rate })
    needed = needed + FULL
  end
  unit.gauge.charge = FULL - (needed - rate)
end

rule "active_time" {
  on = {
    entered = function(ctx, e)
      local is_random = ctx:setting "opening" == "random"
      ctx:add(e.unit, "gauge", { charge = is_random and ctx:roll(FULL, "opening") - 1 or 0 })
    end,

    turn_order = function(ctx, e)
      local units, total, turns = everyone(ctx), 0, {}
      for _, unit in ipairs(units) do
        total = total + speed(unit)
      end
      for _, unit in ipairs(units) do
        if not unit.gauge then ctx:add(unit, "gauge") end -- it had fallen when the battle began
        -- A round is as long as a unit of average speed takes, so ticks keep their worth.
        fill(unit, FULL * speed(unit) * #units // total, turns)
      end
      table.sort(turns, function(a, b) return a.at < b.at end) -- stable: heroes win ties

      e.queue, e.whole_turns = {}, true
      for _, turn in ipairs(turns) do
        table.insert(e.queue, turn.unit)
      end
    end,
  },
}

system "put_away" {
  phase = "battle_end", query = { "gauge" },
  each = function(ctx, e) ctx:remove(e, "gauge") end,
}
