"""Which file on the disk is which script of a run file, and whether it still is."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from shardfall.errors import InputError, ModError
from shardfall.mods.files import base_folder, read_script
from shardfall.mods.installed import find_again, find_mod
from shardfall.mods.manifest import MANIFEST, Mod, from_files
from shardfall.support import disk
from shardfall.support.names import BASE
from shardfall.support.text import BadText


class Sources:
    """A script goes by its mod's id and its path there, as in `bank/scripts/main.lua`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.writes_copies = False  # of the run file's scripts, for an editor that opens only files
        self._tell = tell
        self._copies: dict[Path, int] = {}  # with their references
        self._scratch: TemporaryDirectory[str] | None = None
        self._folders: dict[str, Path | None] = {BASE: base_folder()}  # by mod
        self._paths: dict[str, Path] = {}  # as the editor spells them
        self._served: list[tuple[str, str]] = []  # the scripts, with their texts, by reference

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def add_mod(self, name: str) -> None:
        """A folder, a zip or an installed mod's id. Raises ModError."""
        mod = find_mod(name)
        self._folders[mod.id] = _folder_of(mod)

    def on_disk(self, path: Path) -> tuple[str, str]:
        """The script that a file is, and its text. Raises InputError."""
        if path in self._copies:
            return self.served(self._copies[path])
        try:
            mod, folder = _mod_around(path)
            top, *rest = path.resolve().relative_to(folder).parts
            name = "/".join([top.lower(), *rest])
            text = read_script(path, name)
        except (OSError, ValueError, BadText, ModError) as error:
            raise InputError(str(error)) from None
        self._folders[mod], self._paths[f"{mod}/{name}"] = folder, path
        return f"{mod}/{name}", text

    def served(self, reference: int) -> tuple[str, str]:
        if not 0 < reference <= len(self._served):
            raise InputError(f"there is no source with the reference {reference}")
        return self._served[reference - 1]

    def shown(self, script: str, text: str) -> dict[str, Any]:
        """The protocol's `Source` for a script as the run file has it."""
        path, name = self._path_of(script), script.rpartition("/")[2]
        origin = "from the run file"
        if path and path.is_file():
            with suppress(OSError, BadText):
                if read_script(path, script.partition("/")[2]) == text:
                    return {"name": name, "path": str(path)}
            origin += "; the disk's differs"
        if (script, text) not in self._served:
            self._served.append((script, text))
            if path and path.is_file():
                self.tell_of_difference(path)
        reference = self._served.index((script, text)) + 1
        source = {"name": script, "sourceReference": reference, "origin": origin}
        return source | ({"path": str(self._copy_of(reference))} if self.writes_copies else {})

    def _copy_of(self, reference: int) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(prefix="shardfall-run-file-")
        script, text = self.served(reference)
        path = Path(self._scratch.name, str(reference), script)
        if path not in self._copies:
            disk.write_whole(path, text.encode())
            self._copies[path] = reference
        return path

    def tell_of_difference(self, path: Path) -> None:
        self._tell(f"{path} differs from the run file's copy, which is what runs and is shown.")

    def _path_of(self, script: str) -> Path | None:
        mod, _, name = script.partition("/")
        if mod not in self._folders:
            self._folders[mod] = None
            with suppress(ModError, OSError):
                found = find_again(mod)
                self._folders[mod] = _folder_of(found) if found else None
        folder = self._folders[mod]
        return self._paths.get(script) or (folder and folder / name)


def _folder_of(mod: Mod) -> Path | None:
    folder = Path(mod.origin).absolute()
    return folder if folder.is_dir() else None


def _mod_around(path: Path) -> tuple[str, Path]:
    if not path.is_file():
        raise BadText(f"{path}: there is no such file")
    for folder in path.resolve().parents:
        if (folder / MANIFEST).is_file():
            manifest = {MANIFEST: read_script(folder / MANIFEST, MANIFEST)}
            return from_files(manifest, str(folder)).id, folder
        if folder == base_folder() / "scripts":
            return BASE, folder.parent
    raise BadText(f"{path}: this is in no mod's folder")
