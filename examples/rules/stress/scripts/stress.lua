pool "stress" {
  name = "Stress", max = 100, harmful = true,
  description = "Wounds raise it, and crits and travel lower it. At 100, the hero may break.",
}

tuning "nerves" { on_fall = 25, on_crit = -5, on_event = -3, after_trial = 50, resolve = 25 }

local AFFLICTIONS = { "dread", "spite" }

local function strain(ctx, unit, amount)
  if unit.class and unit.alive then ctx:pool(unit, "stress", amount) end
end

local function strain_all(ctx, units, cause)
  for _, unit in ipairs(units) do
    strain(ctx, unit, content("tuning", "nerves")[cause])
  end
end

local function test_resolve(ctx, hero)
  local nerves = content("tuning", "nerves")
  if ctx:chance(nerves.resolve, "resolve") then
    ctx:say(hero.name .. " looks at the worst, and is not impressed.")
    ctx:cure(hero, AFFLICTIONS)
    ctx:inflict(hero, "resolute")
    strain(ctx, hero, -100)
  else
    ctx:say("Something in " .. hero.name .. " gives way.")
    ctx:inflict(hero, ctx:pick(AFFLICTIONS, "affliction"))
    strain(ctx, hero, nerves.after_trial - 100)
  end
end

rule "nerves" {
  on = {
    -- A point for each two percent of the hero's HP.
    damaged = function(ctx, e) strain(ctx, e.unit, 50 * e.amount // e.unit.max_hp) end,
    died = function(ctx, e) strain_all(ctx, ctx:allies(e.unit), "on_fall") end,
    hit_landed = function(ctx, e)
      if e.crit then strain_all(ctx, ctx:allies(e.unit), "on_crit") end
    end,
    event_end = function(ctx) strain_all(ctx, ctx:allies(), "on_event") end,
    pool_changed = function(ctx, e)
      if e.pool == ctx:id("pool", "stress") and e.value == 100 then test_resolve(ctx, e.unit) end
    end,
  },
}

status "dread" {
  name = "Dread", glyph = "DRD", harmful = true, persists = true,
  description = "One turn in four, can only cower.",
  on = {
    choose_action = function(ctx, e)
      if ctx:chance(25, "cower") then e.action = "defend" end
    end,
  },
}

status "spite" {
  name = "Spite", glyph = "SPT", harmful = true, persists = true,
  description = "Each turn, a bitter word stresses every friend.",
  on = {
    turn_start = function(ctx)
      for _, friend in ipairs(ctx:allies()) do
        if friend ~= ctx.owner then strain(ctx, friend, 4) end
      end
    end,
  },
}

status "resolute" {
  name = "Resolute", glyph = "RES",
  description = "Deals a quarter more damage.",
  on = { before_attack = function(_, e) e.scale = 1.25 end },
}

skill "rant" {
  name = "Rant", description = "Let it all out. It frightens them more than it does you.",
  mana = 0, costs = { stress = 30 }, free = true, target = "enemy",
  learn = { { class = "warrior", level = 3 }, { class = "bard", level = 3 } },
  use = function(ctx) ctx:stage(ctx.target, "atk", -1) end,
}
