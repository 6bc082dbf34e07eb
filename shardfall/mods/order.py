"""The load order, which depends on the manifests alone."""

from collections.abc import Iterable, Mapping

from shardfall.errors import ModError
from shardfall.mods.games import game_among
from shardfall.mods.manifest import Mod, matches
from shardfall.support.names import BASE

MAX_MODS = 200
_EARLIER_BASES = ("0.1.0",)  # the versions that have been released


def load_order(given: Iterable[Mod]) -> list[Mod]:
    """The base game, if it is played; then always the first mod by id whose dependencies are in."""
    mods: dict[str, Mod] = {}
    for mod in given:
        other = mods.setdefault(mod.id, mod)
        if other.files != mod.files:
            raise ModError(
                f"there are two copies of the mod '{mod.id}': {other.origin} and {mod.origin}"
            )
    if len(mods) > MAX_MODS:
        raise ModError(f"{MAX_MODS} mods can be loaded at most")
    if game := game_among(mods.values()):
        mods.pop(BASE, None)
        if problems := list(_strangers(game, mods)):
            raise ModError(*problems)
    elif BASE not in mods:
        raise ModError("the base game is missing")
    if problems := [problem for key in sorted(mods) for problem in _unmet(mods[key], mods)]:
        raise ModError(*problems)

    order = [] if game else [mods.pop(BASE)]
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


def builds_on(mod: Mod, mods: Mapping[str, Mod]) -> set[str]:
    """All of these that it depends on, be it directly or not."""
    found, todo = set[str](), [mod]
    while todo:
        new = (needs(todo.pop()) & mods.keys()) - found
        found |= new
        todo += [mods[key] for key in new]
    return found


def _strangers(game: Mod, mods: dict[str, Mod]) -> Iterable[str]:
    """What cannot go with a game of its own."""
    family = [mod for mod in mods.values() if mod is game or game.id in builds_on(mod, mods)]
    wanted = {key for mod in family for key in (mod.id, *builds_on(mod, mods))}
    for key, mod in sorted(mods.items()):
        if mod.manifest.game and mod is not game:
            yield f"'{min(game.id, key)}' and '{max(game.id, key)}' are both games; choose one"
        elif BASE in mod.manifest.depends:
            yield f"'{key}' depends on the base game, and '{game.id}' is played without it"
        elif key not in wanted:
            yield (
                f"'{game.id}' is a game of its own, and '{key}' is no mod of it; leave one out, "
                f"or give '{key}' depends = [\"{game.id}\"]"
            )


def _versions_served_by(mod: Mod) -> list[str]:
    """A mod that was written for one release of the base game works with each later one."""
    own = mod.manifest.version
    return [own, *(each for each in _EARLIER_BASES if mod.id == BASE and matches(own, f">{each}"))]


def _unmet(mod: Mod, mods: dict[str, Mod]) -> Iterable[str]:
    manifest = mod.manifest
    for key, wanted in (manifest.optional_depends | manifest.depends).items():
        if key not in mods:
            if key in manifest.depends:
                advice = "install it, put it beside this mod, or add it with --mod"
                yield f"'{mod.id}' depends on '{key}' {wanted}; {advice}"
        elif not any(matches(version, wanted) for version in _versions_served_by(mods[key])):
            version = mods[key].manifest.version
            yield f"'{mod.id}' needs '{key}' {wanted}, but {mods[key].origin} is {version}"
    for key, refused in manifest.conflicts.items():
        if key in mods and matches(mods[key].manifest.version, refused):
            yield f"'{mod.id}' conflicts with '{key}'; leave one of them out"
