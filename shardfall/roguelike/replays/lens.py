"""The roguelike's states, as the replay tools read them."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from ecs.snapshot import State
from ecs.words import counted
from shardfall.game import Entry, Start
from shardfall.lua import saved
from shardfall.mods.content import Content
from shardfall.replay.lens import Fields, Lens
from shardfall.replay.records import Malformed
from shardfall.replay.states import readable, with_short_names
from shardfall.roguelike.replays import soundness
from shardfall.roguelike.scenario import scenario_from
from systems.battle.setup import BattleSetup
from systems.components import Party, Run

_PROSE = {"Unit": ["name"], "Run": ["goal"], "Frame": ["tape", "question"], "Battle": []}
# The keys of a log entry that may name what has acted, and of which kinds that may be.
_ACTING = {"by": ("skill", "status", "item"), "skill": ("skill",), "event": ("event",)}


def units_of(state: State) -> dict[str, Fields]:
    """Each unit with its stats and statuses beside its other fields. `state` is a readable one."""
    units: dict[str, Fields] = {
        entity: with_short_names({name: each for name, each in parts.items() if ":" in name})
        | with_short_names(parts["Unit"]["stats"])
        | {**parts.get("Hero", {}), **parts["Unit"], "statuses": {}}
        for entity, parts in state.items()
        if "Unit" in parts
    }
    for status in (parts["Status"] for parts in state.values() if "Status" in parts):
        if status["bearer"] in units:  # a search may be following the status alone
            units[status["bearer"]]["statuses"][status["kind"]] = status
    return units


class RoguelikeLens(Lens):
    facts = ("units", "party", "run", "battle")
    some_path = "warrior.hp"
    some_condition = 'units.warrior.hp < 10 or saw("hit", { crit = true })'

    def check_state(self, state: State) -> None:
        soundness.check_state(state)

    def check_setup(self, setup: BattleSetup, content: Content) -> None:
        """It must pass as a scenario, and have the ids and tiles that reading one fills in."""
        tables = {mod: saved.load(text) for mod, text in setup.state.items()}
        scenario_from(msgspec.to_builtins(setup) | {"state": tables}, content)
        if not all(unit.id and unit.tile for unit in setup.heroes + setup.monsters):
            raise Malformed("a unit lacks its id or tile")

    def fact(self, name: str, state: State, wanted: Collection[str]) -> Any:
        if name != "units":
            return super().fact(name, state, wanted)
        units = wanted or [entity for entity, parts in state.items() if "Unit" in parts]
        return units_of(readable(self.with_belongings(state, units), self.rules))

    def with_belongings(self, state: State, entities: Collection[str]) -> State:
        return {
            entity: parts
            for entity, parts in state.items()
            if entity in entities or ("Status" in parts and parts["Status"]["bearer"] in entities)
        }

    def shortcuts(self, state: State) -> dict[str, Fields]:
        return units_of(state)

    def overview(self, state: State) -> Iterator[str]:
        for key, unit in units_of(state).items():
            vitals = f"HP {unit['hp']}/{unit['max_hp']}, mana {unit['mana']}/{unit['max_mana']}"
            stages = [f"{n:+} {stat}" for stat, n in unit["stages"].items()]
            pools = [f"{pool} {value}" for pool, value in unit["pools"].items()]
            facts = [vitals, *pools, *stages, *unit["statuses"]]
            yield f"{key}: tile {unit['tile']}, {', '.join(facts)}"
        if relics := state[Party.sole]["Party"]["relics"]:
            yield f"relics: {', '.join(relics)}"

    def without_prose(self, state: State) -> State:
        """An event's tape goes too, since an edited event may well read things in another order."""
        for components in state.values():
            for name in components.keys() & _PROSE.keys():
                fields = components[name] = components[name] | dict.fromkeys(_PROSE[name])
                if name == "Frame":
                    fields["options"] = [
                        option | {"text": None, "refuse": "refuse" in option}
                        for option in fields["options"]
                    ]
                elif name == "Battle":
                    fields["marks"] = sorted(fields["marks"])
        return state

    def culprits(self, log: list[Entry]) -> Iterator[tuple[str, Any]]:
        for entry in reversed(log):
            yield from ((kind, entry.get(key)) for key, kinds in _ACTING.items() for kind in kinds)
            if entry["kind"] == "action":
                return

    def is_a_run(self, state: State) -> bool:
        return Run.sole in state

    def caption(self, start: Start, state: State, log: list[Entry]) -> tuple[str, list[str]]:
        run = Run(**state[Run.sole]["Run"])
        hero = state.get(run.picks.get("hero", ""), {}).get("Unit")
        facts = [
            f"{hero['name']}, level {hero.get('level', 1)}" if hero else "No hero yet",
            counted(run.events, "event"),
            *(f"{run.outcome}, score {e['score']}" for e in log if e["kind"] == "run_end"),
        ]
        terms = {"permadeath": start.permadeath, "with grants": run.assisted}
        return ", ".join(facts), [term for term, holds in terms.items() if holds]
