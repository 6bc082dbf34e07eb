-- Sorcery: spells, the mana for them, and the chart of types.
local effects = require "lib.effects"
local grid = require "lib.grid"
local shapes = require "builds.shapes"

local OPPOSITE = { attack = "skill", skill = "attack" }

relic "weavers_shuttle" {
  name = "Weaver's Shuttle", build = "sorcery",
  description = "A hero hits {more}% harder with a skill after a basic attack, or the other way "
    .. "round. They may step in between.",
  more = 25,
  priority = -1, -- the blows that other relics add to an action are a part of it
  on = {
    before_action = {
      when = { unit = shapes.HERO, action = { "attack", "skill" } },
      run = function(ctx, e)
        local is_due = shapes.recall(ctx, e.unit.id) == OPPOSITE[e.action]
        shapes.note(ctx, "weaving", is_due and e.unit.id or nil)
      end,
    },
    before_attack = shapes.harder(function(ctx, e)
      return shapes.recall(ctx, "weaving") == e.source.id and ctx.self.more
    end),
    acted = function(ctx, e)
      if e.action ~= "move" and shapes.is_hero(e.unit) then
        shapes.note(ctx, e.unit.id, e.action)
      end
      if shapes.recall(ctx, "weaving") then shapes.note(ctx, "weaving", nil) end
    end,
    battle_end = shapes.forget,
  },
}

relic "dowsing_rod" {
  name = "Dowsing Rod", build = "sorcery",
  description = "A hero's skill that hits a weakness gives back {refund}% of the mana that it "
    .. "cost.",
  refund = 60,
  on = {
    -- What was really paid, after any discount, is what the hero had less what they have.
    before_action = {
      when = { unit = shapes.HERO },
      run = function(ctx, e)
        shapes.note(ctx, e.unit.id, e.skill and e.unit.mana)
      end,
    },
    attacked = shapes.own_blow(function(ctx, e)
      local had = e.hit and e.effectiveness > 100 and shapes.recall(ctx, e.unit.id)
      if not had or had <= e.unit.mana then return end
      shapes.note(ctx, e.unit.id, nil)
      ctx:mana(e.unit, (had - e.unit.mana) * ctx.self.refund // 100)
    end),
    acted = shapes.on_action("skill", function(ctx, e) shapes.note(ctx, e.unit.id, nil) end),
    battle_end = shapes.forget,
  },
}

relic "paintbox" {
  name = "Paintbox", build = "sorcery",
  description = "A hero's hit does {more}% more for each other type with which heroes have hit "
    .. "that foe.",
  more = 15,
  on = {
    hit_landed = shapes.own_blow(function(ctx, e)
      local types = shapes.recall(ctx, e.target.id) or {}
      if not e.type or types[e.type] then return end
      types[e.type] = true
      shapes.note(ctx, e.target.id, types)
    end),
    before_attack = shapes.harder(function(ctx, e)
      local more = 0
      for type in pairs(shapes.recall(ctx, e.target.id) or {}) do
        if type ~= e.type then more = more + ctx.self.more end
      end
      return more
    end),
    battle_end = shapes.forget,
  },
}

relic "two_wicked_candle" {
  name = "Two-wicked Candle", build = "sorcery",
  description = "Heroes' spells hit {more}% harder, and all their skills cost {dearer}% more mana.",
  more = 35, dearer = 20,
  on = {
    before_attack = shapes.harder_spell(function(ctx)
      return not shapes.is_relic_blow() and ctx.self.more
    end),
    cost = {
      when = { unit = shapes.HERO },
      run = function(ctx, e)
        e.value = e.value * (100 + ctx.self.dearer) // 100
      end,
    },
  },
}

relic "wizards_colander" {
  name = "Wizard's Colander", build = "sorcery",
  description = "Once a turn, a hero's spell that hits also strikes that foe's neighbours at "
    .. "x{power}, with the same type.",
  power = 0.3,
  on = {
    hit_landed = shapes.own_spell(function(ctx, e)
      if not shapes.once_a_round(ctx, e.unit) then return end
      for _, foe in ipairs(ctx:enemies()) do
        if grid.are_neighbours(foe, e.target) then shapes.strike(ctx, e.unit, foe, nil, e.type) end
      end
    end),
    battle_end = shapes.forget,
  },
}

relic "thinking_cap" {
  name = "Thinking Cap", build = "sorcery",
  description = "A hero's first Defend of a battle restores {restore}% of max mana, and leaves "
    .. "them Attuned for {turns} turns.",
  restore = 15, grants = { "attuned" }, turns = 3,
  on = {
    acted = shapes.on_action("defend", function(ctx, e)
      if not shapes.once_a_battle(ctx, e.unit) then return end
      effects.replenish(ctx, e.unit)
      effects.grant(ctx, e.unit)
    end),
    battle_end = shapes.forget,
  },
}

-- Nil if no type does more than a typeless blow.
local function worst_type_for(foe)
  local worst, most = nil, 1
  for _, type in ipairs(all "type") do
    local factor = (type.against[foe.type] or 1) * (type.against[foe.second_type] or 1)
    if factor > most then worst, most = type.id, factor end
  end
  return worst
end

relic "red_pencil" {
  name = "Red Pencil", build = "sorcery", favours = shapes.EXPOSURES,
  description = "Class skills that lower a foe's DEF need no slot, and then strike it at x{power} "
    .. "with the type that hurts it most.",
  power = 0.6,
  on = shapes.favouring(function(ctx, hero, foe)
    if shapes.is_foe(foe) then shapes.strike(ctx, hero, foe, nil, worst_type_for(foe)) end
  end),
}

relic "wiped_slate" {
  name = "Wiped Slate", build = "sorcery", favours = shapes.CURES,
  description = "Class skills that only cure or reset need no slot. A hero's first of a battle "
    .. "gives the action back, with Mighty and Attuned for {turns} turns.",
  grants = { "mighty", "attuned" }, turns = 3,
  on = shapes.favouring(function(ctx, hero)
    if not shapes.once_a_battle(ctx, hero) then return end
    effects.grant(ctx, hero)
    shapes.act_again(ctx, hero)
  end),
}
