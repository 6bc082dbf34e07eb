"""Cutting a fault down to one battle, with as little in it as will do."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

from ecs.snapshot import State
from shardfall.errors import ScriptError
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.replay.shrink import Isolator, Shrinker, Shrunk
from shardfall.roguelike.duel import Director, start_of
from shardfall.roguelike.replays.isolate import scenario_of, without_units
from shardfall.roguelike.scenario import scenario_from
from shardfall.support.schema import Invalid
from systems.components import Battle

_OTHER_SEEDS = 30


class BattleIsolator(Isolator):
    def isolate(self, shrinker: Shrinker, start: Start, commands: list[Command]) -> Shrunk | None:
        return _Search(shrinker).smallest(start, commands)


class _Search:
    def __init__(self, shrinker: Shrinker) -> None:
        self._shrinker, self._content = shrinker, shrinker.content

    def smallest(self, start: Start, commands: list[Command]) -> Shrunk | None:
        scenario = self._as_battle(start, commands)
        if scenario is None:
            return None
        scenario = self._simplify(scenario)
        found = self._fight(scenario)
        return Shrunk(self._content, *found, scenario) if found else None

    def _fight(self, data: dict[str, Any]) -> tuple[Start, list[Command]] | None:
        try:
            scenario = scenario_from(deepcopy(data), self._content)
        except Invalid:
            return None

        def director(game: Game) -> Callable[[Game], bool]:
            step = Director(game, scenario, scenario.seed).step
            return lambda _: step() is not None

        commands = self._shrinker.play(start_of(scenario), director)
        return None if commands is None else (start_of(scenario), commands)

    def _as_battle(self, start: Start, commands: list[Command]) -> dict[str, Any] | None:
        """The fault's battle as a scenario, if the fault shows there too."""
        opening: State = {}
        log: list[Entry] = []
        with suppress(ScriptError), Game(self._content, start) as game:
            if Battle.sole in game.snapshot():
                opening, log = game.peek(), list(game.opening)

            def tap(entry: Entry) -> None:
                nonlocal opening, log
                if entry["kind"] == "battle":
                    opening, log = game.peek(), []
                log.append(entry)

            game.tap(tap)
            for command in commands:
                with suppress(Refused):
                    game.apply(command)
        if not opening:
            return None
        scenario = scenario_of(opening, log, self._content.rules)
        others = ({**scenario, "rolls": {}, "seed": seed} for seed in range(_OTHER_SEEDS))
        return next((data for data in (scenario, *others) if self._fight(data)), None)

    def _simplify(self, data: dict[str, Any]) -> dict[str, Any]:
        """Leaves out all that the fault can do without, until nothing more will go."""
        while self._shrinker.has_attempts:
            before = deepcopy(data)
            for side in ("monsters", "heroes"):
                kept = self._shrinker.fewest(data[side], partial(self._shows, data, side))
                data = without_units(data, side, kept)
            for unit in data["heroes"] + data["monsters"]:
                self._trim(data, unit, ("id", "class", "monster", "tile", "bot"))
            self._trim(data, data["rolls"], ())
            self._trim(data, data, ("heroes", "monsters", "rolls", "rounds"))
            if data == before:
                break
        for rounds in range(1, data["rounds"]):
            if self._fight({**data, "rounds": rounds}):
                data["rounds"] = rounds
                break
        return {key: value for key, value in data.items() if value != {}}

    def _shows(self, data: dict[str, Any], side: str, units: list[dict[str, Any]]) -> bool:
        """Whether the fault shows with only these units on one side."""
        return bool(self._fight(without_units(data, side, units)))

    def _trim(self, data: dict[str, Any], table: dict[str, Any], keep: tuple[str, ...]) -> None:
        """Cuts down a table of `data`: first its keys, then the lists that are left."""
        whole = dict(table)

        def shows_with(keys: list[str]) -> bool:
            set_keys(keys)
            return bool(self._fight(data))

        def shows_with_items(key: str, items: list[Any]) -> bool:
            table[key] = items
            return bool(self._fight(data))

        def set_keys(keys: list[str]) -> None:
            table.clear()
            table.update({key: value for key, value in whole.items() if key in (*keep, *keys)})

        optional = [key for key in whole if key not in keep]
        needed = []
        if optional and not shows_with([]):
            needed = self._shrinker.fewest(optional, shows_with)
        set_keys(needed)
        for key in needed:
            if isinstance(whole[key], list):
                table[key] = self._shrinker.fewest(whole[key], partial(shows_with_items, key))
