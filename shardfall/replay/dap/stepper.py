"""A tracer that hears of statements too: see trusted/marks.lua."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from shardfall.lua.inspection import Inspection
from shardfall.lua.sandbox import MARK, Server
from shardfall.lua.scripts import Scripts
from shardfall.lua.session import Session
from shardfall.replay.tracing.tracer import Tracer

NEVER = sys.maxsize

# The lines to hear of, by script, in a set of content.
Wanted = Callable[[Scripts], dict[str, dict[int, Any]]]
# Takes a mark's number in its command, its script and its line.
OnMark = Callable[[int, str, int], None]


class Stepper(Tracer):
    modules = ("tracing", "marks", "inspecting")

    def __init__(self) -> None:
        super().__init__()
        self.expect(NEVER, NEVER, lambda scripts: {}, lambda number, script, line: None)

    def expect(self, first: int, all_from: int, wanted: Wanted, on_mark: OnMark) -> None:
        """Call before each command. `on_mark` hears of the `wanted` marks from the number `first`
        on, and of all from `all_from` on."""
        self._first, self._all_from, self._wanted, self._on_mark = first, all_from, wanted, on_mark
        self.scripts: Scripts | None = None  # those whose runtime has the count
        self._used: dict[Any, None] = {}  # the runtimes of this command
        self.outermost = 0  # how many scripts the rules have called directly in this command

    @property
    def count(self) -> int:
        """Of the marks passed in this command."""
        return int(self._sandbox.direct("marks", "count")) if self.scripts else 0

    def latest(self, script: str, line: int) -> int:
        """The number with which a mark was last passed, or 0."""
        return max(
            (each.direct("marks", "latest", script, line) or 0 for each in self._used), default=0
        )

    def depth(self) -> int:
        """How many calls in mods' files are under way."""
        sandboxes = [session.scripts.sandbox for session in self.sessions]
        return sum(s.direct("inspecting", "count", sandboxes.count(s)) for s in set(sandboxes))

    @contextmanager
    def inspecting(self, session: int = -1, call: int = 0) -> Iterator[Inspection]:
        """Meanwhile no mark counts. By default it is of the statement at hand."""
        number = session % len(self.sessions)
        counting, count, first = self.scripts, self.count, self._first
        assert counting
        self._first, self.scripts, outermost = NEVER, None, self.outermost
        try:
            yield Inspection(self.sessions[number], self._depth_of(number), call)
        finally:
            self._first, self.outermost = first, outermost
            self._count_in(counting, count)

    def run(self, session: Session, task: str, script: Callable[[Server], Any]) -> Any:
        """An event may still be on other content than the hooks that it sets off. Then the count
        goes from one runtime to the other."""
        if not self.sessions:
            self.outermost += 1
        self._follow(session.scripts)
        result = super().run(session, task, script)
        if self.sessions:
            self._follow(self.sessions[-1].scripts)
        return result

    def serve(self, session: Session, name: str, *given: Any) -> Any:
        if name != MARK:
            return super().serve(session, name, *given)
        session.scripts.sandbox.refund()
        if not self.is_muted:
            script, _, line = given[1].rpartition(":")
            self._on_mark(given[0], script, int(line))
        return None

    def _follow(self, scripts: Scripts) -> None:
        if scripts is not self.scripts or scripts.sandbox is not self._sandbox:
            self._count_in(scripts, self.count)

    def _count_in(self, scripts: Scripts, count: int) -> None:
        self.scripts, self._sandbox = scripts, scripts.sandbox
        if self._sandbox not in self._used:
            self._used[self._sandbox] = None
            self._sandbox.direct("marks", "forget")
        wanted = self._wanted(scripts).items()
        lines = {script: dict.fromkeys(lines, True) for script, lines in wanted}
        self._sandbox.direct("marks", "expect", count, self._first, self._all_from, lines)
