"""The one walk over the fields that name content or an entity, which say so in their types."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache, partial
from typing import Any, NamedTuple, get_args, get_origin

import msgspec

from ecs.fields import Entity, Ref, marked

ORIGIN = "origin"  # marks the field that names the definition behind an entity


class IfGone(Enum):
    """A field's mark for what to do when new content lacks what it names."""

    REFUSE = auto()  # the game cannot go on without it; this is the default
    DESTROY = auto()  # the entity goes
    DROP = auto()  # it goes from its list or table
    BLANK = auto()  # it becomes ""
    FORGET = auto()  # as DROP, but it is only a record of the past, so nobody is told
    KEEP = auto()  # the rules can do with a name that leads nowhere


class Reference(NamedTuple):
    field: str
    kind: str  # of content, or the component that an entity has
    key: str
    is_entity: bool
    is_origin: bool
    if_gone: IfGone


Keeps = Callable[[Reference], bool]
_Walk = Callable[[Any, Keeps], Any]  # gives the value without what is not kept
_GONE = object()


def references_in(component: msgspec.Struct) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> bool:
        found.append(reference)
        return True

    prune(component, note)
    return found


def prune(component: msgspec.Struct, keeps: Keeps) -> bool:
    """Takes out each reference that is not kept. False if the component cannot do without one."""
    whole = True
    for name, default, walk in _referring_fields(type(component)):
        value = getattr(component, name)
        if value == default:
            continue
        pruned = walk(value, keeps)
        if pruned is _GONE:
            whole = False
        elif pruned != value:
            setattr(component, name, pruned)
    return whole


@cache
def _referring_fields(struct: type[msgspec.Struct]) -> list[tuple[str, Any, _Walk]]:
    walks = ((field, _walk_of(field.type, field.name)) for field in msgspec.structs.fields(struct))
    return [(field.name, field.default, walk) for field, walk in walks if walk is not _unchanged]


def _walk_of(annotation: Any, field: str) -> _Walk:
    origin = get_origin(annotation)
    if marked(annotation, Ref) or marked(annotation, Entity):
        return _reference(annotation, field)
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct):
        return lambda value, keeps: value if prune(value, keeps) else _GONE
    inner = [_walk_of(each, field) for each in get_args(annotation)]
    if origin not in (list, tuple, dict) or all(walk is _unchanged for walk in inner):
        return _unchanged
    if origin is list:
        return partial(_list, inner[0])
    if origin is tuple:
        return partial(_tuple, inner)
    return lambda table, keeps: dict(_list(partial(_tuple, inner), table.items(), keeps))


def _unchanged(value: Any, keeps: Keeps) -> Any:
    return value


def _list(walk: _Walk, items: Iterable[Any], keeps: Keeps) -> list[Any]:
    walked = (walk(item, keeps) for item in items)
    return [item for item in walked if item is not _GONE]


def _tuple(walks: list[_Walk], items: tuple[Any, ...], keeps: Keeps) -> Any:
    walked = tuple(walk(item, keeps) for walk, item in zip(walks, items, strict=True))
    return _GONE if _GONE in walked else walked


def _reference(annotation: Any, field: str) -> _Walk:
    entity, ref = marked(annotation, Entity), marked(annotation, Ref) or Ref()
    own_kind = entity.component if entity else ref.kind
    is_origin = ORIGIN in get_args(annotation)
    if_gone = marked(annotation, IfGone) or IfGone.REFUSE

    def walk(value: Any, keeps: Keeps) -> Any:
        if value is None or value in ref.also or (if_gone is IfGone.BLANK and not value):
            return value
        kind, key = (own_kind, value) if own_kind else value
        if keeps(Reference(field, kind, key, bool(entity), is_origin, if_gone)):
            return value
        return "" if if_gone is IfGone.BLANK else _GONE

    return walk
