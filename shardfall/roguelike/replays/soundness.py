"""What a sound state of the roguelike has, beyond that of any game."""

from typing import get_args

from ecs.schedule import OVER
from ecs.snapshot import State
from shardfall.lua import saved
from shardfall.replay.lens import Fields
from shardfall.replay.soundness import require
from systems.components import HEROES, MONSTERS, Battle, Frame
from systems.fields import BattleOutcome
from systems.run.creation import STEPS
from systems.run.worldmap import ICONS_PER_CHUNK
from systems.schedule import FIGHTING, SCHEDULE
from systems.stats import STAGED_STATS, STORED_STATS
from systems.units import TILES

_OUTCOMES = ("", *get_args(BattleOutcome))
_PLACES = {f"{side} {tile}" for side in (HEROES, MONSTERS) for tile in TILES}


def check_state(state: State) -> None:
    """Raises Malformed."""
    for entity in ("@history", "@map") if "@run" in state else ("@battle",):
        require(entity in state, f"it lacks {entity}")
    require("@run" in state or "@event" not in state, "it has an event, but no run")
    for entity, parts in state.items():
        _check_parts(entity, parts)
    cursor = state["@cursor"]["Cursor"]
    phase = cursor["phase"]
    units = {entity: parts["Unit"] for entity, parts in state.items() if "Unit" in parts}
    # The next battle would begin with what is left in the queue.
    due = {*cursor["queue"], cursor["actor"]} if phase in FIGHTING else set(cursor["queue"])
    require(due <= units.keys(), "a unit that is not there has a turn")
    if "@battle" in state:
        _check_battle(state["@battle"]["Battle"], phase, units)
    if "@run" in state:
        _check_run(state, phase, units)
    else:
        require(phase in (*FIGHTING, OVER), f"a battle has no prompt '{phase}'")


def _check_parts(entity: str, parts: dict[str, Fields]) -> None:
    require("Hero" not in parts or "Unit" in parts, "Hero is astray")
    if intent := parts.get("Intent"):
        require("Unit" in parts and set(intent["tiles"]) <= set(TILES), "Intent is astray")
    if unit := parts.get("Unit"):
        whole = _is_whole(unit) and (unit["monster"] or "Hero" in parts)
        require(whole, f"{entity} is not a whole unit")
    if timer := parts.get("Timer"):
        data = timer["data"]
        has_data = not data or (data[0] == "[" and saved.is_table(data) and saved.load(data))
        require(has_data, f"{entity} is not a whole timer")


def _is_whole(unit: Fields) -> bool:
    return (
        unit["side"] in (HEROES, MONSTERS)
        and set(unit["stats"]) >= set(STORED_STATS)
        and min(unit["hp"], unit["mana"], *unit["stats"].values(), *unit["pools"].values()) >= 0
        and unit["stats"]["max_hp"] > 0
        and unit["tile"] in (0, *TILES)
        and set(unit["stages"]) <= set(STAGED_STATS)
    )


def _check_battle(battle: Fields, phase: str, units: dict[str, Fields]) -> None:
    if phase in FIGHTING:
        require(battle["outcome"] in _OUTCOMES, "its battle has no such outcome")
    standing = (unit for unit in units.values() if unit["hp"])
    require(all(unit["tile"] for unit in standing), "a unit stands on no tile")
    require(battle["marks"].keys() <= _PLACES, "a warning is on no tile")


def _check_run(state: State, phase: str, units: dict[str, Fields]) -> None:
    run = state["@run"]["Run"]
    if phase != OVER:
        for kind in (Battle, Frame):
            fits = (kind.sole in state) == (kind in SCHEDULE.prompts[phase].within)
            require(fits, f"{kind.sole} does not fit its prompt")
        require(not run["outcome"], "it goes on after its end")
    require(run["step"] >= 0, "its quest is at no step")
    party = _checked_party(state, units)
    if phase == "creation":
        require(any(step.word not in run["picks"] for step in STEPS), "its hero is made already")
        heroes = 1 if "hero" in run["picks"] else 0
        require(len(party) == heroes, "its party does not fit its hero")
        return
    require(party, "it has no party")
    require(state["@party"]["Party"]["biome"], "its party is nowhere")
    _check_map(state["@map"]["Map"], phase)
    if "@event" in state:
        _check_event(state["@event"]["Frame"], phase)


def _check_event(frame: Fields, phase: str) -> None:
    require(phase != "choice" or frame["options"], "its question has no answers")
    require(
        all(kind in ("item", "job", "relic") for kind, _ in frame["stock"]), "a ware is of no kind"
    )


def _checked_party(state: State, units: dict[str, Fields]) -> list[Fields]:
    party = [u for u in units.values() if u["side"] == HEROES and u["tile"] and not u["summoned"]]
    require("@battle" in state or len(party) == len(units), "a unit has outlasted its battle")
    for unit in party:
        hero = state[unit["id"]].get("Hero")
        require(
            hero and hero["home"] in TILES and set(unit["skills"]) <= set(hero["known"]),
            f"{unit['id']} is not a whole hero",
        )
    return party


def _check_map(trail: Fields, phase: str) -> None:
    chunks, path = trail["chunks"], trail["path"]
    require(
        len(chunks) == len(trail["fixed"]) > 0
        and all(len(chunk) == ICONS_PER_CHUNK for chunk in chunks + trail["fixed"]),
        "its map is not whole",
    )
    require(
        len(path) <= len(chunks) and all(slot in range(ICONS_PER_CHUNK) for slot in path),
        "its party is off the map",
    )
    ahead = {"trip": chunks[len(path) :], "destination": trail["destinations"]}
    require(phase not in ahead or ahead[phase], "its party has no way to go")
