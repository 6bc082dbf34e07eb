"""The player's settings, kept beside the saves."""

from contextlib import suppress
from pathlib import Path

import msgspec

from shardfall.mods.installed import home
from shardfall.support import disk


class Settings(msgspec.Struct):
    ascii: bool = False
    feedback: bool = True

    @classmethod
    def read(cls) -> "Settings":
        """A missing or spoilt file gives the defaults."""
        with suppress(OSError, ValueError, msgspec.DecodeError):
            return msgspec.json.decode(_path().read_bytes(), type=cls)
        return cls()

    def toggle(self, name: str) -> None:
        """Only this setting is saved, so `--ascii` does not outlast its sitting."""
        kept = Settings.read()
        setattr(self, name, not getattr(self, name))
        setattr(kept, name, getattr(self, name))
        disk.write_whole(_path(), msgspec.json.encode(kept))


def _path() -> Path:
    return home() / "settings.json"
