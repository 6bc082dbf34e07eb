"""A hook's `when`: the events that it wants to hear. The others never reach Lua."""

from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct

from ecs.behaviour import Call
from ecs.components import Handled
from ecs.fields import Entity, marked
from ecs.hooks import Hook
from shardfall.errors import unknown
from shardfall.lua.api import Api, Request, hook_fields
from shardfall.support.schema import Invalid, Problem, Scope, converter, expected


class Condition(Struct, frozen=True):
    field: str  # of the event
    values: frozenset[Any] | bool  # one of these; or else whether Lua would take it for true
    # Where the field holds a handle: its kind, and the request that reads what is asked of it.
    kind: type[Handled] | None = None
    read: str = ""


def meets(requests: dict[str, Request], call: Call, event: Hook) -> bool:
    for condition in call.script.when:
        value = getattr(event, condition.field)
        if kind := condition.kind:
            if value is None:
                return False
            held = call.engine.world.all(kind).get(value) or kind.absent(value)
            value = requests[condition.read].function(call, held)
        if type(wanted := condition.values) is bool:
            if wanted is (value is None or value is False):
                return False
        elif value not in wanted:
            return False
    return True


def conditions(api: Api, hook: type[Hook], when: Any, scope: Scope) -> tuple[Condition, ...]:
    """Those on the event itself come first, as they are the quickest. Raises Invalid."""
    fields, found = hook_fields(hook), list[Condition]()
    for name, wanted in _table(when).items():
        try:
            if name not in fields:
                raise Invalid(unknown("field of this hook's event", name, fields))
            annotation = fields[name].annotation
            entity = marked(annotation, Entity)
            if entity and type(wanted) is not bool:
                found += _on_handle(api, name, entity.component.lower(), wanted, scope)
            else:
                found.append(Condition(name, _values(annotation, wanted, scope)))
        except Invalid as invalid:
            raise Invalid(*invalid.within(name)) from None
    return tuple(sorted(found, key=lambda condition: condition.kind is not None))


def _on_handle(api: Api, field: str, handle: str, when: Any, scope: Scope) -> list[Condition]:
    readable = {
        each.name: each
        for each in api.requests.values()
        if each.owner == handle and each.is_field and not each.hooked and _is_simple(each.returns)
    }
    found = []
    for name, wanted in _table(when).items():
        if name not in readable:
            raise Invalid(Problem((name,), unknown(f"{handle} field for a filter", name, readable)))
        try:
            values = _values(readable[name].returns, wanted, scope)
        except Invalid as invalid:
            raise Invalid(*invalid.within(name)) from None
        found.append(Condition(field, values, api.handles[handle], readable[name].key))
    return found


def _table(value: Any) -> dict[Any, Any]:
    if type(value) is not dict:
        raise expected("a table of fields, each with the value that it should have", value)
    return value


def _values(annotation: Any, wanted: Any, scope: Scope) -> frozenset[Any] | bool:
    if not _is_simple(annotation):
        raise Invalid("a filter compares only text, whole numbers and booleans; test it in 'run'")
    if type(wanted) is bool:
        return wanted
    return frozenset(converter(list[annotation])(wanted, scope))


def _is_simple(annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _is_simple(parts[0])
    if origin is None or origin is Literal:
        return origin is Literal or annotation in (str, int, bool, NoneType)
    return origin not in (list, dict) and all(map(_is_simple, parts))
