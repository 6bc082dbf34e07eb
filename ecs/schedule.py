"""The schedule: named phases, each with its systems in order, and what follows it."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from typing import Any

import esper

from ecs.commands import AGAIN, Deed, Prompt
from ecs.components import Cursor
from ecs.engine import Engine

OVER = "over"  # where a game that has ended waits for ever
MAX_PHASES = 1_000_000  # in one command


class System(esper.Processor):
    """A function as a processor, called after it. Its docstring's first line describes it.

    The schedule calls only the processors of the phase in hand: `esper.process` would call all of
    them at each step, in one order for all phases.
    """

    def __init__(self, function: Callable[[Any], object], name: str = "", doc: str = "") -> None:
        self.name = name or function.__name__
        self.doc = doc if name else " ".join((function.__doc__ or "").partition("\n\n")[0].split())
        vars(self)["process"] = function


class Phase:
    """Its systems run in order, until one leaves it by `Engine.go` or `Engine.ask`. If none does,
    the phase `then` follows. One that `asks` waits for a command first, unless `go` led to it.
    Mods may add systems to one that is `open`."""

    def __init__(
        self,
        name: str,
        systems: Iterable[Callable[[Any], object] | System] = (),
        then: str = "",
        asks: Prompt | None = None,
        open: bool = False,
    ) -> None:
        self.name, self.then, self.prompt, self.open = name, then, asks, open
        self.systems = tuple(each if isinstance(each, System) else System(each) for each in systems)
        self.steps = [system.process for system in self.systems]


class Stalled(Exception):
    """The schedule does not lead to a prompt."""


class Schedule:
    def __init__(
        self,
        *phases: Phase,
        called: Iterable[Phase] = (),
        questions: Mapping[str, Prompt] | None = None,
    ) -> None:
        """The `called` phases and the `questions` are mods' own: only scripts lead to them."""
        self.phases = {phase.name: phase for phase in phases}
        self.called = {phase.name: phase for phase in called}
        self.questions = questions or {}
        self.prompts = {phase.name: phase.prompt for phase in phases if phase.prompt}
        # Where mods may add commands: some phases wait only for a mod's question.
        self.open_prompts = [name for name, prompt in self.prompts.items() if prompt.offers]
        self._halts = {*self.prompts, OVER}
        if len(self.phases) < len(phases):
            raise ValueError("two phases have the same name")
        for phase in phases:
            if phase.then not in ("", OVER, *self.phases):
                raise ValueError(f"the phase '{phase.name}' leads to '{phase.then}', which is none")

    def prompt_at(self, cursor: Cursor) -> Prompt | None:
        """None when the game is over."""
        if cursor.question:
            return self.questions.get(cursor.question)
        return self.prompts.get(cursor.phase)

    def carry_out(self, engine: Engine, deed: Deed) -> None:
        """Does a command's deed. Unless that leads elsewhere, its prompt's systems are next."""
        cursor = engine.cursor
        phase = cursor.phase
        if deed() is not AGAIN and cursor.phase == phase:
            cursor.waiting = False

    def run(self, engine: Engine) -> None:
        """Runs phases until the game waits for a command."""
        cursor, phases, halts = engine.cursor, self.phases, self._halts
        engine.moved = False
        for _ in repeat(None, MAX_PHASES):
            if cursor.waiting:
                if cursor.question and cursor.phase == OVER:
                    cursor.question = cursor.title = ""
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
