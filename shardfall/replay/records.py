"""The records of a run file. docs/run-files.md describes the format."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from types import GeneratorType, GenericAlias
from typing import Any, TypeVar

import msgpack
import msgspec

from ecs.schemas import Schema
from ecs.snapshot import State
from shardfall.replay.frames import frame

FORMAT = 2
SPLICES_SINCE = 2  # the format from which a step may give a saved table in pieces
REMOVALS_SINCE = 2  # and may say that a component has gone
STREAMS_SINCE = 2  # and is compressed with those before it: see streams.py
MAX_RECORD = 32 << 20  # bytes, unpacked
MAX_VALUES = 3 << 20  # in one record: a byte of msgpack can unpack to a hundred
MAX_NESTING = 64
TOO_LARGE = f"it is cut short, or larger than {MAX_RECORD >> 20} MB"

# Entity -> component -> field -> new value. None is an entity or a component that has gone, or a
# field back at its default.
# Entities are in order of age, so one that is made again under its old id is marked as ANEW.
ANEW = "anew"
Changes = dict[str, dict[str, dict[str, Any] | None] | None]


class Header(msgspec.Struct):
    format: int
    engine: str
    rules: int
    start: dict[str, Any]  # a shardfall.game.Start
    game: str = ""  # the mod that is the game, unless the base game is


class Mods(msgspec.Struct):
    hash: str
    mods: list[dict[str, str]]  # each mod's files, in load order
    components: dict[str, Schema] = {}  # that they declare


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
    limit: str | None = None  # which one the script met, if that was the cause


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
# A reader holds all of these at once, so they must take no more memory than the file does.
_UNCOMPRESSED = (Header, Failure, Upgrade, Seal)


class Malformed(Exception):
    pass


def encode(record: Record, pack_step: Callable[[bytes], bytes] = zlib.compress) -> bytes:
    try:
        payload = _packed(msgspec.structs.asdict(record).items())
    except OverflowError:
        raise OSError(0, "a number has outgrown 64 bits") from None
    if len(payload) > MAX_RECORD:
        raise OSError(0, f"one record may be {MAX_RECORD >> 20} MB at most")
    if len(payload) > MAX_VALUES:
        try:
            parse(payload, keep=False)
        except Malformed as error:
            raise OSError(0, f"a record is too large: {error}") from None
    kind = type(record)
    if kind is Step:
        return frame(KINDS[kind], pack_step(payload))
    return frame(KINDS[kind], payload if kind in _UNCOMPRESSED else zlib.compress(payload))


def _packed(items: Iterable[tuple[str, Any]]) -> bytes:
    """A map. One inside it may be a generator of items, so that a large state is never whole."""
    packer, body, count = msgpack.Packer(default=msgspec.to_builtins), bytearray(), 0
    for key, value in items:
        body += packer.pack(key)
        body += _packed(value) if type(value) is GeneratorType else packer.pack(value)
        count += 1
    return packer.pack_map_header(count) + body


def inflated(kind: type, payload: bytes) -> bytes:
    """The msgpack in a frame's payload, unless that is a part of a stream."""
    if kind in _UNCOMPRESSED:
        return payload
    inflater = zlib.decompressobj()
    try:
        payload = inflater.decompress(payload, MAX_RECORD)
    except zlib.error as error:
        raise Malformed(str(error)) from None
    if not inflater.eof:
        raise Malformed(TOO_LARGE)
    return payload


class _ChangesOnly(msgspec.Struct):
    changes: dict[str, msgspec.Raw]


_changes_only = msgspec.msgpack.Decoder(_ChangesOnly).decode


# Given a step's packed change to each entity, the entities whose changes are to be read.
Wanted = Callable[[dict[str, msgspec.Raw]], Iterable[str]]


def some_changes(payload: bytes, wanted: Wanted) -> Changes:
    """A step's changes to the entities that are `wanted`. The rest is only skipped."""
    try:
        packed = _changes_only(payload).changes
        some = {entity: parse(bytes(packed[entity])) for entity in wanted(packed)}
        changes: Changes = msgspec.convert(some, Changes) if some else {}
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from None
    return changes


def parse(payload: bytes, keep: bool = True) -> Any:
    values = 0

    def count(container: Any) -> Any:
        nonlocal values
        values += 1 + len(container)
        if values > MAX_VALUES:
            raise Malformed(f"it holds more than {MAX_VALUES} values")
        return container if keep else None

    hook = count if len(payload) > MAX_VALUES else None
    try:
        data = msgpack.unpackb(
            payload,
            list_hook=hook,
            object_hook=hook,
            max_ext_len=0,
            max_bin_len=0,
            max_array_len=MAX_VALUES,
        )
    except (ValueError, msgpack.UnpackException) as error:
        raise Malformed(str(error) or "it nests too deep, or is not msgpack") from None
    check_nesting(data)
    return data


def check_nesting(data: Any) -> None:
    level: list[Any] = [[data]]
    for _ in range(MAX_NESTING + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise Malformed(f"it nests more than {MAX_NESTING} deep")


def _by_name(value: Any) -> Any:
    return GenericAlias(dict, (str, value))


@cache
def _shallow_step() -> Callable[[bytes], Any]:
    """Decodes a step that plainly keeps to the limits, as nearly all do, in one quick pass."""
    leaf: Any = bool | int | float | str | None
    value = leaf
    for _ in range(4):
        value = leaf | GenericAlias(list, value) | _by_name(value)
    fields = _by_name(value)
    own = {"log": GenericAlias(list, fields), "changes": _by_name(_by_name(fields | None) | None)}
    shallow = msgspec.defstruct("Step", list((Step.__annotations__ | own).items()))
    return msgspec.msgpack.Decoder(shallow).decode


def decode(kind: type[R], payload: bytes) -> R:
    """Of msgpack that is no longer compressed."""
    if kind is Step and len(payload) <= MAX_VALUES:
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return kind(*msgspec.structs.astuple(_shallow_step()(payload)))
    try:
        return msgspec.convert(parse(payload), kind)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None
