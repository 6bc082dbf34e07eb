"""The records of a run file. docs/run-files.md describes the format."""

import zlib
from typing import Any, TypeVar

import msgpack
import msgspec

from ecs.snapshot import State
from shardfall.replay.frames import frame

FORMAT = 1
MAX_RECORD = 32 << 20  # bytes, unpacked

# Entity -> component -> field -> new value. None is an entity gone, or a field back at its default.
Changes = dict[str, dict[str, dict[str, Any]] | None]


class Header(msgspec.Struct):
    format: int
    engine: str
    rules: int
    start: dict[str, Any]  # a shardfall.game.Start


class Mods(msgspec.Struct):
    hash: str
    mods: list[dict[str, str]]  # each mod's files, in load order


class Step(msgspec.Struct):
    """Step 0 is the game's start, with the command `start`."""

    n: int
    command: tuple[str, ...]
    log: list[dict[str, Any]]
    changes: Changes
    hash: str


class Failure(msgspec.Struct):
    """A command that ended in a script error, and so changed nothing."""

    after: int  # -1 if the game did not even start
    command: tuple[str, ...]
    message: str
    at: str
    traceback: list[str]


class Checkpoint(msgspec.Struct):
    n: int
    state: State


class Upgrade(msgspec.Struct):
    """The steps from here on were played by another version of the engine."""

    engine: str
    rules: int


class Seal(msgspec.Struct):
    """Ends a file that was closed cleanly. Continuing takes it off again."""

    commands: int


Record = Header | Mods | Step | Failure | Checkpoint | Upgrade | Seal
R = TypeVar("R", bound=Record)

KINDS: dict[type, bytes] = {
    Header: b"H",
    Mods: b"M",
    Step: b"S",
    Failure: b"F",
    Checkpoint: b"C",
    Upgrade: b"U",
    Seal: b"Z",
}
_UNCOMPRESSED = (Header, Upgrade, Seal)


class Malformed(Exception):
    pass


def encode(record: Record) -> bytes:
    payload = msgpack.packb(msgspec.structs.asdict(record))
    if len(payload) > MAX_RECORD:
        raise OSError(0, f"one record may be {MAX_RECORD >> 20} MB at most")
    kind = type(record)
    return frame(KINDS[kind], payload if kind in _UNCOMPRESSED else zlib.compress(payload))


def unpack(kind: type, payload: bytes) -> Any:
    try:
        if kind not in _UNCOMPRESSED:
            inflater = zlib.decompressobj()
            payload = inflater.decompress(payload, MAX_RECORD)
            if not inflater.eof:
                raise Malformed(f"it is cut short, or larger than {MAX_RECORD >> 20} MB")
        return msgpack.unpackb(payload, max_ext_len=0, max_bin_len=0, max_array_len=1 << 20)
    except (zlib.error, ValueError, msgpack.UnpackException) as error:
        raise Malformed(str(error) or "it nests too deep") from None


def decode(kind: type[R], payload: bytes) -> R:
    try:
        return msgspec.convert(unpack(kind, payload), kind)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None
