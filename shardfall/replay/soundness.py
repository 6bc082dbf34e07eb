"""Checks that a state out of a file is one that a game could be in.

A checksum only shows that a record is as it was written, and anybody can write one. These checks
ask for what the rules, screens and bots rely on, and no more: mods lead to odd states, and those
must open. tests/replay/nonsense.py looks for what is missing here.
"""

from collections.abc import Iterator
from typing import Any

from ecs.components import HEROES, MONSTERS, STAGED_STATS, STATS
from ecs.definitions import KINDS, Definitions
from ecs.snapshot import Snapshot, State, to_state
from shardfall.lua import saved
from shardfall.replay.records import Malformed
from shardfall.replay.states import with_defaults
from systems.order import QUESTIONS
from systems.run.creation import STEPS
from systems.run.worldmap import ICONS_PER_CHUNK
from systems.units import TILES

Fields = dict[str, Any]

_BASICS = {"@cursor", "@dice", "@party"}
_OF_A_RUN = {"@run", "@map", "@history"}
_HOMES = {entity[1:].title(): entity for entity in (*_BASICS, *_OF_A_RUN, "@battle")}
_HOMES["Frame"] = "@event"
_FIGHTING = ("action", "rescue")
_IN_AN_EVENT = ("choice", "shop", *_FIGHTING)
_OUTCOMES = ("", "win", "loss", "draw", "fled")
_PLACES = {f"{side} {tile}" for side in (HEROES, MONSTERS) for tile in TILES}
_LARGEST = 1 << 62  # Lua's integers have 64 bits, and the game must be able to count on
_UNBOUNDED = ("streams", "tape")  # fields that use all 64 bits

_ID_FIELDS = {
    "Unit": {"monster": "monster", "skills": "skill", "equipment": "item"},
    "Hero": {
        "hero_class": "class",
        "known": "skill",
        "loadouts": "skill",
        "talent": "talent",
        "trait": "trait",
    },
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


def check_state(snapshot: Snapshot) -> None:
    """Raises Malformed."""
    state = with_defaults(to_state(snapshot))
    _check_entities(state)
    cursor = state["@cursor"]["Cursor"]
    phase = cursor["phase"]
    _require(cursor["waiting"] and (phase == "over" or phase in QUESTIONS), "it is at no prompt")
    units = {entity: parts["Unit"] for entity, parts in state.items() if "Unit" in parts}
    for entity, parts in state.items():
        _check_parts(entity, parts, units)
        serial = entity.partition("#")[2] or "0"
        _require(
            serial.isdecimal() and len(serial) < 20 and int(serial) <= cursor["serial"],
            f"the id {entity} has not been given out yet",
        )
    _require(all(state["@dice"]["Dice"]["forced"].values()), "a forced roll has no value")
    if "@battle" in state:
        _check_battle(state["@battle"]["Battle"], cursor, units)
    if "@run" in state:
        _check_run(state, phase, units)
    else:
        _require(phase in (*_FIGHTING, "over"), f"a battle has no prompt '{phase}'")


def _check_entities(state: State) -> None:
    needed = _BASICS | (_OF_A_RUN if "@run" in state else {"@battle"})
    for entity in sorted(needed):
        _require(entity in state, f"it lacks {entity}")
    for name, entity in _HOMES.items():
        _require(entity not in state or name in state[entity], f"{entity} lacks its {name}")
    for entity, parts in state.items():
        for name, fields in parts.items():
            home = _HOMES.get(name) or fields.get("id", entity)
            _require(home == entity and (name != "Hero" or "Unit" in parts), f"{name} is astray")
    _require("@run" in state or "@event" not in state, "it has an event, but no run")


def _check_parts(entity: str, parts: dict[str, Fields], units: dict[str, Fields]) -> None:
    for name, fields in parts.items():
        numbers = _numbers_in([value for key, value in fields.items() if key not in _UNBOUNDED])
        _require(all(abs(n) < _LARGEST for n in numbers), f"a number on {entity} is too large")
        bearer = fields.get("bearer", "")
        _require(bearer in units or (name != "Status" and not bearer), f"{entity} has no bearer")
        for text in fields.get("memory", {}).values():
            _require(saved.is_table(text), f"a script's table on {entity} is not one")
    if unit := parts.get("Unit"):
        whole = _is_whole(unit) and (unit["monster"] or "Hero" in parts)
        _require(whole, f"{entity} is not a whole unit")
    if timer := parts.get("Timer"):
        data = timer["data"]
        has_data = not data or (data[0] == "[" and saved.is_table(data) and saved.load(data))
        _require(timer["kind"] in KINDS and has_data, f"{entity} is not a whole timer")


def _is_whole(unit: Fields) -> bool:
    return (
        unit["side"] in (HEROES, MONSTERS)
        and set(unit["stats"]) >= set(STATS)
        and min(unit["hp"], unit["mana"], *unit["stats"].values()) >= 0
        and unit["stats"]["max_hp"] > 0
        and unit["tile"] in (0, *TILES)
        and set(unit["stages"]) <= set(STAGED_STATS)
    )


def _check_battle(battle: Fields, cursor: Fields, units: dict[str, Fields]) -> None:
    due = set(cursor["queue"])
    if cursor["phase"] in _FIGHTING:
        due.add(cursor["actor"])
        _require(battle["outcome"] in _OUTCOMES, "its battle has no such outcome")
    _require(due <= units.keys(), "a unit that is not there has a turn")
    standing = (unit for unit in units.values() if unit["hp"])
    _require(all(unit["tile"] for unit in standing), "a unit stands on no tile")
    _require(battle["marks"].keys() <= _PLACES, "a warning is on no tile")


def _check_run(state: State, phase: str, units: dict[str, Fields]) -> None:
    run = state["@run"]["Run"]
    if phase != "over":
        for entity, phases in (("@battle", _FIGHTING), ("@event", _IN_AN_EVENT)):
            _require((entity in state) == (phase in phases), f"{entity} does not fit its prompt")
        _require(not run["outcome"], "it goes on after its end")
    _require(run["step"] >= 0, "its quest is at no step")
    party = _checked_party(state, units)
    if phase == "creation":
        _require(not run["picks"].keys() >= set(STEPS), "its hero is made already")
        _require(len(party) == int("hero" in run["picks"]), "its party does not fit its hero")
        return
    _require(party, "it has no party")
    _require(state["@party"]["Party"]["biome"], "its party is nowhere")
    _check_map(state["@map"]["Map"], phase)
    if "@event" in state:
        _check_event(state["@event"]["Frame"], phase)


def _check_event(frame: Fields, phase: str) -> None:
    _require(phase != "choice" or frame["options"], "its question has no answers")
    _require(all(kind in ("item", "job") for kind, _ in frame["stock"]), "a ware is of no kind")
    _require(all(n < 1 << 63 for n in _numbers_in(frame["tape"])), "an answer is too large")


def _checked_party(state: State, units: dict[str, Fields]) -> list[Fields]:
    party = [u for u in units.values() if u["side"] == HEROES and u["tile"] and not u["summoned"]]
    _require("@battle" in state or len(party) == len(units), "a unit has outlasted its battle")
    for unit in party:
        hero = state[unit["id"]].get("Hero")
        _require(
            hero and hero["home"] in TILES and set(unit["skills"]) <= set(hero["known"]),
            f"{unit['id']} is not a whole hero",
        )
    return party


def _check_map(trail: Fields, phase: str) -> None:
    chunks, path = trail["chunks"], trail["path"]
    _require(
        len(chunks) == len(trail["fixed"]) > 0
        and all(len(chunk) == ICONS_PER_CHUNK for chunk in chunks + trail["fixed"]),
        "its map is not whole",
    )
    _require(
        len(path) <= len(chunks) and all(slot in range(ICONS_PER_CHUNK) for slot in path),
        "its party is off the map",
    )
    ahead = {"trip": chunks[len(path) :], "destination": trail["destinations"]}
    _require(phase not in ahead or ahead[phase], "its party has no way to go")


def check_ids(state: State, content: Definitions) -> None:
    """Raises Malformed if a sound state names what its content lacks."""
    for kind, key in _ids_of(state):
        _require(key in content.by_kind[kind], f"there is no {kind} '{key}'")


def _ids_of(state: State) -> Iterator[tuple[str, str]]:
    for parts in state.values():
        for name, fields in parts.items():
            for field, kind in _ID_FIELDS.get(name, {}).items():
                # An icon that is left to chance has "" for its event.
                yield from ((kind, k) for k in _ids_in(fields.get(field)) if k or field != "fixed")
    if frame := state.get("@event", {}).get("Frame"):
        if not frame.get("outdated"):
            yield "event", frame["event"]
        yield from frame.get("stock", ())
        for option in frame.get("options", ()):
            yield from ((kind, option[kind]) for kind in ("item", "talent") if kind in option)


def _ids_in(value: Any) -> Iterator[str]:
    """A table holds ids in its values, or else as the keys of its counts."""
    if isinstance(value, dict):
        value = [key if isinstance(item, int) else item for key, item in value.items()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _ids_in(item)
    elif isinstance(value, str):
        yield value


def _numbers_in(value: Any) -> Iterator[int]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif isinstance(value, int):
        yield value


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise Malformed(f"its state is not a game's: {complaint}")
