"""Errors that a user can act on. Each text names the place, the cause and the remedy."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

_MOST_COMPARED = 400  # difflib takes too long over more names than this
_SHORTLIST = 20
# Python counts these as printable, though they show as nothing or as a space.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0"


class ShardfallError(Exception):
    exit_code = 1

    def __str__(self) -> str:
        return visible(super().__str__())


class InputError(ShardfallError):
    """Wrong usage, or a scenario or run file that cannot be read."""

    exit_code = 2


class ModError(ShardfallError):
    """Mods that do not load."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(map(visible, problems))


class ScriptError(ShardfallError):
    """A script failed. The command that ran it has been rolled back."""

    def __init__(
        self, message: str, at: str, traceback: Sequence[str] = (), limit: str | None = None
    ) -> None:
        super().__init__(message, at, traceback, limit)
        self.limit = limit  # which one the script has met, if that is the cause
        self.message = message
        self.at = self.noticed_at = at  # the two differ once a bad write's own line is known
        self.traceback = list(traceback)
        # "syntax" or "nil", for those kinds of Lua's own errors; "write" for a bad write that was
        # found only when its script had ended.
        self.code = ""
        self.scripts: list[tuple[str, str]] = []  # the role and the owner of each that was running

    def __str__(self) -> str:
        lines = [f"{self.at}: {self.message}", *(f"  {line}" for line in self.traceback)]
        return visible("\n".join(lines))


def nearest(name: str, known: Iterable[str], cutoff: float = 0.0) -> str | None:
    from difflib import get_close_matches

    # A mod's id may be meant without its prefix.
    spellings = {other.partition(":")[2]: other for other in known if ":" in other}
    spellings |= {other: other for other in known}
    matches = get_close_matches(name[:80].lower(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that there is no such name, and which comes nearest."""
    names = sorted(known)
    if len(names) > _MOST_COMPARED:
        names = _shortlist(str(name)[:80].lower(), tuple(names))
    text = f"unknown {what} '{str(name)[:80]}'"
    if close := nearest(str(name), names, cutoff=0.6):
        return f"{text}; did you mean '{close}'?"
    if 0 < len(names) <= 12:
        return f"{text}; choose from {', '.join(names)}"
    return f"{text}; the nearest is '{nearest(str(name), names)}'" if names else text


def _shortlist(name: str, names: tuple[str, ...]) -> list[str]:
    """The names that share most runs of three letters with this one, the shorter ones first."""
    by_length, positions = _index(names)
    shared = Counter(dict.fromkeys(range(len(names)), 0))
    for run in _runs(name):
        shared.update(positions.get(run, ()))
    return [by_length[position] for position, _ in shared.most_common(_SHORTLIST)]


@lru_cache(maxsize=16)
def _index(names: tuple[str, ...]) -> tuple[list[str], dict[str, list[int]]]:
    by_length = sorted(names, key=lambda name: len(name.rpartition(":")[2]))
    positions: dict[str, list[int]] = {}
    for position, name in enumerate(by_length):
        for run in _runs(name):
            positions.setdefault(run, []).append(position)
    return by_length, positions


def _runs(name: str) -> set[str]:
    padded = f"  {name.rpartition(':')[2]}  "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}


def visible(message: str) -> str:
    """Invisible characters written out, so that a wrong name does not look like the right one."""
    return "".join(
        c if c == "\n" or (c.isprintable() and c not in _BLANKS) else ascii(c)[1:-1]
        for c in message
    )
