"""How a game begins."""

from typing import Any

import msgspec

from ecs.rules import Rules
from ecs.schemas import with_additions
from ecs.snapshot import Snapshot, State, from_state


class Start(msgspec.Struct, omit_defaults=True):
    """With the content, all that a game's first state depends on. Run files have these names."""

    seed: str
    permadeath: bool = False
    battle: Any = None  # a set-up of the rules' own type, in place of their usual beginning
    state: State | None = None  # a state to go on from, in place of a beginning


def with_setup(start: Start, rules: Rules) -> Start:
    """For one that has been decoded. Raises msgspec.ValidationError."""
    return msgspec.structs.replace(start, battle=msgspec.convert(start.battle, rules.setup | None))


def opening_state(start: Start, rules: Rules) -> Snapshot:
    """Of one that has a `state`. Raises msgspec.ValidationError unless that is well formed."""
    return from_state(with_additions(start.state or {}, rules.components), rules.components)
