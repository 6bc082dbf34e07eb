"""Lua expressions about one step of a run file, such as `units.ada.hp < 10 and saw("miss")`."""

import re
from collections.abc import Container
from typing import Any

from ecs.snapshot import State
from shardfall.errors import InputError, ScriptError
from shardfall.game import Command, Entry
from shardfall.lua.sandbox import Sandbox
from shardfall.replay.states import readable
from shardfall.schema import Invalid

NAMES = ("n", "command", "prompt", "log", "units", "party", "run", "battle", "state")

# The keys of a table that a condition reads, and what it reads under each. Empty is all of it.
Wanted = dict[str, "Wanted"]

_PROLOGUE = f"""final(function(at) local {", ".join(NAMES)} = at.{", at.".join(NAMES)}
local function saw(kind, fields)
  for _, entry in ipairs(log) do
    local fits = entry.kind == kind
    for key, value in pairs(fields or {{}}) do fits = fits and entry[key] == value end
    if fits then return true end
  end
  return false
end
return """.replace("\n", " ")
_KEY = r"""\.([A-Za-z_]\w*)|\["([^"\\]*)"\]|\['([^'\\]*)'\]"""
_MENTION = re.compile(rf"\b({'|'.join(NAMES)}|saw)\b(?:{_KEY})*", re.ASCII)
_LABEL = ("the condition", "the expression", "the condition")


def units_of(state: State) -> dict[str, dict[str, Any]]:
    """Each unit with its stats and statuses beside its other fields. `state` is a readable one."""
    units = {
        entity: {**parts.get("Hero", {}), **parts["Unit"], **parts["Unit"]["stats"], "statuses": {}}
        for entity, parts in state.items()
        if "Unit" in parts
    }
    for status in (parts["Status"] for parts in state.values() if "Status" in parts):
        units[status["bearer"]]["statuses"][status["kind"]] = status
    return units


def with_statuses(state: State, entities: Container[str]) -> State:
    """Only these entities, and the statuses that they bear."""
    return {
        entity: parts
        for entity, parts in state.items()
        if entity in entities or ("Status" in parts and parts["Status"]["bearer"] in entities)
    }


class Condition:
    """Copying facts into Lua is what a search spends its time on. So a condition gets only those
    that its text mentions, and runs only when they have changed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.last_error = ""  # why it could not be worked out, if it never could
        self._ever_worked = False
        self._wanted = _mentioned(text)
        self._last_facts, self._last_result = "", False
        self._sandbox = Sandbox()
        try:
            source = f"{_PROLOGUE}({text}\n) end)"
            self._sandbox.drive(_LABEL, _serve, "file", "condition", "condition.lua", source)
        except ScriptError as error:
            raise InputError(f"the condition is not a Lua expression: {error.message}") from None

    def holds(self, n: int, command: Command, log: list[Entry], state: State) -> bool:
        """False at a step that lacks what it asks about, such as a monster that has yet to come."""
        of_the_step = {"n": n, "command": " ".join(command), "log": log}
        facts = {
            name: of_the_step[name] if name in of_the_step else _fact(name, state, wanted)
            for name, wanted in self._wanted.items()
        }
        facts = _narrowed(facts, self._wanted)
        if (text := repr(facts)) != self._last_facts:  # repr tells true from 1
            self._last_result = self._evaluate(facts)
            self._last_facts = text
        return self._last_result

    def _evaluate(self, facts: dict[str, Any]) -> bool:
        sandbox = self._sandbox
        sandbox.renew()
        try:
            result = bool(sandbox.drive(_LABEL, _serve, "call", 1, sandbox.to_lua(_for_lua(facts))))
        except ScriptError as error:
            sandbox.abandon_all()
            if "nil" not in error.message or "attempt to call" in error.message:
                raise InputError(f"the condition failed: {error.message}") from None
            self.last_error = "" if self._ever_worked else error.message
            return False
        self._ever_worked, self.last_error = True, ""
        return result


def _mentioned(text: str) -> Wanted:
    """`units.ada.hp < n` as `{"units": {"ada": {"hp": {}}}, "n": {}}`."""
    paths = []
    for mention in _MENTION.finditer(text):
        keys = ["".join(groups) for groups in re.findall(_KEY, mention[0])]
        paths.append(["log"] if mention[1] == "saw" else [mention[1], *keys])
    return _tree(paths)


def _tree(paths: list[list[str]]) -> Wanted:
    if [] in paths:
        return {}
    firsts = dict.fromkeys(path[0] for path in paths)
    return {key: _tree([path[1:] for path in paths if path[0] == key]) for key in firsts}


def _narrowed(value: Any, wanted: Wanted) -> Any:
    if not wanted or not isinstance(value, dict):
        return value
    return {key: _narrowed(value[key], inner) for key, inner in wanted.items() if key in value}


def _fact(name: str, state: State, wanted: Wanted) -> Any:
    match name:
        case "prompt":
            return state["@cursor"]["Cursor"]["phase"]
        case "state":
            return readable(_narrowed(state, {entity: {} for entity in wanted}))
        case "units":
            units = wanted or [entity for entity, parts in state.items() if "Unit" in parts]
            return units_of(readable(with_statuses(state, units)))
    entity = f"@{name}"
    return readable({entity: state[entity]})[entity][name.title()] if entity in state else None


def _for_lua(value: Any) -> Any:
    """Lua's integers have 64 bits, and its tables no place for nil."""
    if isinstance(value, dict):
        return {key: _for_lua(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_for_lua(item) for item in value]
    if isinstance(value, int) and value.bit_length() > 63:
        return float(value)
    return value if isinstance(value, int | float | str) else None


def _serve(request: str, *_: Any) -> None:
    if request != "final":
        raise Invalid(f"a condition can only read {', '.join(NAMES)} and saw(kind, fields)")
