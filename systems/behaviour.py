"""How the rules call content's behaviour, whatever language it is written in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from ecs.components import Crystal, Frame, Status, Unit
from ecs.definitions import Definition
from ecs.fields import Script

if TYPE_CHECKING:
    from systems.engine import Engine


class Call(Struct, gc=False):
    """One run of a script: what its `ctx` stands for."""

    engine: Engine
    script: Script
    definition: Definition
    role: str  # the field or hook that holds the script
    user: Unit | None = None
    target: Unit | None = None
    targets: Sequence[Unit] = ()
    entity: Status | Crystal | None = None
    query: bool = False  # it may neither roll nor change anything
    felled: list[str] = []  # the units that fell in the middle of a blow that it had them strike


class Behaviour(Protocol):
    def run(self, call: Call, data: str = "") -> None:
        """Runs a skill, an item or a handler. `data` is a handler's argument, as JSON."""

    def refusal(self, call: Call) -> str | None:
        """Runs a yes-or-no script. None is yes; any text, even empty, is no."""

    def hook(self, call: Call, hook: str, event: dict[str, Any]) -> None:
        """Runs a hook, and writes the fields that it changed back into `event`."""

    def play(self, engine: Engine, frame: Frame) -> bool:
        """Runs an open event until it has to wait (False) or ends (True)."""

    def can_hold(self, text: str) -> bool:
        """Whether this is the text of a saved table."""

    def commit(self) -> None:
        """Puts what scripts have saved into the components. Until then it may be held elsewhere."""

    def has_uncommitted(self) -> bool:
        """Whether a commit would change anything."""

    def discard(self) -> None:
        """Forgets what scripts have saved since the last commit."""
