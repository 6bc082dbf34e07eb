"""A small world with round numbers, so that the tests of a run's rules outlive any rebalancing.

It has none of the base game's events or quests. The numbers that the design fixes (slots, the
clock, recovery, traits, talents) are left as the base game has them.
"""

from kit.runs import meet, new_run

HERO = "test:tester"

TOML = """
[patch.tuning.heroes]
growth = { max_hp = 10, max_mana = 10, atk = 10, def = 10, speed = 0 }
exp_per_level = 100
ability_unlocks = [0, 2, 5]
progress_per_battle = 3

[patch.tuning.monsters]
growth = { max_hp = 0, max_mana = 0, atk = 0, def = 0, speed = 0 }

[patch.tuning.rewards]
monster_exp = 40
event_exp = 0
exp_per_gap = 10
min_exp_share = 20
max_exp_share = 200
gold_base = 10
gold_per_level = 2
rank_worth = { normal = 100, semi_boss = 200, boss = 400 }
crystal_chance = { normal = 0, semi_boss = 0, boss = 100 }

[patch.tuning.run]
start_gold = 0
start_items = []
destinations = 3
levels_per_event = 0.5
levels_per_break = 1
max_lead = 3
sell_share = 40
identify_price = 15

[patch.tuning.run.score]
event = 1
victory = 10
level = 100
quest_step = 1000
quest = 10000
flawless = 100000
defeat = -50

[patch.item.revive]
price = 150

[trait.plain]
name = "Plain"

[talent.idle]
name = "Idle"
"""

LUA = """
for _, kind in ipairs { "quest", "event" } do
  for _, definition in ipairs(all(kind)) do remove(kind, definition.id) end
end
for _, base in ipairs(all "skill") do
  if base.starter then patch("skill", base.id, { starter = false }) end
end

local function stats() return { max_hp = 100, max_mana = 100, atk = 100, def = 100, speed = 10 } end
for _, id in ipairs { "tester", "second", "third", "fourth" } do
  class(id) { name = id, hero = id, stats = stats() }
end

local function idle_skill(id, fields)
  fields.name, fields.mana, fields.target, fields.use = id, 1, "self", function() end
  skill(id)(fields)
end
idle_skill("starter", { starter = true })
for _, level in ipairs { 2, 3, 4, 5, 21, 22 } do
  idle_skill("lesson" .. level, { learn = { class = "tester", level = level } })
end
for id, resonance in pairs { red = { atk = 10 }, green = { max_hp = 20, max_mana = 10 } } do
  for n = 1, 3 do idle_skill(id .. n, {}) end
  job(id) {
    name = id, abilities = { id .. 1, id .. 2, id .. 3 }, resonance = resonance, price = 200,
  }
end

item "stick" { name = "Stick", slot = "weapon", starter = true, price = 10 }
item "pike" { name = "Pike", slot = "weapon", stats = { atk = 7 }, price = 100 }
item "coat" { name = "Coat", slot = "armour", stats = { max_hp = 50 }, type = "fire", price = 100 }
item "keepsake" { name = "Keepsake" }
local items = require "base:lib.items"
item "tea" { name = "Tea", price = 100, heal = 20, use = items.drink }
item "brew" { name = "Brew", price = 100, disguise = "Jar", heal = 40, use = items.drink }
item "punch" { name = "Punch", recipe = { "tea", "tea", "brew" }, heal = 90, use = items.drink }
item "ring" { name = "Ring", slot = "charm", disguise = "Band" }
item "hemlock" {
  name = "Hemlock", disguise = "Jar",
  use = function(ctx) ctx:damage(ctx.target, 9999) end,
}

for id, rank in pairs { straw = "normal", bale = "semi_boss", rick = "boss" } do
  monster(id) {
    name = id, rank = rank, stats = { max_hp = 1, atk = 1, def = 0, speed = 10 },
    on = { choose_action = function(_, e) e.action = "wait" end },
  }
end

event "stroll" { kind = "story", play = function() end }
event "fight" { kind = "story", play = function(ctx) ctx:battle { "straw" } end }
"""

# Two steps, which bar the ends of sections 1 and 3.
QUEST = """
event "gate" { name = "Gate", kind = "story", play = function(ctx) ctx:battle { "straw" } end }
event "keep" { name = "Keep", kind = "story", play = function(ctx) ctx:battle { "straw" } end }
quest "errand" {
  name = "Errand", class = "tester",
  steps = { { event = "gate", section = 1 }, { event = "keep", section = 3 } },
}
"""


def set_out(lua="", talent="test:idle", **keys):
    """A level-1 hero on the map, with 100 of every stat but speed, a red crystal and no gold."""
    picks = {"hero": HERO, "job": "test:red", "weapon": "test:stick", "trait": "test:plain"}
    return new_run(LUA + lua, TOML, talent=talent, **picks, **keys)


def only_icon(kind):
    """Leaves one icon on the map, with this kind of event behind it."""
    return f"""
      for _, icon in ipairs(all "icon") do patch("icon", icon.id, {{ weight = 0, finale = 0 }}) end
      for _, biome in ipairs(all "biome") do patch("biome", biome.id, {{ icons = NONE }}) end
      icon "door" {{ name = "Door", glyph = "D", weight = 1, kinds = {{ {kind} = 1 }} }}
    """


def lose(game):
    return meet(game, "fight", "grant outcome loss")


def finish_quest(game):
    for step in ("gate", "keep"):
        meet(game, step, "grant outcome win")
