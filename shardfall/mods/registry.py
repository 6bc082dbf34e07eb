"""Content as mods define, patch and remove it, before it is validated."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shardfall.errors import unknown
from shardfall.lua.api import LATER_KINDS
from shardfall.mods.manifest import ID
from shardfall.support.names import BASE, Names, full_id, resolve_id
from shardfall.support.schema import FUNCTION, UNKNOWN_ID, Invalid, Problem, expected, is_text

NONE = "\x03NONE"  # how Lua's NONE arrives

Keys = tuple[str, ...]  # the path to a value in a definition


class Edit(NamedTuple):
    """One mod's definition or patch."""

    mod: str
    at: str
    fields: dict[Keys, Any]  # each value that it set


class Addition(NamedTuple):
    """A wrap, or values for the end of a list. They come after all patches, so none is lost."""

    mod: str
    at: str
    path: str
    value: Any


@dataclass
class Draft:
    fields: dict[str, Any]
    edits: list[Edit] = field(default_factory=list)  # the definition first
    wraps: list[Addition] = field(default_factory=list)
    appends: list[Addition] = field(default_factory=list)

    @property
    def mods(self) -> set[str]:
        """All that have had a hand in it."""
        return {each.mod for each in self.changes}

    @property
    def changes(self) -> list[Edit | Addition]:
        return [*self.edits, *self.wraps, *self.appends]

    def with_appends(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Those of these fields that are lists, with what has been appended, as it was written."""
        fields = dict(fields)
        for each in self.appends:
            if type(old := fields.get(each.path)) is list or old == {}:
                fields[each.path] = [*(old or ()), *each.value]
        return fields


class Removal(NamedTuple):
    mod: str
    at: str
    draft: Draft  # it still takes patches, so that their order against the removal is no matter


class Registry:
    """Its methods take a kind as `kind_named` gives it."""

    def __init__(self, kinds: Iterable[str], names: Names) -> None:
        self.names = names
        self.drafts: dict[str, dict[str, Draft]] = {kind: {} for kind in (*kinds, "tuning")}
        self.removed: dict[str, dict[str, Removal]] = {kind: {} for kind in self.drafts}

    def kind_named(self, name: Any, mod: str) -> str:
        kind = self.names.find(self.drafts, name, mod) if isinstance(name, str) else None
        if kind is None:
            raise Invalid(Problem((), unknown("kind of content", name, self.drafts), UNKNOWN_ID))
        if kind in LATER_KINDS and mod not in self.names.builds_on:
            raise Invalid(f"the kind '{kind}' is a part of API 2, so write api = 2 in mod.toml")
        return kind

    def define(self, mod: str, at: str, kind: str, name: Any, fields: Any) -> str:
        """Returns its id."""
        drafts = self.drafts[kind]
        if not isinstance(name, str) or not ID.fullmatch(short := name.removeprefix(f"{mod}:")):
            raise Invalid(
                f"'{name}' will not do as an id: use small letters, digits and _, as in 'ice_bolt'"
            )
        may_add_tuning = mod == BASE or (mod in self.names.builds_on and short not in drafts)
        if kind == "tuning" and not may_add_tuning:
            raise Invalid(f"tuning can only be patched: write [patch.tuning.{short}]")
        key = full_id(mod, short)
        if key in drafts:
            raise Invalid(
                f"{kind} '{key}' is already defined at {drafts[key].edits[0].at}; "
                "use patch to change it"
            )
        drafts[key] = Draft({})
        self.removed[kind].pop(key, None)
        if kind == "kind":
            self.drafts.setdefault(key, {})
            self.removed.setdefault(key, {})
        self._edit(drafts[key], mod, at, fields)
        return key

    def patch(
        self, mod: str, at: str, kind: Any, name: Any, fields: Any, may: set[str] | None
    ) -> None:
        """Named tables are merged key by key. Any other value, a list too, is replaced."""
        self._edit(self._to_change(mod, kind, name, may), mod, at, fields)

    def append(
        self, mod: str, at: str, kind: Any, name: Any, fields: Any, may: set[str] | None
    ) -> None:
        draft = self._to_change(mod, kind, name, may)
        if type(fields) is not dict or not fields:
            raise expected('lists by their fields, as in { abilities = { "zap" } }', fields)
        for key, value in fields.items():
            values = value if type(value) is list else [] if value == {} else [value]
            draft.appends.append(Addition(mod, at, str(key), values))

    def wrap(
        self, mod: str, at: str, kind: Any, name: Any, wrap: Any, may: set[str] | None
    ) -> None:
        """`wrap` has the `path` of a function, and the `layer` to go around it."""
        draft = self._to_change(mod, kind, name, may)
        path, layer = wrap.get("path"), wrap.get("layer")
        if not (is_text(path) and type(layer) is str and layer[:1] == FUNCTION):
            raise Invalid('write wrap(kind, id, "use", function(original, ctx) ... end)')
        draft.wraps.append(Addition(mod, at, path, layer))

    def _to_change(self, mod: str, kind: Any, name: Any, may: set[str] | None) -> Draft:
        key = self._target(mod, kind, name, may)
        removal = self.removed[kind].get(key)
        if removal and removal.mod == mod:
            raise Invalid(f"{kind} '{key}' was removed at {removal.at}")
        return removal.draft if removal else self.drafts[kind][key]

    def remove(self, mod: str, at: str, kind: Any, name: Any, may: set[str] | None) -> None:
        if kind == "tuning":
            raise Invalid("tuning can only be patched")
        if kind in ("kind", "game"):
            raise Invalid(f"a {kind} cannot be removed, only patched")
        key = self._target(mod, kind, name, may)
        if key in self.drafts[kind]:  # two mods may well dislike the same thing
            self.removed[kind][key] = Removal(mod, at, self.drafts[kind].pop(key))

    def removal_of(self, kind: str, key: str) -> str:
        removal = self.removed[kind][key]
        return f"the mod '{removal.mod}' removed {kind} '{key}' at {removal.at}"

    def remover(self, kind: str, name: str, mod: str) -> str | None:
        """Who removed what this mod means by a name, if anyone did."""
        key = self.names.find(self.removed.get(kind, ()), name, mod)
        return self.removal_of(kind, key) if key else None

    def last_removal(self, kind: str) -> str:
        """The end of a complaint that too little of a kind is left; empty if none was removed."""
        key = next(reversed(self.removed[kind]), None)
        return f" ({self.removal_of(kind, key)})" if key else ""

    def conflicts(self) -> Iterator[str]:
        """Where one mod undoes another's patch."""
        yield from self._overridden_patches()
        for kind, removed in self.removed.items():
            for key, removal in removed.items():
                for edit in removal.draft.edits[1:]:
                    if edit.mod not in (removal.mod, removal.draft.edits[0].mod):
                        yield (
                            f"{edit.at}: this patch of {kind} '{key}' does nothing: "
                            f"the mod '{removal.mod}' removes it at {removal.at}"
                        )

    def _overridden_patches(self) -> Iterator[str]:
        """Each field that two mods have patched. The later one wins."""
        for kind, drafts in self.drafts.items():
            for key, draft in drafts.items():
                setters: dict[Keys, Edit] = {}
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
        drafts = self.drafts[kind]
        if not isinstance(name, str):
            raise expected(f"the id of a {kind}", name)
        owner = name.rpartition(":")[0] or BASE
        if may is not None and owner != mod and owner not in may:
            raise Invalid(f"to change '{name}', add '{owner}' to depends in mod.toml, or use final")
        found = self.names.find(drafts, name, mod) or self.names.find(self.removed[kind], name, mod)
        return found or resolve_id(drafts, kind, name, mod)

    def _edit(self, draft: Draft, mod: str, at: str, fields: Any) -> None:
        edit = Edit(mod, at, {})
        draft.edits.append(edit)
        if type(fields) is not dict:
            raise expected("a table of fields", fields)
        _merge(draft.fields, fields, (), edit.fields)


def overlap(a: Keys, b: Keys) -> bool:
    """Whether two paths name one value, or a table and a value inside it."""
    return a[: len(b)] == b[: len(a)]


def _merge(into: dict[Any, Any], new: dict[Any, Any], path: Keys, values: dict[Keys, Any]) -> None:
    for key, value in new.items():
        if type(value) is dict and (value or type(into.get(key)) is dict):
            if type(into.get(key)) is not dict:
                into[key] = {}
            _merge(into[key], value, (*path, str(key)), values)
            continue
        values[*path, str(key)] = value
        if value == NONE:
            into.pop(key, None)
        else:
            into[key] = value
