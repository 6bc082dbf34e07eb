-- Venom: poison, bleeding and burns, to spread, ripen and cash in.
local shapes = require "builds.shapes"

local ILLS = { "poison", "bleed", "burn" }
local WOUNDS = { "poison", "bleed" } -- the ills that have levels

-- The skills that inflict them.
local WOUNDING = { "quick_cut", "poison_blade", "fan_of_knives", "creeping_blight", "low_blow" }
local AILING = { "kindle", "flame_burst", "meteor", "smite", table.unpack(WOUNDING) }

local function level_of(unit, ill)
  local status = unit:status(ill)
  return status and status.level or 0
end

relic "rusty_nail" {
  name = "Rusty Nail", build = "venom",
  description = "A hero's basic attack that hits adds {levels} level of Bleed.",
  levels = 1,
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      ctx:inflict(e.target, "bleed", { level = ctx.self.levels })
    end),
  },
}

relic "leaking_lantern" {
  name = "Leaking Lantern", build = "venom",
  description = "A hero's spell that hits a foe at full HP burns it. Basic attacks hit burning "
    .. "foes {more}% harder.",
  more = 15,
  on = {
    hit_landed = shapes.own_spell(function(ctx, e)
      local was_whole = e.target.hp + e.amount >= e.target.max_hp
      if was_whole then ctx:inflict(e.target, "burn") end
    end),
    before_attack = shapes.harder_attack(function(ctx, e)
      return e.target:has("burn") and ctx.self.more
    end),
  },
}

relic "bad_well_bucket" {
  name = "Bad Well Bucket", build = "venom",
  description = "Foes in the front row start a battle poisoned. In battle, heroes regain {less}% "
    .. "less HP.",
  less = 50,
  on = {
    battle_start = function(ctx)
      for _, foe in ipairs(ctx:enemies()) do
        if foe.row == "front" then ctx:inflict(foe, "poison") end
      end
    end,
    before_heal = function(ctx, e)
      if ctx.in_battle and shapes.is_hero(e.unit) then
        e.amount = e.amount * (100 - ctx.self.less) // 100
      end
    end,
  },
}

relic "second_hand_shroud" {
  name = "Second-hand Shroud", build = "venom", favours = AILING,
  description = "When a foe falls, every other foe catches its Poison, Bleed and Burn, levels and "
    .. "all.",
  on = {
    died = function(ctx, e)
      if not shapes.is_foe(e.unit) then return end
      for _, ill in ipairs(ILLS) do
        local level = level_of(e.unit, ill)
        for _, foe in ipairs(level > 0 and ctx:enemies() or {}) do
          ctx:inflict(foe, ill, { level = level })
        end
      end
    end,
  },
}

relic "mother_of_vinegar" {
  name = "Mother of Vinegar", build = "venom", favours = WOUNDING,
  description = "Foes' Poison and Bleed tick {more}% harder for each level, and then rise by "
    .. "{levels} level.",
  more = 25, levels = 1,
  on = {
    before_damage = {
      when = { cause = "tick", by = WOUNDS, unit = shapes.FOE },
      run = function(ctx, e)
        e.amount = e.amount * (100 + ctx.self.more * level_of(e.unit, e.by)) // 100
      end,
    },
    round_end = function(ctx)
      for _, foe in ipairs(ctx:enemies()) do
        for _, wound in ipairs(WOUNDS) do
          local status = foe:status(wound)
          if status then ctx:adjust(status, { level = status.level + ctx.self.levels }) end
        end
      end
    end,
  },
}

relic "cider_press" {
  name = "Cider Press", build = "venom", favours = WOUNDING,
  description = "A basic attack that hits a foe with {least} or more levels of Poison and Bleed "
    .. "ends both, and strikes at x{power} a level.",
  least = 2, power = 0.7,
  priority = -1, -- after whatever adds a level with the same hit
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      local foe = e.target
      if not foe.alive then return end
      local levels = level_of(foe, "poison") + level_of(foe, "bleed")
      if levels < ctx.self.least then return end
      shapes.strike(ctx, e.unit, foe, ctx.self.power * levels)
      if foe.alive then ctx:cure(foe, WOUNDS) end -- last, so that the Shroud has them to pass on
    end),
  },
}

relic "dripping_scabbard" {
  name = "Dripping Scabbard", build = "venom", favours = { "poison_blade" },
  description = "Poison Blade needs no slot. Hit or miss, it also gives every foe {levels} levels "
    .. "of Poison.",
  levels = 2,
  on = shapes.favouring(function(ctx)
    for _, foe in ipairs(ctx:enemies()) do
      ctx:inflict(foe, "poison", { level = ctx.self.levels })
    end
  end),
}

relic "barbers_basin" {
  name = "Barber's Basin", build = "venom", favours = shapes.CURES,
  description = "Class skills that only cure or reset need no slot, and also strike every foe at "
    .. "x{power} and make it bleed.",
  power = 0.5,
  on = shapes.favouring(function(ctx, hero)
    shapes.strike_all(ctx, hero)
    for _, foe in ipairs(ctx:enemies()) do ctx:inflict(foe, "bleed") end
  end),
}
