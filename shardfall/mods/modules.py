"""Which file a `require` means."""

from functools import cache
from typing import Any

from shardfall.errors import unknown
from shardfall.mods.manifest import Mod
from shardfall.mods.order import needs

TESTS = "<tests>"  # stands for a mod's id where the asker is one of its tests


class Modules:
    def __init__(self, mods: list[Mod], tested: Mod | None = None) -> None:
        self._mods, self._tested = {mod.id: mod for mod in mods}, tested
        self._names = cache(self._names_in)

    def find(self, asker: str, name: str) -> dict[str, Any]:
        """For trusted/files.lua: the file, or the complaint."""
        owner, _, module = name.rpartition(":")
        module = module.removesuffix(".lua").replace("/", ".")
        mod = self._tested if asker == TESTS and self._tested else self._mods[asker]
        if owner and owner != mod.id:
            if owner not in needs(mod) or owner not in self._mods:
                return {"complaint": f"to require from '{owner}', add it to depends in mod.toml"}
            mod, asker = self._mods[owner], owner
        folders = ("tests", "scripts", "vendor") if asker == TESTS else ("scripts", "vendor")
        for folder in folders:
            names = self._names(mod.id, folder)
            short = module if module in names else module.removeprefix(f"{folder}.")
            if path := names.get(short):
                return {
                    "mod": TESTS if folder == "tests" else mod.id,
                    "path": f"{mod.id}/{path}",
                    "name": module,
                    "source": self._files(mod.id)[path],
                    "vendor": folder == "vendor",
                }
        known = [name for folder in folders for name in self._names(mod.id, folder)]
        return {"complaint": unknown(f"file in {mod.id}/{' or '.join(folders)}:", module, known)}

    def _files(self, mod_id: str) -> dict[str, str]:
        if self._tested and self._tested.id == mod_id:
            return self._tested.files | self._tested.extras
        return self._mods[mod_id].files

    def _names_in(self, mod_id: str, folder: str) -> dict[str, str]:
        """`a.b` is `a/b.lua`, or else `a/b/init.lua`."""
        names = {
            path.removeprefix(f"{folder}/").removesuffix(".lua").replace("/", "."): path
            for path in self._files(mod_id)
            if path.startswith(f"{folder}/") and path.endswith(".lua")
        }
        return {name.removesuffix(".init"): path for name, path in names.items()} | names
