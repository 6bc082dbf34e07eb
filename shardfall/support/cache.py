"""Work that is kept between processes. It can be lost or refused at any time, at no cost but time.

What is read from it is trusted, as Python's own bytecode is. So it is never in the user's data
folder, which people may pass around.
"""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

import lupa
import msgspec

from shardfall.support import disk

_ENTRIES_KEPT = 8
_PACKAGES = ("ecs", "systems", "shardfall")
_unwritten: dict[str, bytes] = {}  # the last that the disk would not take


def folder() -> Path:
    if chosen := os.environ.get("SHARDFALL_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("shardfall", appauthor=False)


def read(key: str) -> bytes | None:
    with suppress(OSError), _path(key).open("rb") as file:
        checksum, data = file.read(4), file.read()
        if data and checksum == _checksum(data) and _is_ours(os.fstat(file.fileno())):
            return data
    return _unwritten.get(key)


def write(key: str, data: bytes) -> None:
    try:
        disk.write_whole(_path(key), _checksum(data) + data)
    except (OSError, disk.InUse):
        _unwritten.clear()
        _unwritten[key] = data
    with suppress(OSError):
        entries = sorted(folder().glob("*.prepared"), key=lambda path: path.stat().st_mtime)
        for path in entries[:-_ENTRIES_KEPT]:
            path.unlink()


def _is_ours(status: os.stat_result) -> bool:
    return sys.platform == "win32" or status.st_uid == os.geteuid()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _path(key: str) -> Path:
    return folder() / f"{key}-{_program()}.prepared"


@cache
def _program() -> str:
    """Changes with any file of the program, since its version alone would miss an edit."""
    root = Path(__file__).parents[2]
    facts: list[object] = [str(root), sys.version, lupa.__version__, msgspec.__version__]
    folders = [str(root / package) for package in _PACKAGES]
    for each in folders:  # it grows as we walk it
        for entry in sorted(os.scandir(each), key=lambda entry: entry.name):
            if entry.name.endswith((".py", ".lua")):
                facts += entry.name, entry.stat().st_mtime_ns, entry.stat().st_size
            elif entry.name != "__pycache__" and entry.is_dir():
                folders.append(entry.path)
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest()
