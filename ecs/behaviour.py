"""How the rules call content's behaviour, whatever language it is written in."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from ecs.components import Paused
from ecs.definitions import Definition, Owner
from ecs.fields import Script

T = TypeVar("T")


class Call(Struct, gc=False):
    """One run of a script: what its `ctx` stands for. A game's subclass has its own types."""

    engine: Any
    script: Script
    definition: Definition
    role: str  # the field or hook that holds the script
    user: Any = None  # this and the next three are components that have handles
    target: Any = None
    targets: Sequence[Any] = ()
    entity: Any = None  # the one that the definition stands behind; it has an `id`
    query: bool = False  # it may neither roll nor change anything


class Bearer(Struct, gc=False):
    """An entity that has the component whose script is running."""

    id: str


class Listener(Struct, gc=False):
    """A script that hears a hook."""

    holder: Any  # whom its owner belongs to; None for the game as a whole
    owner: Owner
    entity: Any  # the `Handled` that its owner stands behind, if any; or a `Bearer`
    role: str
    script: Script
    hears_all: bool


class Behaviour(Protocol):
    def run(self, call: Call, data: str = "") -> None:
        """Runs a script for its effect. `data` is its argument, as JSON."""

    def refusal(self, call: Call) -> str | None:
        """Runs a yes-or-no script. None is yes; any text, even empty, is no."""

    def hook(self, call: Call, event: Any) -> None:
        """Runs a hook, which may set the fields of `event`."""

    def evaluate(self, call: Call, answer: Any, *arguments: Any) -> Any:
        """Runs a script on these arguments. Unless it is None, `answer` converts its result."""

    def answer(self, call: Call, annotation: Any, otherwise: Any = None) -> Any:
        """Runs a query for its result, which must be of this type. With `otherwise`, that is the
        result if the script fails; then no other script may be running."""

    def sweep(self, call: Call, wanted: Sequence[str], unwanted: Sequence[str]) -> None:
        """Runs a script for each entity that has the first components, and none of the second."""

    def relay(self, call: Call) -> bool:
        """Runs a script on the values that the running one has passed. True if it has cancelled
        the event among them."""

    def attempt(self, work: Callable[[], T]) -> T | None:
        """For looking: on a budget of its own, and None if a script fails in it."""

    def renew(self) -> None:
        """Gives scripts their whole budget again. No script may be running."""

    def play(
        self, paused: Paused, call_in: Callable[[Any], Call], cut_short: Callable[[], bool]
    ) -> bool:
        """Runs an event until it has to wait (False) or ends (True). `call_in` finds its script in
        the content that it began on. A verb that makes `cut_short` true ends it."""

    def can_hold(self, text: str) -> bool:
        """Whether this is the text of a saved table."""

    def commit(self) -> None:
        """Puts what scripts have saved into the components. Until then it may be held elsewhere."""

    def flush(self) -> None:
        """A commit that also brings up to date the components that only scripts use."""

    def has_uncommitted(self) -> bool:
        """Whether a commit would change anything."""

    def discard(self) -> None:
        """Forgets what scripts have saved since the last commit."""
