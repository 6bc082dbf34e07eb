"""Cutting a run file down to a short one that still shows its fault."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ecs.snapshot import State
from shardfall.duel import Director, start_of
from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.mods.content import Content
from shardfall.replay.conditions import Condition
from shardfall.replay.isolate import scenario_of, without_units
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Failure
from shardfall.replay.verify import begin
from shardfall.scenario import scenario_from
from shardfall.schema import Invalid

T = TypeVar("T")

_MAX_ATTEMPTS = 400  # each that ends in the error costs a new Lua runtime
_OTHER_SEEDS = 30
_ON_THE_MAP = ("trip", "destination")


@dataclass
class Shrunk:
    content: Content
    start: Start
    commands: list[Command]  # for an error, the last is the one that fails
    scenario: dict[str, Any] | None = None  # if the fault shows in a battle by itself


class Shrinker:
    """The fault is the condition if there is one, or else the file's last script error."""

    def __init__(self, run: RunFile, condition: Condition | None) -> None:
        self._run, self._condition = run, condition
        self._attempts = 0
        self.failure: Failure | None = None
        if condition:
            n = self._first_holding(condition)
            self._before, self._last = n - 1, [run.step(n).command] * (n > 0)
        elif run.failures:
            self.failure = run.failures[-1]
            self._before = self.failure.after
            if not -1 <= self._before <= run.commands or not self.failure.command:
                raise InputError(f"{run.path}: its last script error belongs to no command")
            self._last = [self.failure.command] * (self._before >= 0)
        else:
            raise InputError(f"{run.path} has no script error; say what to keep with --when")
        self._content = run.content_at(max(self._before, 0))

    def shrink(self) -> Shrunk:
        start, commands = self._stretch()
        with suppress(ScriptError):
            begin(start, self._content, self._run.path).close()
        if self._replay(start, commands) is None:
            advice = (
                "a shorter file numbers its commands anew, so leave n out of the condition; or "
            )
            raise ShardfallError(
                f"{self._run.path}: the fault does not show again; "
                f"{advice * bool(self._condition)}try replay verify"
            )
        scenario = self._as_battle(start, commands)
        if scenario and (found := self._fight(scenario := self._simplify(scenario))):
            return Shrunk(self._content, *found, scenario)
        commands = self._fewest(commands, lambda some: self._replay(start, some) is not None)
        return Shrunk(self._content, start, self._replay(start, commands) or [])

    def _first_holding(self, condition: Condition) -> int:
        found = self._run.search(
            0, lambda step, state: condition.holds(step.n, step.command, step.log, state)
        )
        if found is not None:
            return found
        why = f" ({condition.last_error})" if condition.last_error else ""
        raise ShardfallError(f"{self._run.path}: the condition holds at no command{why}")

    def _stretch(self) -> tuple[Start, list[Command]]:
        """From the last stop on the map, or the last change of content, to the fault."""
        run = self._run
        commands = list(self._last)
        for n in range(self._before, 0, -1):
            state, command = run.checked_state_at(n), run.step(n).command
            if command[0] == "adopt" or state["@cursor"]["Cursor"]["phase"] in _ON_THE_MAP:
                return Start(run.start.seed, state=state), commands
            commands.insert(0, command)
        return run.start, commands

    def _replay(self, start: Start, commands: list[Command]) -> list[Command] | None:
        """The commands that were accepted up to the fault, or None if it does not show."""
        todo = iter(commands)

        def step(game: Game) -> bool:
            command = next(todo, None)
            with suppress(Refused):
                if command:
                    game.apply(command)
            return command is not None

        return self._play(start, lambda game: step)

    def _fight(self, data: dict[str, Any]) -> tuple[Start, list[Command]] | None:
        try:
            scenario = scenario_from(deepcopy(data), self._content)
        except Invalid:
            return None

        def director(game: Game) -> Callable[[Game], bool]:
            step = Director(game, scenario, scenario.seed).step
            return lambda _: step() is not None

        commands = self._play(start_of(scenario), director)
        return None if commands is None else (start_of(scenario), commands)

    def _play(
        self, start: Start, driver: Callable[[Game], Callable[[Game], bool]]
    ) -> list[Command] | None:
        self._attempts += 1
        witness = _Witness()
        try:
            with Game(self._content, start, explain=bool(self._condition)) as game:
                game.observer, witness.log = witness, game.opening
                step = driver(game)
                while not self._holds(game, witness):
                    if game.over or not step(game):
                        return None
        except ScriptError as error:
            if not self.failure or error.at != self.failure.at:
                return None
        return witness.commands

    def _holds(self, game: Game, witness: "_Witness") -> bool:
        command = witness.commands[-1] if witness.commands else ("start",)
        condition = self._condition
        return bool(
            condition and condition.holds(len(witness.commands), command, witness.log, game.peek())
        )

    def _as_battle(self, start: Start, commands: list[Command]) -> dict[str, Any] | None:
        """The fault's battle as a scenario, if the fault shows there too."""
        opening: State = {}
        log: list[Entry] = []
        with suppress(ScriptError), Game(self._content, start) as game:
            if "@battle" in game.snapshot():
                opening, log = game.peek(), list(game.opening)

            def tap(entry: Entry) -> None:
                nonlocal opening, log
                if entry["kind"] == "battle":
                    opening, log = game.peek(), []
                log.append(entry)

            game.tap = tap
            for command in commands:
                with suppress(Refused):
                    game.apply(command)
        if not opening:
            return None
        scenario = scenario_of(opening, log)
        others = ({**scenario, "rolls": {}, "seed": seed} for seed in range(_OTHER_SEEDS))
        return next((data for data in (scenario, *others) if self._fight(data)), None)

    def _simplify(self, data: dict[str, Any]) -> dict[str, Any]:
        """Leaves out all that the fault can do without, until nothing more will go."""
        while self._attempts < _MAX_ATTEMPTS:
            before = deepcopy(data)
            for side in ("monsters", "heroes"):
                kept = self._fewest(data[side], partial(self._shows, data, side))
                data = without_units(data, side, kept)
            for unit in data["heroes"] + data["monsters"]:
                self._trim(data, unit, ("id", "class", "monster", "tile", "bot"))
            self._trim(data, data["rolls"], ())
            self._trim(data, data, ("heroes", "monsters", "rolls", "rounds"))
            if data == before:
                break
        data["rounds"] = next(
            (n for n in range(1, data["rounds"]) if self._fight({**data, "rounds": n})),
            data["rounds"],
        )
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

        def set_keys(keys: list[str]) -> None:
            table.clear()
            table.update({key: value for key, value in whole.items() if key in (*keep, *keys)})

        optional = [key for key in whole if key not in keep]
        needed = self._fewest(optional, shows_with) if optional and not shows_with([]) else []
        set_keys(needed)
        for key in needed:
            if isinstance(whole[key], list):

                def shows(some: list[Any], key: str = key) -> bool:
                    table[key] = some
                    return bool(self._fight(data))

                table[key] = self._fewest(whole[key], shows)

    def _fewest(self, items: list[T], shows: Callable[[list[T]], bool]) -> list[T]:
        """Drops ever shorter runs of items, as long as the fault shows without them."""
        size = max(1, len(items) // 2)
        while size:
            position = 0
            while position < len(items) > 1 and self._attempts < _MAX_ATTEMPTS:
                fewer = items[:position] + items[position + size :]
                if fewer and shows(fewer):
                    items = fewer
                else:
                    position += size
            size //= 2
        return items


class _Witness:
    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.log: list[Entry] = []

    def applied(self, command: Command, log: list[Entry], state: object) -> None:
        self.commands.append(command)
        self.log = log

    def failed(self, command: Command, error: ScriptError) -> None:
        self.commands.append(command)
