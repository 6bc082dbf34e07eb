"""Checks that a state out of a file is one that a game could be in.

A checksum only shows that a record is as it was written, and anybody can write one.
"""

from collections.abc import Iterator
from typing import Any

from ecs.components import HEROES, MONSTERS, STAGED_STATS, STATS
from ecs.definitions import Definitions
from ecs.snapshot import State
from shardfall.lua import saved
from shardfall.replay.records import Malformed
from systems.order import QUESTIONS
from systems.units import TILES

_BASICS = ("@cursor", "@dice", "@party")
_OF_A_RUN = ("@run", "@map", "@history")
_HOMES = {entity[1:].title(): entity for entity in (*_BASICS, *_OF_A_RUN, "@battle")}
_HOMES["Frame"] = "@event"
_NEEDED_AT = {"action": "@battle", "rescue": "@battle", "choice": "@event", "shop": "@event"}
_ID_FIELDS = {
    "Unit": {"monster": "monster", "skills": "skill", "equipment": "item"},
    "Hero": {"hero_class": "class", "known": "skill", "talent": "talent", "trait": "trait"},
    "Status": {"kind": "status"},
    "Crystal": {"job": "job"},
    "Party": {"biome": "biome", "inventory": "item", "unidentified": "item"},
    "Run": {"quest": "quest"},
    "Map": {
        **dict.fromkeys(("fixed", "queued", "returning"), "event"),
        **dict.fromkeys(("route", "destinations"), "biome"),
        "chunks": "icon",
    },
}


def check_state(state: State) -> None:
    """Raises Malformed. Each component must be well formed already."""
    for entity in (*_BASICS, *(_OF_A_RUN if "@run" in state else ["@battle"])):
        _require(entity in state, f"it lacks {entity}")
    for name, entity in _HOMES.items():
        _require(entity not in state or name in state[entity], f"{entity} lacks its {name}")
    units = {entity: parts["Unit"] for entity, parts in state.items() if "Unit" in parts}
    _check_cursor(state, units)
    for entity, unit in units.items():
        _require(_is_whole(unit), f"{entity} is not a whole unit")
    for entity, parts in state.items():
        for name, fields in parts.items():
            home = _HOMES.get(name) or fields.get("id", entity)
            _require(home == entity and (name != "Hero" or entity in units), f"{name} is astray")
            bearer = fields.get("bearer", "")
            _require(
                bearer in units or (name != "Status" and not bearer), f"{entity} has no bearer"
            )
            for text in fields.get("memory", {}).values():
                _require(_is_saved_table(text), f"a script's table on {entity} is not one")


def check_ids(state: State, content: Definitions) -> None:
    """Raises Malformed if a sound state names what its content lacks."""
    for parts in state.values():
        for name, fields in parts.items():
            for field, kind in _ID_FIELDS.get(name, {}).items():
                for key in _ids_in(fields.get(field)):
                    _require(key in content.by_kind[kind], f"there is no {kind} '{key}'")


def _ids_in(value: Any) -> Iterator[str]:
    """A table holds ids as its values, or else as the keys of its counts."""
    if isinstance(value, dict):
        value = [item if isinstance(item, str) else key for key, item in value.items()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _ids_in(item)
    elif value and isinstance(value, str):
        yield value


def _check_cursor(state: State, units: dict[str, Any]) -> None:
    cursor = state["@cursor"]["Cursor"]
    phase = cursor.get("phase", "")
    _require(
        bool(cursor.get("waiting")) and (phase == "over" or phase in QUESTIONS),
        "it stands at no prompt",
    )
    needed = _NEEDED_AT.get(phase, "@cursor" if phase == "over" else "@run")
    _require(needed in state, f"it lacks {needed}")
    if "@battle" in state:
        due = [cursor.get("actor")] * (needed == "@battle") + cursor.get("queue", [])
        _require(set(due) <= units.keys(), "a unit that is not there has a turn")
        standing = (unit for unit in units.values() if unit["hp"])
        _require(all(unit.get("tile") for unit in standing), "a unit stands on no tile")


def _is_whole(unit: dict[str, Any]) -> bool:
    return (
        unit["side"] in (HEROES, MONSTERS)
        and set(unit["stats"]) >= set(STATS)
        and min(unit["hp"], unit["mana"]) >= 0
        and unit.get("tile", 0) in (0, *TILES)
        and set(unit.get("stages", ())) <= set(STAGED_STATS)
    )


def _is_saved_table(text: str) -> bool:
    try:
        return isinstance(saved.load(text), dict | list)
    except (ValueError, RecursionError):
        return False


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Malformed(f"its state is not a game's: {complaint}")
