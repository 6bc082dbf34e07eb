local function change_sky(ctx, sky)
  ctx.state.sky = sky
  ctx:say(content("rule", "weather").skies[sky].sight)
end

-- A rule has no bearer. Its hooks are always in force, and hear every unit.
rule "weather" {
  chance = 30,
  skies = {
    rain = {
      sight = "It rains. Fire sulks, and water shows off.",
      damage = { fire = 50, water = 150 }, -- in percent
    },
    heat = {
      sight = "The sun leans in. Fire thrives, and ice has regrets.",
      damage = { fire = 150, ice = 50 },
    },
  },
  on = {
    battle_start = function(ctx)
      -- The second argument names the roll, so that a test or a scenario can force it.
      if ctx:chance(ctx.self.chance, "weather") then
        change_sky(ctx, ctx:pick({ "rain", "heat" }, "sky"))
      end
    end,
    before_attack = function(ctx, e)
      local sky = ctx.state.sky and ctx.self.skies[ctx.state.sky]
      if sky and sky.damage[e.type] then e.scale = sky.damage[e.type] / 100 end
    end,
    battle_end = function(ctx) ctx.state.sky = nil end,
  },
}

skill "rain_dance" {
  name = "Rain Dance",
  description = "Brings rain for the rest of the battle.",
  learn = { class = "scholar", level = 6 },
  mana = 5, target = "self",
  use = function(ctx) change_sky(ctx, "rain") end,
}
