"""Answers the requests of one running script."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from ecs.components import Crystal, Frame, Remembering, Status, Unit
from ecs.definitions import KINDS
from ecs.ratio import Ratio
from shardfall.errors import unknown
from shardfall.lua import saved
from shardfall.lua.api import REQUESTS, Request
from shardfall.lua.hook_table import HOOKS
from shardfall.lua.limits import MAX_TAPE
from shardfall.lua.sandbox import Waiting, from_lua
from shardfall.names import find_id, resolve_id
from shardfall.schema import Invalid, Scope, converter
from systems.behaviour import Call
from systems.run.events import wiped_out

if TYPE_CHECKING:
    from shardfall.lua.scripts import Scripts

_REQUIRED = inspect.Parameter.empty
_HANDLE_KINDS: dict[str, type] = {"unit": Unit, "status": Status, "crystal": Crystal}


class PartyFell(Waiting):
    """An event's verb has left no hero standing, which ends the event."""


class Session(Scope):
    __slots__ = ("call", "event", "hook", "known", "scripts")

    def __init__(
        self, scripts: Scripts, call: Call, hook: str = "", event: dict[str, Any] | None = None
    ) -> None:
        self.scripts, self.call, self.hook, self.event = scripts, call, hook, event
        self.known: dict[str, str] = {}  # each saved table as this script last saw it

    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        answer = self.answer(name, a, b, c, d)
        if type(answer) is dict or type(answer) is list:
            return self.scripts.sandbox.table_from(answer, recursive=True)
        return answer

    def answer(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        """As plain data, which an event's tape can hold."""
        request = REQUESTS.get(name)
        if request is None:
            return self._housekeeping(name, from_lua(a), from_lua(b), c)
        call = self.call
        if request.is_field:
            if request.owner == "ctx":
                result = request.function(call)
            else:
                result = request.function(call, self.entity(_HANDLE_KINDS[request.owner], a))
        else:
            if request.effect != "look" and (call.query or request.effect == "wait"):
                self._check_allowed(request)
            try:
                result = request.function(call, *self._arguments(request, (a, b, c, d)))
            except Invalid as invalid:
                raise Invalid(f"{request.owner}:{request.name}: {invalid}") from None
        shape = request.shape
        if shape is None or result is None:
            return result
        if shape == "record":
            return result._asdict()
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
        arguments = []
        for parameter, value in zip(request.parameters, given, strict=False):
            if value is None and parameter.default is not _REQUIRED:
                arguments.append(parameter.default)
                continue
            try:
                arguments.append(parameter.convert(from_lua(value), self))
            except Invalid as invalid:
                raise Invalid(*invalid.within(parameter.name)) from None
        if given[len(arguments)] is not None:
            names = ", ".join(parameter.name for parameter in request.parameters)
            raise Invalid(f"too many arguments; it takes ({names})")
        return arguments

    def resolve(self, kind: str, name: str) -> str:
        call = self.call
        return resolve_id(call.engine.content.by_kind[kind], kind, name, call.script.mod)

    def entity(self, kind: type, entity: str) -> Any:
        """What has left the game reads as fallen or ended, and verbs do nothing to it."""
        call = self.call
        if found := call.engine.world.all(kind).get(entity):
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
                return self.answer("between", a, b, "random", None)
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
            value = converter(hook.fields[key].annotation)(value, self)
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

    __slots__ = ("position", "tape")

    # These answers depend on the content alone, or are none, so the tape does without them.
    _UNTAPED = frozenset({"definition", "fields", "missing_field", "all", "find", "store"})

    def __init__(self, scripts: Scripts, call: Call, frame: Frame) -> None:
        super().__init__(scripts, call)
        self.tape, self.position = frame.tape, 0

    def replaying(self) -> bool:
        return self.position < len(self.tape)

    def answer(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        if name in self._UNTAPED or name == "random":
            return super().answer(name, a, b, c, d)
        if name == "print":
            return None if self.replaying() else super().answer(name, a, b, c, d)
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
        answer = super().answer(name, a, b, c, d)
        if engine.cursor.phase != "event":
            raise Waiting
        if standing and wiped_out(engine):
            raise PartyFell
        self.tape.append(self.known[a] if name == "load" and answer is not None else answer)
        self.position += 1
        return answer
