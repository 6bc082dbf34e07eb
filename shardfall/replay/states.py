"""Differences between states."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

import msgspec

from ecs.components import Cursor, Dice, Remembering
from ecs.rules import Rules
from ecs.snapshot import Snapshot, State, unpack_entity
from shardfall.replay import splices
from shardfall.replay.records import ANEW, REMOVALS_SINCE, SPLICES_SINCE, Changes


def changes_between(before: Snapshot, after: Snapshot, format: int) -> Iterator[tuple[str, Any]]:
    """The items of `Changes`, in the terms that a file of this format has."""
    if format >= REMOVALS_SINCE and list(before) == list(after):  # as is usual, and quick to see
        for entity in compress(after, map(ne, before.values(), after.values())):
            yield entity, _changed_components(before[entity], after[entity], splice=True)
        return
    yield from ((entity, None) for entity in before if entity not in after)
    elders = iter(before)  # searching it uses it up, so what is found is still in its old order
    for entity, data in after.items():
        if entity in elders:
            if data == before[entity]:
                continue
            changed = _changed_components(before[entity], data, splice=format >= SPLICES_SINCE)
            if format >= REMOVALS_SINCE or None not in changed.values():
                yield entity, changed
                continue
            elders = iter(())  # it has to be made anew, and to keep its place, so do all after it
        anew: dict[str, dict[str, Any]] = {ANEW: {}} if entity in before else {}
        yield entity, {**anew, **unpack_entity(data)}


def _changed_components(before: bytes, after: bytes, splice: bool) -> dict[str, Any]:
    """With `splice`, a long saved table is given in pieces of what it was."""
    old, new = unpack_entity(before), unpack_entity(after)
    changes: dict[str, Any] = {name: None for name in old if name not in new}
    for name, fields in new.items():
        changed = _changed_fields(old.get(name, {}), fields, splice)
        if changed or name not in old:
            changes[name] = changed
    return changes


def _changed_fields(old: dict[str, Any], new: dict[str, Any], splice: bool) -> dict[str, Any]:
    # To Python, true equals 1. A field can go from one to the other, and a tape can hold both.
    changed = {
        key: value
        for key, value in new.items()
        if value != (was := old.get(key))
        or type(value) is not type(was)
        or (key == "tape" and repr(value) != repr(was))
    }
    for key, value in changed.items() if splice else ():
        if type(value) is str and type(old.get(key)) is str:
            changed[key] = _in_pieces(old[key], value)
        elif key == "memory" and type(value) is dict:
            tables = old.get(key, {})
            changed[key] = {
                mod: _in_pieces(tables.get(mod, ""), text) for mod, text in value.items()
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
            if fields is None:
                merged.pop(name, None)
                continue
            old = merged.get(name, {})
            both = old | fields
            if isinstance(fields.get("memory"), dict):
                both["memory"] = _whole_tables(old.get("memory"), fields["memory"])
            for key, value in fields.items():
                if type(value) is list and type(old.get(key)) is str:
                    both[key] = splices.join(old[key], value)
            merged[name] = {key: value for key, value in both.items() if value is not None}
        merged.pop(ANEW, None)


def with_defaults(state: State, rules: Rules) -> State:
    defaults = rules.components.defaults
    return {
        entity: {
            name: fields | {k: v for k, v in defaults.get(name, {}).items() if k not in fields}
            for name, fields in components.items()
        }
        for entity, components in state.items()
    }


def readable(state: State, rules: Rules) -> State:
    """With the fields that are at their default, and with scripts' tables as tables."""
    full = with_defaults(state, rules)
    named = rules.components.named
    for name, fields in (pair for components in full.values() for pair in components.items()):
        with suppress(msgspec.DecodeError, TypeError, KeyError, AttributeError, RecursionError):
            for key in named[name].tables:
                fields[key] = msgspec.json.decode(fields[key])
            if "memory" in fields and issubclass(named[name], Remembering):
                tables = fields["memory"].items()
                fields["memory"] = {mod: msgspec.json.decode(text) for mod, text in tables}
    return full


def with_short_names(components: dict[str, Any]) -> dict[str, Any]:
    """An entity's, with each of a mod's also under its name without the prefix."""
    return {name.rpartition(":")[2]: fields for name, fields in components.items()} | components


class Difference(NamedTuple):
    entity: str
    field: str  # such as "Unit.stages.atk"; "" for an entity that only one side has
    old: Any
    new: Any


def differences(old: State, new: State) -> list[Difference]:
    """Of two readable states. Bookkeeping such as the dice is last: it differs as the rest does."""
    found = [
        Difference(entity, ".".join(map(str, path)), before, after)
        for entity in old | new
        for path, before, after in changed_parts((), old.get(entity), new.get(entity))
    ]
    return sorted(found, key=lambda d: (d.entity in (Dice.sole, Cursor.sole), d.entity[:1] == "@"))


def changed_parts(path: tuple[Any, ...], old: Any, new: Any) -> Iterator[tuple[Any, Any, Any]]:
    """The path, the old value and the new one of each. Places in a list count from 1."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from changed_parts((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True), 1):
            yield from changed_parts((*path, number), *pair)
    elif old != new or type(old) is not type(new):
        yield path, old, new
