"""Annotations that say what a field may hold, be it of content, a component, a hook or a verb."""

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec

from ecs.ratio import Ratio

MAX_NUMBER = 1_000_000_000

M = TypeVar("M")


@dataclass(frozen=True)
class Ref:
    """The id of a definition of this kind. Without one, a pair of a kind and an id."""

    kind: str = ""
    also: tuple[str, ...] = ()  # the names that the game has built in, which need no definition


@dataclass(frozen=True)
class Entity:
    """The id of an entity that has this component."""

    component: str


@dataclass(frozen=True)
class Doc:
    """A field's line in the reference. Listeners may set a hook's `writable` fields."""

    text: str
    writable: bool = False


@dataclass(frozen=True)
class Between:
    low: int
    high: int = MAX_NUMBER
    floor: bool = False  # round a fraction down instead of refusing it
    clamp: bool = False  # bring a number into range instead of refusing it


class Script(msgspec.Struct, frozen=True):
    """A Lua function."""

    number: int
    mod: str
    at: str
    # Of one that mods have wrapped: the function or value that was there, if any, then each wrap.
    layers: tuple[Any, ...] = ()
    when: tuple[Any, ...] = ()  # of a hook: what an event must be like for it to be heard


Count = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]
Percent = Annotated[int, Between(0, 100)]
Change = Annotated[int, Between(-MAX_NUMBER, floor=True)]
Factor = Annotated[Ratio, Between(0)]


def marked(annotation: Any, kind: type[M]) -> M | None:
    """The annotation's last mark of this kind. A union has those of its first member."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        own = [mark for mark in args[1:] if isinstance(mark, kind)]
        return own[-1] if own else marked(args[0], kind)
    if origin in (Union, UnionType):
        return marked(args[0], kind)
    return None


def is_optional(annotation: Any) -> bool:
    if get_origin(annotation) is Annotated:
        annotation = get_args(annotation)[0]
    return NoneType in get_args(annotation)


def defaults_of(struct: type[msgspec.Struct]) -> dict[str, Any]:
    """By the names that the fields are written under."""
    defaults = {}
    for field in msgspec.structs.fields(struct):
        if callable(field.default_factory):
            defaults[field.encode_name] = field.default_factory()
        elif not field.required:
            defaults[field.encode_name] = field.default
    return defaults
