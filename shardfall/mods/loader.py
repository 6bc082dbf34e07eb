"""Runs the mods' files, in order, into a registry."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from ecs.fields import Script
from ecs.rules import Rules
from shardfall.errors import ScriptError
from shardfall.lua.api import Api
from shardfall.lua.sandbox import Sandbox, Server, from_lua
from shardfall.mods.drafts import data_of
from shardfall.mods.manifest import Mod
from shardfall.mods.modules import Modules
from shardfall.mods.order import builds_on, needs
from shardfall.mods.registry import Draft, Registry, Removal
from shardfall.support.names import BASE, Names, full_id
from shardfall.support.schema import FUNCTION, Invalid, expected
from shardfall.support.text import BadText, header_lines, line_of, lookalike_hint, parse_toml

MAX_PROBLEMS = 100
_BUDGETS = ("instructions", "requests", "memory", "time")
_KIND_DECLARED = {  # by the file's ending
    ".lua": re.compile(r"""kind(?<![\w.]kind)[\s(]*["'](\w+)"""),
    ".toml": re.compile(r"^[ \t\[]*kind\.(\w+)", re.MULTILINE),
}


def _scripts_of(mod: Mod) -> list[str]:
    return [path for path in mod.files if path.startswith("scripts/")]


def _kinds_declared(mod: Mod) -> set[str]:
    return {
        name
        for ending, declaration in _KIND_DECLARED.items()
        for path, text in mod.files.items()
        if path.endswith(ending)
        for name in declaration.findall(text)
    }


class Run(NamedTuple):
    """All that came of running the first mod's files, which no later mod has a part in."""

    answers: list[Any]  # to each request of its scripts
    bytecode: dict[str, list[Any]]  # by path, for trusted/files.lua
    drafts: dict[str, dict[str, Draft]]
    removed: dict[str, dict[str, Removal]]
    scripts: dict[str, Script]
    finals: list[Script]
    printed: list[tuple[str, str]]


class Loader:
    """Each mod's content files, then its scripts, both by path; then every `final` function."""

    def __init__(
        self, rules: Rules, mods: list[Mod], slack: int = 1, modules: tuple[str, ...] = ()
    ) -> None:
        """`slack` multiplies the limits. The `modules` are a probe's."""
        self._rules, self._slack = rules, slack
        self.mods = {mod.id: mod for mod in mods}
        opened = {mod.id: builds_on(mod, self.mods) for mod in mods if mod.manifest.api > 1}
        self.registry = Registry(rules.kinds, Names(opened))
        self.sandbox = Sandbox(rules, *modules, open_mods=opened)
        self.sandbox.offer("module", Modules(mods).find, 2)
        self.problems: list[str] = []
        self.scripts: dict[str, Script] = {}  # by the text that stands for the function
        self.printed: list[tuple[str, str]] = []
        self.failed = False  # a file did not run to its end, so ids may be missing
        self._finals: list[Script] = []
        self._declared: dict[tuple[str, str], str] = {}
        # What the running mod has done to a kind that it has yet to declare; None if it cannot.
        self._waiting: list[tuple[str, Any, str, Callable[[str], None]]] | None = None
        self._kinds_in_text: set[str] = set()  # those that it seems to declare somewhere
        self._mod = mods[0]
        self._budget_spent = False  # so the mod's other files would fail through no fault of theirs
        self._in_final_pass = False

    def run(self, first: Run | None = None) -> "Loader":
        """With the `first` mod's run, which it uses up, that mod only has to make its functions."""
        mods = iter(self.mods.values())
        if first:
            self._repeat(next(mods), first)
        for mod in mods:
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

    def record(self) -> Run | None:
        """Runs the first mod's files alone. None if they have a problem."""
        mod, answers, serve = self._mod, [], self._serve

        def noting(*request: Any) -> Any:
            answers.append(serve(*request))
            return answers[-1]

        self.run_files(mod, noting)
        if self.problems or self._declared:
            return None
        bytecode = {}
        for path in _scripts_of(mod):
            shown = f"{mod.id}/{path}"
            code, has_header = self.sandbox.direct("files", "precompile", shown, mod.files[path])
            bytecode[shown] = [code.encode("latin-1"), has_header]
        return Run(
            answers=answers,
            bytecode=bytecode,
            drafts=self.registry.drafts,
            removed=self.registry.removed,
            scripts=self.scripts,
            finals=self._finals,
            printed=self.printed,
        )

    def _repeat(self, mod: Mod, run: Run) -> None:
        self._begin(mod)
        self.registry.drafts, self.registry.removed = run.drafts, run.removed
        self.scripts, self._finals, self.printed = run.scripts, run.finals, run.printed
        self.sandbox.direct("files", "expect", run.bytecode)
        run.bytecode.clear()
        answers = iter(run.answers)
        self._run_scripts(mod, lambda *_: next(answers))

    def run_files(self, mod: Mod, server: Server | None = None) -> None:
        self._begin(mod)
        self._waiting = [] if mod.manifest.api > 1 else None
        self._kinds_in_text = _kinds_declared(mod) if mod.manifest.api > 1 else set()
        for path in mod.files:
            if path.startswith("content/"):
                self._run_toml(path)
        self._run_scripts(mod, server or self._serve)
        if self.failed:  # the kind may be in what did not run
            self._waiting = None
        self._catch_up()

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
        actions = ("patch", "append", "remove") if mod.manifest.api > 1 else ("patch", "remove")
        changes = [(action, document.pop(action, {})) for action in actions]
        for action, kinds in (("define", document), *changes):
            for kind, entries in kinds.items() if type(kinds) is dict else [(action, kinds)]:
                line = line_of(text, [kind] if action == "define" else [action, kind])
                apply = partial(self._apply_toml, action, entries, path, line)
                self._with_kind(kind, f"{mod.id}/{path}:{line}", apply)

    def _apply_toml(self, action: str, entries: Any, path: str, line: int, kind: str) -> None:
        mod = self._mod
        if action == "remove":
            for name in entries if type(entries) is list else [entries]:
                self._change(action, name, None, f"{mod.id}/{path}:{line}", kind)
            return
        if type(entries) is not dict:
            raise Invalid(f"write each {kind} as a table with its id: [{kind}.my_id]")
        text, written = mod.files[path], kind.removeprefix(f"{mod.id}:")
        headers = header_lines(text)
        for name, fields in entries.items():
            header = (written, name) if action == "define" else (action, written, name)
            line = headers.get(header) or line_of(text, [name], line)
            self._change(action, name, fields, f"{mod.id}/{path}:{line}", kind)

    def _with_kind(self, name: Any, at: str, apply: Callable[[str], None]) -> None:
        """A mod may use a kind of its own before it declares it, as TOML always does."""
        mod = self._mod.id
        own = f"{mod}:{str(name).removeprefix(f'{mod}:')}"
        is_new = own.count(":") == 1 and own not in self.registry.drafts
        if self._waiting is not None and is_new and self._declares(own):
            self._waiting.append((own, name, at, apply))
            return
        try:
            apply(self.registry.kind_named(name, mod))
        except Invalid as invalid:
            self.problems.append(f"{at}: {invalid}")

    def _declares(self, kind: str) -> bool:
        """Whether the mod may yet declare this kind. One of the game's own counts only if the mod's
        text says so, or all its definitions would be put off."""
        short = kind.partition(":")[2]
        if not self.registry.names.find(self.registry.drafts, short, self._mod.id):
            return True
        return short in self._kinds_in_text

    def _catch_up(self, kind: str | None = None) -> None:
        """Applies what has waited for this kind, or without one, all that is left."""
        waiting, self._waiting = self._waiting or [], None
        for own, name, at, apply in waiting:
            if kind in (own, None):
                self._with_kind(name, at, apply)
        self._waiting = [each for each in waiting if each[0] != kind] if kind else None

    def _change(self, action: str, name: Any, fields: Any, at: str, kind: str) -> None:
        mod, registry = self._mod.id, self.registry
        may = None if self._in_final_pass else needs(self._mod)
        try:
            if action in ("patch", "append", "wrap"):
                getattr(registry, action)(mod, at, kind, name, fields, may)
            elif action == "remove":
                registry.remove(mod, at, kind, name, may)
            elif (key := registry.define(mod, at, kind, name, fields)) and kind == "kind":
                self._catch_up(key)
        except Invalid as invalid:
            self.problems.append(f"{at}: {invalid}")

    def _run_scripts(self, mod: Mod, server: Server) -> None:
        # Now, though it may have no script: its globals must be there to be frozen with the rest.
        self.sandbox.module("globals")["of"](mod.id)
        for path in _scripts_of(mod):
            shown = f"{mod.id}/{path}"
            label = (f"{shown}:1", "the top level", shown)
            self._guarded(self.sandbox.drive, label, server, "file", mod.id, shown, mod.files[path])

    def _serve(self, request: str, a: Any, b: Any, c: Any, _: Any) -> Any:
        a, b, c = from_lua(a), from_lua(b), from_lua(c)
        mod, registry = self._mod.id, self.registry
        self._note_functions([a, c])
        match request:
            case "find":
                kind = registry.kind_named(a, mod)
                key = registry.names.find(registry.drafts[kind], str(b), mod)
                return self._view(kind, key) if key else None
            case "all":
                kind = registry.kind_named(a, mod)
                self.sandbox.charge(64 * len(registry.drafts[kind]) // 4)
                return [self._view(kind, key) for key in registry.drafts[kind]]
            case "print":
                self.printed.append((self.sandbox.where(), a.expandtabs(4)))
            case "final":
                if self._in_final_pass or str(a) not in self.scripts:
                    raise expected("a function, at the top level of a file", a)
                self._finals.append(self.scripts[a])
            case "declare":
                kind = str(a).removeprefix(f"{BASE}:")
                if not isinstance(b, str):
                    definer = self._rules.part(Api).definers.get(kind, kind.rpartition(":")[2])
                    raise Invalid(f'the id comes first, as in {definer} "my_id" {{ ... }}')
                self._declared[kind, b] = self.sandbox.where()
            case "define" | "patch" | "append" | "wrap" | "remove":
                declared = (str(a).removeprefix(f"{BASE}:"), str(b))
                at = self._declared.pop(declared, None) or self.sandbox.where()
                self.sandbox.charge(len(repr(c)) // 8)
                self._with_kind(a, at, partial(self._change, request, b, c, at))
                if len(self.problems) > MAX_PROBLEMS:
                    raise Invalid(self.problems.pop().removeprefix(f"{at}: "))
                if request == "define" and a == f"{BASE}:kind":
                    return full_id(mod, str(b).removeprefix(f"{mod}:"))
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

    def _view(self, kind: str, key: str) -> dict[str, Any]:
        drafts = self.registry.drafts
        declared = drafts["kind"][kind].fields.get("fields") if ":" in kind else None
        draft = drafts[kind][key]
        fields = (declared if type(declared) is dict else {}) | draft.fields
        data = data_of(self._rules.kinds.get(kind), fields, self._mod.manifest.api)
        return {**draft.with_appends(data), "id": key}
