-- Footwork: where to stand, when to step, and who gets there first.
local effects = require "lib.effects"
local grid = require "lib.grid"
local shapes = require "builds.shapes"

local function note_row(ctx, e)
  if shapes.is_hero(e.unit) then shapes.note(ctx, e.unit.id, e.unit.row) end
end

local function drop_note(ctx, e)
  if shapes.recall(ctx, e.unit.id) then shapes.note(ctx, e.unit.id, nil) end
end

relic "springboard" {
  name = "Springboard", build = "footwork",
  description = "A hero who starts a turn in the back row hits {more}% harder from the front row "
    .. "in that turn.",
  more = 35,
  on = {
    turn_start = note_row, turn_end = drop_note,
    before_attack = shapes.harder(function(ctx, e)
      return e.source.row == "front" and shapes.recall(ctx, e.source.id) == "back" and ctx.self.more
    end),
    battle_end = shapes.forget,
  },
}

relic "dropped_rake" {
  name = "Dropped Rake", build = "footwork",
  description = "Once a turn, a hero who steps from the front row to the back strikes each foe in "
    .. "that column at x{power}.",
  power = 0.6,
  on = {
    before_action = shapes.on_action("move", note_row),
    acted = shapes.on_action("move", function(ctx, e)
      local hero = e.unit
      local went_back = hero.row == "back" and shapes.recall(ctx, hero.id) == "front"
      if not (went_back and shapes.once_a_round(ctx, hero)) then return end
      for _, foe in ipairs(ctx:enemies()) do
        if foe.column == hero.column then shapes.strike(ctx, hero, foe) end
      end
    end),
    battle_end = shapes.forget,
  },
}

relic "empty_coat" {
  name = "Empty Coat", build = "footwork",
  description = "A step makes a hero {dodge}% harder to hit until their next turn. A hero strikes "
    .. "at x{power} any foe that misses them.",
  dodge = 10, power = 1,
  on = {
    acted = shapes.on_action("move", function(ctx, e) shapes.note(ctx, e.unit.id, true) end),
    turn_start = drop_note,
    before_hit = {
      when = { target = shapes.HERO },
      run = function(ctx, e)
        if not shapes.recall(ctx, e.target.id) then return end
        e.accuracy = e.accuracy - ctx.self.dodge // content("tuning", "battle").hit_per_point
      end,
    },
    attacked = {
      when = { hit = false, unit = shapes.FOE, target = shapes.HERO },
      run = function(ctx, e)
        shapes.strike(ctx, e.target, e.unit)
      end,
    },
    battle_end = shapes.forget,
  },
}

relic "plumb_line" {
  name = "Plumb Line", build = "footwork",
  description = "Heroes hit {more}% harder at foes in their own column, and {less}% less hard at "
    .. "the rest.",
  more = 30, less = 10,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      return e.source.column == e.target.column and ctx.self.more or -ctx.self.less
    end),
  },
}

relic "early_worm" {
  name = "Early Worm", build = "footwork",
  description = "Heroes hit {more}% harder at a foe that still has an action to come this round.",
  more = 15,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      return shapes.is_listed(ctx.up_next, e.target) and ctx.self.more
    end),
  },
}

relic "barge_pole" {
  name = "Barge Pole", build = "footwork",
  description = "Once a battle, a basic attack that hits the front foe in the hero's column "
    .. "strikes again at x{power}, and pushes it back.",
  power = 0.6,
  badge = shapes.spent,
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      local foe = e.target
      if not foe.alive or foe.tile ~= e.unit.column then return end
      if not shapes.once_a_battle(ctx) then return end
      shapes.strike(ctx, e.unit, foe)
      grid.push(ctx, foe)
    end),
    battle_end = shapes.forget,
  },
}

relic "stage_hook" {
  name = "Stage Hook", build = "footwork",
  description = "A hero's hit on a foe in the back row drags it to the front, and leaves it "
    .. "Brittle for {turns} turns.",
  grants = { "brittle" }, turns = 3,
  on = {
    hit_landed = shapes.own_blow(function(ctx, e)
      if e.target.row == "back" and grid.pull(ctx, e.target) then effects.grant(ctx, e.target) end
    end),
  },
}

relic "dancing_pumps" {
  name = "Dancing Pumps", build = "footwork", favours = { "agility" },
  description = "Agility needs no slot. The first use in a battle also strikes every foe at "
    .. "x{power}, and gives the action back.",
  power = 0.25,
  badge = shapes.spent,
  on = shapes.favouring(function(ctx, hero)
    if not shapes.once_a_battle(ctx) then return end
    shapes.strike_all(ctx, hero)
    shapes.act_again(ctx, hero)
  end),
}
