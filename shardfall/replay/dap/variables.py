"""What can be seen at one stop: its frames, their scopes, and all that those lead to."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from shardfall.errors import InputError, ScriptError
from shardfall.lua.inspection import Inspection, Value
from shardfall.replay.dap.breakpoints import complaint_about
from shardfall.replay.dap.stepper import Stepper
from shardfall.replay.dap.timeline import Place, Timeline
from shardfall.replay.tracing.tracer import Frame, brief

_PAGE = 500  # children at a time


class _InLua(NamedTuple):
    """The way to a value. Each look plays the command again, so that is all that can be kept."""

    frame: Frame
    root: Callable[[Inspection], Value]
    positions: tuple[int, ...] = ()
    first: int = 1  # of its children


class _InWorld(NamedTuple):
    read: Callable[[], Any]
    first: int = 1


Variable = dict[str, Any]


class Stop:
    """Frames and references count from 1, and last until the next move."""

    def __init__(self, timeline: Timeline, place: Place) -> None:
        self.place, self._timeline = place, timeline
        self._references: list[_InLua | _InWorld] = []

    @cached_property
    def frames(self) -> list[Frame]:
        timeline, place = self._timeline, self.place
        inner = timeline.visit(place, lambda stepper: list(stepper.frames())) if place.mark else []
        return [*inner, Frame(timeline.caption(place))]

    def scopes(self, number: int) -> list[dict[str, Any]]:
        frame = self._frame(number)
        ways: dict[str, _InLua | _InWorld] = {}
        if frame.at:
            ways["Locals"] = _InLua(frame, lambda at: at.scope("locals"))
            ways["Upvalues"] = _InLua(frame, lambda at: at.scope("upvalues"))
            ways["ctx"] = _InLua(frame, lambda at: at.scope("ctx"))
        if self.place.mark:
            ways["World"] = _InWorld(lambda: self._world)
        return [
            {"name": name, "variablesReference": self._refer(way), "expensive": name == "World"}
            | ({"presentationHint": "locals"} if name == "Locals" else {})
            for name, way in ways.items()
        ]

    def variables(self, reference: int) -> list[Variable]:
        if not 0 < reference <= len(self._references):
            raise InputError(f"there are no variables with the reference {reference} at this stop")
        way = self._references[reference - 1]
        shown, size = self._in_lua(way) if isinstance(way, _InLua) else self._in_world(way)
        if (more := size - way.first + 1 - _PAGE) > 0:
            rest = self._refer(way._replace(first=way.first + _PAGE))
            shown.append({"name": "...", "value": f"{more} more", "variablesReference": rest})
        return shown

    def evaluate(self, expression: str, number: int | None) -> Variable:
        frame = self._frame(number or 1)
        if complaint := complaint_about(expression):
            raise InputError(f"this is not an expression ({complaint}); a replay cannot be changed")
        way = _InLua(frame if frame.at else self.frames[0], lambda at: at.evaluate(expression))
        return self._variable(self._look(way, lambda at, value: value), way)

    def _frame(self, number: int) -> Frame:
        if not 0 < number <= len(self.frames):
            raise InputError(f"there is no frame {number} at this stop")
        return self.frames[number - 1]

    def _refer(self, way: _InLua | _InWorld) -> int:
        self._references.append(way)
        return len(self._references)

    def _look(self, way: _InLua, look: Callable[[Inspection, Value], Any]) -> Any:
        def follow(stepper: Stepper) -> Any:
            with stepper.inspecting(way.frame.session, way.frame.call) as at:
                try:
                    value = way.root(at)
                    for position in way.positions:
                        ((_, value),) = at.children(value, range(position, position + 1))
                    return look(at, value)
                except ScriptError as error:
                    return InputError(error.message)

        found = self._timeline.visit(self.place, follow)
        if isinstance(found, InputError):
            raise found
        return found

    def _in_lua(self, way: _InLua) -> tuple[list[Variable], int]:
        page = range(way.first, way.first + _PAGE)
        children, size = self._look(way, lambda at, v: (list(at.children(v, page)), at.size(v)))
        return [
            self._variable(value, way._replace(positions=(*way.positions, position), first=1))
            for position, value in children
        ], size

    def _variable(self, value: Value, way: _InLua) -> Variable:
        reference = self._refer(way) if value.has_children else 0
        shown = {"name": value.name, "value": value.text, "type": value.type}
        return shown | {"variablesReference": reference}

    @cached_property
    def _world(self) -> Any:
        def read(stepper: Stepper) -> Any:
            assert stepper.shadow
            stepper.look()
            return deepcopy(stepper.shadow.state)

        return self._timeline.visit(self.place, read, with_writes=True)

    def _in_world(self, way: _InWorld) -> tuple[list[Variable], int]:
        data = way.read()
        items = data.items() if isinstance(data, dict) else enumerate(data, 1)
        return [
            self._datum(key, item)
            for key, item in islice(items, way.first - 1, way.first - 1 + _PAGE)
        ], len(data)

    def _datum(self, key: str | int, item: Any) -> Variable:
        opens = isinstance(item, dict | list) and item
        return {
            "name": f"[{key}]" if isinstance(key, int) else key,
            "value": brief(item),
            "variablesReference": self._refer(_InWorld(lambda: item)) if opens else 0,
        }
