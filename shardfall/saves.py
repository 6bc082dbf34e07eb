"""The saves folder."""

import secrets
import time
from pathlib import Path

from shardfall.errors import InputError
from shardfall.mods.installed import home
from shardfall.replay.reader import read_run


def new_seed() -> str:
    return secrets.token_hex(4)


def new_save() -> Path:
    return home() / "saves" / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.shard"


def all_saves() -> list[Path]:
    """Newest first, with the file that was last recorded elsewhere."""
    paths = set((home() / "saves").glob("*.shard"))
    if _pointer().is_file():
        paths.add(Path(_pointer().read_text("utf-8", "surrogateescape")))
    return sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime_ns)


def remember(path: Path) -> None:
    """So that a plain `--continue` finds a run that `--record` put somewhere else."""
    _pointer().parent.mkdir(parents=True, exist_ok=True)
    _pointer().write_text(str(path.resolve()), "utf-8", "surrogateescape")


def _pointer() -> Path:
    return home() / "last-run.txt"


def latest_unfinished() -> Path:
    for path in all_saves():
        try:
            run = read_run(path)
            state = run.checked_state_at(run.check_number(None))
        except InputError:
            continue
        if "@run" in state and state["@cursor"]["Cursor"]["phase"] != "over":
            return path
    raise InputError(
        f"there is no unfinished run in {home() / 'saves'}; start one with: shardfall play"
    )
