"""Answers the requests of one running script."""

import inspect
from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ecs.behaviour import Call
from ecs.fields import is_optional
from ecs.hooks import Hook
from ecs.ratio import Ratio
from shardfall.lua.api import Request, hook_fields
from shardfall.lua.limits import MAX_LOG
from shardfall.lua.memories import Memories
from shardfall.lua.sandbox import TABLE, from_lua
from shardfall.lua.scripts import Scripts
from shardfall.support.names import BASE
from shardfall.support.schema import HANDLE, Converter, Invalid, Scope

_REQUIRED = inspect.Parameter.empty
_LONG_TEXT = 80  # characters; the limit on verbs bounds what shorter texts come to


class Session(Scope, Struct, gc=False):
    scripts: Scripts
    memories: Memories
    call: Call
    event: Hook | None = None

    may_wait: ClassVar[bool] = False

    def is_replaying(self) -> bool:
        """Whether it is an event that is going over what it did before it waited."""
        return False

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        """The answer as plain data, which an event's tape can hold."""
        request = self.scripts.requests.get(name)
        if request is None:
            return self._housekeeping(name, a, b)
        call = self.call
        if not request.is_field:
            if (call.query and request.effect != "look") or request.effect == "wait":
                self._check_allowed(request)
            try:
                result = request.function(*self._arguments(request, (a, b, c, d)))
            except Invalid as invalid:
                raise Invalid(f"{request.owner}:{request.name}: {invalid}") from None
            if len(call.engine.log) > MAX_LOG:
                self._check_log()
        elif request.owner == "ctx":
            result = request.function(call)
        else:
            kind = self.scripts.api.handles[request.owner]
            found = call.engine.world.all(kind).get(a) or self.entity(kind.__name__, a)
            result = request.function(call, found)
        if request.shape is None or result is None or request.shape == "record":
            return result
        return [entity.id for entity in result] if type(result) is list else result.id

    def _check_log(self) -> None:
        sandbox = self.scripts.sandbox
        if len(self.call.engine.log) > MAX_LOG * sandbox.slack * sandbox.scale:
            raise sandbox.failure("", "log")

    def _check_allowed(self, request: Request) -> None:
        if request.effect == "roll" and self.call.engine.dice.private:
            return
        if self.call.query:
            raise Invalid(
                f"ctx:{request.name} cannot be used in '{self.call.role}': "
                "a query may neither roll dice nor change the game"
            )
        if not self.may_wait:
            raise Invalid(f"ctx:{request.name} waits, so it works only in an event's 'play'")

    def _arguments(self, request: Request, given: tuple[Any, ...]) -> list[Any]:
        """The `Call`, then each of the script's arguments, checked and converted."""
        call = self.call
        arguments: list[Any] = [call]
        for parameter in request.parameters:
            value = given[parameter.position]
            try:
                if value is None and parameter.default is not _REQUIRED:
                    value = parameter.default
                elif parameter.handle and type(value) is str and value[:1] == HANDLE:
                    found = call.engine.world.all(parameter.handle).get(value[1:])
                    value = found or parameter.convert(value, self)
                elif type(value) is TABLE:
                    value = parameter.convert(from_lua(value), self)
                else:
                    value = parameter.convert(value, self)
                    if type(value) is str and len(value) > _LONG_TEXT:
                        self.scripts.sandbox.charge_text(len(value))
            except Invalid as invalid:
                raise Invalid(*invalid.within(parameter.name)) from None
            arguments.append(value)
        if given[len(request.parameters)] is not None:
            names = ", ".join(parameter.name for parameter in request.parameters)
            braces = "; write it with { } in place of ( )" if request.effect == "wait" else ""
            raise Invalid(f"too many arguments; it takes ({names}){braces}")
        return arguments

    def resolve(self, kind: str, name: str) -> str:
        known, mod = self.call.engine.content.by_kind[kind], self.call.script.mod
        if name in known and (mod == BASE or f"{mod}:{name}" not in known):  # as is usual
            return name
        try:
            return self.scripts.names.resolve(known, kind, name, mod)
        except Invalid as invalid:
            raise Invalid(self.scripts.remover(kind, name, mod) or str(invalid)) from None

    def ids(self, kind: str) -> Iterable[str]:
        known: dict[str, Any] = self.call.engine.content.by_kind[kind]
        return known

    def entity(self, component: str, entity: str) -> Any:
        """What has left the game reads as fallen or ended, and verbs do nothing to it."""
        call, kind = self.call, self.scripts.api.handles[component.lower()]
        if (found := call.engine.world.all(kind).get(entity)) is not None:
            return found
        if call.entity and call.entity.id == entity and type(call.entity) is kind:
            return call.entity
        if entity in call.engine.world:
            raise Invalid(f"expected a {component.lower()}, got another kind of handle")
        return kind.absent(entity)

    def _housekeeping(self, name: str, a: Any, b: Any) -> Any:
        match name:
            case "set":
                return self._set(a, from_lua(b))
            case "load":
                return self.memories.open(self.scripts.sandbox, self.call, a)
            case "print":
                return self.scripts.print(a, self.call.engine.dice.assumed)
            case "random":
                return self.serve("between", a, b, "random", None)
            case "stream":
                return self._start_of_stream()
            case "become":
                return self._become(a, b)
            case "remote":
                return self.call.engine.behaviour.for_event(self.call, a, b)
        raise Invalid(f"'{name}' works only while a mod loads; move it to the top of the file")

    def _become(self, mod: str, is_return: bool) -> None:
        """For trusted/layers.lua. An event has no entities in view."""
        call, scripts = self.call, self.scripts
        call.script = replace(call.script, mod=mod)
        if not self.may_wait:
            mirror = scripts.mirror = call.engine.behaviour.mirror
            if is_return:
                mirror.leave(scripts.sandbox)
            else:
                mirror.enter(scripts.sandbox, call)

    def _start_of_stream(self) -> Any:
        """A single roll, from which ctx:quick_roll goes on by itself."""
        dice = self.call.engine.dice
        if self.call.query and not dice.private:
            raise Invalid(
                f"ctx:quick_roll cannot be used in '{self.call.role}': a query may not roll dice"
            )
        return dice.roll(1, 1 << 53, "quick_roll")

    def _set(self, key: str, value: Any) -> Any:
        event = self.event
        assert event is not None
        fields = hook_fields(type(event))
        if not fields[key].writable:
            writable = ", ".join(name for name, each in fields.items() if each.writable)
            advice = f"it may set {writable}" if writable else "it only hears what has happened"
            raise Invalid(f"'{event.name}' cannot change e.{key}: {advice}")
        try:
            if value is not None or not is_optional(fields[key].annotation):
                value = fields[key].convert(value, self)
        except Invalid as invalid:
            raise Invalid(*invalid.within(f"e.{key}")) from None
        setattr(event, key, value)
        if objection := event.objection(self.call.engine):
            raise Invalid(f"e.{key}: {objection}")
        if self.scripts.on_slip and (slip := self.scripts.rules.slip(self.call.engine, event, key)):
            self.scripts.warn(slip)
        return value.as_number() if isinstance(value, Ratio) else value


class Question(Session, kw_only=True):
    """For a script whose result is wanted."""

    convert: Converter
    answer: Any = None

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        if name != "answer":
            return super().serve(name, a, b, c, d)
        try:
            self.answer = self.convert(from_lua(a), self)
        except Invalid as invalid:
            raise Invalid(f"what '{self.call.role}' returns: {invalid}") from None
        return None
