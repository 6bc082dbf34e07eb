-- Each biome's rule. Its text and numbers are in content/biomes.toml.
-- A biome's hooks hear every unit, as `e.unit`.
local skills = require "lib.skills"

local function on_the_beat(ctx)
  return ctx.round % ctx.self.rhythm == 0
end

patch("biome", "meadow", {
  on = {
    entered = function(_, e) e.unit.state.had_breather = nil end,
    acted = {
      when = { action = "defend", unit = { class = true } },
      run = function(ctx, e)
        local hero = e.unit
        if hero.state.had_breather then return end
        hero.state.had_breather = true
        ctx:say(hero.name .. " takes a lungful of clover and feels better for it.")
        for _, status in ipairs(ctx.self.cures) do
          if hero:has(status) then ctx:cure(hero, status) end
        end
        ctx:heal(hero, skills.share(hero, ctx.self.heal))
      end,
    },
  },
})

patch("biome", "forest", {
  on = {
    before_hit = {
      when = { target = { row = "back" } },
      run = function(ctx, e)
        e.accuracy = e.accuracy - ctx.self.cover
      end,
    },
  },
})

patch("biome", "desert", {
  on = {
    round_start = function(ctx)
      if on_the_beat(ctx) then ctx:say("The sun finds the glass. Spells flare this round.") end
    end,
    before_attack = {
      when = { style = "spell" },
      run = function(ctx, e)
        if on_the_beat(ctx) then e.scale = ctx.self.spell_share / 100 end
      end,
    },
  },
})

patch("biome", "tundra", {
  on = {
    acted = {
      when = { action = "move" },
      run = function(ctx, e)
        if not e.unit:has("run_up") then ctx:inflict(e.unit, "run_up") end
      end,
    },
  },
})

status "run_up" {
  name = "Run-up",
  description = "Sliding on ice: the next action does more damage.",
  glyph = "RUN",
  on = {
    before_attack = function(_, e) e.scale = content("biome", "tundra").run_up_share / 100 end,
    acted = function(ctx, e)
      if e.action ~= "move" then ctx:adjust(ctx.status, { level = 0 }) end
    end,
  },
}

patch("biome", "swamp", {
  on = {
    before_hit = function(ctx, e)
      for _, status in ipairs(e.target.statuses) do
        if status.harmful then e.scale = ctx.self.rot_share / 100 end
      end
    end,
  },
})

local function mark_vent(ctx, warning)
  ctx:mark("heroes", ctx.state.vent, warning)
  ctx:mark("monsters", ctx.state.vent, warning)
end

patch("biome", "volcano", {
  on = {
    -- The vent opens under somebody, or most rounds it would threaten nobody.
    round_start = function(ctx)
      if ctx.state.vent then mark_vent(ctx, nil) end
      ctx.state.vent = nil
      if not on_the_beat(ctx) then return end
      local standing = ctx:allies()
      for _, foe in ipairs(ctx:enemies()) do standing[#standing + 1] = foe end
      ctx.state.vent = ctx:pick(standing, "vent").tile
      ctx:say("Smoke curls from tile " .. ctx.state.vent .. " on both sides. It blows this round.")
      mark_vent(ctx, "a vent is about to blow")
    end,
    tick = function(ctx, e)
      if e.unit.tile ~= ctx.state.vent then return end
      ctx:say("The vent erupts under " .. e.unit.name .. ".")
      ctx:damage(e.unit, skills.share(e.unit, ctx.self.percent), { type = "fire" })
    end,
  },
})
