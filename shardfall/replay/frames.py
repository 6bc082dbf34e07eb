"""The bytes of a run file: a magic number, then records, each framed with a length and a checksum.

Bare msgpack would not do: over half of all single-bit flips still decode, a torn last record is
dropped in silence, and a tail of zeros decodes as records.
"""

import struct
import zlib
from typing import Literal, NamedTuple

MAGIC = b"\x89SHARD\r\n"
_MARKER = b"\xc1S"  # msgpack never starts a value with 0xc1
_HEAD = struct.Struct(">2scII")  # marker, kind, length, CRC-32 of kind, length and payload
_RESYNC_ATTEMPTS = 64
MAX_FRAMES = 1 << 20


class Frame(NamedTuple):
    kind: bytes
    start: int  # of the frame
    body: int  # where its payload starts
    end: int


class Scan(NamedTuple):
    frames: list[Frame]  # the whole ones, up to the first that is not
    tail: Literal["clean", "torn", "damaged", "excess"]


def frame(kind: bytes, payload: bytes) -> bytes:
    return _HEAD.pack(_MARKER, kind, len(payload), _checksum(kind, payload)) + payload


def _checksum(kind: bytes, payload: bytes | memoryview) -> int:
    return zlib.crc32(payload, zlib.crc32(kind + len(payload).to_bytes(4, "big")))


def scan(data: bytes) -> Scan:
    frames: list[Frame] = []
    position, view = len(MAGIC), memoryview(data)
    while position < len(data):
        if len(frames) == MAX_FRAMES:
            return Scan(frames, "excess")
        found = _frame_at(view, position)
        if found is None:
            return Scan(frames, "torn" if _is_torn(data, position) else "damaged")
        frames.append(found)
        position = found.end
    return Scan(frames, "clean")


def _frame_at(view: memoryview, start: int) -> Frame | None:
    body = start + _HEAD.size
    if body > len(view):
        return None
    marker, kind, length, checksum = _HEAD.unpack_from(view, start)
    end = body + length
    if marker != _MARKER or end > len(view) or _checksum(kind, view[body:end]) != checksum:
        return None
    return Frame(kind, start, body, end)


def _is_torn(data: bytes, start: int) -> bool:
    """A write that was cut short leaves the start of one frame, and perhaps zeros after it."""
    tail = data[start:].rstrip(b"\0")
    if not _MARKER.startswith(tail[:2]):
        return False
    if len(tail) >= _HEAD.size and len(tail) >= _HEAD.size + _HEAD.unpack_from(tail)[2]:
        return False
    # A damaged length can look the same, but then whole frames follow.
    position, view = start, memoryview(data)
    for _ in range(_RESYNC_ATTEMPTS):
        position = data.find(_MARKER, position + 1)
        if position < 0:
            return True
        if _frame_at(view, position):
            break
    return False
