"""A long text as pieces of its last version, so that a small change to a big saved table is small
in the journal too. A piece is new text, or the start and end of a stretch of the old."""

from typing import Any

from shardfall.lua.limits import MAX_STATE
from shardfall.replay.records import Malformed

Pieces = list[str | list[int]]

WORTHWHILE = 1024  # characters
_ANCHOR = 48  # characters that must agree for a stretch to be taken
_MOST_PIECES = 64


def split(old: str, new: str) -> Pieces:
    pieces: Pieces = []
    done = expected = skipped = 0  # in `new`; in `old`; in `new` since `done`
    while done + skipped + _ANCHOR <= len(new) and len(pieces) < _MOST_PIECES:
        at = done + skipped
        anchor = new[at : at + _ANCHOR]
        start = old.find(anchor, expected)
        if start < 0:
            start = old.find(anchor, 0, expected + _ANCHOR)
        if start < 0:
            skipped = 2 * skipped or _ANCHOR
            continue
        length = _agreeing(old, start, new, at)
        pieces += [new[done:at], [start, start + length]]
        done, expected, skipped = at + length, start + length, 0
    return [piece for piece in [*pieces, new[done:]] if piece]


def _agreeing(old: str, start: int, new: str, at: int) -> int:
    """For how many characters the two agree from these places."""
    length, step = 0, 1 << 15
    while step:
        part = new[at + length : at + length + step]
        if len(part) == step and old.startswith(part, start + length):
            length += step
        else:
            step //= 2
    return length


def join(old: Any, pieces: list[Any]) -> str:
    """Raises Malformed."""
    text = ""
    for piece in pieces:
        match piece:
            case str():
                text += piece
            case [int(start), int(end)] if isinstance(old, str):
                text += old[start:end]
            case _:
                raise Malformed("a piece of a saved table is not one")
        if len(text) > MAX_STATE:
            raise Malformed("a saved table is too large")
    return text
