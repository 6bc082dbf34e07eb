"""Running a mod's Lua tests."""

import inspect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from shardfall.errors import ScriptError, unknown
from shardfall.game import Refused
from shardfall.lua.sandbox import Sandbox, from_lua
from shardfall.mods.content import Content
from shardfall.mods.manifest import Mod
from shardfall.mods.modules import TESTS, Modules
from shardfall.playing.telling import Teller
from shardfall.support.schema import FUNCTION, Invalid, Scope, converter
from shardfall.support.text import lookalike_hint
from shardfall.tools.bench import Bench, api_of
from shardfall.tools.workshop import Workshop

_LOG_SHOWN = 14
_OF_LOADING = ("declare", "define", "patch", "append", "wrap", "remove", "final")


@dataclass
class Outcome:
    name: str
    at: str
    failure: str | None = None
    log: list[str] = field(default_factory=list)  # the end of the story, for a failure


def run_tests(content: Content, mod: Mod, only: str = "") -> Iterator[Outcome]:
    for path in sorted(mod.extras):
        if path.endswith(".lua"):
            yield from _TestFile(content, mod, path).run(only)


class _TestFile(Scope):
    def __init__(self, content: Content, mod: Mod, path: str) -> None:
        self._content, self._mod, self._path = content, mod, path
        self._sandbox = Sandbox(content.rules, "testing", open_mods=content.scripts.open_mods)
        self._workshop = content.rules.part(Workshop)
        self._tests: list[tuple[str, int, str]] = []  # name, function and place
        self._benches: list[Bench] = []
        self._sandbox.offer("module", Modules(content.mods, mod).find, 2)

    def run(self, only: str) -> Iterator[Outcome]:
        shown, source = f"{self._mod.id}/{self._path}", self._mod.extras[self._path]
        label = (f"{shown}:1", "the top level", shown)
        try:
            self._sandbox.drive(label, self._serve, "file", TESTS, shown, source)
        except ScriptError as error:
            line = error.at.rpartition(":")[2]
            hint = lookalike_hint(source, int(line)) if error.code == "syntax" else ""
            yield Outcome(shown, error.at, f"{error.at}: {error.message}{hint}")
            return
        for name, number, at in list(self._tests):
            if only.lower() in f"{shown} {name}".lower():
                yield self._run_test(name, number, at)

    def _run_test(self, name: str, number: int, at: str) -> Outcome:
        outcome, first = Outcome(name, at), len(self._benches)
        self._sandbox.renew()
        try:
            self._sandbox.drive((at, "the test", name), self._serve, "call", number)
        except ScriptError as error:
            self._sandbox.abandon_all()
            outcome.failure = f"{error.at}: {error.message}"
            if len(self._benches) > first:
                story = self._content.rules.part(Teller).story(self._benches[-1].log())
                outcome.log = [line for line in story if line][-_LOG_SHOWN:]
        for bench in self._benches[first:]:
            bench._close()
        del self._benches[first:]
        return outcome

    def resolve(self, kind: str, name: str) -> str:
        known = self._content.definitions.by_kind[kind]
        return self._content.scripts.names.resolve(known, kind, name, self._mod.id)

    def ids(self, kind: str) -> Iterable[str]:
        known: dict[str, Any] = self._content.definitions.by_kind[kind]
        return known

    def _serve(self, request: str, *arguments: Any) -> Any:
        try:
            return self._sandbox.to_lua(self._answer(request, *map(from_lua, arguments)))
        except ScriptError as error:
            raise Invalid(f"a script failed:\n{error}") from None
        except Refused as refused:
            raise Invalid(str(refused)) from None

    def _answer(self, request: str, a: Any, b: Any, c: Any, d: Any) -> Any:
        match request:
            case "test":
                if not (isinstance(a, str) and isinstance(b, str) and b[:1] == FUNCTION):
                    raise Invalid('write test("what it shows", function() ... end)')
                number, at = b[1:].split(" ", 1)
                self._tests.append((a, int(number), at))
                return None
            case "battle" | "run":
                bench = self._workshop.open_bench(request, a, self._content, self._mod.id, self)
                self._benches.append(bench)
                return len(self._benches) - 1
            case "field":
                members = api_of(self._workshop.bench)
                if b not in members:
                    raise Invalid(unknown("field or method of a game", b, members))
                member = getattr(self._bench(a), b)
                return {"method": True} if callable(member) else {"value": member}
            case "method":
                return self._call(getattr(self._bench(a), b), (c, d))
            case "find" | "all":
                return self._look_up(a, b, every=request == "all")
            case _ if request in _OF_LOADING and self._in_a_script():
                # The game under test has had this already. A kind must still give its definer.
                return b if (request, a) == ("define", "base:kind") else None
            case "print":
                if on_print := self._content.scripts.on_print:
                    on_print(self._sandbox.where(), a.expandtabs(4))
                return None
        raise Invalid(f"'{request}' does not work in a test; define content in the mod's scripts")

    def _look_up(self, kind: str, name: str, every: bool) -> Any:
        registry, view = self._content.registry, self._content.scripts.view
        kind = registry.kind_named(kind, self._mod.id)
        ids = list(registry.drafts[kind])
        if every:
            return [view(kind, key) for key in ids]
        key = registry.names.find(ids, str(name), self._mod.id)
        return view(kind, key) if key else None

    def _bench(self, number: int) -> Bench:
        if number >= len(self._benches):
            raise Invalid("this game belongs to a test that is over")
        return self._benches[number]

    def _call(self, method: Any, given: tuple[Any, Any]) -> Any:
        arguments = {}  # by name, since a nil may leave out the first of two
        for parameter, value in zip(
            inspect.signature(method).parameters.values(), given, strict=False
        ):
            if value is not None or parameter.default is parameter.empty:
                try:
                    arguments[parameter.name] = converter(parameter.annotation)(value, self)
                except Invalid as invalid:
                    raise Invalid(*invalid.within(parameter.name)) from None
        return method(**arguments)

    def _in_a_script(self) -> bool:
        """Whether the running code is that of a file which a test has required."""
        return not self._sandbox.where().startswith(f"{self._mod.id}/tests/")
