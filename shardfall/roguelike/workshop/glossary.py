"""The roguelike's words of the reference that have no function or hook to stand beside."""

from shardfall.tools.glossary import Functions, Glossary
from systems import hooks

_CTX_FIELDS = {
    "user": ("Unit", "Who uses the skill or item. In a hook, the owner; in an event, the leader."),
    "owner": ("Unit", "The unit that a hook's owner belongs to. Nil if it belongs to the run."),
    "target": ("Unit", "The target of a skill or item. Nil if it has several: see `targets`."),
    "self": ("table", "The fields of the definition that the running script belongs to."),
    "skill": ("SkillDef", "`ctx.self`, in a skill."),
    "item": ("ItemDef", "`ctx.self`, in an item."),
    "event": ("EventDef", "`ctx.self`, in an event."),
    "status": ("Status", "In a status's hook, that status on its bearer."),
    "crystal": ("Crystal", "In a job's hook, the crystal."),
    "state": ("table", "The mod's saved table for the run."),
}


_KINDS = {
    "skill": "Class skills, crystal abilities, starters and monsters' specials are all skills.",
    "status": "Something that a unit has for a while.",
    "type": 'An element, and its row of the chart. In Lua it is `damage_type "id" { ... }`.',
    "class": "A named hero.",
    "job": "What a crystal gives.",
    "trait": "A bonus chosen with the hero.",
    "talent": "Something that a hero knows how to do, for the whole party.",
    "monster": "An enemy, or a summon.",
    "item": "Gear if it has a `slot`, or something to use up if it has a `use`.",
    "event": "What happens behind an icon of the map.",
    "quest": "A hero's main quest.",
    "biome": "A region of the world map.",
    "icon": "A symbol on the map.",
    "rule": "Hooks that are in force all the time.",
}


_FIELDS = {
    "name": "As the player sees it.",
    "description": (
        "A line for menus. `{name}` in it stands for the number in the definition's own field of "
        "that name. With `api = 2` it may be a query that gives the line."
    ),
    "tags": "Words for scripts to select it by.",
    "handlers": "Functions for `ctx:schedule`, by name.",
    "on": "Hooks, by name.",
    "priority": "Its hooks go before those of a lower priority.",
    "glyph": "A short symbol for screens.",
    "target": "Whom it is aimed at. `ally` includes the user; `any_ally`, the fallen too.",
    "usable": 'A query: return `false, "reason"` to refuse.',
    "use": "What it does. With `choices`, it gets the answer after `ctx`.",
    "free": "In battle, using it does not spend the action.",
    "choices": "The answers that its user picks from, or a query that lists them.",
    "question": "The title over its `choices`.",
    "growth": "Percent of each level-1 stat gained for each level, in place of the tuning's.",
    "min_level": "It turns up from this level of the run on.",
    "skill.mana": "Its cost.",
    "skill.costs": "What it takes from its user's pools. It is refused when one is short.",
    "skill.reach": "Melee needs the front row, and an uncovered target at most a column away.",
    "skill.type": "For `ctx:attack`; physical by default.",
    "skill.power": "For `ctx:attack`.",
    "skill.crit": "Percent added to the crit chance.",
    "skill.accuracy": "Points of roll bonus, each worth 5% to hit.",
    "skill.ignore_stages": "Treats the target's DEF stage as 0.",
    "skill.learn": "Which class learns it at which level: one table, or a list of them.",
    "skill.starter": "A new hero may roll it.",
    "status.harmful": "Cures and rests remove it.",
    "status.hard": "Hard control: no skill of its bearer's removes it, and bosses resist it.",
    "status.persists": "It outlasts the battle.",
    "status.max_level": "Inflicting it again raises its level, up to this.",
    "status.duration": "Its bearer's turns: a number, or `{ least, most }`. By default it stays. "
    "A turn that has had its last action when the status comes does not count.",
    "type.against": "The damage factor against each defending type: 1 if unlisted, 0 for immunity.",
    "type.physical": "Skills of this type are physical skills, not spells.",
    "class.hero": "The hero's name.",
    "class.stats": "At level 1.",
    "class.weapon": "What the hero brings as a companion.",
    "job.abilities": "In the order in which use unlocks them.",
    "job.resonance": "Percent stat bonuses, for each other crystal that its bearer holds.",
    "job.type": "The defensive type that it gives its bearer.",
    "job.price": "Of its crystal.",
    "trait.stats": "Added to the hero's.",
    "talent.untrained": "The faces of a d6 on which `ctx:check` succeeds without it.",
    "monster.stats": "At level 1.",
    "monster.type": "Its defensive type.",
    "monster.second_type": "Another. A hit is multiplied for both.",
    "monster.rank": "It sets the reward, the resistances and whether the party can flee.",
    "monster.attack_type": "Of its basic attack; physical by default.",
    "monster.reach": "Of its basic attack.",
    "monster.special": "The skill that its tactics table picks as `special`.",
    "monster.skills": "Further skills, for a `choose_action` hook to pick.",
    "monster.tactics": "Weights for what it does each round; by default the tuning's.",
    "monster.resist": "In place of its rank's: `ticks` is the percent of a tick that it takes, "
    "and with `control`, hard control cannot take two turns from it in a row.",
    "monster.biomes": "Where the base game's battle events find it.",
    "monster.worth": "Percent of the usual EXP and gold.",
    "monster.loot": "The percent chance of each item.",
    "item.price": "With a price, it turns up in the base game's shops and chests.",
    "item.disguise": "How it looks until it is identified.",
    "item.slot": "Where it is worn.",
    "item.stats": "Added to its wearer's.",
    "item.type": "A weapon's attack type, or the defensive type that other gear gives.",
    "item.reach": "Of a weapon.",
    "item.starter": "A weapon that a new hero may choose.",
    "item.battle_only": "It cannot be used on the map.",
    "item.cures": "A hero about to lose a turn to one of these is offered the item.",
    "item.recipe": "The items that mix into it.",
    "event.kind": "Its pool. A `story` event is in none: a quest or `ctx:queue` brings it.",
    "event.play": "What happens. Only here can a script wait, with `choose`, `battle` or `shop`.",
    "event.available": "A query: return `false` to keep it out of its pool for now.",
    "event.biomes": "Where it happens; by default anywhere.",
    "event.max_level": "It turns up until this level of the run.",
    "event.weight": "How likely it is within its pool.",
    "quest.class": "Whose quest it is. Of several for one class, the dice pick one.",
    "quest.steps": "Each step's event bars the end of its section until it is completed.",
    "quest.begin": "Runs when the hero sets out.",
    "biome.rule": "Its rule in words, for the player.",
    "biome.icons": "Weights of icons, in place of their own.",
    "biome.min_section": "The first section that may lie in it.",
    "icon.kinds": "Weights of the kinds of event behind it.",
    "icon.events": "A pool of its own, usually of `story` events, which comes before its kinds.",
    "icon.weight": "How often it is drawn.",
    "icon.finale": "How often it is drawn for a section's last chunk.",
}


_TEST_GLOBALS: Functions = {
    "battle": (
        {"scenario": "table"},
        "TestGame",
        "Starts a battle, from the keys of a scenario file. A unit without a `bot` waits.",
    ),
    "run": ({"setup?": "RunSetup"}, "TestGame", "Starts a run, on the map."),
}

GLOSSARY = Glossary(
    _CTX_FIELDS,
    _KINDS,
    _FIELDS,
    _TEST_GLOBALS,
    on_kinds="Skills, types, events, icons, pools, stats, slots and event kinds have no hooks. "
    "Events and rules need no `name`.",
    on_hooks=(hooks.__doc__ or "").partition("\n\n")[2].strip(),
)
