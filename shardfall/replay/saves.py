"""The saves folder."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ecs.schedule import OVER
from ecs.snapshot import cursor_of
from shardfall.errors import InputError
from shardfall.mods.installed import home
from shardfall.replay.lens import Lens
from shardfall.replay.reader import RunFile, read_run
from shardfall.support import disk
from shardfall.support.names import BASE
from shardfall.support.platforms import quoted

_MOST_REMEMBERED = 100


def daily_seed() -> str:
    """The same all over the world."""
    return time.strftime("daily-%Y-%m-%d", time.gmtime())


def new_seed() -> str:
    return secrets.token_hex(4)


def new_save() -> Path:
    return home() / "saves" / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.shard"


def all_saves() -> list[Path]:
    """Newest first, with the files that have been recorded elsewhere."""
    paths = {path for path in _entries(home() / "saves") if path.suffix.lower() == ".shard"}
    paths.update(Path(os.fsdecode(each)) for each in _remembered())
    return sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime_ns)


def _entries(folder: Path) -> list[Path]:
    """Not by `glob`, to which a folder that cannot be read is an empty one."""
    try:
        return list(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def remember(path: Path) -> bool:
    """So that a plain `--continue` and the title's lists find a run that `--record` put somewhere
    else. Returns whether it could."""
    try:
        saves = os.fsencode((home() / "saves").resolve())
        older = (each for each in _remembered() if os.path.dirname(each) != saves)  # noqa: PTH120
        paths = list(dict.fromkeys([os.fsencode(path.resolve()), *older]))
        disk.write_whole(_pointer(), b"\0".join(paths[:_MOST_REMEMBERED]))
    except (OSError, disk.InUse):
        return False
    return True


def _remembered() -> list[bytes]:
    return _pointer().read_bytes().split(b"\0") if _pointer().is_file() else []


def _pointer() -> Path:
    return home() / "last-run.txt"


def latest_unfinished(game: str = "") -> Path:
    """Of any game, or of this mod's. A save that cannot be read may well be the one that is meant,
    so it is not passed over."""
    paths = iter(all_saves())
    for path in paths:
        try:
            run = read_run(path)
            if game in ("", run.header.game or BASE) and _is_unfinished(run):
                return path
        except InputError as error:
            raise InputError(f"{error}\nThat save is left as it is. {_way_on(paths)}") from None
    which, option = ("", "") if game in ("", BASE) else (f" of '{game}'", f" --mod {game}")
    raise InputError(
        f"there is no unfinished run{which} in {home() / 'saves'}; "
        f"start one with: shardfall play{option}"
    )


def _way_on(older: Iterator[Path]) -> str:
    for path in older:
        with suppress(InputError):
            if _is_unfinished(read_run(path)):
                return f"For the run before it: shardfall play --continue {quoted(path)}"
    return "Start a new run with: shardfall play"


def _is_unfinished(run: RunFile) -> bool:
    if run.failed_to_start:
        return False
    state = run.checked_state_at(run.check_number(None))
    return run.rules.part(Lens).is_a_run(state) and cursor_of(state).phase != OVER
