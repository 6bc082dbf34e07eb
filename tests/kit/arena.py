"""Skills, items and monsters with round numbers, so that tuning the base game breaks no test."""

from kit import battles
from kit.battles import SURE, dummy, hero
from kit.runs import do, new_run

LUA = """
local function strike(ctx) ctx:attack(ctx.target) end

local function free_skill(id, target, fields)
  fields.name, fields.mana, fields.target = id, 0, target
  skill(id)(fields)
end

for _, kind in ipairs { "physical", "fire", "water", "ice", "lightning", "earth", "nature",
                        "poison", "light", "dark", "arcane" } do
  free_skill("bolt_" .. kind, "enemy", { type = kind, use = strike })
end

for _, id in ipairs { "burn", "poison", "bleed", "curse", "confusion", "paralyze", "sleep",
                      "freeze", "stun" } do
  free_skill("give_" .. id, "enemy", { use = function(ctx) ctx:inflict(ctx.target, id) end })
end

for _, id in ipairs { "silence", "root", "disarm" } do
  free_skill("give_" .. id, "enemy", {
    use = function(ctx) ctx:inflict(ctx.target, id, { turns = 3 }) end,
  })
end

free_skill("poke", "enemy", { starter = true, use = strike })
free_skill("barrier", "self", { use = function(ctx) ctx:shield(ctx.user, 130) end })
free_skill("prick", "enemy", { use = function(ctx) ctx:damage(ctx.target, 7) end })
free_skill("call", "self", { use = function(ctx) ctx:summon("brawler") end })
free_skill("blast", "everyone", {
  use = function(ctx)
    for _, unit in ipairs(ctx.targets) do ctx:damage(unit, unit.hp) end
  end,
})
free_skill("cosh", "enemy", {
  use = function(ctx)
    if ctx:attack(ctx.target).hit then ctx:inflict(ctx.target, "sleep") end
  end,
})
free_skill("cold_fire", "enemy", {
  type = "fire",
  use = function(ctx)
    if ctx:attack(ctx.target).hit then ctx:inflict(ctx.target, "freeze") end
  end,
})
skill "spit" { name = "Spit", mana = 5, target = "enemy", type = "fire", power = 2, use = strike }

status "favour" { name = "Favour" }

item "lance" { name = "Lance", slot = "weapon", type = "ice", reach = "melee" }
item "sling" { name = "Sling", slot = "weapon", type = "earth", reach = "ranged" }
item "fur" { name = "Fur", slot = "armour", type = "ice" }
item "tonic" { name = "Tonic", use = function(ctx) ctx:heal(ctx.target, 100) end }
item "salts" {
  name = "Salts", cures = { "sleep", "freeze", "paralyze", "stun" },
  use = function(ctx) ctx:cure(ctx.target, ctx.item.cures) end,
}
item "ember" {
  name = "Ember", cures = { "freeze" },
  use = function(ctx) ctx:cure(ctx.target, ctx.item.cures) end,
}

local function straw_monster(id, fields)
  fields.name, fields.type = id, "physical"
  fields.stats = { max_hp = 500, max_mana = 20, atk = 1, def = 0, speed = 1 }
  fields.tactics = fields.tactics or { attack = 1 }
  monster(id)(fields)
end

straw_monster("brawler", {})
straw_monster("archer", { reach = "ranged" })
straw_monster("dancer", { tactics = { move = 1 } })
straw_monster("spitter", { special = "spit", tactics = { special = 1 } })
straw_monster("moody", {
  reach = "ranged", special = "spit", tactics = { attack = 5, special = 3, move = 2 },
})
straw_monster("captain", { rank = "semi_boss", resist = { ticks = 50, control = true } })
straw_monster("tyrant", { rank = "boss", resist = { ticks = 25, control = true } })
straw_monster("plain_boss", { rank = "boss" })

biome "void" { name = "Void" }
event "bout" { kind = "story", play = function(ctx) ctx:battle { "brawler" } end }
"""

BASIC_ACTIONS = ("attack", "defend", "move", "item", "wait", "flee")
NO_STAGES = {"atk": 0, "def": 0, "speed": 0}


def _scripted(actions):
    verbs = [action.split()[0] for action in actions]
    return {"actions": list(actions), "skills": [v for v in verbs if v not in BASIC_ACTIONS]}


def ada(*actions, **keys):
    """A `hero` who has the skills that these actions take."""
    return hero(**{**_scripted(actions), **keys})


def bob(*actions, stats=None, **keys):
    """A second hero, on tile 1, who acts between `ada` and `dummy`."""
    return ada(*actions, stats={"speed": 10, **(stats or {})}, **{"id": "bob", "tile": 1, **keys})


def foe(*actions, **keys):
    """A `dummy` that has the skills that these actions take."""
    return dummy(**{**_scripted(actions), **keys})


def beast(monster, **keys):
    """A monster of the arena that follows its own tactics."""
    return dummy(**{"monster": f"test:{monster}", "bot": "monster", **keys})


def fight(heroes=None, monsters=None, rounds=1, lua="", items=(), **rolls):
    """Further keywords force rolls, on top of those of `SURE`."""
    rolls = {**SURE, **rolls}
    return battles.fight(heroes, monsters, rounds, rolls, LUA + lua, items=list(items))


def open_battle(heroes=None, monsters=None, rounds=None, rolls=SURE, lua="", **keys):
    return battles.open_battle(heroes, monsters, rounds, rolls, LUA + lua, **keys)


def open_run(*commands, **picks):
    """A run in a biome without rules, after these commands."""
    game = new_run(LUA, **picks)
    do(game, "grant biome test:void", *commands)
    return game
