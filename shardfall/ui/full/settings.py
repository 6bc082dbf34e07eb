"""The player's settings, kept beside the saves."""

from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

import msgspec

from shardfall.mods.installed import home
from shardfall.support import disk


class Settings(msgspec.Struct):
    ascii: bool = False
    feedback: bool = True
    mods: list[str] = []  # the ids of those that are switched on, for a run from the title page

    @classmethod
    def read(cls) -> "Settings":
        """A missing or spoilt file gives the defaults."""
        with suppress(OSError, ValueError, msgspec.DecodeError):
            return msgspec.json.decode(_path().read_bytes().removeprefix(BOM_UTF8), type=cls)
        return cls()

    def toggle(self, name: str) -> None:
        self._change(name, not getattr(self, name))

    def toggle_mod(self, mod: str) -> None:
        self._change("mods", sorted(set(self.mods) ^ {mod}))

    def _change(self, name: str, value: object) -> None:
        """Only this setting is saved, so `--ascii` does not outlast its sitting."""
        kept = Settings.read()
        setattr(self, name, value)
        setattr(kept, name, value)
        disk.write_whole(_path(), msgspec.json.encode(kept))


def _path() -> Path:
    return home() / "settings.json"
