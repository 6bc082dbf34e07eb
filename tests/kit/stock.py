"""Lua in the sandbox, and the same in stock Lua 5.4."""

from functools import cache
from itertools import count

from lupa import lua54

from shardfall.lua.sandbox import Sandbox
from shardfall.roguelike.rules import RULES

# `outcome(f)` is all that f returns, as text in which 1, 1.0 and "1" differ.
PRELUDE = """
local function show(value)
  if type(value) == "string" then return "<" .. table.concat({ value:byte(1, -1) }, " ") .. ">" end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i = -1, 8 do parts[#parts + 1] = show(value[i]) end
  return "{" .. table.concat(parts, ",") .. "}"
end
local function outcome(f)
  local results = table.pack(pcall(f))
  if not results[1] then return "error" end
  for i = 1, results.n do results[i] = show(results[i]) end
  return table.concat(results, " ")
end
local function collect(...)
  local all = {}
  for a, b in ... do all[#all + 1] = show(a) .. show(b) end
  return table.concat(all, ";")
end
"""

CASES = count()


@cache
def runtimes():
    return Sandbox(RULES), lua54.LuaRuntime()


def sandboxed(expression):
    sandbox, printed = runtimes()[0], []
    sandbox.abandon_all()
    sandbox.renew()
    sandbox.drive(
        ("case.lua:1", "a case", "test"),
        lambda request, text, *_: printed.append(text),
        *("file", "test", f"case{next(CASES)}.lua", f"{PRELUDE} print({expression})"),
    )
    return printed[0]


def both(body):
    expression = f"outcome(function() {body} end)"
    return sandboxed(expression), runtimes()[1].execute(f"{PRELUDE} return {expression}")
