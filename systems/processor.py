"""The two kinds of processor: those that just act, and those that wait for a command."""

from collections.abc import Callable, Iterable
from typing import ClassVar

import esper

from systems.engine import Engine

Command = tuple[str, ...]
Deed = Callable[[], None]


class Refused(Exception):
    """A command that the rules do not allow now. It has cost nothing. The text says why."""


class System(esper.Processor):
    """Acts in its own phase, and moves the cursor on to the next."""

    phase: ClassVar[str]

    def process(self, engine: Engine) -> None:
        cursor = engine.cursor
        if cursor.phase == self.phase and not cursor.waiting:
            self.act(engine)

    def act(self, engine: Engine) -> None:
        raise NotImplementedError


class Question(System):
    """A phase in which the game waits. Accepting a command is apart from carrying it out, so that
    a menu can say what would be refused, and a refusal has nothing to undo."""

    def candidates(self, engine: Engine) -> Iterable[Command]:
        """Every command worth offering, those that would be refused included."""
        raise NotImplementedError

    def accept(self, engine: Engine, command: Command) -> Deed:
        """What the command will do. Changes nothing, and raises Refused."""
        raise NotImplementedError

    def may_preview(self, command: Command) -> bool:
        """False where a preview would show the player something hidden."""
        return False

    def begin(self, engine: Engine, deed: Deed) -> None:
        """Hands an accepted command to this phase's processor."""
        engine.deed = deed
        engine.cursor.waiting = False

    def proceed(self, engine: Engine) -> None:
        """Runs after each command. By default a deed that goes nowhere asks again."""
        if engine.cursor.phase == self.phase:
            engine.cursor.waiting = True

    def act(self, engine: Engine) -> None:
        deed, engine.deed = engine.deed, None
        assert deed is not None
        deed()
        self.proceed(engine)


def not_now(command: Command) -> Refused:
    return Refused(f"'{' '.join(command)}' is not a command here.")


def number(text: str, low: int, high: int, what: str) -> int:
    """A command's word as a number."""
    if text not in map(str, range(low, high + 1)):
        raise Refused(f"There is no {what} '{text}': choose from {low} to {high}.")
    return int(text)
