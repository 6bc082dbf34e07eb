"""Turns plain data from TOML or Lua into the annotated structs that the rules use.

`msgspec.convert` stops at the first fault and knows nothing of ids. This reports every fault with
its path and the nearest valid name, and resolves ids as it goes.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from ecs.components import Handled
from ecs.fields import MAX_NUMBER, Between, Entity, Ref, Script
from ecs.ratio import Ratio, exact
from shardfall.errors import unknown
from shardfall.support.text import as_id

MAX_TEXT = 2000
UNKNOWN_KEY, UNKNOWN_ID = "key", "id"  # codes of problems

# Values that plain data cannot hold come from Lua as text that starts with one of these.
HANDLE, FUNCTION, LOOP = "\x01", "\x02", "\x03"
_MARKED = {HANDLE: "a handle", FUNCTION: "a function", LOOP: "a table that contains itself"}

Path = tuple[str | int, ...]


class Problem(NamedTuple):
    path: Path
    message: str
    code: str = ""  # for a program that needs to tell this problem from others

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        where = "".join(steps).lstrip(".")
        return f"{where}: {self.message}" if where else self.message


class Invalid(Exception):
    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem((), p) if isinstance(p, str) else p for p in problems]

    def within(self, step: str | int) -> list[Problem]:
        return [problem._replace(path=(step, *problem.path)) for problem in self.problems]

    def __str__(self) -> str:
        return "; ".join(map(str, self.problems))


class Removed(Invalid):
    """Names content that a mod has removed. A list or table just loses that entry."""


class Scope:
    """What names mean where the data was written."""

    __slots__ = ()

    def resolve(self, kind: str, name: str) -> str:
        raise NotImplementedError

    def ids(self, kind: str) -> Iterable[str]:
        """All that there are, for a hint."""
        return ()

    def script(self, marked: str) -> Script:
        raise Invalid("a function cannot go here")

    def entity(self, component: str, entity: str) -> Any:
        raise Invalid("a handle cannot go here")


Converter = Callable[[Any, Scope], Any]


def describe(value: Any) -> str:
    if isinstance(value, str):
        return _MARKED.get(value[:1]) or f'the text "{value[:40]}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "a huge number" if isinstance(value, int) and abs(value) > 1 << 64 else str(value)
    if isinstance(value, dict | list):
        return "a table"
    return "nil" if value is None else f"a {type(value).__name__}"


def is_text(value: Any) -> bool:
    return type(value) is str and value[:1] not in _MARKED


def expected(what: str, value: Any) -> Invalid:
    return Invalid(f"expected {what}, got {describe(value)}")


@cache
def converter(annotation: Any) -> Converter:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _annotated(*args)
    if origin in (Union, UnionType):
        return _union(args)
    if origin is Literal:
        return _literal(args)
    if origin is list:
        return _list(converter(args[0]))
    if origin is dict:
        return _dict(converter(args[0]), converter(args[1]))
    if annotation in (int, Ratio):
        return _number(annotation, Between(-MAX_NUMBER))
    if handled(annotation):
        return _handle(annotation.__name__)
    return _PLAIN.get(annotation) or _struct(annotation)


def handled(annotation: Any) -> type[Handled] | None:
    """The annotation, if it is a component that scripts have handles of."""
    return annotation if isinstance(annotation, type) and issubclass(annotation, Handled) else None


def _annotated(base: Any, *marks: Any) -> Converter:
    match marks[0]:
        case Ref(kind, also):
            return _built_in_or_own(kind, also) if also else _reference(kind)
        case Between() as limits:
            return _number(base, limits)
        case Entity(component):
            handle = _handle(component)
            return lambda value, scope: handle(value, scope).id
    return converter(base)


def _text(value: Any, scope: Scope) -> str:
    if type(value) is not str or value[:1] in _MARKED:
        raise expected("text", value)
    if len(value) > MAX_TEXT:
        raise Invalid(f"text may be {MAX_TEXT} characters long at most")
    return value


def _boolean(value: Any, scope: Scope) -> bool:
    if type(value) is not bool:
        raise expected("true or false", value)
    return value


def _script(value: Any, scope: Scope) -> Script:
    if type(value) is not str or value[:1] != FUNCTION:
        raise expected("a Lua function", value)
    return scope.script(value)


_PLAIN: dict[Any, Converter] = {
    str: _text,
    bool: _boolean,
    Script: _script,
    Any: lambda value, scope: value,
}


def _handle(component: str) -> Converter:
    def convert(value: Any, scope: Scope) -> Any:
        if type(value) is not str or value[:1] != HANDLE:
            raise expected(f"a {component.lower()}", value)
        return scope.entity(component, value[1:])

    return convert


def _reference(kind: str) -> Converter:
    def convert(value: Any, scope: Scope) -> str:
        if type(value) is not str or not value or value[0] in (FUNCTION, LOOP):
            raise expected(f"the id of a {kind}", value)
        # A status's handle stands for its kind, which its entity id starts with.
        return scope.resolve(kind, value[1:].partition("#")[0] if value[0] == HANDLE else value)

    return convert


def _built_in_or_own(kind: str, built_in: tuple[str, ...]) -> Converter:
    def convert(value: Any, scope: Scope) -> str:
        if value in built_in:
            return str(value)
        if (name := as_id(_text(value, scope))) in built_in:
            return name
        try:
            return scope.resolve(kind, value)
        except Removed:
            raise
        except Invalid:
            message = unknown("value", value, [*built_in, *scope.ids(kind)])
            raise Invalid(Problem((), message, UNKNOWN_ID)) from None

    return convert


def _number(base: type, limits: Between) -> Converter:
    low, high, whole = limits.low, limits.high, base is int

    def convert(value: Any, scope: Scope) -> int | Ratio:
        if type(value) is int:
            if low <= value <= high:
                return value if whole else exact(value)
            num, den = value, 1
        elif type(value) is float and math.isfinite(value):
            if not whole and low <= value <= high:
                return exact(value)
            num, den = exact(value)
        else:
            raise expected("a number", value)
        if not low * den <= num <= high * den:
            if not limits.clamp:
                span = f"at least {low}" if num < low * den else f"at most {high}"
                raise expected(f"{low} to {high}" if high < MAX_NUMBER else span, value)
            num, den = low if num < low * den else high, 1
        if not whole:
            return Ratio(num, den)
        if den != 1 and not limits.floor:
            raise expected("a whole number", value)
        return num // den

    return convert


def _literal(choices: tuple[str, ...]) -> Converter:
    def convert(value: Any, scope: Scope) -> str:
        if value in choices:
            return str(value)
        if (name := as_id(_text(value, scope))) in choices:
            return name
        raise Invalid(unknown("value", value, choices))

    return convert


def _union(members: tuple[Any, ...]) -> Converter:
    """None is no value but the lack of one, so it never reaches a converter."""
    converters = [converter(member) for member in members if member is not NoneType]
    if len(converters) == 1:
        return converters[0]

    def convert(value: Any, scope: Scope) -> Any:
        for attempt in converters[:-1]:
            try:
                return attempt(value, scope)
            except Invalid:
                pass
        return converters[-1](value, scope)

    return convert


def _list(convert_item: Converter) -> Converter:
    def convert(value: Any, scope: Scope) -> list[Any]:
        if type(value) is not list:  # a single value is a list of one
            return [] if value == {} else _drop_removed(convert_item, value, scope)
        items, problems = [], []
        for number, item in enumerate(value, 1):
            try:
                items += _drop_removed(convert_item, item, scope)
            except Invalid as invalid:
                problems += invalid.within(number)
        if problems:
            raise Invalid(*problems)
        return items

    return convert


def _drop_removed(convert: Converter, value: Any, scope: Scope) -> list[Any]:
    try:
        return [convert(value, scope)]
    except Removed:
        return []


def _dict(convert_key: Converter, convert_value: Converter) -> Converter:
    def convert(value: Any, scope: Scope) -> dict[Any, Any]:
        if type(value) is not dict:
            raise expected("a table of named values", value)
        result, problems = {}, []
        for key, item in value.items():
            try:
                for name in _drop_removed(convert_key, key, scope):
                    result[name] = convert_value(item, scope)
            except Invalid as invalid:
                problems += invalid.within(key)
        if problems:
            raise Invalid(*problems)
        return result

    return convert


class Field(msgspec.Struct):
    attribute: str
    convert: Converter
    required: bool


@cache
def fields_of(struct: type[msgspec.Struct]) -> dict[str, Field]:
    """By the name that users write."""
    return {
        field.encode_name: Field(field.name, converter(field.type), field.required)
        for field in msgspec.structs.fields(struct)
    }


def _struct(struct: type[msgspec.Struct]) -> Converter:
    fields = fields_of(struct)
    required = [name for name, field in fields.items() if field.required]
    # A struct may name the field that takes a Lua table's unnamed values: { "Pay", gold = 5 }.
    listed: str | None = getattr(struct, "listed", None)

    def convert(value: Any, scope: Scope) -> Any:
        if listed:
            value = _name_the_listed(value, listed)
        if type(value) is not dict:
            raise expected("a table of named values", value)
        values, problems, only_removed = {}, [], True
        for key, item in value.items():
            try:
                if key not in fields:
                    raise Invalid(Problem((), unknown("key", key, fields), UNKNOWN_KEY))
                field = fields[key]
                values[field.attribute] = field.convert(item, scope)
            except Invalid as invalid:
                problems += invalid.within(key)
                only_removed = only_removed and isinstance(invalid, Removed)
        for name in required:
            if name not in value:
                raise Invalid(*problems, *(f"'{n}' is missing" for n in required if n not in value))
        if problems:
            raise (Removed if only_removed else Invalid)(*problems)
        return struct(**values)

    return convert


def _name_the_listed(value: Any, field: str) -> dict[str, Any]:
    if type(value) is not dict:
        value = dict(enumerate(value if type(value) is list else [value], 1))
    named = {key: item for key, item in value.items() if type(key) is str}
    unnamed = [value[key] for key in sorted(value.keys() - named.keys())]
    if unnamed:
        named[field] = unnamed[0] if len(unnamed) == 1 else unnamed
    return named


def plain(value: Any) -> Any:
    """The reverse of converting, without functions: for scripts to read and for `show`."""
    if isinstance(value, Ratio):
        return value.as_number()
    if isinstance(value, msgspec.Struct):
        pairs = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        value = {name: item for name, item in pairs if item is not None and item != ""}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if not isinstance(item, Script)}
    return [plain(item) for item in value] if isinstance(value, list) else value
