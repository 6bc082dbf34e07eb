"""How a game begins."""

from typing import Any

import msgspec

from ecs.rules import Rules
from ecs.snapshot import State


class Start(msgspec.Struct, omit_defaults=True):
    """With the content, all that a game's first state depends on. Run files have these names."""

    seed: str
    permadeath: bool = False
    battle: Any = None  # a set-up of the rules' own type, in place of their usual beginning
    state: State | None = None  # a state to go on from, in place of a beginning


def with_setup(start: Start, rules: Rules) -> Start:
    """For one that has been decoded. Raises msgspec.ValidationError."""
    return msgspec.structs.replace(start, battle=msgspec.convert(start.battle, rules.setup | None))
