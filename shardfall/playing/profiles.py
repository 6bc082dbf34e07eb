"""The file that keeps each mod's `ctx.profile` between runs."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from shardfall.errors import InputError
from shardfall.lua import saved
from shardfall.mods.installed import home
from shardfall.support import disk
from shardfall.support.schema import Invalid
from shardfall.support.text import BadText, decode

FORMAT = 1
MAX_FILE = 16 << 20
_PATIENCE = 5.0  # seconds, while another game writes

Profile = dict[str, str]  # each mod's saved table, as text
Notify = Callable[[str], object]


def path() -> Path:
    return home() / "profile.json"


def read(notify: Notify) -> Profile:
    """A damaged file is set aside. Raises OSError or InputError."""
    if not path().exists():
        return {}
    with suppress(Invalid):
        return _parse()
    with _locked():
        return _read_locked(notify)


def update(before: Profile, after: Profile, notify: Notify) -> None:
    """Stores what a game has changed, and keeps what others have changed meanwhile. Raises OSError
    or InputError, and then the file is as it was."""
    with _locked():
        stored = _read_locked(notify)
        for mod in {*before, *after}:
            old, new, theirs = (each.get(mod, "") for each in (before, after, stored))
            try:
                both = merged(saved.load(old), saved.load(new), saved.load(theirs))
                stored[mod] = saved.canonical(both, mod)
            except Invalid:  # too large together
                stored[mod] = new
        _write(stored)


def reset(mod: str | None, notify: Notify) -> Path | None:
    """One mod's, or all. Returns where the old file is kept, unless there was nothing to reset."""
    with _locked():
        stored = _read_locked(notify)
        kept = {key: text for key, text in stored.items() if mod not in (None, key)}
        if kept == stored:
            return None
        copy = _free_name("before-reset")
        disk.write_whole(copy, path().read_bytes())
        _write(kept)
        return copy


def merged(old: Any, mine: Any, theirs: Any) -> Any:
    """What two games have made of the same value. None is no value."""
    if _same(mine, old):
        return theirs
    if _same(theirs, old):
        return mine
    if type(mine) is int and type(theirs) is int:
        has_fallen = type(old) is int and mine < old
        return min(mine, theirs) if has_fallen else max(mine, theirs)
    if type(mine) is list and type(theirs) is list:
        start = old if type(old) is list else []
        if mine[: len(start)] == start:
            theirs_alone = [item for item in theirs if item not in start]
            return theirs + [item for item in mine[len(start) :] if item not in theirs_alone]
    elif type(mine) in (dict, list) and type(theirs) in (dict, list):
        old, mine, theirs = map(_by_key, (old, mine, theirs))
        each = {
            key: merged(old.get(key), mine.get(key), theirs.get(key)) for key in {*mine, *theirs}
        }
        return {key: value for key, value in each.items() if value is not None}
    return mine


def _same(one: Any, other: Any) -> bool:
    return repr(one) == repr(other)  # Python finds True equal to 1


def _by_key(table: Any) -> dict[Any, Any]:
    if type(table) is list:
        return dict(enumerate(table, 1))
    return table if type(table) is dict else {}


def _read_locked(notify: Notify) -> Profile:
    try:
        return _parse()
    except FileNotFoundError:
        return {}
    except Invalid as invalid:
        aside = _free_name("damaged")
        path().rename(aside)
        notify(f"the profile is damaged ({invalid}), so it starts anew; the old one is {aside}")
        return {}


def _parse() -> Profile:
    """Raises Invalid if the file is damaged."""
    with path().open("rb") as file:
        data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise Invalid(f"it is larger than {MAX_FILE >> 20} MB")
    try:
        document = json.loads(decode(data, path().name))
    except (BadText, ValueError, RecursionError) as error:
        raise Invalid(f"it is not JSON: {error}") from None
    match document:
        case {"format": int(version) | float(version)} if version > FORMAT:
            raise InputError(f"{path()} has format {version}; upgrade Shardfall to use it")
        case {"format": 1, "mods": dict(tables)}:
            return {
                mod: saved.canonical(saved.load(json.dumps(table)), mod)
                for mod, table in tables.items()
            }
    raise Invalid(f'it should be {{"format": {FORMAT}, "mods": {{...}}}}')


def _write(profile: Profile) -> None:
    tables = {mod: json.loads(text) for mod, text in sorted(profile.items()) if text}
    data = json.dumps({"format": FORMAT, "mods": tables}, ensure_ascii=False).encode()
    if len(data) > MAX_FILE:
        raise InputError(f"{path()} may be {MAX_FILE >> 20} MB at most; see shardfall profile")
    disk.write_whole(path(), data)


def _free_name(tag: str) -> Path:
    names = (path().with_stem(f"profile-{tag}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _locked() -> Iterator[None]:
    """The lock is on a file of its own, since each write replaces the profile's."""
    home().mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            lock = disk.open_locked(path().with_suffix(".lock"), os.O_CREAT)
            break
        except disk.InUse:
            if time.monotonic() > deadline:
                raise InputError(f"{path()} is being written by another process") from None
            time.sleep(0.01)
    with lock:
        yield
