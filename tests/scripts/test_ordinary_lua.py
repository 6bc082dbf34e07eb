"""The sandbox's own standard library, held against stock Lua 5.4."""

import math
from functools import cache
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa import lua54

from shardfall.lua.sandbox import Sandbox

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
    return Sandbox(), lua54.LuaRuntime()


def sandboxed(expression):
    sandbox, printed = runtimes()[0], []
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


WORKING = r"""
return ("hello world"):find("o w")
return ("hello"):find("l+")
return ("hello"):find("xyz")
return ("a.b"):find(".", 1, true)
return ("f(x)"):find(")")
return ("hello"):find("l", -2)
return ("hello"):find("", 10)
return ("hello"):find("", 6)
return ("abcd"):find("%a", #"abcd" / 2)
return ("abcd"):match("()", 2.0)
return (("ab"):rep(50) .. "c"):find(("ab"):rep(40) .. "c", 1, true)
return string.find(12345, 34)
return ("key = value"):match("^(%w+)%s*=%s*(%w+)$")
return ("  trim  "):match("^%s*(.-)%s*$")
return ("f(a(b)c)d"):match("%b()")
return ("THE (quick) fox"):find("%f[%a]%l+")
return ("say 'hi' now"):match("(['\"])(.-)%1")
return ("a]-^"):match("[]^-]+")
return ("caf\u{e9}"):match("%a+"), ("caf\u{e9}"):upper(), ("CAF\u{c9}"):lower()
return collect(("one two  three"):gmatch("%S+"))
return collect(("a=1, b=2"):gmatch("(%w)=(%w)"))
return collect(("a,,b"):gmatch("[^,]*"))
return collect(("h\u{e9}!"):gmatch(utf8.charpattern))
return collect(utf8.codes("h\u{e9}")), utf8.len("h\u{e9}"), utf8.char(233)
return ("hello"):gsub("l", "L", 1)
return ("hello"):gsub("", "-")
return ("hello world"):gsub("(%w+) (%w+)", "%2 %1 %0 %%")
return ("abc"):gsub("%w", "%1%1")
return ("abc"):gsub("()b", "%1")
return ("$a $b"):gsub("%$(%w)", { a = 1, b = false })
return ("abc"):gsub("^%l", string.upper)
return ("abc"):gsub(".", function() end)
return ("%5d|%-5s|%05.1f|%x|%q|%c|%%p"):format(42, "ab", 2.25, 255, "a\nb", 65)
return ("%d %s %s %s"):format(6 / 2, 6 / 2, nil, true)
return ("%s"):format(setmetatable({}, { __tostring = function() return "me" end }))
return ("ab"):rep(3, "-"), ("x"):rep(0), ("x"):rep(-1), #("x"):rep(1 << 20)
return ("hello"):sub(2, -2), ("hello"):reverse(), ("hello"):len(), ("hi"):byte(1, 2)
return tostring(1), tostring(1.5), tostring(nil), tonumber("0x10"), tonumber("z", 36), "1" + 1
local t = { 3, 1, 2, 5, 4 } table.sort(t) return t
local t = { "b", "C", "a" } table.sort(t, function(a, b) return a > b end) return t
local t = {} table.sort(t) return t
local t = { 1, 2 } table.insert(t, 3) table.insert(t, 1, 0) table.insert(t, 5, 4) return t
local t = { 1, 2 } table.insert(t, nil) table.insert(t, 2.0, 9) return t
local t = { 1, 2, 3, 4 } return table.remove(t), table.remove(t, 1), table.remove(t, 3), t
local t = {} return table.remove(t), table.remove(t, 0), t
return table.concat({ 1, "b", 2.5 }, ", "), table.concat({}), table.concat({ 1, 2, 3 }, "", 2, 3)
return table.move({ 1, 2, 3 }, 1, 3, 2), table.move({ 1, 2, 3 }, 2, 3, 1)
return table.move({ 1, 2 }, 1, 2, 3, { 9 }), table.move({ 1 }, 1, 0, 5)
return table.pack(1, nil).n, select("#", table.unpack({}, 1, 3)), table.unpack({ 1, 2, 3 }, 2)
return next({}), next({ 7 }), next({ 7 }, 1)
return collect(pairs { 5, 6, 7 }), collect(next, { 5, 6, 7 }), collect(ipairs { 5, nil, 7 })
local t = { a = 1, b = 2, 3 } for k in pairs(t) do t[k] = nil end return next(t)
local t = { a = 1, b = 2, 3 } for k in next, t do t[k] = nil end return next(t)
return collect(pairs(setmetatable({}, { __pairs = function() return ipairs { 4 } end })))
local C = { n = 1 } C.__index = C local o = setmetatable({}, C) return o.n, getmetatable(o) == C
local C = { n = 1 } local o = setmetatable({}, C) C.__index = C return o.n
local o = setmetatable({}, { __index = function(_, k) return k end }) return o.a, rawget(o, "a")
local o = setmetatable({}, { __newindex = function(t, k) rawset(t, k, 2) end }) o.a = 1 return o.a
local o = setmetatable({ 1 }, { __len = function() return 3 end }) return #o, rawlen(o)
local o = setmetatable({}, { __add = type, __call = type, __lt = type }) return o + o, o(), o < o
return getmetatable(setmetatable({}, { __metatable = "mine" })), getmetatable({})
local n do local _ <close> = setmetatable({}, { __close = function() n = 1 end }) end return n
return select(2, pcall(error, { 7 })), pcall(assert, false, "no")
return xpcall(error, function(e) return e .. "!" end, "no", 0)
return xpcall(math.max, error, 1, 2)
return math.floor(-2.5), math.ceil(2.5), math.fmod(-7, 2), math.sqrt(9), math.type(1), 7 // 2
return math.log(1), math.log(0), math.exp(0), math.exp(-math.huge), math.deg(math.pi)
return math.log(8, 2), math.log(1000, 10), math.log(1 << 29, 2), math.log(1e15, 10)
return math.sin(0), math.cos(0), math.sin(math.pi / 2), math.cos(math.pi), math.tan(0)
""".strip().splitlines()

FAILING = r"""
return ("a"):find("[a")
return ("a"):find("(a")
return ("a"):match("a)")
return ("a"):find("a%")
return ("a"):find("%1")
return ("a"):find("a", 1.5)
return string.find(nil, "a")
return ("a"):gsub("a", "%2")
return ("a"):gsub("a", { a = {} })
return ("a"):gsub("a")
return ("%d"):format(1.5)
return table.insert({}, 3, 1)
return table.insert({})
return table.insert({}, 1, 2, 3)
return table.remove({ 1 }, 5)
return table.remove({ 1, 2 }, 1.5)
return table.concat({ {} })
return table.sort({ 1, "a" })
return table.unpack({}, 1, 0 / 0)
return setmetatable({}, 1)
return setmetatable(setmetatable({}, { __metatable = 1 }), {})
""".strip().splitlines()


@pytest.mark.parametrize("body", WORKING + FAILING)
def test_the_library_answers_as_stock_lua_does(body):
    ours, stock = both(body)
    assert ours == stock
    assert (stock == "error") == (body in FAILING)


SETS = ["[ab]", "[^a]", "[a-c%d]", "[]a]", "[%a-]"]
ATOMS = st.sampled_from([*"ab1.", "%a", "%d", "%s", "%W", "%(", *SETS])
ITEMS = st.builds(str.__add__, ATOMS, st.sampled_from(["", "", "*", "+", "-", "?"]))
PIECES = st.lists(ITEMS | st.sampled_from(["()", "%b()", "%f[%w]"]), max_size=3).map("".join)
PATTERNS = st.tuples(
    st.sampled_from(["", "^"]),
    PIECES.map("({})".format) | PIECES.filter(bool).map("({})%1".format) | PIECES,
    PIECES,
    st.sampled_from(["", "$"]),
).map("".join)


@settings(max_examples=400)
@given(st.text("aab1 ()-]", max_size=10), PATTERNS, st.integers(-4, 5))
def test_patterns_match_as_stock_luas_do(text, pattern, start):
    ours, stock = both(
        f'local s, p = "{text}", "{pattern}" '
        f"return {{ s:find(p, {start}) }}, {{ s:match(p) }}, collect(s:gmatch(p, {start})), "
        's:gsub(p, "<%0|%1>")'
    )
    assert ours == stock


@pytest.mark.parametrize("name", ["exp", "log", "sin", "cos", "tan"])
def test_the_portable_series_are_accurate(name):
    for x in (1e-9, 0.3, 1, 2.5, 4, 5.5, 100, *([] if name == "log" else [-0.7, -20])):
        ours = float(sandboxed(f'("%.17g"):format(math.{name}({x}))'))
        assert ours == pytest.approx(getattr(math, name)(x), rel=1e-12)


def test_pairs_goes_by_numbers_then_text_then_booleans():
    keys = "{ b = 1, [10] = 1, [true] = 1, a = 1, [2] = 1, [false] = 1, B = 1 }"
    for walk in (f"pairs({keys})", f"next, {keys}"):
        body = f"local s = '' for k in {walk} do s = s .. tostring(k) .. ' ' end return s"
        assert sandboxed(f"(function() {body} end)()") == "2 10 B a b false true "


def test_sort_keeps_ties_in_their_order():
    body = """local t = {}
      for i = 1, 200 do t[i] = i end
      table.sort(t, function(a, b) return a % 3 < b % 3 end)
      return table.concat(t, " ")"""
    expected = sorted(range(1, 201), key=lambda n: n % 3)
    assert sandboxed(f"(function() {body} end)()") == " ".join(map(str, expected))


def test_no_address_shows():
    shown = sandboxed('tostring({}), tostring(print), ("%s"):format({}), tostring(0 / 0)')
    assert shown.split("\t") == ["table", "function", "table", "nan"]
