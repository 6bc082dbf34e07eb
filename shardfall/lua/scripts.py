"""The rules' `Behaviour`, in Lua."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import astuple

from ecs.components import Frame
from ecs.definitions import KINDS, Definitions
from ecs.fields import Script
from shardfall.errors import ScriptError, nearest, unknown
from shardfall.lua import saved
from shardfall.lua.sandbox import Sandbox, Waiting
from shardfall.lua.session import EventSession, PartyFell, Session
from shardfall.schema import Invalid, fields_of, plain
from systems import units
from systems.behaviour import Call
from systems.engine import Engine


class Scripts:
    """One runtime serves every game on the same content: a new one for each battle is slow."""

    def __init__(
        self,
        definitions: Definitions,
        sandbox: Sandbox,
        rebuild: Callable[[], Sandbox],
    ) -> None:
        self.definitions = definitions
        self.sandbox = sandbox
        self._rebuild = rebuild
        self.on_print: Callable[[str, str], None] | None = None  # takes the place and the text
        self.on_store: Callable[[str], None] | None = None  # hears where a saved table changes

    def begin(self) -> None:
        """Call before each command, menu or preview."""
        if self.sandbox.broken:
            self.sandbox = self._rebuild()
        self.sandbox.renew()

    def where(self) -> str:
        return self.sandbox.where()

    def run(self, call: Call, data: str = "") -> None:
        argument = self.sandbox.to_lua(saved.load(data)[0]) if data else None
        self._drive(Session(self, call), "run", argument, None)

    def refusal(self, call: Call) -> str | None:
        reason: str | None = self._drive(Session(self, call), "refusal", None, None)
        return reason and reason[:200]

    def hook(self, call: Call, hook: str, event: dict[str, Any]) -> None:
        fields = {**event, "scale": 1} if "scale" in event else event
        session = Session(self, call, hook, event)
        if self._drive(session, "hook", hook, self.sandbox.small_table(fields)) and call.query:
            raise ScriptError(
                f"'{call.role}' returned a value; a hook answers by setting e.value", call.script.at
            )

    def play(self, engine: Engine, frame: Frame) -> bool:
        event = self.definitions.events[frame.event]
        leader = units.party(engine)[0]
        call = Call(engine, event.play, event, "play", leader)
        session = EventSession(self, call, tape=frame.tape)
        try:
            self._drive(session, "run", None, None)
        except Waiting as waiting:
            return isinstance(waiting, PartyFell)
        return True

    def _drive(self, session: Session, task: str, second: Any, third: Any) -> Any:
        call = session.call
        script, definition = call.script, call.definition
        return self.sandbox.drive(
            (script.at, call.role, definition.id),
            session.serve,
            task,
            script.number,
            second,
            third,
            definition.category,
            definition.id,
            call.user and call.user.id,
            call.target and call.target.id,
            call.entity and call.entity.id,
        )

    def watch_lines(self, on: bool) -> Any:
        """Line coverage of what a game can reach, which `final` and `migrate` functions are not."""
        kinds = self.definitions.by_kind.values()
        fields = [value for kind in kinds for each in kind.values() for value in astuple(each)]
        tables = (table for table in fields if isinstance(table, dict))
        fields += [script for table in tables for key, script in table.items() if key != "migrate"]
        roots = [script.number for script in fields if isinstance(script, Script)]
        return self.sandbox.watch_lines(roots if on else None)

    def view(self, kind: str, definition_id: str) -> dict[str, Any]:
        """A definition as scripts read it."""
        if kind == "tuning":
            data: dict[str, Any] = plain(getattr(self.definitions.tuning, definition_id))
            return data
        data = plain(self.definitions.by_kind[kind][definition_id])
        for hidden in ("on", "handlers", "category"):
            data.pop(hidden, None)
        return {**data.pop("extra"), **data}

    def field_names(self, kind: str) -> dict[str, bool]:
        """What a script may read of this kind without it being taken for a slip of the pen."""
        if kind == "tuning":
            return {}
        names = list(fields_of(KINDS[kind]))
        names += [name for each in self.definitions.by_kind[kind].values() for name in each.extra]
        return dict.fromkeys(names, True)

    def check_missing_field(self, kind: str, definition_id: str, name: str) -> None:
        """A field that no definition has is nil, unless it looks like one that this one has."""
        own = [*self.view(kind, definition_id), *(fields_of(KINDS[kind]) if kind in KINDS else ())]
        self.sandbox.charge(256)
        if kind == "tuning" or nearest(name, own, cutoff=0.75):
            raise Invalid(unknown(f"{kind} field", name, own))

    def print(self, text: str, in_trial: bool) -> None:
        self.sandbox.charge(len(text))
        if self.on_print and not in_trial:
            self.on_print(self.sandbox.where(), text[:2000])


class Handover:
    """New content's scripts, but for an open event, which finishes on the code it began with."""

    def __init__(self, old: Scripts, new: Scripts) -> None:
        self._old, self._new = old, new
        self.run, self.refusal, self.hook = new.run, new.refusal, new.hook

    def begin(self) -> None:
        self._old.begin()
        self._new.begin()

    def where(self) -> str:
        return self._new.where() or self._old.where()

    def play(self, engine: Engine, frame: Frame) -> bool:
        return (self._old if frame.outdated else self._new).play(engine, frame)
