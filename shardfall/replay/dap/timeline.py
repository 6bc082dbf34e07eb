"""Moving through a run file, statement by statement and in both directions.

No script is ever kept waiting. A place is a command and the number of a mark in it, and each move
or look plays that command again. So a step back is like any other, and no look can change the game.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from shardfall.errors import InputError, ScriptError
from shardfall.lua.inspection import Inspection
from shardfall.lua.scripts import Scripts
from shardfall.mods.manifest import script_text
from shardfall.replay.dap.breakpoints import Breakpoint, Placed, placed, statement_at
from shardfall.replay.dap.stepper import NEVER, Stepper
from shardfall.replay.reader import RunFile
from shardfall.replay.tracing.reruns import Outcome, Reruns, attempts_in
from shardfall.replay.tracing.tracer import Node
from shardfall.support import collector

T = TypeVar("T")

_FIRST_WINDOW = 256  # marks before a place, among which the one before it is sought first
_MOST_COMMANDS = 256  # that a search backwards plays in one go
_POLL_EVERY = 500  # marks


@dataclass(frozen=True)
class Place:
    attempt: int  # in the timeline's list
    mark: int = 0  # 0 is before the first
    depth: int = 0  # of calls
    outermost: int = 0  # which of the command's scripts it is in
    reason: str = field(default="step", compare=False)
    hits: tuple[int, ...] = field(default=(), compare=False)  # breakpoints' ids
    error: ScriptError | None = None  # then it is at the statement that fails


# Whether a move ends at a statement, apart from breakpoints.
Ends = Callable[[Place], bool]


def anywhere(_: Place) -> bool:
    return True


class _Halt(Exception):
    """Cuts a command short."""


class Timeline:
    def __init__(
        self, run: RunFile, say: Callable[[str, str], None], is_paused: Callable[[], bool]
    ) -> None:
        """`say` takes a category of output, and a line. A long move asks `is_paused` often."""
        self.run, self.attempts = run, attempts_in(run)
        self.stops_at_errors = True
        self.stepper = Stepper()
        self.reruns = Reruns(run, self.stepper)
        self._say, self._is_paused = say, is_paused
        self._breakpoints: list[Breakpoint] = []
        self._placed: dict[Scripts, Placed] = {}
        self._doubted: set[int] = set()

    def set_breakpoints(self, breakpoints: list[Breakpoint]) -> None:
        self._breakpoints, self._placed = breakpoints, {}

    def caption(self, place: Place) -> str:
        attempt = self.attempts[place.attempt]
        fails = ", which fails" if attempt.failure else ""
        return f"command {attempt.n}: {' '.join(attempt.words(self.run))}{fails}"

    def start_of(self, n: int) -> Place:
        """Just before the first attempt at command `n`, which may count from the end."""
        numbers = [attempt.n for attempt in self.attempts]
        return Place(numbers.index(n if n in numbers else self.run.check_number(n, "at")))

    def forward(self, start: Place, ends: Ends | None) -> Place | None:
        """The next place to stop at, or None at the end of the file."""
        first = NEVER if start.error else start.mark + 1
        for attempt in range(start.attempt, len(self.attempts)):
            if attempt > start.attempt and self._is_paused():
                found = self.forward(Place(attempt), anywhere)
                return found and replace(found, reason="pause")
            if first < NEVER and (found := self._scan(attempt, range(first, NEVER), ends, True)):
                return found
            first, ends = 1, ends and anywhere
        return None

    def backward(self, start: Place, ends: Ends | None) -> Place | None:
        """The last place to stop at before this one, or None at the start of the file."""
        last, size = start.mark, _FIRST_WINDOW if ends else NEVER
        while last > 1:
            marks = range(max(1, last - size), last)
            if found := self._scan(start.attempt, marks, ends, False):
                return found
            last, size = marks.start, size * 16
        last, size = start.attempt, 1
        while last > 0:
            if not ends and self._is_paused():
                found = self.backward(Place(last), anywhere)
                return found and replace(found, reason="pause")
            attempts = range(max(0, last - size), last)  # it is quickest to play them in order
            with collector.paused():
                if found := self._last_in(attempts, ends):
                    return found
            last, size = attempts.start, min(size + max(24, size // 2), _MOST_COMMANDS)
        return None

    def _last_in(self, attempts: range, ends: Ends | None) -> Place | None:
        if ends:  # it will be in the last that runs any script
            busy = [each for each in attempts if len(attempts) == 1 or self._has_marks(each)]
            scans = (self._scan(each, range(1, NEVER), ends, False) for each in reversed(busy))
            return next(filter(None, scans), None)
        places = [self._scan(each, range(1, NEVER), None, False) for each in attempts]
        return next(filter(None, reversed(places)), None)

    def _has_marks(self, attempt: int) -> bool:
        self.stepper.expect(NEVER, NEVER, lambda scripts: {}, lambda *_: None)
        self._play(attempt, False)
        return bool(self.stepper.count or self.attempts[attempt].failure)

    def visit(self, place: Place, look: Callable[[Stepper], T], with_writes: bool = False) -> T:
        """What `look` finds there. Raises InputError if that is at no statement."""
        found: list[T] = []

        def on_mark(*_: object) -> None:
            found.append(look(self.stepper))
            raise _Halt

        if place.mark:
            self.stepper.expect(place.mark, place.mark, lambda scripts: {}, on_mark)
            self._play(place.attempt, with_writes)
        if not found:
            raise InputError("no script is running here")
        return found[0]

    def _scan(self, attempt: int, marks: range, ends: Ends | None, onward: bool) -> Place | None:
        """The first place to stop at among these marks of a command, or else the last."""
        stepper, found = self.stepper, list[Place]()
        fails = self.stops_at_errors and self.attempts[attempt].failure
        if not (ends or fails or self._breakpoints or onward):
            return None

        def on_mark(number: int, script: str, line: int) -> None:
            if number >= marks.stop:
                raise _Halt
            here = self._breakpoints_in(stepper.sessions[-1].scripts).get(script, {}).get(line, ())
            hits = tuple(each.id for each in here if self._stops(each, onward))
            is_paused = number % _POLL_EVERY == 0 and onward and self._is_paused()
            if hits or ends or is_paused:
                place = Place(attempt, number, stepper.depth(), stepper.outermost, "pause")
                if hits or (ends and ends(place)):
                    found[:] = [replace(place, reason="breakpoint" if hits else "step", hits=hits)]
                elif is_paused:
                    found.append(place)
            if found and onward:
                raise _Halt

        def hear(node: Node) -> None:
            if node.kind == "print" and onward and stepper.count + 1 >= marks.start:
                self._say("stdout", f"{node.at}: {node.text}")

        stepper.expect(
            marks.start, marks.start if ends else marks.stop, self._breakpoints_in, on_mark
        )
        outcome = self._play(attempt, False, hear)
        if outcome and outcome.error and fails:
            return self._place_of(outcome.error, attempt)
        return found[0] if found else None

    def _play(
        self, attempt: int, with_writes: bool, hear: Callable[[Node], None] = lambda node: None
    ) -> Outcome | None:
        """None if it was cut short."""
        self.stepper.listener = hear
        with suppress(_Halt):
            outcome = self.reruns.play(self.attempts[attempt], with_writes)
            if outcome.doubt and attempt not in self._doubted:
                self._doubted.add(attempt)
                cause = "Has a breakpoint's expression changed a variable? Else try replay verify."
                self._say(
                    "important", f"At {self.caption(Place(attempt))}, {outcome.doubt}. {cause}"
                )
            return outcome
        return None

    def _place_of(self, error: ScriptError, attempt: int) -> Place:
        """The last time that the statement with the error's line was reached."""
        script, _, line = error.at.rpartition(":")
        scripts = self.stepper.scripts
        text = script_text(self.reruns.content_of(scripts).mods, script) if scripts else ""
        statement = statement_at(text, int(line), before=True) if line.isdigit() else None
        mark = self.stepper.latest(script, statement or 0) or self.stepper.count
        place = Place(attempt, mark, reason="exception", error=error)
        with suppress(InputError):
            depth, outermost = self.visit(place, lambda at: (at.depth(), at.outermost))
            return replace(place, depth=depth, outermost=outermost)
        return replace(place, mark=0)

    def _breakpoints_in(self, scripts: Scripts) -> Placed:
        if scripts not in self._placed:
            self._placed[scripts] = placed(self._breakpoints, self.reruns.content_of(scripts))
        return self._placed[scripts]

    def _stops(self, breakpoint: Breakpoint, onward: bool) -> bool:
        """A log point speaks only on the way forward. A condition that fails stops, and says so."""
        if breakpoint.message and not onward:
            return False
        if not (breakpoint.condition or breakpoint.message):
            return True
        with self.stepper.inspecting() as inspection:
            try:
                if breakpoint.condition and not inspection.evaluate(breakpoint.condition).is_true:
                    return False
            except ScriptError as error:
                at = f"{breakpoint.script}:{breakpoint.line}"
                self._say("important", f"{at}: the condition has failed: {error.message}")
                return True
            if breakpoint.message:
                self._say("console", _filled(breakpoint.message, inspection))
            return not breakpoint.message


def _filled(message: str, inspection: Inspection) -> str:
    """With the value of each `{expression}`."""

    def shown(expression: re.Match[str]) -> str:
        try:
            value = inspection.evaluate(expression[1])
        except ScriptError as error:
            return f"<{error.message}>"
        return value.text[1:-1] if value.type == "string" else value.text

    return re.sub(r"\{((?:[^{}]|\{[^{}]*\})+)\}", shown, message)
