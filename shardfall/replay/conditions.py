"""Lua expressions about one step of a run file, such as `units.ada.hp < 10 and saw("miss")`."""

from typing import Any

from ecs.snapshot import State
from shardfall.errors import InputError, ScriptError
from shardfall.game import Command, Entry
from shardfall.lua.sandbox import Sandbox
from shardfall.replay.states import readable
from shardfall.schema import Invalid

NAMES = ("n", "command", "prompt", "log", "units", "party", "run", "battle", "state")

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


class Condition:
    def __init__(self, text: str) -> None:
        self.text = text
        self.last_error = ""  # why it could not be worked out, if it never could
        self._ever_worked = False
        self._names = [name for name in NAMES if name in text.replace("saw", "log")]
        self._sandbox = Sandbox()
        try:
            source = f"{_PROLOGUE}({text}\n) end)"
            self._sandbox.drive(_LABEL, _serve, "file", "condition", "condition.lua", source)
        except ScriptError as error:
            raise InputError(f"the condition is not a Lua expression: {error.message}") from None

    def holds(self, n: int, command: Command, log: list[Entry], state: State) -> bool:
        """False at a step that lacks what it asks about, such as a monster that has yet to come."""
        state = readable(state)
        facts = {
            "n": n,
            "command": " ".join(command),
            "prompt": state["@cursor"]["Cursor"]["phase"],
            "log": log,
            "units": units_of(state),
            "party": state["@party"]["Party"],
            "run": state.get("@run", {}).get("Run"),
            "battle": state.get("@battle", {}).get("Battle"),
            "state": state,
        }
        sandbox = self._sandbox
        sandbox.renew()
        wanted = {name: _for_lua(facts[name]) for name in self._names}
        try:
            result = bool(sandbox.drive(_LABEL, _serve, "call", 1, sandbox.to_lua(wanted)))
        except ScriptError as error:
            sandbox.abandon_all()
            if "nil" not in error.message or "attempt to call" in error.message:
                raise InputError(f"the condition failed: {error.message}") from None
            self.last_error = "" if self._ever_worked else error.message
            return False
        self._ever_worked, self.last_error = True, ""
        return result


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
