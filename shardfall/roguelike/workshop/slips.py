"""Definitions that load, and are unlikely to do what their author meant."""

import re
from collections.abc import Iterator

from ecs.definitions import Definition, Owner
from shardfall.tools.workshop import Slip
from systems.definitions import EventDef, ItemDef, MonsterDef, SkillDef
from systems.tuning import Tuning

_ONE_LINE_FIELDS = ("name", "hero", "glyph", "disguise")


# A monster exists only in battle, and never grows.
_BEYOND_MONSTERS = (
    "run_start",
    "run_end",
    "event_start",
    "event_end",
    "event_weight",
    "before_reward",
    "level_up",
)


def idle_fields(definition: Definition) -> Iterator[tuple[str, str]]:
    if isinstance(definition, Owner) and not definition.on:
        yield "priority", "without hooks under 'on'"
    if isinstance(definition, ItemDef):
        if not definition.slot:
            yield "stats", "without a slot"
        if definition.slot != "weapon":
            yield from ((field, "except in a weapon") for field in ("reach", "starter"))
        if not definition.use:
            for field in ("usable", "target", "battle_only", "cures"):
                yield field, "without a 'use'"


def other_slips(definition: Definition, tuning: Tuning) -> Iterator[Slip]:
    for field in _ONE_LINE_FIELDS:
        if re.search("[\x00-\x1f\x7f-\x9f\u2028\u2029]", getattr(definition, field, "")):
            yield (field,), "this is shown on one line; take out the line break or control code"
    match definition:
        case ItemDef(slot=None) if definition.on:
            yield ("on",), "only worn items hear hooks; give it a slot, or put them in a status"
        case MonsterDef():
            for hook in definition.on:
                if hook in _BEYOND_MONSTERS:
                    yield ("on", hook), "a monster never hears this; put it in a rule"
            if definition.tactics.get("special") and not definition.special:
                yield ("tactics", "special"), "it has no special to use"
        case SkillDef():
            if definition.reach == "melee" and definition.target != "enemy":
                yield ("reach",), 'melee binds only a skill with target = "enemy"'
            if any(learn.level > tuning.heroes.max_level for learn in definition.learn):
                yield ("learn",), f"no hero gets beyond level {tuning.heroes.max_level}"
        case EventDef() if definition.max_level and definition.max_level < definition.min_level:
            yield ("max_level",), "it is below min_level, so no icon leads to the event"
