"""Cutting a run file down to a short one that still shows its fault."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from ecs.rules import Part
from ecs.snapshot import cursor_of
from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.mods.content import Content
from shardfall.replay.conditions import Condition
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Failure
from shardfall.replay.starts import begin

T = TypeVar("T")

_MAX_ATTEMPTS = 400  # each that ends in the error costs a new Lua runtime


@dataclass
class Shrunk:
    content: Content
    start: Start
    commands: list[Command]  # for an error, the last is the one that fails
    scenario: dict[str, Any] | None = None  # if the fault shows in a set-up of its own


class Isolator(Part):
    def isolate(self, shrinker: "Shrinker", start: Start, commands: list[Command]) -> Shrunk | None:
        """A smaller game with a set-up of its own, if the fault of these commands shows in one."""
        return None


class Shrinker:
    """The fault is the condition if there is one, or else the file's last script error."""

    def __init__(self, run: RunFile, condition: Condition | None) -> None:
        self._run, self._condition = run, condition
        self._attempts = 0
        self.failure: Failure | None = None
        if condition:
            n = self._first_holding(condition)
            self._before = n - 1
            self._last = [run.step(n).command] if n > 0 else []
        elif run.failures:
            self.failure = run.failures[-1]
            self._before = self.failure.after
            if not -1 <= self._before <= run.commands or not self.failure.command:
                raise InputError(f"{run.path}: its last script error belongs to no command")
            self._last = [self.failure.command] if self._before >= 0 else []
        else:
            raise InputError(f"{run.path} has no script error; say what to keep with --when")
        self.content = run.content_at(max(self._before, 0))

    def shrink(self) -> Shrunk:
        start, commands = self._stretch()
        with suppress(ScriptError):
            begin(start, self.content, self._run.path).close()
        if self._replay(start, commands) is None:
            advice = "try replay verify"
            if self._condition:
                anew = "a shorter file numbers its commands anew, so leave n out of the condition"
                advice = f"{anew}; or {advice}"
            raise ShardfallError(f"{self._run.path}: the fault does not show again; {advice}")
        if isolated := self._run.rules.part(Isolator).isolate(self, start, commands):
            return isolated
        commands = self.fewest(commands, lambda some: self._replay(start, some) is not None)
        return Shrunk(self.content, start, self._replay(start, commands) or [])

    @property
    def length(self) -> int:
        """Of the file, counted as a `Shrunk` is: with the command that fails."""
        return max(self._run.commands, self._before + len(self._last))

    @property
    def has_attempts(self) -> bool:
        return self._attempts < _MAX_ATTEMPTS

    def _first_holding(self, condition: Condition) -> int:
        found = condition.found_in(self._run, 0)
        if found is not None:
            return found
        raise ShardfallError(
            f"{self._run.path}: the condition holds at no command{condition.doubt}"
        )

    def _stretch(self) -> tuple[Start, list[Command]]:
        """From the last stop, or the last change of content, to the fault."""
        run = self._run
        commands = list(self._last)
        for n in range(self._before, 0, -1):
            state, command = run.checked_state_at(n), run.step(n).command
            prompt = self.content.rules.schedule.prompt_at(cursor_of(state))
            if command[0] == "adopt" or (prompt and prompt.is_stop):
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

        return self.play(start, lambda game: step)

    def play(
        self, start: Start, driver: Callable[[Game], Callable[[Game], bool]]
    ) -> list[Command] | None:
        """The commands up to the fault, or None. `driver` gives what takes one step of a game."""
        self._attempts += 1
        witness = _Witness()
        try:
            with Game(self.content, start, explain=bool(self._condition)) as game:
                game.observer, witness.log = witness, game.opening
                step = driver(game)
                while not self._holds(game, witness):
                    if game.over or not step(game):
                        return None
        except ScriptError as error:
            if not self.failure or self.failure.at not in (error.at, error.noticed_at):
                return None
        return witness.commands

    def _holds(self, game: Game, witness: "_Witness") -> bool:
        if not self._condition:
            return False
        n = len(witness.commands)
        command = witness.commands[-1] if n else ("start",)
        return self._condition.holds(n, command, witness.log, game.peek(), game.rules)

    def fewest(self, items: list[T], shows: Callable[[list[T]], bool]) -> list[T]:
        """Drops ever shorter runs of items, as long as the fault shows without them."""
        size = max(1, len(items) // 2)
        while size:
            position = 0
            while len(items) > 1 and position < len(items) and self.has_attempts:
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
