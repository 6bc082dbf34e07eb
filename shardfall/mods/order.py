"""The load order, which depends on the manifests alone."""

from collections.abc import Iterable

from shardfall.errors import ModError
from shardfall.mods.manifest import Mod, matches
from shardfall.support.names import BASE

MAX_MODS = 200


def load_order(given: Iterable[Mod]) -> list[Mod]:
    """The base game, then always the first mod by id whose dependencies are in."""
    mods: dict[str, Mod] = {}
    for mod in given:
        other = mods.setdefault(mod.id, mod)
        if other.files != mod.files:
            raise ModError(
                f"there are two copies of the mod '{mod.id}': {other.origin} and {mod.origin}"
            )
    if len(mods) > MAX_MODS:
        raise ModError(f"{MAX_MODS} mods can be loaded at most")
    if BASE not in mods:
        raise ModError("the base game is missing")
    if problems := [problem for key in sorted(mods) for problem in _unmet(mods[key], mods)]:
        raise ModError(*problems)

    order = [mods.pop(BASE)]
    while mods:
        ready = [key for key, mod in mods.items() if not needs(mod) & mods.keys()]
        if not ready:
            raise ModError(
                f"these mods depend on each other in a circle: {', '.join(sorted(mods))}"
            )
        order.append(mods.pop(min(ready)))
    return order


def needs(mod: Mod) -> set[str]:
    """The mods that this one loads after, and may change or `require`."""
    return {BASE, *mod.manifest.depends, *mod.manifest.optional_depends}


def _unmet(mod: Mod, mods: dict[str, Mod]) -> Iterable[str]:
    manifest = mod.manifest
    for key, wanted in (manifest.optional_depends | manifest.depends).items():
        if key not in mods:
            if key in manifest.depends:
                advice = "install it, put it beside this mod, or add it with --mod"
                yield f"'{mod.id}' depends on '{key}' {wanted}; {advice}"
        elif not matches(version := mods[key].manifest.version, wanted):
            yield f"'{mod.id}' needs '{key}' {wanted}, but {mods[key].origin} is {version}"
    for key, refused in manifest.conflicts.items():
        if key in mods and matches(mods[key].manifest.version, refused):
            yield f"'{mod.id}' conflicts with '{key}'; leave one of them out"
