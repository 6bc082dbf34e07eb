"""Running a declaration's queries."""

from typing import Any

from ecs.behaviour import Bearer
from ecs.definitions import Definition
from ecs.engine import Engine
from shardfall.errors import ScriptError
from shardfall.support.schema import (
    HANDLE,
    MAX_TEXT,
    Converter,
    Invalid,
    Scope,
    converter,
    expected,
)


def ask(engine: Engine, definition: Definition, role: str, answer: Converter, *words: Any) -> Any:
    """Each has the scripts' whole budget, so none may be asked from inside a script."""
    engine.behaviour.renew()
    key = (definition.category, definition.id)
    script = engine.content.describers[key] if role == "description" else getattr(definition, role)
    call = engine.call_type(engine, script, definition, role, engine.protagonist(), query=True)
    if words and isinstance(words[0], Bearer):
        call.user, call.entity = engine.holder_of(words[0].id), words[0]
    return engine.behaviour.evaluate(call, answer, *words)


def told(
    engine: Engine, definition: Definition, role: str = "description", most: int = MAX_TEXT
) -> str:
    """The text that a query gives. An error stands in its place, since this is only for show."""
    engine.world.enter()
    try:
        text: str = ask(engine, definition, role, as_text)
    except ScriptError as error:
        return f"error: {error.at}: {error.message}"
    return text[:most]


def as_text(value: Any, scope: Scope, required: bool = False) -> str:
    """A number will do. Unless it is `required`, so will nil and false."""
    if (value is None or value is False) and not required:
        return ""
    if type(value) is int or (type(value) is float and value.is_integer()):
        return str(int(value))
    if type(value) is float and not required:
        return f"{value:.14g}"
    if type(value) is not str:
        raise expected("a word or a whole number" if required else "text", value)
    if value[:1] == HANDLE:
        raise Invalid("expected text, got a handle; give its id")
    text: str = converter(str)(value, scope)
    return text


def as_list(convert: Converter, values: Any, scope: Scope) -> list[Any]:
    if values != {} and type(values) is not list:
        raise expected("a list without gaps", values)
    converted = []
    for number, value in enumerate(values, 1):
        try:
            converted.append(convert(value, scope))
        except Invalid as invalid:
            raise Invalid(*invalid.within(number)) from None
    return converted


def as_reason(value: Any, scope: Scope) -> str:
    """Of a `refuse`."""
    if value is True or value == "":
        return "Not now."
    return as_text(value, scope)
