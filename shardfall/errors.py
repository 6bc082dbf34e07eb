"""Errors that a user can act on. Each text names the place, the cause and the remedy."""

from collections.abc import Iterable, Sequence


class ShardfallError(Exception):
    exit_code = 1


class InputError(ShardfallError):
    """Wrong usage, or a scenario or run file that cannot be read."""

    exit_code = 2


class ModError(ShardfallError):
    """Mods that do not load."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class ScriptError(ShardfallError):
    """A script failed. The command that ran it has been rolled back."""

    def __init__(self, message: str, at: str, traceback: Sequence[str] = ()) -> None:
        super().__init__(message, at, traceback)
        self.message = message
        self.at = at
        self.traceback = list(traceback)

    def __str__(self) -> str:
        return "\n".join([f"{self.at}: {self.message}", *(f"  {line}" for line in self.traceback)])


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
    text = f"unknown {what} '{str(name)[:80]}'"
    if close := nearest(str(name), names, cutoff=0.6):
        return f"{text}; did you mean '{close}'?"
    if 0 < len(names) <= 12:
        return f"{text}; choose from {', '.join(names)}"
    return f"{text}; the nearest is '{nearest(str(name), names)}'" if names else text
