"""Finding content by the id that somebody wrote."""

from collections.abc import Collection, Mapping

from shardfall.errors import unknown
from shardfall.support.schema import Invalid
from shardfall.support.text import as_id

BASE = "base"


def full_id(mod: str, name: str) -> str:
    return name if mod == BASE else f"{mod}:{name}"


def find_id(known: Collection[str], name: str, mod: str = BASE) -> str | None:
    """In a mod, an id without a prefix is the mod's own if it has one, or else the base game's."""
    if mod != BASE and (own := f"{mod}:{name}") in known:
        return own
    if name in known:
        return name
    if name.startswith("base:"):
        return find_id(known, name.removeprefix("base:"))
    return find_id(known, tidy, mod) if (tidy := as_id(name)) != name else None


def resolve_id(known: Collection[str], kind: str, name: str, mod: str = BASE) -> str:
    found = find_id(known, name, mod)
    prefix = name.rpartition(":")[0]
    if found is None and prefix and all(not key.startswith(f"{prefix}:") for key in known):
        hint = f"no mod '{prefix[:60]}' with a {kind} is loaded; add it with --mod, or to depends"
        raise Invalid(f"unknown {kind} '{name[:80]}': {hint}")
    if found is None:
        raise Invalid(unknown(kind, name, known))
    return found


def find_typed(known: Collection[str], name: str, mod: str = BASE) -> str | None:
    """An id in a scenario or an option, where a mod's prefix may go if only one mod fits."""
    if found := find_id(known, name, mod):
        return found
    tidy = as_id(name)
    fitting = [other for other in known if ":" in other and other.partition(":")[2] == tidy]
    return fitting[0] if len(fitting) == 1 else None


def typed_id(known: Collection[str], kind: str, name: str, mod: str = BASE) -> str:
    return find_typed(known, name, mod) or resolve_id(known, kind, name)


class Names:
    """What a name means to each mod. To one with API 2 it may also be a dependency's."""

    def __init__(self, builds_on: Mapping[str, Collection[str]]) -> None:
        """For each such mod, all that it depends on, be it directly or not."""
        self.builds_on = builds_on

    def find(self, known: Collection[str], name: str, mod: str) -> str | None:
        if found := find_id(known, name, mod):
            return found
        theirs = [
            key for other in self.builds_on.get(mod, ()) if (key := f"{other}:{name}") in known
        ]
        return theirs[0] if len(theirs) == 1 else None

    def resolve(self, known: Collection[str], kind: str, name: str, mod: str) -> str:
        return self.find(known, name, mod) or resolve_id(known, kind, name, mod)

    def all_for(self, known: Collection[str], mod: str) -> dict[str, str]:
        """Each name that this mod has for one of these, with its id."""
        spellings = (name for key in known for name in (key, key.rpartition(":")[2]))
        return {name: key for name in spellings if (key := self.find(known, name, mod))}

    def are_related(self, mod: str, other: str) -> bool:
        builds_on = self.builds_on
        return mod == other or other in builds_on.get(mod, ()) or mod in builds_on.get(other, ())
