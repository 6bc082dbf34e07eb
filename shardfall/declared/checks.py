"""What a declaration must be, beyond the types of its fields."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ecs.definitions import Definition
from shardfall.declared import settings
from shardfall.declared.kinds import (
    CommandDef,
    ComponentDef,
    HookDef,
    KindDef,
    SettingDef,
    SystemDef,
)
from shardfall.errors import unknown
from shardfall.lua import saved
from shardfall.support.schema import MAX_TEXT, Invalid, Problem, describe, expected, is_text

MAX_FIELDS = 100
NAMED_KEYS = ("up", "down", "left", "right", "space")

_FIELD = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,39}")
_NAME = re.compile(r"[a-z][a-z0-9_]{0,59}")
_SCREENS_KEYS = "q?0123456789"
_TAKEN: dict[type, tuple[str, ...]] = {
    ComponentDef: ("component",),
    HookDef: ("subject",),
    KindDef: ("id", "category", "extra", "handlers", "tags"),
}


def inconsistencies(definition: Definition) -> Iterator[Problem]:
    match definition:
        case ComponentDef() | HookDef() | KindDef():
            yield from _in_fields(definition)
        case SystemDef():
            yield from _in_system(definition)
        case CommandDef():
            yield from _in_command(definition)
        case SettingDef():
            yield from settings.inconsistencies(definition)
    short = definition.id.rpartition(":")[2]
    if isinstance(definition, ComponentDef) and short in ("id", "exists"):
        yield Problem((), f"every entity has e.{short}; choose another name")


def _in_fields(definition: ComponentDef | HookDef | KindDef) -> Iterator[Problem]:
    if len(definition.fields) > MAX_FIELDS:
        yield Problem(("fields",), f"it may have {MAX_FIELDS} at most")
    for name, default in definition.fields.items():
        path = ("fields", name)
        if not _FIELD.fullmatch(name):
            yield Problem(path, "a field's name is up to 40 letters, digits and _")
        elif name in _TAKEN[type(definition)]:
            yield Problem(path, "the game has a use for this name; choose another")
        elif isinstance(definition, KindDef):
            if not (isinstance(default, int | float | list | dict) or is_text(default)):
                yield Problem(path, f"a default cannot be {describe(default)}")
            elif name in ("name", "description") and not is_text(default):
                yield Problem(path, "this is text in every kind")
        else:
            try:
                default_of(name, default)
            except Invalid as invalid:
                yield from invalid.within("fields")


def default_of(name: str, default: Any) -> bool | int | str:
    """As a component holds it: a table as its text. Raises Invalid."""
    if isinstance(default, list | dict):
        return saved.dump(default, name) or "{}"
    if isinstance(default, int) and abs(default) < 1 << 63:
        return default
    if is_text(default) and len(default) <= MAX_TEXT:
        return str(default)
    advice = "; count in a smaller unit" if isinstance(default, float) else ""
    sorts = "a whole number, text, a boolean or a table"
    raise Invalid(Problem((name,), f"a default is {sorts}, not {describe(default)}{advice}"))


def stored_fields(component: ComponentDef, given: Any) -> dict[str, bool | int | str]:
    """Some of its fields, as it holds them. Raises Invalid."""
    if type(given) is not dict:
        raise Invalid(*expected("a table of fields", given).within(component.id))
    for name, value in given.items():
        if name not in component.fields:
            raise Invalid(unknown(f"field of {component.id}", name, component.fields))
        if _sort_of(value) != (wanted := _sort_of(component.fields[name])):
            raise Invalid(*expected(wanted, value).within(f"{component.id}.{name}"))
    return {name: default_of(name, value) for name, value in given.items()}


def _in_system(system: SystemDef) -> Iterator[Problem]:
    if not _NAME.fullmatch(system.phase):
        yield Problem(("phase",), "a phase's name is small letters, digits and _")
    if "without" in system.extra:
        yield Problem(("without",), 'it goes inside: query = { "heat", without = { "wall" } }')
    if (system.each is None) == (system.run is None):
        yield Problem((), "it needs either 'each', with a query, or 'run'")
    elif system.run and system.query:
        yield Problem(("query",), "only 'each' takes a query; in 'run', call ctx:query")
    elif system.each and not (system.query and system.query.having):
        yield Problem(("query",), 'it needs a component, as in query = { "heat" }')
    elif system.query and (both := {*system.query.having} & {*system.query.without}):
        yield Problem(("query",), f"no entity is both with and without '{min(both)}'")


def _in_command(command: CommandDef) -> Iterator[Problem]:
    if not (command.prompt and all(map(_NAME.fullmatch, command.prompt))):
        yield Problem(("prompt",), "a prompt's name is small letters, digits and _")
    if command.key and command.options:
        yield Problem(("key",), 'it has options, so give each key its own: keys = { a = "west" }')
    if command.keys and not command.options:
        yield Problem(("keys",), 'it has no options, so write key = "e"')
    for field, keys in (("key", filter(None, [command.key])), ("keys", command.keys)):
        for key in keys:
            is_character = len(key) == 1 and "!" <= key <= "~" and key not in _SCREENS_KEYS
            if not (is_character or key in NAMED_KEYS):
                choices = f"{', '.join(NAMED_KEYS)}, or a letter or sign other than q and ?"
                yield Problem((field,), f"'{key}' will not do as a key; choose {choices}")


def of_own_kind(kind: KindDef, values: Mapping[str, Any]) -> Iterator[Problem]:
    """Each value must have the type of its default."""
    for name, default in kind.fields.items():
        wanted, value = _sort_of(default), values.get(name, default)
        if _sort_of(value) != wanted and not (type(default) is float and type(value) is int):
            yield from expected(wanted, value).within(name)


def _sort_of(value: Any) -> str:
    if isinstance(value, str):
        return "text" if is_text(value) else ""
    sorts = {bool: "true or false", int: "a whole number", float: "a number"}
    return sorts.get(type(value), "a table")
