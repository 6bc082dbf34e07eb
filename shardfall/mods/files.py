"""Reading a mod from a folder or a zip, as people really save and pack them."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from shardfall.errors import InputError, ModError
from shardfall.mods.manifest import MANIFEST, Mod, from_files
from shardfall.support.names import BASE
from shardfall.support.platforms import is_link
from shardfall.support.text import BadText, decode

if TYPE_CHECKING:
    from zipfile import ZipInfo

MAX_FILES = 2000
MAX_FILE_BYTES = 1 << 20
MAX_MOD_BYTES = 8 << 20
MAX_NESTING = 10
_MAX_ENTRIES = 50_000  # with clutter, such as a .git folder in a zip

# What each top folder holds.
_SUFFIXES = {"scripts": (".lua",), "content": (".toml",), "tests": (".lua", ".toml")}
_VENDOR = "vendor"  # others' work, so whatever else it holds is no near miss
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__"}
_IS_UTF8, _UNICODE_PATH = 0x800, b"up"  # a flag of a zip's entry, and the tag of an extra field

Listing = Iterator[tuple[str, int, Callable[[], bytes]]]  # path, size, and a way to read it


def read_mod(path: Path) -> Mod:
    if path.name.lower() == MANIFEST and path.is_file():
        path = path.parent
    try:
        if path.is_dir():
            return _assemble(_list_folder(path), str(path))
        return _read_zip(path)
    except OSError as error:
        raise ModError(f"{error.filename or path}: {error.strerror or error}") from None


def base_folder() -> Path:
    package = Path(__file__).resolve().parent.parent
    return package / "base" if (package / "base").is_dir() else package.parent  # wheel or checkout


@cache
def base_mod() -> Mod:
    listing = (
        (MANIFEST if path == MANIFEST else f"{top}/{path}", size, read)
        for top in ("content", "scripts")
        for path, size, read in _list_folder(base_folder() / top)
    )
    return _assemble(listing, BASE)


def base_mod_with_tests() -> Mod:
    """Only a checkout has the tests."""
    listing = _list_folder(base_folder() / "tests" / "lua")
    tests = {f"tests/lua/{path}": decode(read(), path) for path, _, read in listing}
    return replace(base_mod(), extras=tests)


def read_script(path: Path, name: str) -> str:
    """One file's text as its mod has it, under that `name`. Raises OSError or BadText."""
    if not path.is_file():
        raise BadText(f"{path}: there is no such file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise BadText(f"{path}: a file may be {MAX_FILE_BYTES >> 20} MB at most")
    return _text_of(path.read_bytes(), name, str(path))


def from_record(texts: dict[str, str], origin: str) -> Mod:
    """A mod out of a run file, which is held to the same limits as one on disk."""
    sizes = list(map(len, texts.values()))
    if (
        len(sizes) > MAX_FILES
        or sum(sizes) > MAX_MOD_BYTES
        or max(sizes, default=0) > MAX_FILE_BYTES + 1
    ):
        raise InputError(f"{origin}: a mod in it is larger than a mod may be")
    try:
        for path in texts:
            _check_path(path, origin)
        return from_files(texts, origin)
    except ModError as error:
        raise InputError(str(error)) from None


def _list_folder(root: Path) -> Listing:
    inside = root.resolve()
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not _is_clutter(name)]
        for name in names + subfolders:
            path = Path(folder, name)
            if _is_clutter(name):
                continue
            if is_link(path) and (path.is_dir() or not path.resolve().is_relative_to(inside)):
                raise ModError(f"{path}: a mod cannot hold links to folders or to outside files")
            if path.is_file():
                yield path.relative_to(root).as_posix(), path.stat().st_size, path.read_bytes


def _read_zip(path: Path) -> Mod:
    import zipfile
    import zlib

    def read(member: zipfile.ZipInfo) -> bytes:
        # zipfile unpacks the other methods without a bound on their size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ModError(f"{path}: zip it again with the usual compression, Deflate")
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES)

    try:
        if path.stat().st_size > 8 * MAX_MOD_BYTES:
            raise ModError(f"{path}: a mod's zip may be {8 * MAX_MOD_BYTES >> 20} MB at most")
        with zipfile.ZipFile(path) as archive:
            listing = (
                (name, member.file_size, partial(read, member))
                for member in archive.infolist()
                if not (name := _zip_name(member).replace("\\", "/")).endswith("/")
            )
            return _assemble(listing, str(path))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise ModError(f"{path}: not a mod's folder or a zip that can be read ({error})") from None


def _zip_name(member: "ZipInfo") -> str:
    """Some tools put the real name in a Unicode Path field, which zipfile reads only from Python
    3.12 on. Many write UTF-8 without saying so, and zipfile then takes it for CP437."""
    from zlib import crc32

    stored = member.orig_filename.encode("utf-8" if member.flag_bits & _IS_UTF8 else "cp437")
    about_this_name, extra = b"\1" + crc32(stored).to_bytes(4, "little"), member.extra
    while extra:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if extra[:2] == _UNICODE_PATH and extra[4:9] == about_this_name and end > 9:
            return extra[9:end].decode()
        extra = extra[end:]
    with suppress(UnicodeError):
        return stored.decode()
    return member.orig_filename


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith(("~", ".bak")) or name.lower() in _CLUTTER


def _split(path: str, origin: str) -> tuple[str, ...]:
    parts = PurePosixPath(path).parts
    if not parts or path.startswith("/") or ".." in parts or ":" in parts[0] or "\\" in path:
        raise ModError(f"{origin}: the path '{path}' leaves the mod's folder")
    return parts


def _check_path(path: str, origin: str) -> None:
    if len(_split(path, origin)) > MAX_NESTING:
        raise ModError(f"{origin}: '{path}' lies more than {MAX_NESTING} folders deep")
    if not path.isprintable():
        raise ModError(f"{origin}: rename '{path}': its name has characters that cannot be shown")


def _assemble(listing: Listing, origin: str) -> Mod:
    found = []
    for count, (path, size, read) in enumerate(listing, 1):
        parts = _split(unicodedata.normalize("NFC", path), origin)
        if not any(map(_is_clutter, parts)):
            _check_path(path, origin)
            found.append((parts, size, read))
        if len(found) > MAX_FILES or count > _MAX_ENTRIES:
            raise ModError(f"{origin}: a mod may have {MAX_FILES} files at most")
    root = _root([parts for parts, _, _ in found], origin)

    texts: dict[str, str] = {}
    problems, total = [], 0
    for parts, size, read in sorted(found, key=lambda entry: entry[0]):
        shown = f"{origin}/{'/'.join(parts)}"
        try:
            name = _place(parts[len(root) :], shown) if parts[: len(root)] == root else None
            if name is None:
                continue
            total += size
            if size > MAX_FILE_BYTES or total > MAX_MOD_BYTES:
                sizes = f"{MAX_FILE_BYTES >> 20} MB, and a mod {MAX_MOD_BYTES >> 20} MB"
                raise ModError(f"{shown}: a file may be {sizes}, at most")
            if name in texts:
                raise BadText(f"{shown}: the mod has this file twice, in two spellings")
            texts[name] = _text_of(read(), name, shown)
        except BadText as error:
            problems.append(str(error))
    if problems:
        raise ModError(*problems)
    tests = {name: texts.pop(name) for name in list(texts) if name.startswith("tests/")}
    return from_files(texts, origin, tests)


def _text_of(data: bytes, name: str, shown: str) -> str:
    return (_decode_vendored if name.startswith(f"{_VENDOR}/") else decode)(data, shown)


def _decode_vendored(data: bytes, name: str) -> str:
    """Old libraries have Latin-1 in them. As a Lua escape, a byte means the same in a string and
    nothing in a comment."""
    with suppress(BadText):
        return decode(data, name)
    text = data.decode("utf-8-sig", "surrogateescape")
    escaped = re.sub("[\0\udc80-\udcff]", lambda byte: f"\\{ord(byte[0]) & 0xFF:03}", text)
    return decode(escaped.encode(), name)


def _root(paths: list[tuple[str, ...]], origin: str) -> tuple[str, ...]:
    """The folder that holds the manifest, which may be wrapped in others."""
    roots = [parts[:-1] for parts in paths if parts[-1].lower() == MANIFEST]
    depth = min(map(len, roots), default=0)
    outermost = sorted({root for root in roots if len(root) == depth})
    if len(outermost) > 1:
        names = ", ".join("/".join(root) for root in outermost)
        raise ModError(f"{origin}: this holds several mods ({names}); name one of them")
    return outermost[0] if outermost else ()


def _place(parts: tuple[str, ...], shown: str) -> str | None:
    """A file's path in the mod, or None for one that is not for the game, such as a README."""
    *folders, name = parts
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    top, suffix = folders[0].lower() if folders else "", suffix.lower()
    if not folders and name.lower() == MANIFEST:
        return MANIFEST
    if suffix in _SUFFIXES.get(top, ()) or (top, suffix) == (_VENDOR, ".lua"):
        return "/".join([top, *folders[1:], stem + suffix])
    if stem.lower().endswith((".lua", ".toml")) and (top in _SUFFIXES or not folders):
        raise BadText(f"{shown}: this would not be loaded; rename it to '{stem}'")
    near_miss = top in ("script", "contents", "test", "lua", "src")
    if suffix in (".lua", ".toml") and (
        top in _SUFFIXES or near_miss or (not top and suffix == ".lua")
    ):
        home = "scripts" if suffix == ".lua" else "content"
        raise BadText(f"{shown}: this would not be loaded; move it into the mod's '{home}' folder")
    return None
