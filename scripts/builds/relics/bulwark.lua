-- Bulwark: guards, shields and DEF, turned into a way to win.
local grid = require "lib.grid"
local shapes = require "builds.shapes"

relic "planted_standard" {
  name = "Planted Standard", build = "bulwark",
  description = "A hero who Defends is shielded for {shield}% of max HP.",
  shield = 10,
  on = { acted = shapes.on_action("defend", function(ctx, e) shapes.shield(ctx, e.unit) end) },
}

relic "hedgehog_mitten" {
  name = "Hedgehog Mitten", build = "bulwark",
  description = "A hero who is hit while Defending strikes back at x{power}.",
  power = 1.2,
  on = {
    damaged = {
      when = { cause = "hit", unit = shapes.HERO, source = shapes.FOE },
      run = function(ctx, e)
        if e.unit.guarding then shapes.strike(ctx, e.unit, e.source) end
      end,
    },
  },
}

relic "flatiron" {
  name = "Flatiron", build = "bulwark",
  description = "A hero's first Defend of a battle gives +{stages} DEF. Heroes hit {more}% harder "
    .. "for each stage that DEF is up.",
  stages = 1, more = 15,
  on = {
    acted = shapes.on_action("defend", function(ctx, e)
      if shapes.once_a_battle(ctx, e.unit) then ctx:stage(e.unit, "def", ctx.self.stages) end
    end),
    before_attack = shapes.harder(function(ctx, e)
      return ctx.self.more * math.max(0, e.source.stages.def)
    end),
    battle_end = shapes.forget,
  },
}

relic "unbroken_egg" {
  name = "Unbroken Egg", build = "bulwark",
  description = "Heroes start a battle shielded for {shield}% of max HP, and hit {more}% harder "
    .. "while they have any shield.",
  shield = 3, more = 15,
  on = {
    battle_start = function(ctx)
      for _, hero in ipairs(shapes.heroes(ctx)) do shapes.shield(ctx, hero) end
    end,
    before_attack = shapes.harder(function(ctx, e)
      return e.source:has("shield") and ctx.self.more
    end),
  },
}

relic "greenhouse_door" {
  name = "Greenhouse Door", build = "bulwark",
  description = "Ending a turn in front of an ally shields a hero for {shield}% of max HP. A foe "
    .. "that breaks a hero's shield is struck at x{power}.",
  shield = 4, power = 0.6,
  on = {
    turn_end = function(ctx, e)
      local hero = e.unit
      if not shapes.is_hero(hero) or hero.row ~= "front" then return end
      if grid.ally_at(ctx, hero, hero.column + 3) then shapes.shield(ctx, hero) end
    end,
    -- A shield goes in the middle of a hit. The answer waits until that hit has been told.
    status_removed = function(ctx, e)
      if e.status == "shield" and e.reason == "expired" and shapes.is_hero(e.unit) then
        shapes.note(ctx, e.unit.id, true)
      end
    end,
    damaged = {
      when = { cause = "hit", unit = shapes.HERO },
      run = function(ctx, e)
        if not shapes.recall(ctx, e.unit.id) then return end
        shapes.note(ctx, e.unit.id, nil)
        if shapes.is_foe(e.source) then shapes.strike(ctx, e.unit, e.source) end
      end,
    },
    battle_end = shapes.forget,
  },
}

relic "dinner_gong" {
  name = "Dinner Gong", build = "bulwark", favours = shapes.DEF_SKILLS,
  description = "Class skills that raise DEF need no slot, and also strike every foe at x{power}.",
  power = 0.6,
  on = shapes.favouring(shapes.strike_all),
}

relic "family_umbrella" {
  name = "Family Umbrella", build = "bulwark", favours = shapes.DEF_SKILLS,
  description = "Class skills that raise DEF need no slot. The first of a battle also gives every "
    .. "hero +{stages} DEF.",
  stages = 1,
  badge = shapes.spent,
  on = shapes.favouring(function(ctx)
    if not shapes.once_a_battle(ctx) then return end
    for _, hero in ipairs(shapes.heroes(ctx)) do ctx:stage(hero, "def", ctx.self.stages) end
  end),
}

relic "sentrys_stool" {
  name = "Sentry's Stool", build = "bulwark", favours = shapes.DEF_SKILLS,
  description = "Class skills that raise DEF need no slot. A hero's first of a battle shields for "
    .. "{shield}% of max HP, and gives the action back.",
  shield = 8,
  on = shapes.favouring(function(ctx, hero)
    if not shapes.once_a_battle(ctx, hero) then return end
    shapes.shield(ctx, hero)
    shapes.act_again(ctx, hero)
  end),
}
