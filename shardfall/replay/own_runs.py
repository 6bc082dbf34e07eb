"""The unfinished runs that a person began on this machine, and has played without a bot.

Only these may change the profile. A run file cannot say so itself: a fork, or a file from somebody
else, would say the same.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from shardfall.mods.installed import home


def has(path: Path) -> bool:
    return os.path.exists(_mark(path))  # noqa: PTH110  (Path.exists raises in a locked folder)


def add(path: Path) -> None:
    with suppress(OSError):
        _mark(path).parent.mkdir(parents=True, exist_ok=True)
        _mark(path).touch()


def discard(path: Path) -> None:
    with suppress(OSError):
        _mark(path).unlink()


def _mark(path: Path) -> Path:
    """A save goes by its place in the home folder, so that the folder can be moved."""
    place, folder = Path(os.path.realpath(path)), os.path.realpath(home())
    name = place.relative_to(folder) if place.is_relative_to(folder) else place
    return home() / "own-runs" / hashlib.sha256(os.fsencode(name)).hexdigest()[:32]
