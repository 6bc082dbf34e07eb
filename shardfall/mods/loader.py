"""Runs the mods' files, in order, into a registry."""

from itertools import groupby
from typing import Any

from ecs.fields import Script
from ecs.rules import Rules
from shardfall.errors import ScriptError
from shardfall.lua.api import Api
from shardfall.lua.sandbox import Sandbox, from_lua
from shardfall.mods.manifest import Mod
from shardfall.mods.modules import Modules
from shardfall.mods.order import needs
from shardfall.mods.registry import Draft, Registry
from shardfall.mods.validation import data_of
from shardfall.support.names import find_id
from shardfall.support.schema import FUNCTION, Invalid, expected
from shardfall.support.text import BadText, header_lines, line_of, lookalike_hint, parse_toml

MAX_PROBLEMS = 100
_BUDGETS = ("instructions", "requests", "memory", "time")


class Loader:
    """Each mod's content files, then its scripts, both by path; then every `final` function."""

    def __init__(self, rules: Rules, mods: list[Mod], slack: int = 1) -> None:
        """`slack` multiplies the limits."""
        self._rules, self._slack = rules, slack
        self.mods = {mod.id: mod for mod in mods}
        self.registry = Registry(rules.kinds)
        self.sandbox = Sandbox(rules)
        self.sandbox.offer("module", Modules(mods).find, 2)
        self.problems: list[str] = []
        self.scripts: dict[str, Script] = {}  # by the text that stands for the function
        self.printed: list[tuple[str, str]] = []
        self.failed = False  # a file did not run to its end, so ids may be missing
        self._finals: list[Script] = []
        self._declared: dict[tuple[str, str], str] = {}
        self._mod = mods[0]
        self._budget_spent = False  # so the mod's other files would fail through no fault of theirs
        self._in_final_pass = False

    def run(self) -> "Loader":
        for mod in self.mods.values():
            self.run_files(mod)
        self._in_final_pass = True
        for mod_id, scripts in groupby([] if self.failed else self._finals, lambda s: s.mod):
            self._begin(self.mods[mod_id])
            for script in scripts:
                label = (script.at, "final", mod_id)
                self._guarded(self.sandbox.drive, label, self._serve, "call", script.number)
        if not self.failed:
            for (kind, name), at in self._declared.items():
                self.problems.append(f'{at}: {kind} "{name}" needs a table of fields after it')
            self.sandbox.renew(self._slack)
            self._guarded(self.sandbox.drive, ("mods", "loading", "all"), self._serve, "finish")
        return self

    def run_files(self, mod: Mod) -> None:
        self._begin(mod)
        # Now, though it may have no script: its globals must be there to be frozen with the rest.
        self.sandbox.module("globals")["of"](mod.id)
        for path in mod.files:
            if path.startswith("content/"):
                self._run_toml(path)
        for path in mod.files:
            if path.startswith("scripts/"):
                self._guarded(self._run_lua, path)

    def _begin(self, mod: Mod) -> None:
        self._mod, self._budget_spent = mod, False
        self.sandbox.renew(self._slack)

    def _guarded(self, function: Any, *arguments: Any) -> None:
        if self._budget_spent or len(self.problems) >= MAX_PROBLEMS:
            self.failed = True
            return
        try:
            function(*arguments)
        except ScriptError as error:
            self.failed = True
            self._budget_spent = error.limit in _BUDGETS
            file, _, line = error.at.rpartition(":")
            mod, _, path = file.partition("/")
            text = self.mods[mod].files.get(path, "") if mod in self.mods else ""
            syntax = line.isdigit() and error.code == "syntax"
            error.message += lookalike_hint(text, int(line)) if syntax else ""
            error.traceback = error.traceback if len(error.traceback) > 1 else []
            self.problems.append(str(error))
            self.sandbox.abandon_all()

    def _run_toml(self, path: str) -> None:
        mod, text = self._mod, self._mod.files[path]
        try:
            document = parse_toml(text, f"{mod.id}/{path}")
        except BadText as error:
            self.failed = True
            self.problems.append(str(error))
            return
        patches, removals = document.pop("patch", {}), document.pop("remove", {})
        for action, kinds in (("define", document), ("patch", patches), ("remove", removals)):
            for kind, entries in kinds.items() if type(kinds) is dict else [(action, kinds)]:
                line = line_of(text, [kind] if action == "define" else [action, kind])
                try:
                    self._apply_toml(action, kind, entries, path, line)
                except Invalid as invalid:
                    self.problems.append(f"{mod.id}/{path}:{line}: {invalid}")

    def _apply_toml(self, action: str, kind: str, entries: Any, path: str, line: int) -> None:
        mod, registry = self._mod, self.registry
        registry.of_kind(kind)
        if action == "remove":
            for name in entries if type(entries) is list else [entries]:
                try:
                    registry.remove(mod.id, f"{mod.id}/{path}:{line}", kind, name, needs(mod))
                except Invalid as invalid:
                    self.problems.append(f"{mod.id}/{path}:{line}: {invalid}")
            return
        if type(entries) is not dict:
            raise Invalid(f"write each {kind} as a table with its id: [{kind}.my_id]")
        text = mod.files[path]
        headers = header_lines(text)
        for name, fields in entries.items():
            header = (kind, name) if action == "define" else (action, kind, name)
            line = headers.get(header) or line_of(text, [name], line)
            at = f"{mod.id}/{path}:{line}"
            try:
                if action == "define":
                    registry.define(mod.id, at, kind, name, fields)
                else:
                    registry.patch(mod.id, at, kind, name, fields, needs(mod))
            except Invalid as invalid:
                self.problems.append(f"{at}: {invalid}")

    def _run_lua(self, path: str) -> None:
        mod = self._mod
        shown = f"{mod.id}/{path}"
        label = (f"{shown}:1", "the top level", shown)
        self.sandbox.drive(label, self._serve, "file", mod.id, shown, mod.files[path])

    def _serve(self, request: str, a: Any, b: Any, c: Any, _: Any) -> Any:
        a, b, c = from_lua(a), from_lua(b), from_lua(c)
        mod, registry = self._mod.id, self.registry
        may = None if self._in_final_pass else needs(self._mod)
        self._note_functions([a, c])
        match request:
            case "find":
                drafts = registry.of_kind(a)
                key = find_id(drafts, str(b), mod)
                return self.sandbox.to_lua(self._view(a, key, drafts[key]) if key else None)
            case "all":
                drafts = registry.of_kind(a)
                self.sandbox.charge(64 * len(drafts) // 4)
                return self.sandbox.to_lua([self._view(a, *pair) for pair in drafts.items()])
            case "print":
                self.printed.append((self.sandbox.where(), a.expandtabs(4)))
            case "final":
                if self._in_final_pass or str(a) not in self.scripts:
                    raise expected("a function, at the top level of a file", a)
                self._finals.append(self.scripts[a])
            case "declare":
                if not isinstance(b, str):
                    definer = self._rules.part(Api).definers[a]
                    raise Invalid(f'the id comes first, as in {definer} "my_id" {{ ... }}')
                self._declared[a, b] = self.sandbox.where()
            case "define" | "patch" | "remove":
                at = self._declared.pop((str(a), str(b)), None) or self.sandbox.where()
                self.sandbox.charge(len(repr(c)) // 8)
                try:
                    if request == "define":
                        registry.define(mod, at, a, b, c)
                    elif request == "patch":
                        registry.patch(mod, at, a, b, c, may)
                    else:
                        registry.remove(mod, at, a, b, may)
                except Invalid as invalid:
                    if len(self.problems) >= MAX_PROBLEMS:
                        raise
                    self.problems.append(f"{at}: {invalid}")
            case _:
                raise Invalid("no game is running while a mod loads, so there are no dice to roll")
        return None

    def _note_functions(self, value: Any) -> None:
        """A function belongs to the mod that hands it in, whichever file it was written in."""
        if type(value) is str and value[:1] == FUNCTION and len(value) > 1:
            number, at = value[1:].split(" ", 1)
            self.scripts[value] = Script(int(number), self._mod.id, at)
        elif type(value) in (dict, list):
            for item in value.values() if type(value) is dict else value:
                self._note_functions(item)

    def _view(self, kind: str, key: str, draft: Draft) -> dict[str, Any]:
        return {**data_of(self._rules.kinds.get(kind), draft.fields), "id": key}
