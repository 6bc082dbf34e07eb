-- What the relics of the builds share. Numbers come from the running relic's own fields.
local skills = require "lib.skills"

local shapes = {}

-- Groups of class skills, for `favours`.

shapes.DEF_SKILLS = {
  "fortify", "mana_shield", "bless", "shield_of_faith", "divine_protection", "blessing",
  "divine_shield",
}
shapes.ATK_SKILLS = {
  "sharpen", "enrage", "overcharge", "focus", "war_chant", "inspiring_ballad", "blessing",
}
shapes.CURES = {
  "battle_hardened", "reboot", "clarity", "nimble_recovery", "inspiring_song", "divine_cleanse",
}
shapes.EXPOSURES = { "analyze", "weaken_defenses", "exploit_weakness" }

function shapes.is_listed(list, value)
  for _, each in ipairs(list) do
    if each == value then return true end
  end
  return false
end

-- For a hook's `when`. A summon has no class, and a scenario may put a class among the monsters.
local HERO, FOE = { side = "heroes", class = true }, { side = "monsters" }
shapes.HERO, shapes.FOE = HERO, FOE

function shapes.is_hero(unit)
  return unit ~= nil and unit.side == "heroes" and unit.class ~= nil
end

function shapes.is_foe(unit)
  return unit ~= nil and unit.side == "monsters"
end

-- The heroes on their feet, leaving out `except`.
function shapes.heroes(ctx, except)
  local found = {}
  for _, ally in ipairs(ctx:allies()) do
    if ally.class and ally ~= except then found[#found + 1] = ally end
  end
  return found
end

-- How many harmful statuses a unit has.
function shapes.ailments(unit)
  local count = 0
  for _, status in ipairs(unit.statuses) do
    if status.harmful then count = count + 1 end
  end
  return count
end

-- Notes: what a relic remembers during a battle, by a unit's id or any other key. A relic that
-- takes notes, or works `once_a_battle` or `once_a_round`, needs `battle_end = shapes.forget`.

function shapes.recall(ctx, key)
  local notes = ctx.state[ctx.self.id]
  return notes and notes[key]
end

function shapes.note(ctx, key, value)
  local notes = ctx.state[ctx.self.id] or {}
  notes[key] = value
  ctx.state[ctx.self.id] = notes
end

function shapes.forget(ctx)
  ctx.state[ctx.self.id] = nil
end

local function is_first(ctx, unit, stamp)
  local key = unit and "used " .. unit.id or "used"
  if shapes.recall(ctx, key) == stamp then return false end
  shapes.note(ctx, key, stamp)
  return true
end

-- True the first time that it is asked in a battle: about this unit, or else at all.
function shapes.once_a_battle(ctx, unit)
  return is_first(ctx, unit, true)
end

function shapes.once_a_round(ctx, unit)
  return is_first(ctx, unit, ctx.round)
end

-- The badge of a relic that works once a battle for the whole party.
function shapes.spent(ctx)
  return shapes.recall(ctx, "used") and "spent" or nil
end

-- Blows. Nothing that happens during a relic's blow makes a relic strike, so they cannot loop.

local underway = { blow = false }

function shapes.is_relic_blow()
  return underway.blow
end

-- A hero strikes a foe, surely and without a crit: by default at the relic's `power`, and typeless.
function shapes.strike(ctx, hero, foe, power, type)
  if underway.blow or not (hero.alive and foe.alive) then return end
  underway.blow = true
  ctx:attack(foe, {
    source = hero, power = power or ctx.self.power, type = type or "none",
    sure = true, crit = false,
  })
  underway.blow = false
end

function shapes.strike_all(ctx, hero)
  for _, foe in ipairs(ctx:enemies(hero)) do shapes.strike(ctx, hero, foe) end
end

function shapes.shield(ctx, hero)
  ctx:shield(hero, skills.share(hero, ctx.self.shield))
end

function shapes.act_again(ctx, hero)
  if #ctx:enemies(hero) == 0 then return end
  ctx:say(("The %s hurries %s along."):format(ctx.self.name, hero.name))
  ctx:extra_action(hero)
end

-- Hooks.

local function harder(style)
  return function(percent)
    return {
      when = { source = HERO, target = FOE, style = style },
      run = function(ctx, e)
        local more = percent(ctx, e)
        if more and more ~= 0 then e.scale = (100 + more) / 100 end
      end,
    }
  end
end

-- `before_attack` hooks for heroes' blows at foes, relics' too. Each takes `percent(ctx, e)`, which
-- says how much harder this one is, if at all.
shapes.harder, shapes.harder_attack, shapes.harder_spell = harder(), harder "attack", harder "spell"

local function own(style)
  return function(hook)
    return {
      when = { unit = HERO, target = FOE, style = style },
      run = function(ctx, e)
        if not underway.blow then hook(ctx, e) end
      end,
    }
  end
end

-- Each keeps a hook with a `unit` and a `target` for a hero's own blows at foes, and not a relic's.
shapes.own_blow, shapes.own_attack, shapes.own_spell = own(), own "attack", own "spell"

-- An `acted` or `before_action` hook, kept for heroes and one kind of action.
function shapes.on_action(action, hook)
  return { when = { unit = HERO, action = action }, run = hook }
end

-- An `acted` hook that calls `rider(ctx, hero, target)` after a skill that the relic `favours`.
function shapes.after_favoured(rider)
  return shapes.on_action("skill", function(ctx, e)
    if shapes.is_listed(ctx.self.favours, e.skill) then rider(ctx, e.unit, e.target) end
  end)
end

-- It goes by what the hero knows, so a skill that a mod has removed is never looked up.
local function ready_favoured(ctx, e)
  local favours = ctx.self.favours
  for _, skill in ipairs(e.unit.known) do
    if shapes.is_listed(favours, skill) then table.insert(e.skills, skill) end
  end
end

-- All the hooks of a relic whose favoured skills need no slot, and are followed by `rider`.
function shapes.favouring(rider)
  return {
    skills = { when = { unit = HERO }, run = ready_favoured },
    acted = shapes.after_favoured(rider),
    battle_end = shapes.forget,
  }
end

return shapes
