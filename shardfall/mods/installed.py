"""Where saves and installed mods live, and which mods a `--mod` option means."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from shardfall.errors import ModError, unknown
from shardfall.mods.content import Content, load
from shardfall.mods.files import base_mod, read_mod
from shardfall.mods.games import game_among
from shardfall.mods.manifest import ID, MANIFEST, Mod, matches
from shardfall.support import disk
from shardfall.support.names import BASE
from shardfall.support.text import as_id

_PLACES = "mod-places.json"


def home() -> Path:
    if chosen := os.environ.get("SHARDFALL_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("shardfall", appauthor=False)


def installed_paths() -> list[Path]:
    folder = home() / "mods"
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return [
        p for p in entries if p.name[0] not in "._" and (p.is_dir() or p.suffix.lower() == ".zip")
    ]


def find_installed(mod_id: str) -> Mod | None:
    """A broken mod only matters to those who ask for it by its folder's or zip's name."""
    found = []
    for path in installed_paths():
        try:
            mod = read_mod(path)
        except ModError:
            if as_id(path.stem) == mod_id:
                raise
            continue
        if mod.id == mod_id:
            found.append(mod)
    if len(found) > 1:
        places = " and ".join(mod.origin for mod in found)
        raise ModError(f"there are two copies of the mod '{mod_id}': {places}; remove one")
    return found[0] if found else None


def find_beside(mod: Mod, mod_id: str) -> Mod | None:
    """A dependency in the same folder as the mod that needs it. A folder goes before a zip, which
    is likely to be an earlier packing of it."""
    found = []
    for path in _neighbours(Path(mod.origin), mod_id):
        try:
            other = read_mod(path)
        except ModError:
            if as_id(path.stem) == mod_id and (path / MANIFEST).is_file():
                raise
            continue
        if other.id == mod_id:
            found.append(other)
    wanted = mod.manifest.depends[mod_id]
    fitting = [other for other in found if matches(other.manifest.version, wanted)]
    best = [other for other in fitting if Path(other.origin).is_dir()] or fitting
    if any(other.files != best[0].files for other in best):
        places = " and ".join(other.origin for other in best)
        raise ModError(f"there are two copies of the mod '{mod_id}': {places}; pick one with --mod")
    return next(iter(best or found), None)  # the load order says why one does not fit


def _neighbours(origin: Path, mod_id: str) -> list[Path]:
    """That folder may be anything, so only what looks like a mod, or like this one, is opened."""
    try:
        entries = sorted(origin.resolve(strict=True).parent.iterdir())
    except OSError:
        return []
    return [
        path
        for path in entries
        if path.name[0] not in "._"
        and (
            os.path.isfile(path / MANIFEST)  # noqa: PTH113  (Path.is_file raises in a locked folder)
            or (path.suffix.lower() == ".zip" and as_id(path.stem).startswith(mod_id))
        )
    ]


def find_mod(name: str | Path) -> Mod:
    """A folder, a zip, or an installed mod's id."""
    if Path(name).exists():
        return read_mod(Path(name))
    if ID.fullmatch(key := as_id(str(name))) and (mod := find_installed(key)):
        return mod
    installed = [path.stem for path in installed_paths()]
    hint = f" ({unknown('mod', name, installed)})" if installed else ""
    raise ModError(
        f"'{name}' is neither a mod's folder or zip, nor an installed mod{hint}; "
        "shardfall mod list shows those"
    )


def with_dependencies(mods: list[Mod]) -> list[Mod]:
    """Adds the mods that these depend on, installed or else beside them, and the base game."""
    mods = list(mods)
    for mod in mods:
        for key in mod.manifest.depends:
            missing = key != BASE and all(other.id != key for other in mods)
            if missing and (found := find_installed(key) or find_beside(mod, key)):
                mods.append(found)
    if not game_among(mods) and all(mod.id != BASE for mod in mods):
        mods.append(base_mod())
    return mods


def load_content(mods: Iterable[str | Path] = ()) -> Content:
    """These mods and their game. Each is a folder, a zip or an installed mod's id."""
    return load(with_dependencies([find_mod(name) for name in mods]))


def remember_places(mods: list[Mod]) -> None:
    """Notes where mods were read from, for `--adopt`. A run file names no path of its player's."""
    places = _places() | {m.id: str(Path(m.origin).resolve()) for m in mods if m.id != BASE}
    if places != _places():
        with suppress(OSError, disk.InUse):
            disk.write_whole(home() / _PLACES, json.dumps(places).encode())


def _places() -> dict[str, str]:
    try:
        return msgspec.json.decode((home() / _PLACES).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}


def find_again(mod_id: str) -> Mod | None:
    """Today's copy of a mod: where it was last played from, or else the installed one."""
    if mod_id == BASE:
        return base_mod()
    place = _places().get(mod_id)
    if place and Path(place).exists() and (mod := read_mod(Path(place))).id == mod_id:
        return mod
    return find_installed(mod_id)


def todays_mods(own: list[Mod], given: Iterable[str | Path] = ()) -> list[Mod]:
    """A run's mods as they are now. One that is neither given nor found stays as the run has it, so
    that nothing is lost."""
    mods = {mod.id: mod for mod in map(find_mod, given)}
    for mod in own:
        if mod.id not in mods:
            mods[mod.id] = find_again(mod.id) or mod
    return with_dependencies(list(mods.values()))
