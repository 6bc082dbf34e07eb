"""A Lua runtime in which scripts reach nothing but a driver loop.

Scripts get no Python callable or object: calling Python from a Lua coroutine can crash the process.
They yield a request instead, and `Sandbox.drive` resumes them with the answer. Our own Lua, outside
those coroutines, may call the services that have been offered to it.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NoReturn

from lupa import lua54  # by name: lupa's default is another version

from ecs.rules import Rules
from shardfall.errors import ScriptError, unknown
from shardfall.lua import complaints, limits
from shardfall.lua.api import Api
from shardfall.lua.calculation import calculate
from shardfall.support.schema import Invalid, describe

# The files of trusted/, each after those that it needs in order to load.
_MODULES = """
    running limits tables length metatables order export arguments operators rewriter
    patterns strings lists numbers coroutines basics
    saved_text saved_values saved definitions context
    bytecode kept globals files loader runner
"""
_NOT_UTF8 = "this text is not valid UTF-8; was it cut inside a letter?"

_FAILURES = frozenset(("error", "bad write", "unknown", "complain"))

# A debugger's request, which no script pays for: see trusted/marks.lua. No verb can have its name.
MARK = "at a mark"

_CONTAINERS = frozenset((dict, list))
_SCALARS = frozenset((bool, int, float, str))
_FEW = 32  # of those in a table, which then fits into the room that the memory limit leaves

TABLE = type(lua54.LuaRuntime().table())
Server = Callable[[str, Any, Any, Any, Any], Any]


class Waiting(Exception):
    """Raised by a server to leave the script where it stands."""


def _deny(*_: object) -> NoReturn:
    raise AttributeError("scripts cannot reach Python objects")


@cache
def _trusted_source(module: str) -> str:
    return Path(__file__).with_name("trusted").joinpath(f"{module}.lua").read_text("utf-8")


class Sandbox:
    def __init__(self, rules: Rules, *more_modules: str, open_mods: Iterable[str] = ()) -> None:
        """The `open_mods` have asked for API 2."""
        api = self._api = rules.part(Api)
        lua = lua54.LuaRuntime(
            max_memory=0,
            register_eval=False,
            register_builtins=False,
            attribute_handlers=(_deny, _deny),
        )
        self._lua = lua
        # Comparing strings and writing numbers follow the C library's locale.
        lua.execute('os.setlocale("C", "collate") os.setlocale("C", "numeric")')
        opened = dict.fromkeys(open_mods, True)
        facts = {"absent": complaints.ABSENT, "services": {}, "open_mods": opened}
        self._host = lua.table_from({**api.for_lua, **limits.for_lua(), **facts}, recursive=True)
        self._host["limit_memory"] = lua.set_max_memory
        # The instruction hook calls this one. It is safe there: it takes nothing and cannot raise.
        self._host["cpu_time"] = time.thread_time
        self._modules = lua.table()
        for name in (*_MODULES.split(), *more_modules):
            self.module(name)
        runner = self.module("runner")
        self._start, self._resume, self._call = runner["start"], runner["resume"], runner["call"]
        self._abandon, self._trace = runner["abandon"], runner["trace"]
        self._lift_memory_limit = runner["lift"]
        # A record, or a list of handles, goes as its plain values, which is quicker than a table.
        self._records: dict[str, list[str]] = api.for_lua["records"]
        self._shapes: dict[str, str] = api.for_lua["shapes"]
        self._running: list[tuple[str, str, str]] = []  # where each is defined, its role and owner
        self._requests_left = self._text_left = 0
        self._fresh = True  # no script has run on this budget yet
        self._escaped: BaseException | None = None  # from a service
        self.slack = self.scale = 1
        self._deepest = limits.MAX_DEPTH
        self.broken = False  # a script failed, perhaps half way through changing something
        self.offer("calculate", calculate)
        self.offer("module", lambda: {"complaint": "there are no files to require here"}, 0)

    def module(self, name: str) -> Any:
        """A file of trusted/, which is loaded if it has not been."""
        if self._modules[name] is None:
            source = _trusted_source(name)
            module = self._lua.execute(source, self._host, self._modules, name="=shardfall")
            self._modules[name] = module
        return self._modules[name]

    def offer(self, name: str, service: Callable[..., Any], arguments: int = 3) -> None:
        def serve(*given: Any) -> Any:
            try:
                return self.to_lua(service(*given[:arguments]))
            except BaseException as error:
                self._escaped = error  # Lua would make a script's error of it
                raise

        self._host["services"][name] = serve

    def enlarge(self, scale: int) -> None:
        """Multiplies the budgets of instructions, requests and log entries."""
        self.scale, self._host["max_instructions"] = scale, limits.MAX_INSTRUCTIONS * scale

    def allow(self, times: int) -> None:
        """Multiplies the budgets of instructions and time, for a probe's own work."""
        self._host["max_instructions"] = limits.MAX_INSTRUCTIONS * self.scale * times
        self._host["max_seconds"] = limits.MAX_SECONDS * limits.SECONDS_FOR_A_PROBE

    def refund(self) -> None:
        """For a MARK."""
        self._requests_left += 1

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Around a probe's own script, which has a budget of its own, and may fail."""
        budget = self.module("limits")
        before = self._requests_left, self._text_left, budget["left"], self.broken
        self._requests_left, self._text_left = limits.MAX_REQUESTS, limits.MAX_LONG_TEXT
        budget["left"], self._deepest = limits.MAX_INSTRUCTIONS, 2 * limits.MAX_DEPTH
        try:
            yield
        except ScriptError:
            self.abandon_all()
            raise
        finally:
            self._requests_left, self._text_left, budget["left"], self.broken = before
            self._deepest = limits.MAX_DEPTH

    def calls(self, depth: int, most: int) -> list[list[str]]:
        """Those of the script at this depth, innermost first: each `file:line`, and its name."""
        return [row.split("\t") for row in self._trace(depth, most).split("\n") if "\t" in row]

    def renew(self, slack: int = 1) -> None:
        """Starts a new command's budget, times `slack`."""
        self._fresh, self.slack = True, slack

    def spent(self) -> tuple[int, int]:
        """The instructions and requests that scripts have used of this budget."""
        if self._fresh:
            return 0, 0
        times = self.slack * self.scale
        return (
            int(limits.MAX_INSTRUCTIONS * times - self.module("limits")["left"]),
            limits.MAX_REQUESTS * times - self._requests_left,
        )

    def charge(self, size: int) -> None:
        """Big values cost more of the budget than small ones."""
        self._requests_left -= size // 64

    def charge_text(self, length: int) -> None:
        self._text_left -= length
        if self._text_left < 0:
            raise self.failure("", "text")

    def drive(self, label: tuple[str, str, str], server: Server, *start: Any) -> Any:
        """Runs a task of trusted/runner.lua to its end, and returns its result."""
        running, slack = self._running, None
        if self._fresh:
            self._fresh, slack = False, self.slack
            self._requests_left = limits.MAX_REQUESTS * slack * self.scale
            self._text_left = limits.MAX_LONG_TEXT * slack
        if len(running) >= self._deepest:
            raise self.failure("", "depth")
        running.append(label)
        depth, resume = len(running), self._resume
        try:
            request, a, b, c, d = self._start(depth, slack, *start)
            while True:
                self._requests_left = left = self._requests_left - 1
                if request is None and left > 0:
                    return a
                if (left <= 0 and request != MARK) or request in _FAILURES:
                    raise self._stopped(request, a, b, c, d)
                answer = server(request, a, b, c, d)
                if type(answer) not in _CONTAINERS:
                    request, a, b, c, d = resume(depth, answer)
                elif request not in self._shapes:
                    request, a, b, c, d = resume(depth, self.to_lua(answer))
                elif type(answer) is dict:
                    request, a, b, c, d = resume(depth, *map(answer.get, self._records[request]))
                else:
                    request, a, b, c, d = resume(depth, *answer)
        except Waiting:
            self.call("event_waits", depth)
            self._abandon(depth)
            raise
        except Invalid as invalid:
            raise self.failure(str(invalid)) from None
        except UnicodeDecodeError:
            raise self.failure(_NOT_UTF8) from None
        except lua54.LuaMemoryError:
            self._lua.set_max_memory(0)
            self._lift_memory_limit()
            raise self.failure("", "memory") from None
        except BaseException:
            self.broken = True
            raise
        finally:
            running.pop()

    def call(self, name: str, *arguments: Any) -> tuple[Any, Any]:
        """One of the runner's CALLS, which run no script."""
        request, a, b, c, d = self._call(name, *arguments)
        if request:
            raise self._stopped(request, a, b, c, d)
        return a, b

    def direct(self, module: str, name: str, *arguments: Any) -> Any:
        """Calls a function of trusted/ that can neither fail nor run a script."""
        self._lift_memory_limit()
        return self._modules[module][name](*map(self.to_lua, arguments))

    def abandon_all(self) -> None:
        """Drops the scripts that have failed, so that others can run all the same."""
        for depth in range(len(self._running) + 1, self._deepest + 1):
            self._abandon(depth)

    def where(self) -> str:
        """The `file:line` that the innermost script stands at, or "" outside scripts."""
        if not self._running:
            return ""
        return self._trace(len(self._running), 1).partition("\t")[0] or self._running[-1][0]

    def _stopped(self, request: str | None, a: Any, b: Any, c: Any, d: Any) -> ScriptError:
        if self._escaped:
            self.broken = True
            raise self._escaped
        if request == "unknown":
            return self.failure(self._api.lacking(a, b) or unknown(a, b, c.values()))
        if request == "complain":
            return self.failure(a)
        if request not in ("error", "bad write"):
            return self.failure("", "requests")
        message, at = complaints.split_position(a, self.where())
        error = self.failure(complaints.with_hint(message, c, d), b)
        error.at, error.code = at, complaints.code_of(message) if request == "error" else "write"
        return error

    def failure(self, message: str, limit: str | None = None) -> ScriptError:
        """An error where the scripts stand. If a limit was met, it words the message."""
        self.broken = True
        lines = []
        for depth in range(len(self._running), 0, -1):
            defined_at, role, owner = self._running[depth - 1]
            *inner, (outermost, _) = self.calls(depth, 8) or [[defined_at, ""]]
            lines += [f"{at}: in {name or 'a function'}" for at, name in inner]
            lines.append(f"{outermost}: in {role} of {owner}")
        runs = ((line, len(list(run))) for line, run in groupby(lines))
        traceback = [f"{line} ({n} times)" if n > 1 else line for line, n in runs]
        if about_limit := complaints.about_limit(limit, self.scale):
            error = ScriptError(about_limit, self.where(), traceback, limit)
        else:
            error = ScriptError(message, self.where(), traceback)
        error.scripts = [(role, owner) for _, role, owner in self._running]
        return error

    def to_lua(self, value: Any) -> Any:
        if type(value) not in _CONTAINERS:
            return value
        items = value.values() if type(value) is dict else value
        if len(value) <= _FEW and _SCALARS.issuperset(map(type, items)):
            return self._lua.table_from(value)
        self._lift_memory_limit()
        return self._lua.table_from(value, recursive=True)


def from_lua(value: Any) -> Any:
    """An exported table as a list, if its keys are 1 to n, or else as a dict in key order. Of two
    faults it names the same in every process."""
    if type(value) is not TABLE:
        return value
    table = dict(value.items())
    if len(table) == 1:  # as a verb's options often are
        ((key, item),) = table.items()
        if type(item) is not TABLE and type(key) is str and key >= "\x04":
            return table
    listed = True
    for key in table:
        if type(key) is not int:
            listed = False
            if not _is_name(key):
                wrong = min(describe(k) for k in table if type(k) is not int and not _is_name(k))
                raise Invalid(f"a table's keys must be text or whole numbers, not {wrong}")
    if len(table) > 1:
        table = dict(sorted(table.items(), key=lambda pair: (type(pair[0]) is str, pair[0])))
    for key, item in table.items():
        if type(item) is TABLE:
            try:
                table[key] = from_lua(item)
            except Invalid as invalid:
                raise Invalid(*invalid.within(key)) from None
    if listed and table and min(table) == 1 and max(table) == len(table):
        return list(table.values())
    return table


def _is_name(key: Any) -> bool:
    return type(key) is str and not "" < key < "\x04"
