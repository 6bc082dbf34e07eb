"""What every rule works on."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar

from ecs.behaviour import Behaviour, Call, Listener
from ecs.components import Cursor, Dice, Handled
from ecs.definitions import Definitions, Owner
from ecs.dice import Roller
from ecs.log import LogEntry
from ecs.world import World

# A definition whose hooks are in force, between whom it belongs to and the entity that it is.
Ownership = tuple[Any, Owner, Handled | None]


class Engine:
    """The world, the content, the dice and the log. It holds no state of its own between commands:
    an engine over a restored world is as good. A game's subclass adds its own shortcuts."""

    call_type: ClassVar[type[Call]] = Call
    # By purpose: how a trial takes a chance to go, whatever its odds.
    assumed_outcomes: ClassVar[Mapping[str, bool]] = {}
    exact_weights = True  # whether `ctx:weighted` heeds fractions

    def __init__(
        self,
        world: World,
        content: Definitions,
        behaviour: Behaviour,
        rules: Any,
        on_entry: Callable[[LogEntry], None] | None = None,
    ) -> None:
        """`rules` is a `Rules`. With `on_entry`, the log is explained as it is written."""
        self.world, self.content, self.behaviour = world, content, behaviour
        self.rules = rules
        self.cursor = world.one(Cursor)
        self.shared = world.one(world.catalogue.shared)
        self.log: list[LogEntry] = []
        self.note: Callable[[LogEntry], None] = self.log.append
        self.explaining = on_entry is not None
        if on_entry:
            self.note = partial(_note_and_tell, self.log, on_entry)
        self.dice = Roller(world.one(Dice), self.note)
        self.listeners: dict[type, list[Listener]] = {}  # by hook; kept by ecs.hooks
        self.underway: set[str] = set()  # guards against rules that would re-enter themselves
        self.moved = False  # a system has left its phase
        self.offered: dict[str, Any] = {}  # by command: what is known of it at this prompt

    def new_id(self, kind: str) -> str:
        self.cursor.serial += 1
        return f"{kind}#{self.cursor.serial}"

    def go(self, phase: str) -> None:
        """Leaves the rest of this phase out, and runs the systems of another."""
        self.cursor.phase, self.cursor.waiting, self.moved = phase, False, True

    def ask(self, phase: str) -> None:
        """The same, but first waits for a command at that phase's prompt."""
        self.cursor.phase, self.cursor.waiting, self.moved = phase, True, True

    def owners(self) -> Iterable[Ownership]:
        """Whose hooks are in force, in the order in which those of equal priority are heard."""
        return ()

    def is_about(self, holder: Any) -> bool:
        """Whether a holder's hooks hear of what happens to others."""
        return True

    def holder_of(self, entity: str) -> Any:
        """The holder that an entity is, or belongs to."""
        return None

    def protagonist(self) -> Any:
        """The holder for whom the player gives a command now."""
        return None

    def name_of(self, entity: str) -> str:
        return entity


def _note_and_tell(
    log: list[LogEntry], on_entry: Callable[[LogEntry], None], entry: LogEntry
) -> None:
    log.append(entry)
    on_entry(entry)
