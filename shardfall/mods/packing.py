"""Zipping, installing and removing mods."""

import io
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from shardfall.errors import InputError, ModError, unknown
from shardfall.mods.files import read_mod
from shardfall.mods.installed import home, installed_paths
from shardfall.mods.manifest import Mod
from shardfall.support import disk
from shardfall.support.platforms import is_link
from shardfall.support.text import as_id

_NOTES = ("readme", "license", "licence", "changelog")


def pack(mod: Mod, target: Path) -> None:
    """The same mod gives the same bytes. The zip appears whole or not at all."""
    files = {path: text.encode() for path, text in (mod.files | mod.extras).items()}
    folder = Path(mod.origin)
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.is_file() and path.stem.lower() in _NOTES:
            files[path.name] = path.read_bytes()
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in sorted(files.items()):
            member = zipfile.ZipInfo(f"{mod.id}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    disk.write_whole(target, zipped.getvalue())


def copies_of(mod_id: str) -> list[Path]:
    """Where a mod is installed. One that cannot be read goes by its folder's or zip's name."""
    found = []
    for path in installed_paths():
        name = as_id(path.name.removesuffix(".zip"))
        with suppress(ModError):
            name = read_mod(path).id
        if name == mod_id:
            found.append(path)
    return found


def install(mod: Mod) -> Path:
    """Takes the place of an earlier version, unless that is a folder: it may be in work."""
    target = home() / "mods" / f"{mod.id}.zip"
    copies = copies_of(mod.id)
    for folder in filter(Path.is_dir, copies):
        raise InputError(f"'{mod.id}' is installed as the folder {folder}; move that away first")
    if target.is_symlink():  # what it leads to is the user's own, and no installed copy
        target.unlink()
    pack(mod, target)
    for copy in copies:
        # On a disk that ignores case, Frost.zip is the frost.zip that has just been written.
        if copy.is_symlink() or not copy.samefile(target):
            copy.unlink()
    return target


def remove(mod_id: str) -> list[str]:
    """Says what it did. A folder may be somebody's only copy, so it is moved aside."""
    copies = copies_of(mod_id)
    if not copies:
        raise InputError(
            unknown("installed mod", mod_id, [path.stem for path in installed_paths()])
        )
    done = []
    for path in copies:
        if path.is_dir() and not is_link(path):
            aside = home() / "removed" / path.name
            while aside.exists():
                aside = aside.with_name(f"{aside.name}-old")
            aside.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, aside)
            done.append(f"Moved {path} to {aside}")
        else:
            path.unlink()
            done.append(f"Removed {path}")
    return done
