"""Puts mods' wraps around the functions of a definition."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from ecs.definitions import Definition, Owner
from ecs.fields import Script
from shardfall.declared.kinds import OwnDef
from shardfall.errors import unknown
from shardfall.support.schema import Invalid


class Wrapper:
    """It numbers its scripts down from -1, where those of the loader go up."""

    def __init__(self) -> None:
        self._wrapped: dict[int, Script] = {}
        self.describers: dict[tuple[str, str], Script] = {}

    @property
    def wrapped(self) -> list[Script]:
        return list(self._wrapped.values())

    def wrap(
        self, definition: Definition, path: str, layer: Script, role_named: Callable[[str], str]
    ) -> None:
        """`role_named` gives a hook in full. Raises Invalid."""
        table, _, name = path.rpartition(".")
        key = (definition.category, definition.id)
        if path == "description":
            inner = self.describers.get(key, definition.description)
            self.describers[key] = self._around(inner, layer)
        elif table == "on" and isinstance(definition, Owner):
            role = role_named(name)
            definition.on = definition.on | {role: self._around(definition.on.get(role), layer)}
        elif table == "handlers" or (isinstance(definition, OwnDef) and not table):
            handlers = definition.handlers
            definition.handlers = handlers | {name: self._around(handlers.get(name), layer)}
        elif path in _function_fields(definition):
            setattr(definition, path, self._around(getattr(definition, path), layer))
        else:
            hooks = (f"on.{role}" for role in getattr(definition, "on", ()))
            known = ["description", *_function_fields(definition), *hooks]
            raise Invalid(unknown("function", path, known))

    def _around(self, inner: Any, layer: Script) -> Script:
        if isinstance(inner, Script) and inner.layers:
            number, layers = inner.number, (*inner.layers, layer)
        else:
            number, layers = -1 - len(self._wrapped), (inner, layer)
        when = inner.when if isinstance(inner, Script) else ()
        self._wrapped[number] = Script(number, layer.mod, layer.at, layers, when)
        return self._wrapped[number]


def _function_fields(definition: Definition) -> list[str]:
    fields = msgspec.structs.fields(definition)
    return [each.name for each in fields if _may_be_a_function(each.type)]


def _may_be_a_function(annotation: Any) -> bool:
    parts = get_args(annotation)
    return annotation is Script or (parts[:1] != (str,) and any(map(_may_be_a_function, parts)))
