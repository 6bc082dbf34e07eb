"""The rules' `Behaviour`, in Lua."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar, get_args

from msgspec.structs import astuple

from ecs.behaviour import Bearer, Call
from ecs.components import Paused
from ecs.hooks import Hook, Interceptor
from ecs.ratio import Ratio
from ecs.world import World
from shardfall.errors import ScriptError
from shardfall.lua import saved
from shardfall.lua.api import hook_fields, list_field
from shardfall.lua.events import CutShort, EventSession
from shardfall.lua.filters import meets
from shardfall.lua.memories import Memories
from shardfall.lua.mirror import Mirror
from shardfall.lua.sandbox import Waiting
from shardfall.lua.scripts import Scripts
from shardfall.lua.session import Question, Session
from shardfall.support.schema import Converter, Invalid, converter

T = TypeVar("T")


class LuaBehaviour:
    """One game's. If its content has changed, an open event finishes on the `earlier` scripts."""

    def __init__(self, scripts: Scripts, earlier: Scripts | None, world: World) -> None:
        self._scripts, self.earlier, self.names = scripts, earlier, scripts.names
        self.memories = Memories()
        self.mirror = Mirror(world) if scripts.with_entities else None
        self.commit = self.memories.commit
        # Call it before each command, menu or preview.
        self.begin = self._begin_both if earlier else scripts.begin

    def _begin_both(self, slack: int = 1) -> None:
        self._scripts.begin(slack)
        if self.earlier:
            self.earlier.begin(slack)

    def renew(self) -> None:
        self.begin(self._scripts.sandbox.slack)

    def attempt(self, work: Callable[[], T]) -> T | None:
        self.renew()
        try:
            return work()
        except ScriptError:
            return None
        finally:
            self.renew()

    def spent(self) -> tuple[int, int]:
        return self._scripts.sandbox.spent()

    def flush(self) -> None:
        self.memories.commit()
        if self.mirror:
            self.mirror.fetch()

    def has_uncommitted(self) -> bool:
        return self.memories.has_uncommitted() or bool(self.mirror and self.mirror.has_changes())

    def discard(self) -> None:
        self.memories.discard()
        if self.mirror and self.mirror.has_changes():
            self.mirror.drop()

    def where(self) -> str:
        at = self._scripts.sandbox.where()
        return self.earlier.sandbox.where() if self.earlier and not at else at

    def can_hold(self, text: str) -> bool:
        return saved.is_table(text)

    def run(self, call: Call, data: str = "") -> None:
        argument = self._scripts.sandbox.to_lua(saved.load(data)[0]) if data else None
        drive_in(Session(self._scripts, self.memories, call), "run", argument)

    def refusal(self, call: Call) -> str | None:
        session = Session(self._scripts, self.memories, call)
        reason: str | None = drive_in(session, "refusal")
        return None if reason is None else reason[:200]

    def hook(self, call: Call, event: Hook) -> None:
        if call.script.when and not meets(self._scripts.requests, call, event):
            return
        values = list(astuple(event))
        for position in _not_plain(type(event)):
            value, to_lua = values[position], self._scripts.sandbox.to_lua
            values[position] = value.as_number() if type(value) is Ratio else to_lua(value)
        session = Session(self._scripts, self.memories, call, event)
        returned = drive_in(session, "hook", event.name, *values)
        if returned and call.query:
            raise ScriptError(
                f"'{call.role}' returned a value; a hook answers by setting e.value", call.script.at
            )
        if returned == "boolean" and isinstance(event, Interceptor):
            advice = "set e.cancel = true" if hasattr(event, "cancel") else "set the fields of e"
            self._scripts.warn(f"what '{call.role}' returns is ignored; {advice}", call.script.at)

    def evaluate(self, call: Call, answer: Converter | None, *arguments: Any) -> Any:
        is_bearer = len(arguments) == 1 and isinstance(arguments[0], Bearer)
        given = self._scripts.sandbox.to_lua(
            {"entity": arguments[0].id} if is_bearer else [*arguments]
        )
        if answer is None:
            return drive_in(Session(self._scripts, self.memories, call), "apply", given)
        question = Question(self._scripts, self.memories, call, convert=answer)
        drive_in(question, "evaluate", given)
        return question.answer

    def answer(self, call: Call, annotation: Any, otherwise: Any = None) -> Any:
        try:
            return self.evaluate(call, converter(annotation))
        except ScriptError:
            if otherwise is None:
                raise
            self.renew()
            return otherwise

    def sweep(self, call: Call, wanted: Sequence[str], unwanted: Sequence[str]) -> None:
        query = self._scripts.sandbox.to_lua([wanted, unwanted])
        drive_in(Session(self._scripts, self.memories, call), "sweep", query)

    def relay(self, call: Call) -> bool:
        return bool(drive_in(Session(self._scripts, self.memories, call), "relay"))

    def for_event(self, call: Call, job: str, values: str) -> Any:
        """Has a script do with entities what an event asks: see trusted/remote.lua."""
        scripts, mod = self._scripts, call.script.mod
        if mod not in scripts.open_mods:
            raise Invalid(f"this needs the mod '{mod}' with api = 2, which the run no longer has")
        label, session = (
            (self.where(), call.role, call.definition.id),
            Session(scripts, self.memories, call),
        )
        start = ("remote", mod, scripts.sandbox.to_lua([job, values]))
        return _in_focus(session, scripts.sandbox.drive, label, session.serve, *start)

    def play(
        self, paused: Paused, call_in: Callable[[Any], Call], cut_short: Callable[[], bool]
    ) -> bool:
        scripts = self.earlier if paused.outdated and self.earlier else self._scripts
        call = call_in(scripts.definitions)
        session = EventSession(scripts, self.memories, call, tape=paused.tape, cut_short=cut_short)
        self.memories.before_open = session.commit
        try:
            drive_in(session, "play")
            over = True
        except Waiting as waiting:
            over = isinstance(waiting, CutShort)
        finally:
            self.memories.before_open = None
        session.commit()
        return over


@cache
def _not_plain(hook: type[Hook]) -> list[int]:
    """The positions of the fields that Lua does not take as they are."""
    return [
        position
        for position, (name, field) in enumerate(hook_fields(hook).items())
        if Ratio in get_args(field.annotation) or name == list_field(hook)
    ]


def _in_focus(session: Session, drive: Callable[..., Any], *arguments: Any) -> Any:
    scripts, call = session.scripts, session.call
    mirror = scripts.mirror = call.engine.behaviour.mirror
    return mirror.around(scripts.sandbox, call, partial(drive, *arguments))


def drive_in(session: Session, task: str, argument: Any = None, *fields: Any) -> Any:
    """Runs a task of trusted/runner.lua on the script of the session's call."""
    call = session.call
    script, definition = call.script, call.definition
    user, target, entity = call.user, call.target, call.entity
    drive = session.scripts.sandbox.drive
    if session.scripts.with_entities and script.mod in session.scripts.open_mods and task != "play":
        drive = partial(_in_focus, session, drive)
        if definition.category == "component":
            user = None  # Lua finds the entity that has it
    return drive(
        (script.at, call.role, definition.id),
        session.serve,
        task,
        script.number,
        argument,
        None,
        definition.category,
        definition.id,
        None if user is None else user.id,
        None if target is None else target.id,
        None if entity is None else entity.id,
        *fields,
    )
