"""Differences between states."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec

from ecs.components import Stored
from ecs.snapshot import Snapshot, State, unpack_entity
from shardfall.replay import splices
from shardfall.replay.records import ANEW, Changes

_DEFAULTS = {
    component.__name__: {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(component)
        if not field.required
    }
    for component in get_args(Stored)
}
_PROSE = {"Unit": ["name"], "Run": ["goal"], "Frame": ["tape", "question"], "Battle": []}


def changes_between(before: Snapshot, after: Snapshot, splice: bool) -> Changes:
    """With `splice`, a long saved table is given in pieces of what it was."""
    changes: Changes = {entity: None for entity in before if entity not in after}
    elders = iter(before)  # searching it uses it up, so what is found is still in its old order
    for entity, data in after.items():
        if entity not in elders:
            changes[entity] = ({ANEW: {}} if entity in before else {}) | unpack_entity(data)
        elif data != before[entity]:
            old = unpack_entity(before[entity])
            changes[entity] = {
                name: changed
                for name, fields in unpack_entity(data).items()
                if (changed := _changed_fields(old.get(name, {}), fields, splice))
            }
    return changes


def _changed_fields(old: dict[str, Any], new: dict[str, Any], splice: bool) -> dict[str, Any]:
    # repr tells true from 1, which an event's tape may both hold.
    changed = {
        key: value
        for key, value in new.items()
        if value != old.get(key) or (key == "tape" and repr(value) != repr(old[key]))
    }
    if splice and "memory" in changed:
        changed["memory"] = {
            mod: _in_pieces(old.get("memory", {}).get(mod, ""), text)
            for mod, text in changed["memory"].items()
        }
    return changed | {key: None for key in old if key not in new}


def _in_pieces(old: str, new: str) -> str | splices.Pieces:
    return splices.split(old, new) if min(len(old), len(new)) > splices.WORTHWHILE else new


def _whole_tables(old: Any, new: dict[str, Any]) -> dict[str, Any]:
    old = old if isinstance(old, dict) else {}
    return {
        mod: splices.join(old.get(mod), table) if isinstance(table, list) else table
        for mod, table in new.items()
    }


def apply_changes(state: State, changes: Changes) -> None:
    """Replaces the entities that change, so a shallow copy of `state` stays as it was. Raises
    Malformed."""
    for entity, components in changes.items():
        if components is None or ANEW in components:
            state.pop(entity, None)
        if components is None:
            continue
        merged = state[entity] = dict(state.get(entity, {}))
        for name, fields in components.items():
            old = merged.get(name, {})
            both = old | fields
            if isinstance(fields.get("memory"), dict):
                both["memory"] = _whole_tables(old.get("memory"), fields["memory"])
            merged[name] = {key: value for key, value in both.items() if value is not None}
        merged.pop(ANEW, None)


def with_defaults(state: State) -> State:
    return {
        entity: {name: fields | _missing(name, fields) for name, fields in components.items()}
        for entity, components in state.items()
    }


def readable(state: State) -> State:
    """With the fields that are at their default, and with scripts' tables as tables."""
    full = with_defaults(state)
    for fields in (fields for components in full.values() for fields in components.values()):
        if fields.get("memory"):
            with suppress(msgspec.DecodeError, TypeError, AttributeError, RecursionError):
                tables = fields["memory"].items()
                fields["memory"] = {mod: msgspec.json.decode(text) for mod, text in tables}
    return full


def without_prose(state: State) -> State:
    """Leaves out what may be reworded without the game changing. That includes an event's tape,
    since an edited event may well read things in another order."""
    bare = readable(state)
    for components in bare.values():
        for name in components.keys() & _PROSE.keys():
            fields = components[name] = components[name] | dict.fromkeys(_PROSE[name])
            if name == "Frame":
                fields["options"] = [
                    option | {"text": None, "refuse": "refuse" in option}
                    for option in fields["options"]
                ]
            elif name == "Battle":
                fields["marks"] = sorted(fields["marks"])
    return bare


def _missing(component: str, fields: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in _DEFAULTS.get(component, {}).items() if k not in fields}


class Difference(NamedTuple):
    entity: str
    field: str  # such as "Unit.stages.atk"; "" for an entity that only one side has
    old: Any
    new: Any


def differences(old: State, new: State) -> list[Difference]:
    """Units first: bookkeeping such as the dice differs because they do."""
    old, new = readable(old), readable(new)
    found = [
        Difference(entity, ".".join(path), before, after)
        for entity in old | new
        for path, before, after in _walk((), old.get(entity), new.get(entity))
    ]
    return sorted(found, key=lambda d: (d.entity in ("@dice", "@cursor"), d.entity[:1] == "@"))


def _walk(path: tuple[str, ...], old: Any, new: Any) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _walk((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _walk((*path, str(number)), *pair)
    elif old != new or type(old) is not type(new):
        yield path, old, new
