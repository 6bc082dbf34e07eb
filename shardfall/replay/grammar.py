"""The order in which records may stand. docs/run-files.md gives it in full.

Opening a file must stay quick, so this unpacks no step, checkpoint or content. The reader checks
their numbers as it unpacks them.
"""

from contextlib import suppress

from shardfall.replay import records
from shardfall.replay.frames import Frame
from shardfall.replay.records import (
    KINDS,
    Checkpoint,
    Failure,
    Header,
    Malformed,
    Mods,
    Record,
    Seal,
    Step,
    Upgrade,
)

_TYPES = {letter: kind for kind, letter in KINDS.items()}


def first_misplaced(frames: list[Frame], data: bytes) -> int | None:
    """The index of the first record that cannot follow those before it."""
    place = _Place()
    for index, frame in enumerate(frames):
        kind = _TYPES.get(frame.kind)
        if kind is None:
            continue  # a later version's
        if not place.admits(kind):
            return index
        if kind in (Header, Failure, Upgrade, Seal):
            with suppress(Malformed):  # whoever needs the record will say so
                if not place.agrees_with(records.decode(kind, data[frame.body : frame.end])):
                    return index
        place.move_past(kind)
    return None


class _Place:
    """What the records so far say of the next."""

    def __init__(self) -> None:
        self._last: type | None = None
        self._step = -1
        self._checkpointed = False  # since that step
        self._engine: Upgrade | None = None

    def admits(self, kind: type) -> bool:
        last = self._last
        if last is None:
            return kind is Header
        if last is Header:
            return kind is Mods
        if last is Seal:
            return False
        if self._step < 0:  # the game starts, or fails to
            return kind in (Step, Failure) if last is Mods else kind is Seal
        if last is Mods:
            return kind is Step
        if kind is Checkpoint:
            return not self._checkpointed
        if kind is Seal:  # the copy that is kept of a script error has no last checkpoint
            return self._checkpointed or last is Failure
        return kind is not Header

    def agrees_with(self, record: Record) -> bool:
        match record:
            case Failure(after=step) | Seal(commands=step):
                return step == self._step
            case Header(engine=engine, rules=rules) | Upgrade(engine=engine, rules=rules):
                before, self._engine = self._engine, Upgrade(engine, rules)
                return self._engine != before
        return True

    def move_past(self, kind: type) -> None:
        self._last = kind
        if kind is Step:
            self._step += 1
            self._checkpointed = False
        elif kind is Checkpoint:
            self._checkpointed = True
