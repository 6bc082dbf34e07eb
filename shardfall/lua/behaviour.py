"""The rules' `Behaviour`, in Lua."""

from typing import Any

from ecs.components import Frame
from shardfall.errors import ScriptError
from shardfall.lua import saved
from shardfall.lua.events import EventSession, PartyFell
from shardfall.lua.hook_table import HOOKS
from shardfall.lua.memories import Memories
from shardfall.lua.sandbox import Waiting
from shardfall.lua.scripts import Scripts
from shardfall.lua.session import Session
from systems import units
from systems.behaviour import Call
from systems.engine import Engine


class LuaBehaviour:
    """One game's. If its content has changed, an open event finishes on the `earlier` scripts."""

    def __init__(self, scripts: Scripts, earlier: Scripts | None) -> None:
        self._scripts, self._earlier = scripts, earlier
        self.memories = Memories()
        self.commit, self.discard = self.memories.commit, self.memories.discard
        self.has_uncommitted = self.memories.has_uncommitted

    def begin(self, slack: int) -> None:
        """Call before each command, menu or preview."""
        self._scripts.begin(slack)
        if self._earlier:
            self._earlier.begin(slack)

    def where(self) -> str:
        at = self._scripts.sandbox.where()
        return self._earlier.sandbox.where() if self._earlier and not at else at

    def can_hold(self, text: str) -> bool:
        return saved.is_table(text)

    def run(self, call: Call, data: str = "") -> None:
        argument = self._scripts.sandbox.to_lua(saved.load(data)[0]) if data else None
        _drive(Session(self._scripts, self.memories, call), "run", argument, None)

    def refusal(self, call: Call) -> str | None:
        session = Session(self._scripts, self.memories, call)
        reason: str | None = _drive(session, "refusal", None, None)
        return reason and reason[:200]

    def hook(self, call: Call, hook: str, event: dict[str, Any]) -> None:
        fields = self._scripts.sandbox.small_table(
            {**event, "scale": 1} if "scale" in event else event
        )
        session = Session(self._scripts, self.memories, call, hook, event)
        returned = _drive(session, "hook", hook, fields)
        if returned and call.query:
            raise ScriptError(
                f"'{call.role}' returned a value; a hook answers by setting e.value", call.script.at
            )
        if returned == "boolean" and HOOKS[hook].kind == "interceptor":
            advice = "set e.cancel = true" if "cancel" in event else "set the fields of e"
            self._scripts.warn(f"what '{call.role}' returns is ignored; {advice}", call.script.at)

    def play(self, engine: Engine, frame: Frame) -> bool:
        scripts = self._earlier if frame.outdated and self._earlier else self._scripts
        event = scripts.definitions.events[frame.event]
        call = Call(engine, event.play, event, "play", units.party(engine)[0])
        session = EventSession(scripts, self.memories, call, tape=frame.tape)
        self.memories.before_open = session.commit
        try:
            _drive(session, "play", None, None)
            over = True
        except Waiting as waiting:
            over = isinstance(waiting, PartyFell)
        finally:
            self.memories.before_open = None
        session.commit()
        return over


def _drive(session: Session, task: str, second: Any, third: Any) -> Any:
    call = session.call
    script, definition = call.script, call.definition
    return session.scripts.sandbox.drive(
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
