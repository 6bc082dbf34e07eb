"""A Lua runtime in which scripts reach nothing but a driver loop.

Scripts get no Python callable or object: calling Python from a Lua coroutine can crash the process.
They yield a request instead, and `Sandbox.drive` resumes them with the answer.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NoReturn

from lupa import lua54  # by name: lupa's default is another version

from shardfall.errors import ScriptError, unknown
from shardfall.lua import api, limits
from shardfall.schema import Invalid, describe

_MODULES = ("limits", "tables", "patterns", "library", "context", "freezer", "loader", "runner")
_UNAVAILABLE = {
    "io", "os", "debug", "package", "coroutine", "load", "loadfile", "loadstring", "dofile",
    "collectgarbage", "python",
}  # fmt: skip
# What Lua's own errors mostly mean when they come from someone used to another language.
_HINTS = {
    r"near '!'": "Lua writes != as ~=, and ! as not",
    r"syntax error near '[-+*/]'": "Lua has no +=; write x = x + 1",
    r"attempt to add a 'string'|arithmetic on a string": "Lua joins text with ..",
    r"for iterator": "write: for _, each in ipairs(list) do",
    r"attempt to call a string value$": 'a new type is damage_type "id" { ... }',
    r"nil value \(field 'owner'\)": "a rule's, quest's or biome's hook has no owner; use e.unit",
    r"nil value \(field 'target'\)": "a skill with several targets has ctx.targets",
}
_POSITION = re.compile(r"^(?:\.\.\.)?(shardfall|[^\n]*?\.lua):(\d+): ")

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
    def __init__(self, *more_modules: str) -> None:
        lua = lua54.LuaRuntime(
            max_memory=0,
            register_eval=False,
            register_builtins=False,
            attribute_handlers=(_deny, _deny),
        )
        self._lua = lua
        self.small_table = lua.table_from  # of a few plain values; all others need `to_lua`
        # Comparing strings and writing numbers follow the C library's locale.
        lua.execute('os.setlocale("C", "collate") os.setlocale("C", "numeric")')
        host = lua.table_from(
            {**api.for_lua(), **limits.FOR_LUA, "definers": api.DEFINERS}, recursive=True
        )
        host["limit_memory"] = lua.set_max_memory
        modules = lua.table()
        for name in (*_MODULES, *more_modules):
            modules[name] = lua.execute(_trusted_source(name), host, modules, name="=shardfall")
        runner = modules["runner"]
        self._start, self._resume = runner["start"], runner["resume"]
        self._abandon, self._trace = runner["abandon"], runner["trace"]
        self._watch, self._lift_memory_limit = runner["watch"], runner["lift"]
        # A record is a few plain values, so it can be pushed under the memory limit.
        self._records = {name for name, each in api.REQUESTS.items() if each.shape == "record"}
        self._running: list[tuple[str, str, str]] = []  # where each is defined, its role and owner
        self._requests_left = 0
        self._renew = True
        self.broken = False  # a script failed, perhaps half way through changing something

    def renew(self) -> None:
        """Starts a new command's budget."""
        self._renew = True

    def charge(self, size: int) -> None:
        """Big values cost more of the budget than small ones."""
        self._requests_left -= size // 64

    def drive(self, label: tuple[str, str, str], server: Server, *start: Any) -> Any:
        """Runs a task of trusted/runner.lua to its end, and returns its result."""
        running, renew = self._running, self._renew
        if renew:
            self._renew, self._requests_left = False, limits.MAX_REQUESTS
        if len(running) >= limits.MAX_DEPTH:
            raise self._failure(
                f"scripts have set each other off {limits.MAX_DEPTH} deep; do hooks form a loop?"
            )
        running.append(label)
        depth, resume = len(running), self._resume
        try:
            request, a, b, c, d = self._start(depth, renew, *start)
            while True:
                self._requests_left -= 1
                if request is None and self._requests_left > 0:
                    return a
                if self._requests_left <= 0 or request == "error" or request == "unknown":
                    raise self._stopped(request, a, b, c, d)
                answer = server(request, a, b, c, d)
                if type(answer) is dict or type(answer) is list:
                    answer = (
                        self.small_table(answer)
                        if request in self._records
                        else self.to_lua(answer)
                    )
                request, a, b, c, d = resume(depth, answer)
        except Waiting:
            if complaint := self._abandon(depth, start[1]):
                self.broken = True
                raise ScriptError(complaint, label[0]) from None
            raise
        except Invalid as invalid:
            raise self._failure(str(invalid)) from None
        except UnicodeDecodeError:
            raise self._failure(
                "this text is not valid UTF-8; was it cut inside a letter?"
            ) from None
        except lua54.LuaMemoryError:
            self._lua.set_max_memory(0)
            self._lift_memory_limit()
            raise self._stopped("error", "not enough memory", None, None, None) from None
        except BaseException:
            self.broken = True
            raise
        finally:
            running.pop()

    def abandon_all(self) -> None:
        """Drops the failed scripts, so that loading can go on to find more problems."""
        for depth in range(1, limits.MAX_DEPTH + 1):
            self._abandon(depth)

    def watch_lines(self, roots: list[int] | None) -> Any:
        """Starts line coverage of these functions and all that they reach, or stops it. Returns a
        live table: has each `file:line` run?"""
        return self._watch(self.to_lua(roots))

    def where(self) -> str:
        """The `file:line` that the innermost script stands at, or "" outside scripts."""
        if not self._running:
            return ""
        return self._trace(len(self._running), 1).partition("\t")[0] or self._running[-1][0]

    def _stopped(self, request: str | None, a: Any, b: Any, c: Any, d: Any) -> ScriptError:
        if request == "unknown":
            if a == "global" and b in _UNAVAILABLE:
                return self._failure(
                    f"'{b}' is not available: scripts cannot reach outside the game"
                )
            names = [name for name in c.values() if isinstance(name, str)]
            return self._failure(unknown(f"{d} {a}" if d else a, b, names))
        if request != "error":
            return self._failure(
                f"scripts used more than {limits.MAX_REQUESTS} verbs and reads in one command; "
                "is there an endless loop?"
            )
        if a == "not enough memory":
            return self._failure(
                f"the script used more than {limits.MAX_MEMORY >> 20} MB of memory"
            )
        position = _POSITION.match(a)
        if not position:
            return self._failure(a)
        hint = next((f" ({hint})" for sign, hint in _HINTS.items() if re.search(sign, a)), "")
        error = self._failure(a[position.end() :] + hint)
        file = error.at.rpartition(":")[0]
        if position[1] != "shardfall":
            # Lua shortens a long file name from the left.
            error.at = f"{file if file.endswith(position[1]) else position[1]}:{position[2]}"
        return error

    def _failure(self, message: str) -> ScriptError:
        self.broken = True
        lines = []
        for depth in range(len(self._running), 0, -1):
            defined_at, role, owner = self._running[depth - 1]
            frames = [row.split("\t") for row in self._trace(depth, 8).split("\n") if "\t" in row]
            *inner, (outermost, _) = frames or [[defined_at, ""]]
            lines += [f"{at}: in {name or 'a function'}" for at, name in inner]
            lines.append(f"{outermost}: in {role} of {owner}")
        runs = ((line, len(list(run))) for line, run in groupby(lines))
        return ScriptError(
            message, self.where(), [line + f" ({n} times)" * (n > 1) for line, n in runs]
        )

    def to_lua(self, value: Any) -> Any:
        if type(value) not in (dict, list):
            return value
        self._lift_memory_limit()
        return self._lua.table_from(value, recursive=True)


def from_lua(value: Any) -> Any:
    """An exported table as a list, if its keys are 1 to n, or else as a dict in key order."""
    if type(value) is not TABLE:
        return value
    table = {}
    listed = True
    for key, item in value.items():
        if type(key) is not int:
            listed = False
            if type(key) is not str or "" < key < "\x04":
                raise Invalid(f"a table's keys must be text or whole numbers, not {describe(key)}")
        try:
            table[key] = from_lua(item) if type(item) is TABLE else item
        except Invalid as invalid:
            raise Invalid(*invalid.within(key)) from None
    if listed and table and min(table) == 1 and max(table) == len(table):
        return [table[number] for number in range(1, len(table) + 1)]
    if len(table) < 2:
        return table
    return dict(sorted(table.items(), key=lambda pair: (type(pair[0]) is str, pair[0])))
