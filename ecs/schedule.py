"""The schedule: named phases, each with its systems in order, and what follows it."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

import esper

from ecs.commands import Deed, Prompt
from ecs.engine import Engine

OVER = "over"  # where a game that has ended waits for ever
MAX_PHASES = 1_000_000  # in one command


class System(esper.Processor):
    """A function as a processor, called after it. Its docstring's first line describes it.

    The schedule calls only the processors of the phase in hand: `esper.process` would call all of
    them at each step, in one order for all phases.
    """

    def __init__(self, function: Callable[[Any], object]) -> None:
        self.name = function.__name__
        self.doc = " ".join((function.__doc__ or "").partition("\n\n")[0].split())
        vars(self)["process"] = function


class Phase:
    """Its systems run in order, until one leaves it by `Engine.go` or `Engine.ask`. If none does,
    the phase `then` follows. One that `asks` waits for a command first, unless `go` led to it."""

    def __init__(
        self,
        name: str,
        systems: Iterable[Callable[[Any], object]] = (),
        then: str = "",
        asks: Prompt | None = None,
    ) -> None:
        self.name, self.then, self.prompt = name, then, asks
        self.systems = tuple(map(System, systems))
        self.steps = [system.process for system in self.systems]


class Stalled(Exception):
    """The schedule does not lead to a prompt."""


class Schedule:
    def __init__(self, *phases: Phase) -> None:
        self.phases = {phase.name: phase for phase in phases}
        self.prompts = {phase.name: phase.prompt for phase in phases if phase.prompt}
        self._halts = {*self.prompts, OVER}
        if len(self.phases) < len(phases):
            raise ValueError("two phases have the same name")
        for phase in phases:
            if phase.then not in ("", OVER, *self.phases):
                raise ValueError(f"the phase '{phase.name}' leads to '{phase.then}', which is none")

    def carry_out(self, engine: Engine, deed: Deed) -> None:
        """Does a command's deed. Unless that leads elsewhere, its prompt's systems are next."""
        cursor = engine.cursor
        phase = cursor.phase
        deed()
        if cursor.phase == phase:
            cursor.waiting = False

    def run(self, engine: Engine) -> None:
        """Runs phases until the game waits for a command."""
        cursor, phases, halts = engine.cursor, self.phases, self._halts
        engine.moved = False
        for _ in repeat(None, MAX_PHASES):
            if cursor.waiting:
                return
            try:
                phase = phases[cursor.phase]
            except KeyError:
                raise Stalled(_lost_at(cursor.phase)) from None
            for process in phase.steps:
                process(engine)
                if engine.moved:
                    engine.moved = False
                    break
            else:
                cursor.phase = then = phase.then
                if then in halts:
                    cursor.waiting = True
        raise Stalled(f"{MAX_PHASES} phases have led to no prompt; the last is '{cursor.phase}'")


def _lost_at(name: str) -> str:
    if name:
        return f"there is no phase '{name}'"
    return "a phase has no `then`, and none of its systems has said what follows"
