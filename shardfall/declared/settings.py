"""The values of settings: what each may be, and what a game has."""

import re
from collections.abc import Iterator
from typing import Any

from ecs.components import Settings
from ecs.definitions import Definitions
from ecs.engine import Engine
from ecs.fields import MAX_NUMBER
from shardfall.declared.asking import as_reason, ask
from shardfall.declared.kinds import SettingDef
from shardfall.errors import unknown
from shardfall.support.names import BASE, find_typed
from shardfall.support.schema import Invalid, Problem, expected
from shardfall.support.text import as_id

Value = bool | int | str

_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def declared(content: Definitions) -> dict[str, SettingDef]:
    known: dict[str, Any] = content.by_kind.get("setting", {})
    return known


def default_of(setting: SettingDef) -> Value:
    return setting.choices[0] if setting.default is None else setting.default


def bounds(setting: SettingDef) -> tuple[int, int]:
    low, high = setting.min, setting.max
    return -MAX_NUMBER if low is None else low, MAX_NUMBER if high is None else high


def range_of(setting: SettingDef) -> str:
    if setting.choices:
        return f"one of {', '.join(map(str, setting.choices))}"
    if type(setting.default) is bool:
        return "true or false"
    if setting.max is None:
        return "a whole number" + ("" if setting.min is None else f" from {setting.min}")
    least = "up" if setting.min is None else f"from {setting.min}"
    return f"a whole number {least} to {setting.max}"


def shown(value: Value) -> str:
    return str(value).lower() if type(value) is bool else str(value)


def value_of(setting: SettingDef, given: Any) -> Value:
    """`given` may be text, as a person types it. Raises Invalid."""
    if type(given) is float and given.is_integer():
        given = int(given)
    typed = str(given).strip().lower()
    if setting.choices:
        for spelling in (str, _loosely):
            for choice in setting.choices:
                if spelling(choice) == spelling(given):
                    return choice
    elif type(setting.default) is bool:
        if typed in _SWITCH:
            return _SWITCH[typed]
    elif re.fullmatch(r"[+-]?[0-9]{1,12}", typed):
        low, high = bounds(setting)
        if low <= int(typed) <= high:
            return int(typed)
        given = int(typed)
    raise expected(range_of(setting), given)


def _loosely(choice: object) -> list[str]:
    return str(choice).casefold().replace("_", " ").split()


def inconsistencies(setting: SettingDef) -> Iterator[Problem]:
    has_bounds = setting.min is not None or setting.max is not None
    if has_bounds and (setting.choices or type(setting.default) is not int):
        yield Problem((), "'min' and 'max' go with a number as its default, and without choices")
    elif not setting.choices and type(setting.default) not in (bool, int):
        yield Problem((), "it needs choices, or else a number or a boolean as its default")
    else:
        for field, value in (("default", default_of(setting)), ("suggested", setting.suggested)):
            try:
                if value is not None and value_of(setting, value) != value:
                    raise expected(range_of(setting), value)
            except Invalid as invalid:
                yield from invalid.within(field)


def defaults(content: Definitions) -> dict[str, Value]:
    return {key: default_of(setting) for key, setting in declared(content).items()}


def suggestions(content: Definitions) -> dict[str, Value]:
    known = declared(content).items()
    return {key: setting.suggested for key, setting in known if setting.suggested is not None}


def checked(content: Definitions, given: Any, mod: str = BASE) -> dict[str, Value]:
    """These values by their ids in full. `mod` is who wrote the names. Raises Invalid."""
    if type(given) is not dict:
        raise expected("a table of settings", given)
    values = {}
    for name, value in given.items():
        key = named(content, str(name), mod)
        try:
            values[key] = value_of(declared(content)[key], value)
        except Invalid as invalid:
            raise Invalid(*invalid.within(str(name))) from None
    return values


def named(content: Definitions, name: str, mod: str = BASE) -> str:
    """Raises Invalid."""
    known = declared(content)
    if key := find_typed(known, name, mod):
        return key
    if rivals := [key for key in known if key.partition(":")[2] == as_id(name)]:
        raise Invalid(f"several mods have the setting '{name}'; write {' or '.join(rivals)}")
    raise Invalid(unknown("setting", name, known) + ("" if known else "; this game has none"))


def few_values(setting: SettingDef, most: int) -> list[Value] | None:
    """All that it may be, unless that is more than `most`."""
    if setting.choices or type(setting.default) is bool:
        return list(setting.choices) or [False, True]
    low, high = bounds(setting)
    return list(range(low, high + 1)) if high - low < most else None


def in_force(engine: Engine) -> dict[str, Value]:
    """A setting keeps its value through an adoption, as long as that is within its range."""
    stored = engine.world.get(Settings.sole, Settings) or Settings()
    values = {}
    for key, setting in declared(engine.content).items():
        try:
            values[key] = value_of(setting, stored.values[key])
        except (Invalid, KeyError):
            values[key] = default_of(setting)
    return values


def refusal(engine: Engine, key: str, value: Value) -> str:
    """Why a person may not choose this, if they may not. The default and the suggested value are
    always open."""
    setting = declared(engine.content)[key]
    if not setting.refuse or value in (default_of(setting), setting.suggested):
        return ""
    reason: str = ask(engine, setting, "refuse", as_reason, value)
    return reason


def store(engine: Engine, values: dict[str, Value]) -> None:
    if stored := engine.world.get(Settings.sole, Settings):
        stored.values = values
    elif values:
        engine.world.create(Settings.sole, Settings(values))
