"""Looking into a script that stands at a mark. trusted/inspecting.lua is the other half."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from shardfall.errors import ScriptError
from shardfall.lua.behaviour import drive_in
from shardfall.lua.session import Session
from shardfall.support.schema import Invalid

_ROLE = "an expression"


class Value(NamedTuple):
    place: int  # by which Lua knows it
    name: str
    text: str
    type: str
    has_children: bool
    is_true: bool


class _Look(Session):
    def serve(self, name: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        if name == "set":
            raise Invalid("an expression cannot change the event")
        return super().serve(name, a, b, c, d)


class Inspection:
    """Of one call, counted from the innermost, in the script at this depth of its runtime. Each
    look is a query, and raises ScriptError. It can still change the script's own tables."""

    def __init__(self, session: Session, depth: int, call: int) -> None:
        self._session, self._place = session, {"depth": depth, "call": call + 1}
        session.scripts.sandbox.direct("inspecting", "forget")

    def scope(self, name: str) -> Value:
        """`locals`, `upvalues` or `ctx`."""
        return _value(self._job(name))

    def evaluate(self, expression: str) -> Value:
        return _value(self._job("value", expression))

    def size(self, value: Value) -> int:
        return int(self._job("size", value.place))

    def children(self, value: Value, positions: range) -> Iterator[tuple[int, Value]]:
        """Those of them that can be read here. They count from 1."""
        for position in range(positions.start, min(positions.stop, self.size(value) + 1)):
            with suppress(ScriptError):
                if found := self._job("child", value.place, position):
                    yield position, _value(found)

    def _job(self, name: str, *arguments: Any) -> Any:
        session = self._session
        sandbox, call = session.scripts.sandbox, replace(session.call, query=True, role=_ROLE)
        job = sandbox.to_lua({"name": name, **self._place, **dict(enumerate(arguments, 1))})
        with sandbox.aside():
            return drive_in(_Look(session.scripts, session.memories, call), "inspect", job)


def _value(text: str) -> Value:
    place, name, shown, kind, has_children, is_true = text.split("\0")
    return Value(int(place), name, shown, kind, bool(has_children), bool(is_true))
