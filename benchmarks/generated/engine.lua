-- What the idioms marked "engine" share.
component "heat" { fields = { value = 0, source = "", lit = false } }
component "wall" {}
component "bag" { fields = { items = {} } }
component "karma" { world = true, fields = { points = 0, seen = {} } }
component "thorns" {
  fields = { pricks = 0 },
  on = {
    damaged = function(ctx) ctx.owner.thorns.pricks = ctx.owner.thorns.pricks + 1 end,
    flare = function(ctx, e) e.amount = e.amount + ctx.owner.thorns.pricks end,
  },
}

hook "flare" { fields = { amount = 0 } }

local spell = kind "spell" {}
spell "fan" {
  cast = function(ctx, unit, value)
    ctx:add(unit, "heat", { value = value })
    return #ctx:query { "heat" }
  end,
}

system "warm" {
  phase = "warm",
  query = { "heat" },
  each = function(_, e) e.heat.value = e.heat.value + 1 end,
}
system "cool" {
  phase = "round_end",
  query = { "heat", without = { "wall" } },
  each = function(_, e) e.heat.value = e.heat.value // 2 end,
}
system "split" {
  phase = "split",
  query = { "heat", without = { "bag" } },
  each = function(ctx, e)
    if e.heat.value > 8 and #ctx:query { "heat" } < 20 then ctx:spawn { heat = { value = 1 } } end
    if e.heat.value % 3 == 0 then ctx:remove(e, "heat") end
  end,
}

rule "phases" { on = { run_start = function(ctx) ctx:run "warm" ctx:run "split" end } }
