"""Answers the requests of one running script."""

import inspect
from types import NoneType
from typing import Any, ClassVar, get_args

from msgspec import Struct

from ecs.components import Crystal, Status, Unit
from ecs.ratio import Ratio
from shardfall.lua.api import REQUESTS, Request
from shardfall.lua.hook_table import HOOKS
from shardfall.lua.limits import MAX_LOG
from shardfall.lua.memories import Memories
from shardfall.lua.sandbox import TABLE, from_lua
from shardfall.lua.scripts import Scripts
from shardfall.names import BASE, resolve_id
from shardfall.schema import HANDLE, Invalid, Scope, converter
from systems.battle.actions import skills_of
from systems.behaviour import Call

_REQUIRED = inspect.Parameter.empty
_HANDLE_KINDS: dict[str, type] = {"unit": Unit, "status": Status, "crystal": Crystal}
_LONG_TEXT = 80  # characters; the limit on verbs bounds what shorter texts come to


class Session(Scope, Struct, gc=False):
    scripts: Scripts
    memories: Memories
    call: Call
    hook: str = ""
    event: dict[str, Any] | None = None

    may_wait: ClassVar[bool] = False

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        """The answer as plain data, which an event's tape can hold."""
        request = REQUESTS.get(name)
        if request is None:
            return self._housekeeping(name, a, b)
        call = self.call
        if not request.is_field:
            if request.effect != "look" and (call.query or request.effect == "wait"):
                self._check_allowed(request)
            try:
                result = request.function(*self._arguments(request, (a, b, c, d)))
            except Invalid as invalid:
                raise Invalid(f"{request.owner}:{request.name}: {invalid}") from None
            if len(call.engine.log) > MAX_LOG * self.scripts.sandbox.slack:
                raise self.scripts.sandbox.failure("", "log")
        elif request.owner == "ctx":
            result = request.function(call)
        else:
            found = call.engine.units.get(a) if request.owner == "unit" else None
            result = request.function(call, found or self.entity(_HANDLE_KINDS[request.owner], a))
        if request.shape is None or result is None or request.shape == "record":
            return result
        return [entity.id for entity in result] if type(result) is list else result.id

    def _check_allowed(self, request: Request) -> None:
        if self.call.query:
            raise Invalid(
                f"ctx:{request.name} cannot be used in '{self.call.role}': "
                "a query may neither roll dice nor change the game"
            )
        if not self.may_wait:
            raise Invalid(f"ctx:{request.name} waits, so it works only in an event's 'play'")

    def _arguments(self, request: Request, given: tuple[Any, ...]) -> list[Any]:
        """The `Call`, then each of the script's arguments, checked and converted."""
        call, position = self.call, 0
        arguments: list[Any] = [call]
        try:
            for parameter in request.parameters:
                value = given[position]
                if type(value) is TABLE:
                    value = parameter.convert(from_lua(value), self)
                elif value is None and parameter.default is not _REQUIRED:
                    value = parameter.default
                elif parameter.annotation is Unit and type(value) is str and value[:1] == HANDLE:
                    value = call.engine.units.get(value[1:]) or parameter.convert(value, self)
                else:
                    value = parameter.convert(value, self)
                    if type(value) is str and len(value) > _LONG_TEXT:
                        self.scripts.sandbox.charge_text(len(value))
                arguments.append(value)
                position += 1
        except Invalid as invalid:
            raise Invalid(*invalid.within(request.parameters[position].name)) from None
        if given[position] is not None:
            names = ", ".join(parameter.name for parameter in request.parameters)
            braces = "; write it with { } in place of ( )" * (request.effect == "wait")
            raise Invalid(f"too many arguments; it takes ({names}){braces}")
        return arguments

    def resolve(self, kind: str, name: str) -> str:
        known, mod = self.call.engine.content.by_kind[kind], self.call.script.mod
        if mod == BASE and name in known:
            return name
        try:
            return resolve_id(known, kind, name, mod)
        except Invalid as invalid:
            raise Invalid(self.scripts.remover(kind, name, mod) or str(invalid)) from None

    def entity(self, kind: type, entity: str) -> Any:
        """What has left the game reads as fallen or ended, and verbs do nothing to it."""
        call = self.call
        if (found := call.engine.world.all(kind).get(entity)) is not None:
            return found
        if call.entity and call.entity.id == entity and type(call.entity) is kind:
            return call.entity
        if entity in call.engine.world:
            raise Invalid(f"expected a {kind.__name__.lower()}, got another kind of handle")
        if kind is Unit:
            return absent_unit(entity)
        origin = entity.partition("#")[0]
        return Status(entity, origin, "", level=0) if kind is Status else Crystal(entity, origin)

    def _housekeeping(self, name: str, a: Any, b: Any) -> Any:
        match name:
            case "set":
                return self._set(a, from_lua(b))
            case "load":
                return self.memories.open(self.scripts.sandbox, self.call, a)
            case "print":
                return self.scripts.print(a, self.call.engine.assuming)
            case "random":
                return self.serve("between", a, b, "random", None)
        raise Invalid(f"'{name}' works only while a mod loads; move it to the top of the file")

    def _set(self, key: str, value: Any) -> Any:
        assert self.event is not None
        hook = HOOKS[self.hook]
        if not hook.fields[key].writable:
            writable = ", ".join(name for name, info in hook.fields.items() if info.writable)
            advice = f"it may set {writable}" if writable else "it only hears what has happened"
            raise Invalid(f"'{self.hook}' cannot change e.{key}: {advice}")
        try:
            annotation = hook.fields[key].annotation
            if value is not None or NoneType not in get_args(annotation):
                value = converter(annotation)(value, self)
        except Invalid as invalid:
            raise Invalid(*invalid.within(f"e.{key}")) from None
        value = self.event[key] = value.id if isinstance(value, Unit) else value
        if key == "skill" and value and self.scripts.on_slip:
            self._warn_unless_ready(self.call.engine.units[self.event["unit"]], value)
        return value.as_number() if isinstance(value, Ratio) else value

    def _warn_unless_ready(self, unit: Unit, skill: str) -> None:
        if skill not in skills_of(self.call.engine, unit):
            self.scripts.warn(
                f"a unit that lacks the skill '{skill}' will not use it; put it in the unit's "
                "skills, or cast it with ctx:use"
            )


def absent_unit(unit_id: str) -> Unit:
    stats = dict.fromkeys(("max_hp", "max_mana", "atk", "def", "speed"), 0)
    return Unit(unit_id, unit_id, "", stats, hp=0, mana=0)
