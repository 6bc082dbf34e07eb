"""Content as mods define, patch and remove it, before it is validated."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecs.definitions import KINDS
from shardfall.errors import unknown
from shardfall.mods.manifest import ID
from shardfall.names import BASE, find_id, full_id, resolve_id
from shardfall.schema import Invalid, Removed, expected

NONE = "\x03NONE"  # how Lua's NONE arrives
ALL_KINDS = [*KINDS, "tuning"]


class Edit(NamedTuple):
    """One mod's definition or patch."""

    mod: str
    at: str
    fields: list[tuple[str, ...]]  # the path of each value that it set


@dataclass
class Draft:
    fields: dict[str, Any]
    edits: list[Edit] = field(default_factory=list)  # the definition first


class Registry:
    def __init__(self) -> None:
        self.drafts: dict[str, dict[str, Draft]] = {kind: {} for kind in ALL_KINDS}
        self.removed: dict[str, dict[str, str]] = {kind: {} for kind in ALL_KINDS}  # id -> mod

    def of_kind(self, kind: Any) -> dict[str, Draft]:
        if kind not in ALL_KINDS:
            raise Invalid(unknown("kind of content", kind, ALL_KINDS))
        return self.drafts[kind]

    def define(self, mod: str, at: str, kind: str, name: Any, fields: Any) -> None:
        drafts = self.of_kind(kind)
        if not isinstance(name, str) or not ID.fullmatch(short := name.removeprefix(f"{mod}:")):
            raise Invalid(
                f"'{name}' will not do as an id: use small letters, digits and _, as in 'ice_bolt'"
            )
        if kind == "tuning" and mod != BASE:
            raise Invalid(f"tuning can only be patched: write [patch.tuning.{short}]")
        key = full_id(mod, short)
        if key in drafts:
            raise Invalid(
                f"{kind} '{key}' is already defined at {drafts[key].edits[0].at}; "
                "use patch to change it"
            )
        drafts[key] = Draft({})
        self.removed[kind].pop(key, None)
        self._edit(drafts[key], mod, at, fields)

    def patch(
        self, mod: str, at: str, kind: Any, name: Any, fields: Any, may: set[str] | None
    ) -> None:
        """Named tables are merged key by key. Any other value, a list too, is replaced."""
        self._edit(self.of_kind(kind)[self._target(mod, kind, name, may)], mod, at, fields)

    def remove(self, mod: str, kind: Any, name: Any, may: set[str] | None) -> None:
        if kind == "tuning":
            raise Invalid("tuning can only be patched")
        with suppress(Removed):  # two mods may well dislike the same thing
            key = self._target(mod, kind, name, may)
            del self.drafts[kind][key]
            self.removed[kind][key] = mod

    def conflicts(self) -> Iterator[str]:
        """Each field that two mods have patched. The later one wins."""
        for kind, drafts in self.drafts.items():
            for key, draft in drafts.items():
                setters: dict[tuple[str, ...], Edit] = {}
                for edit in draft.edits[1:]:
                    for path in edit.fields:
                        for earlier in [other for other in setters if overlap(path, other)]:
                            first = setters.pop(earlier)
                            if first.mod not in (edit.mod, draft.edits[0].mod):
                                yield (
                                    f"{edit.at}: '{edit.mod}' overrides what '{first.mod}' set "
                                    f"{'.'.join(earlier)} of {kind} '{key}' to at {first.at}"
                                )
                        setters[path] = edit

    def _target(self, mod: str, kind: Any, name: Any, may: set[str] | None) -> str:
        """`may` lists the mods whose content this one may change; None in the final pass."""
        drafts = self.of_kind(kind)
        if not isinstance(name, str):
            raise expected(f"the id of a {kind}", name)
        owner = name.rpartition(":")[0] or BASE
        if may is not None and owner != mod and owner not in may:
            raise Invalid(f"to change '{name}', add '{owner}' to depends in mod.toml, or use final")
        removed = self.removed[kind]
        if not find_id(drafts, name, mod) and (gone := find_id(removed, name, mod)):
            raise Removed(f"{kind} '{gone}' was removed by the mod '{removed[gone]}'")
        return resolve_id(drafts, kind, name, mod)

    def _edit(self, draft: Draft, mod: str, at: str, fields: Any) -> None:
        edit = Edit(mod, at, [])
        draft.edits.append(edit)
        if type(fields) is not dict:
            raise expected("a table of fields", fields)
        _merge(draft.fields, fields, (), edit.fields)


def overlap(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """Whether two paths name one value, or a table and a value inside it."""
    return a[: len(b)] == b[: len(a)]


def _merge(
    into: dict[Any, Any], new: dict[Any, Any], path: tuple[str, ...], paths: list[tuple[str, ...]]
) -> None:
    for key, value in new.items():
        if type(value) is dict and (value or type(into.get(key)) is dict):
            if type(into.get(key)) is not dict:
                into[key] = {}
            _merge(into[key], value, (*path, str(key)), paths)
            continue
        paths.append((*path, str(key)))
        if value == NONE:
            into.pop(key, None)
        else:
            into[key] = value
