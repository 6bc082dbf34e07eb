"""Answers the requests of one running script."""

from __future__ import annotations

import inspect
from types import NoneType
from typing import TYPE_CHECKING, Any, get_args

from msgspec import Struct

from ecs.components import Crystal, Remembering, Status, Unit
from ecs.definitions import KINDS
from ecs.ratio import Ratio
from shardfall.errors import unknown
from shardfall.lua import saved
from shardfall.lua.api import REQUESTS, Request
from shardfall.lua.hook_table import HOOKS
from shardfall.lua.limits import MAX_TAPE
from shardfall.lua.sandbox import TABLE, Waiting, from_lua
from shardfall.names import BASE, find_id, resolve_id
from shardfall.schema import HANDLE, Invalid, Scope, converter
from systems.behaviour import Call
from systems.run.events import wiped_out

if TYPE_CHECKING:
    from shardfall.lua.scripts import Scripts

_REQUIRED = inspect.Parameter.empty
# These answers depend on the content alone, or are none, so an event's tape does without them.
_UNTAPED = frozenset({"definition", "fields", "missing_field", "all", "find", "store"})
_HANDLE_KINDS: dict[str, type] = {"unit": Unit, "status": Status, "crystal": Crystal}


class PartyFell(Waiting):
    """An event's verb has left no hero standing, which ends the event."""


class Session(Scope, Struct, gc=False):
    scripts: Scripts
    call: Call
    hook: str = ""
    event: dict[str, Any] | None = None
    known: dict[str, str] = {}  # each saved table as this script last saw it

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        """The answer as plain data, which an event's tape can hold."""
        request = REQUESTS.get(name)
        if request is None:
            return self._housekeeping(name, from_lua(a), from_lua(b), c)
        call = self.call
        if not request.is_field:
            if request.effect != "look" and (call.query or request.effect == "wait"):
                self._check_allowed(request)
            try:
                result = request.function(*self._arguments(request, (a, b, c, d)))
            except Invalid as invalid:
                raise Invalid(f"{request.owner}:{request.name}: {invalid}") from None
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
        if not isinstance(self, EventSession):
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
        return name if mod == BASE and name in known else resolve_id(known, kind, name, mod)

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

    def _housekeeping(self, name: str, a: Any, b: Any, c: Any) -> Any:
        match name:
            case "set":
                return self._set(a, b)
            case "load":
                return self._load(a)
            case "store":
                return self._store(a, b)
            case "definition":
                return self.scripts.view(a, b)
            case "fields":
                return self.scripts.field_names(a)
            case "missing_field":
                return self.scripts.check_missing_field(a, b, str(c))
            case "all":
                return list(self._definitions(a))
            case "find":
                return find_id(self._definitions(a), str(b), self.call.script.mod)
            case "print":
                return self.scripts.print(a, self.call.engine.assuming)
            case "random":
                return self.serve("between", a, b, "random", None)
        raise Invalid(f"'{name}' works only while a mod loads; move it to the top of the file")

    def _definitions(self, kind: Any) -> dict[str, Any]:
        if kind == "tuning":
            return dict.fromkeys(self.scripts.definitions.tuning.__struct_fields__)
        if not isinstance(kind, str) or kind not in KINDS:
            raise Invalid(unknown("kind of content", kind, [*KINDS, "tuning"]))
        return self.scripts.definitions.by_kind[kind]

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
        return value.as_number() if isinstance(value, Ratio) else value

    def _memory(self, owner: str) -> dict[str, str]:
        engine = self.call.engine
        holder: Remembering | None = engine.party if not owner else None
        for kind in _HANDLE_KINDS.values():
            holder = holder or engine.world.all(kind).get(owner)
        if not holder and self.call.entity and self.call.entity.id == owner:
            holder = self.call.entity
        return holder.memory if holder else {}

    def _load(self, owner: str) -> Any:
        """None if the script's copy is up to date."""
        text = self._memory(owner).get(self.call.script.mod, "")
        if self.known.get(owner) == text:
            return None
        self.known[owner] = text
        self.scripts.sandbox.charge(len(text))
        return saved.load(text)

    def _store(self, owner: str, table: Any) -> None:
        text = saved.dump(table, f"{owner}.state" if owner else "ctx.state")
        self.scripts.sandbox.charge(len(text))
        if text == self.known[owner]:
            return
        if self.call.query:
            raise Invalid(f"'{self.call.role}' is a query, so it cannot change a saved table")
        self.known[owner] = text
        if not self.replaying():
            if self.scripts.on_store:
                self.scripts.on_store(self.scripts.sandbox.where())
            memory = self._memory(owner)
            memory.pop(self.call.script.mod, None)
            if text:
                memory[self.call.script.mod] = text

    def replaying(self) -> bool:
        return False


def absent_unit(unit_id: str) -> Unit:
    stats = dict.fromkeys(("max_hp", "max_mana", "atk", "def", "speed"), 0)
    return Unit(unit_id, unit_id, "", stats, hp=0, mana=0)


class EventSession(Session):
    """Runs an event from its start, answering from its tape for as long as that lasts."""

    tape: list[Any] = []
    position: int = 0

    def replaying(self) -> bool:
        return self.position < len(self.tape)

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        if name in _UNTAPED or name == "random":
            return super().serve(name, a, b, c, d)
        if name == "print":
            return None if self.replaying() else super().serve(name, a, b, c, d)
        if self.replaying():
            self.position += 1
            answer = self.tape[self.position - 1]
            if name == "load" and answer is not None:
                self.known[a] = answer
                return saved.load(answer)
            return answer

        if len(self.tape) >= MAX_TAPE:
            raise Invalid(f"an event may use {MAX_TAPE} verbs and reads at most")
        engine = self.call.engine
        standing = not wiped_out(engine)
        answer = super().serve(name, a, b, c, d)
        if engine.cursor.phase != "event":
            raise Waiting
        if standing and wiped_out(engine):
            raise PartyFell
        self.tape.append(self.known[a] if name == "load" and answer is not None else answer)
        self.position += 1
        return answer
