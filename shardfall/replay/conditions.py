"""Lua expressions about one step of a run file, such as `units.ada.hp < 10 and saw("miss")`."""

import re
from typing import Any

from ecs.log import kind_of
from ecs.rules import Rules
from ecs.schemas import WORLD
from ecs.snapshot import State, cursor_of
from shardfall.errors import InputError, ScriptError, unknown
from shardfall.game import Command, Entry
from shardfall.lua.sandbox import Sandbox
from shardfall.replay.lens import Lens
from shardfall.replay.reader import RunFile
from shardfall.replay.states import readable, with_short_names
from shardfall.support.schema import Invalid

# The keys of a table that a condition reads, and what it reads under each. Empty is all of it.
Wanted = dict[str, "Wanted"]

_SAW = """
local function saw(kind, fields)
  if not at.kinds[kind] then print(kind) end
  for key in pairs(fields or {}) do
    if not at.kinds[kind][key] then print(kind, key) end
  end
  for _, entry in ipairs(log) do
    local fits = entry.kind == kind
    for key, value in pairs(fields or {}) do fits = fits and entry[key] == value end
    if fits then return true end
  end
  return false
end
""".replace("\n", " ")
_KEY = r"""\.([A-Za-z_]\w*)|\["([^"\\]*)"\]|\['([^'\\]*)'\]"""
_SAW_KIND = r"""\bsaw\s*\(?\s*["'](\w*)["']\s*(?!\s*\.\.)"""
_OF_ANY_ENTRY = ("kind", "text", "at")
_LABEL = ("the condition", "the expression", "the condition")


def names_for(rules: Rules) -> list[str]:
    """What a condition can read."""
    return ["n", "command", "prompt", "log", *rules.part(Lens).facts, "world", "state"]


class Condition:
    """Copying facts into Lua is what a search spends its time on. So a condition gets only those
    that its text mentions, and runs only when they have changed."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.text = text
        self._names = names_for(rules)
        self._last_error = ""  # why it could not be worked out, if it never could
        self._ever_worked = False
        self._wanted = _mentioned(text, self._names)
        self._unseen = dict.fromkeys(_paths_in(self._wanted), "")  # with what is wrong with each
        self._kinds: dict[str, dict[str, bool]] = {}  # of log entry, with their fields
        for entry in rules.entries if "log" in self._wanted else ():
            fields = self._kinds.setdefault(kind_of(entry), dict.fromkeys(_OF_ANY_ENTRY, True))
            fields |= dict.fromkeys(entry.__struct_encode_fields__, True)
        self._last_facts, self._last_result = "", False
        self._sandbox = Sandbox(rules)
        self._lua_kinds = self._sandbox.to_lua(self._kinds)
        try:
            facts = " ".join(f"local {name} = at.{name}" for name in self._names)
            source = f"final(function(at) {facts} {_SAW} return ({text}\n) end)"
            self._sandbox.drive(_LABEL, self._serve, "file", "condition", "condition.lua", source)
        except ScriptError as error:
            raise InputError(f"the condition is not a Lua expression: {error.message}") from None
        for kind in re.findall(_SAW_KIND, text):  # it may never come to be asked
            self._check_entry(kind)

    @property
    def doubt(self) -> str:
        """For when it has never held: what may be wrong with it, in brackets."""
        cause = next(filter(None, self._unseen.values()), self._last_error)
        return f" ({cause})" if cause else ""

    def found_in(self, run: RunFile, first: int) -> int | None:
        """The first step from `first` on at which it holds."""
        return run.search(
            first,
            lambda step, state: self.holds(
                step.n, step.command, step.log, state, run.rules_at(step.n)
            ),
        )

    def holds(self, n: int, command: Command, log: list[Entry], state: State, rules: Rules) -> bool:
        """False at a step that lacks what it asks about, such as a monster that has yet to come."""
        of_the_step = {"n": n, "command": " ".join(command), "log": log}
        facts = {
            name: of_the_step[name] if name in of_the_step else _fact(name, state, wanted, rules)
            for name, wanted in self._wanted.items()
        }
        self._note_unseen(facts)
        facts = _narrowed(facts, self._wanted)
        if (text := repr(facts)) != self._last_facts:  # repr tells true from 1
            self._last_result = self._evaluate(facts)
            self._last_facts = text
        return self._last_result

    def _evaluate(self, facts: dict[str, Any]) -> bool:
        sandbox = self._sandbox
        sandbox.renew()
        given = sandbox.to_lua(_for_lua(facts) | {"kinds": self._lua_kinds})
        try:
            result = bool(sandbox.drive(_LABEL, self._serve, "call", 1, given))
        except ScriptError as error:
            sandbox.abandon_all()
            if error.code != "nil":
                raise InputError(f"the condition failed: {error.message}") from None
            self._last_error = "" if self._ever_worked else error.message
            return False
        self._ever_worked, self._last_error = True, ""
        return result

    def _note_unseen(self, facts: dict[str, Any]) -> None:
        """A name that is never there reads as nil, and is likely to be a slip of the pen."""
        for path in list(self._unseen):
            found: Any = facts
            for key in path:
                if not isinstance(found, dict) or key not in found:
                    if isinstance(found, dict) and found and not self._unseen[path]:
                        self._unseen[path] = f"{'.'.join(path)}: {unknown('name', key, found)}"
                    break
                found = found[key]
            else:
                del self._unseen[path]

    def _check_entry(self, kind: str, field: str = "kind") -> None:
        if kind not in self._kinds:
            raise InputError(f"saw: {unknown('kind of log entry', kind, self._kinds)}")
        if field not in self._kinds[kind]:
            raise InputError(f"saw: {unknown(f'field of {kind}:', field, self._kinds[kind])}")

    def _serve(self, request: str, a: Any, *_: Any) -> None:
        if request == "print" and "log" in self._wanted:  # which is how `saw` complains
            self._check_entry(*a.split("\t")[:2])
        if request != "final":
            names = ", ".join(self._names)
            raise Invalid(f"a condition can only read {names} and saw(kind, fields)")


def _fact(name: str, state: State, wanted: Wanted, rules: Rules) -> Any:
    if name == "prompt":
        return cursor_of(state).prompt
    if name == "world":
        return _fact("state", state, {WORLD: {}}, rules).get(WORLD)
    if name == "state":
        entities = readable(_narrowed(state, {entity: {} for entity in wanted}), rules)
        return {entity: with_short_names(parts) for entity, parts in entities.items()}
    return rules.part(Lens).fact(name, state, wanted)


def _mentioned(text: str, names: list[str]) -> Wanted:
    """`units.ada.hp < n` as `{"units": {"ada": {"hp": {}}}, "n": {}}`."""
    paths = []
    for mention in re.finditer(rf"\b({'|'.join(names)}|saw)\b(?:{_KEY})*", text, re.ASCII):
        keys = ["".join(groups) for groups in re.findall(_KEY, mention[0])]
        paths.append(["log"] if mention[1] == "saw" else [mention[1], *keys])
    return _tree(paths)


def _tree(paths: list[list[str]]) -> Wanted:
    if [] in paths:
        return {}
    firsts = dict.fromkeys(path[0] for path in paths)
    return {key: _tree([path[1:] for path in paths if path[0] == key]) for key in firsts}


def _paths_in(wanted: Wanted) -> list[tuple[str, ...]]:
    return [(key, *rest) for key, inner in wanted.items() for rest in _paths_in(inner) or [()]]


def _narrowed(value: Any, wanted: Wanted) -> Any:
    if not wanted or not isinstance(value, dict):
        return value
    return {key: _narrowed(value[key], inner) for key, inner in wanted.items() if key in value}


def _for_lua(value: Any) -> Any:
    """Lua's integers have 64 bits, and its tables no place for nil."""
    if isinstance(value, dict):
        return {key: _for_lua(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_for_lua(item) for item in value]
    if isinstance(value, int) and value.bit_length() > 63:
        return float(value)
    return value if isinstance(value, int | float | str) else None
