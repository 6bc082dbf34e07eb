"""Lifts one battle out of a game, as a scenario."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from ecs.components import PROFILE, Settings
from ecs.rules import Rules
from ecs.snapshot import State
from shardfall.game import Entry
from shardfall.lua import saved
from shardfall.replay.states import readable
from shardfall.roguelike.replays.lens import units_of
from shardfall.roguelike.scenario import ANSWER
from systems.components import HEROES
from systems.fields import SLOTS

_FORCIBLE = ("hit", "crit", "effect", "disrupt", "duration", "tile", "flee")


def scenario_of(state: State, log: list[Entry], rules: Rules) -> dict[str, Any]:
    """A battle's first state, with the actions and rolls of its log."""
    tables = state["@party"]["Party"].get("memory", {})
    state = readable(state, rules)
    party, units = state["@party"]["Party"], units_of(state)
    crystals = [parts["Crystal"] for parts in state.values() if "Crystal" in parts]
    ids = _plain_ids(list(units))
    actions: dict[str, list[str]] = {key: [] for key in units}
    for actor, words in _actions(log):
        if actor in actions:
            actions[actor].append(" ".join(ids.get(word, word) for word in words))

    data: dict[str, Any] = {"heroes": [], "monsters": [], "rolls": {}}
    data["rounds"] = 1 + sum(1 for entry in log if entry["kind"] == "round")
    for key, unit in units.items():
        abilities = [
            e["skill"] for e in log if e["kind"] == "action" and e["unit"] == key and e["skill"]
        ]
        who = (
            {"class": unit["hero_class"]} if "hero_class" in unit else {"monster": unit["monster"]}
        )
        spec = {
            "id": ids[key],
            **who,
            **{name: unit[name] for name in ("tile", "level", "stats", "hp", "mana", "stages")},
            **{name: unit.get(name) for name in ("trait", "talent", "type", "second_type")},
            **{slot: item for slot, item in unit["equipment"].items() if slot in SLOTS},
            "gear": [item for slot, item in unit["equipment"].items() if slot not in SLOTS],
            "pools": unit["pools"],
            "skills": list(dict.fromkeys(unit["skills"] + abilities)),
            "statuses": [
                k for k, status in unit["statuses"].items() for _ in range(min(status["level"], 5))
            ],
            "crystals": [crystal["job"] for crystal in crystals if crystal["bearer"] == key],
            "actions": actions[key],
            "bot": "monster" if unit["side"] != HEROES else "wait",
        }
        data[unit["side"]].append({k: v for k, v in spec.items() if v or k in ("hp", "mana")})
    for entry in log:
        if entry["kind"] == "roll" and (entry["purpose"] in _FORCIBLE or entry.get("at")):
            data["rolls"].setdefault(entry["purpose"], []).append(entry["result"])
    data["items"] = [item for item, n in party["inventory"].items() for _ in range(min(n, 9))]
    data["relics"] = party["relics"]
    data["settings"] = state.get(Settings.sole, {}).get("Settings", {}).get("values", {})
    data["state"], data["profile"] = {}, {}
    for key, text in tables.items():
        where = "profile" if key.startswith(PROFILE) else "state"
        data[where][key.removeprefix(PROFILE)] = saved.load(text)
    data["gold"] = party["gold"]
    if party["biome"]:
        data["biome"] = party["biome"]
    return data


def _plain_ids(keys: list[str]) -> dict[str, str]:
    """`bog:leech#12` as `leech`. A scenario's ids have no "#", which marks those the game makes."""
    ids = {key: key for key in keys if "#" not in key}
    for key in (key for key in keys if "#" in key):
        stem = key.partition("#")[0].rpartition(":")[2]
        names = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        ids[key] = next(name for name in names if name not in ids.values())
    return ids


def without_units(data: dict[str, Any], side: str, kept: list[dict[str, Any]]) -> dict[str, Any]:
    """The scenario with only these units on one side. Actions at the others lose their aim."""
    gone = {unit["id"] for unit in data[side]} - {unit["id"] for unit in kept}
    smaller = deepcopy({**data, side: kept})
    for unit in smaller["heroes"] + smaller["monsters"]:
        for position, action in enumerate(unit.get("actions", ())):
            aimed, *answer = action.partition(f" {ANSWER} ")
            stem, _, target = aimed.rpartition(" ")
            if stem and target in gone:
                unit["actions"][position] = "".join([stem, *answer])
    return smaller


def _actions(log: list[Entry]) -> Iterator[tuple[str, list[str]]]:
    """Each action in a log, in a scenario's words."""
    for entry, after in zip(log, [*log[1:], {}], strict=True):
        if entry["kind"] == "interrupted":
            yield entry["unit"], ["attack"]
        elif entry["kind"] == "action":
            match entry["action"]:
                case "skill":
                    words = [entry["skill"], entry["target"]]
                case "item":
                    words = ["item", entry["item"], entry["target"]]
                case "move":
                    words = ["move", str(after.get("to", 1))]
                case action:
                    words = [action, entry["target"]]
            if "answer" in entry:
                words += [ANSWER, entry["answer"]]
            yield entry["unit"], [word for word in words if word]
