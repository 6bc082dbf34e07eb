"""Running a declaration's queries."""

from typing import Any

from ecs.behaviour import Bearer
from ecs.definitions import Definition
from ecs.engine import Engine
from shardfall.support.schema import HANDLE, Converter, Invalid, Scope, converter, expected


def ask(engine: Engine, definition: Definition, role: str, answer: Converter, *words: Any) -> Any:
    """Each has the scripts' whole budget, so none may be asked from inside a script."""
    engine.behaviour.renew()
    script = getattr(definition, role)
    call = engine.call_type(engine, script, definition, role, engine.protagonist(), query=True)
    if words and isinstance(words[0], Bearer):
        call.user, call.entity = engine.holder_of(words[0].id), words[0]
    return engine.behaviour.evaluate(call, answer, *words)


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
