"""The numbers in the fields that the scripts of `base:lib` read, in words.

A mod may give such a name another meaning and another type. Then it is passed over.
"""

from collections.abc import Iterator
from typing import Any

from ecs.words import counted
from systems.definitions import Definitions, ItemDef, SkillDef, StatusDef

_NUMBERS = {
    "heal": "heals {}%",
    "restore": "restores {}% mana",
    "heal_per_level": "heals {}% a level",
    "restore_per_level": "restores {}% mana a level",
    "shield": "shields for {}% of max HP",
    "harm": "costs {}% of max HP",
    "sap": "costs {}% of max mana",
    "drain": "drains {}% of max mana",
    "lifesteal": "steals {}%",
    "recharge": "a hit restores {}% mana",
    "crit": "{:+}% crit",
    "physical_damage": "{:+}% physical damage",
    "magical_damage": "{:+}% magical damage",
    "damage_taken": "{:+}% damage taken",
    "per_poison": "{:+}% damage a level of the foe's Poison",
    "per_bleed": "{:+}% damage a level of the foe's Bleed",
    "poison_taken": "{:+} to the level of each dose of Poison",
    "bleed_taken": "{:+} to the level of each dose of Bleed",
}
_ROLLS = {"attack_roll": "attacks", "physical_roll": "physical skills", "spell_roll": "spells"}
_STATUS_LISTS = {"converts": "uses up", "cures": "cures", "immune": "keeps off"}


def shared_facts(content: Definitions, d: SkillDef | ItemDef | StatusDef) -> Iterator[str]:
    fields = d.extra
    numbers = {key: value for key, value in fields.items() if type(value) in (int, float)}
    per_point = content.tuning.battle.hit_per_point
    if isinstance(d, ItemDef) and "power" in numbers:
        yield f"{content.name('type', d.type)} x{numbers['power']:g}".strip()
    if isinstance(d, SkillDef) and d.accuracy:
        yield f"{d.accuracy * per_point:+}% to hit"
    for kind, power in _table(fields, "versus").items():
        yield f"x{power:g} instead on {content.name('type', kind)}"
    yield from _statuses(content, fields, numbers)
    for key, verb in _STATUS_LISTS.items():
        if statuses := _names(content, fields.get(key)):
            yield f"{verb} {statuses}"
    yield from (words.format(numbers[key]) for key, words in _NUMBERS.items() if key in numbers)
    for key, what in _ROLLS.items():
        if key in numbers:
            yield f"{numbers[key] * per_point:+}% to hit with {what}"
    if "evasion" in numbers:
        yield f"{-numbers['evasion'] * per_point:+}% to be hit"
    if "percent" in numbers and "{percent}" not in d.description:
        stat = content.stat_names.get(str(fields.get("changes")))
        yield f"{numbers['percent']:+}% {stat}" if stat else f"{numbers['percent']}%"


def _statuses(
    content: Definitions, fields: dict[str, Any], numbers: dict[str, Any]
) -> Iterator[str]:
    """And stages. `chance` and `turns` go with the first of them that there is."""
    chance = f"{numbers['chance']}% " if "chance" in numbers else ""
    turns = f" for {counted(numbers['turns'], 'turn')}" if "turns" in numbers else ""
    if isinstance(status := fields.get("inflicts"), str):
        levels = f" level {numbers['levels']}" if "levels" in numbers else ""
        yield f"{chance}{content.name('status', status)}{levels}{turns}"
        chance = ""
    if granted := _names(content, fields.get("grants")):
        yield granted + turns
    stages = _table(fields, "stages")
    changes = [f"{stages[s]:+} {name}" for s, name in content.stat_names.items() if stages.get(s)]
    if changes:
        yield chance + ", ".join(changes)


def _table(fields: dict[str, Any], key: str) -> dict[Any, Any]:
    table = fields.get(key)
    is_of_numbers = isinstance(table, dict) and all(type(n) in (int, float) for n in table.values())
    return fields[key] if is_of_numbers else {}


def _names(content: Definitions, statuses: Any) -> str:
    listed = statuses if isinstance(statuses, list) else ()
    return ", ".join(content.name("status", str(status)) for status in listed)
