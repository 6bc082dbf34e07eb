"""mod.toml, and a mod as a set of text files."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import msgspec

from shardfall.errors import ModError
from shardfall.support.schema import Invalid, Problem, Scope, converter
from shardfall.support.text import BadText, line_of, parse_toml

MANIFEST = "mod.toml"
API_VERSION = 2
ID = re.compile(r"[a-z][a-z0-9_]{0,59}")


class Manifest(msgspec.Struct):
    id: str
    version: str
    name: str = ""
    description: str = ""
    authors: list[str] = []
    license: str = ""
    api: int = 1
    game: bool = False
    depends: dict[str, str] = {}
    optional_depends: dict[str, str] = {}
    conflicts: dict[str, str] = {}


@dataclass(frozen=True)
class Mod:
    manifest: Manifest
    files: dict[str, str]  # the manifest, scripts and content, by path in the mod
    origin: str = ""  # where it was read from
    extras: dict[str, str] = field(default_factory=dict)  # its tests, which no run file holds

    @property
    def id(self) -> str:
        return self.manifest.id


def content_hash(mods: list[Mod]) -> str:
    files = [list(mod.files.items()) for mod in mods]
    return blake2b(msgspec.msgpack.encode(files), digest_size=16).hexdigest()


def from_files(files: dict[str, str], origin: str, extras: dict[str, str] | None = None) -> Mod:
    name = f"{origin}/{MANIFEST}"
    if MANIFEST not in files:
        raise ModError(
            f"{origin}: there is no {MANIFEST}; a mod needs one, with an id and a version"
        )
    text = files[MANIFEST]
    try:
        manifest = _convert(parse_toml(text, name))
    except BadText as error:
        raise ModError(str(error)) from None
    except Invalid as invalid:
        lines = [(line_of(text, [str(key) for key in p.path]), p) for p in invalid.problems]
        raise ModError(*(f"{name}:{line}: {problem}" for line, problem in lines)) from None
    return Mod(manifest, dict(sorted(files.items())), origin, extras or {})


def _convert(data: dict[str, Any]) -> Manifest:
    if isinstance(data.get("version"), int | float):
        advice = 'put it in quotes, as in version = "1.10": as a number, 1.10 would be 1.1'
        raise Invalid(Problem(("version",), advice))
    for key in ("depends", "optional_depends", "conflicts"):
        names = [data[key]] if isinstance(data.get(key), str) else data.get(key)
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            data[key] = dict.fromkeys(names, "*")
    manifest: Manifest = converter(Manifest)(data, Scope())

    problems = []
    if not ID.fullmatch(manifest.id):
        problems.append(Problem(("id",), "use small letters, digits and _, starting with a letter"))
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})*", manifest.version):
        problems += _check_version(manifest.version)
    if not 1 <= manifest.api <= API_VERSION:
        message = (
            f"this Shardfall has API 1 to {API_VERSION}; a mod for {manifest.api} needs another"
        )
        problems.append(Problem(("api",), message))
    elif manifest.game and manifest.api < 2:
        problems.append(Problem(("game",), "a game of its own needs api = 2"))
    for key in ("depends", "optional_depends", "conflicts"):
        for other, wanted in getattr(manifest, key).items():
            try:
                matches("1", wanted)
            except ValueError:
                message = f'\'{wanted}\' is not a version range such as ">=1.2" or "*"'
                problems.append(Problem((key, other), message))
    if problems:
        raise Invalid(*problems)
    return manifest


def _check_version(version: str) -> list[Problem]:
    try:
        matches(version, ">=0")
    except ValueError:
        return [Problem(("version",), f"'{version}' is not a version such as \"1.0.0\"")]
    return []


def matches(version: str, wanted: str) -> bool:
    """Raises ValueError if either is malformed. A bare version means that one or a later one."""
    if wanted.strip() in ("", "*"):
        return True
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

    wanted = f">={wanted}" if wanted.strip()[0].isdigit() else wanted
    return SpecifierSet(wanted).contains(Version(version), prereleases=True)


def script_text(mods: list[Mod], script: str) -> str:
    """Of a file such as `bank/scripts/main.lua`; empty if there is none."""
    mod, _, name = script.partition("/")
    return next((each.files.get(name, "") for each in mods if each.id == mod), "")
