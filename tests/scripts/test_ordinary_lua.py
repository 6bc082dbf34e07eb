"""The sandbox's own standard library, held against stock Lua 5.4."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.stock import both, runtimes, sandboxed

# ruff: noqa: E501  (each case is one line)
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
return math.tan(math.pi / 2), math.sin(1e18), math.exp(709.5), math.floor(math.log(10 ^ -5, 10))
return math.atan(1), math.atan(0, -1), math.atan(-0.0, -1), math.asin(1), math.acos(-1), math.sin("1")
return 2 ^ 0.3, 10 ^ 15, 8 ^ (1 / 3), -2 ^ 2, (-2) ^ 3, 2 ^ -1074, 0 ^ -1, "2" ^ "3", 1e-5 ^ 2, 2 ^ 1e9
return ("pizza"):gsub("%z", "_"), ("a\0"):find("%Z%z"), ("x"):find("a["), ("ab"):gsub("a", "%1")
return string.unpack("<i2z", string.pack("<i2z", -2, "hi")), string.packsize("!lhd")
return ("%a|%q|%A|%q"):format(1.5, 0.1, 5e-324, "\200\r1\0"), ("%-5f|"):format(math.huge)
local t = { 1 } table.insert(t, "2", 9) return t, table.remove(t, "1"), table.concat(t, 0)
return #{ 1, nil, 3 }, #{ nil, 2 }, #table.pack(nil, 2), #{ 1, nil, 3, n = 1 }, #{ [2] = 1, a = 1 }
local t = { 1, 2, 3 } t[5] = 5 return #t, table.unpack({ 1, nil, 3 })
return unpack or table.unpack == nil, (loadstring or load)("return 1")(), jit and 1, math.atan2
return type(os and os.exit or print), pcall(require, "nowhere") == false
return getmetatable("").__index.len("abc"), getmetatable(setmetatable({}, { __metatable = false }))
local m = {} local o = setmetatable({}, m) m.__add, m.__len = type, type return o + 1, #o, "1" + o
local m = { __index = { a = 1 } } local o = setmetatable({}, m) m.__index = { a = 2 } return o.a
local m = { __lt = function(a, b) return #a < #b end } return #math.max(setmetatable({ 1 }, m), {})
local m = { __concat = function(a, b) return type(a) end } return 1 .. 2 .. setmetatable({}, m)
local m = { __pow = function(_, b) return type(b) end } local o = setmetatable({}, m) return o ^ 2, 2 ^ o
local t = setmetatable({ {} }, { __mode = "v" }) return #t, getmetatable(t).__mode
local f, t = pairs { 7, 8 } return collect(f, t), collect(f, t), f({ 9 }), f(t, 1)
local t, n = {}, 0 for i = 1, 1000 do t["k" .. i] = i end for _, v in next, t do n = n + v end return n
local t, n = { [{}] = 1, [print] = 2 }, 0 t[{}], t[{}] = 3, 4 for _, v in pairs(t) do n = n + v end return n
return load("return ...")(1, 2), load("return x", "n", "t", { x = 5 })(), load("x x") == nil
local parts, i = { "return ", "#'ab'" }, 0 return load(function() i = i + 1 return parts[i] end)()
local c = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end) return c(1), c(5), (pcall(c))
local c = coroutine.create(error) return coroutine.resume(c, 5), coroutine.status(c), coroutine.close(c)
local c c = coroutine.create(function() return coroutine.resume(c) end) return coroutine.resume(c)
return coroutine.wrap(function() return pcall(coroutine.yield, 1) end)(), coroutine.isyieldable()
return select(2, coroutine.running()), coroutine.wrap(function() return coroutine.isyieldable() end)()
local function f(n) return n > 0 and 1 + f(n - 1) or 0 end return f(900)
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
return setmetatable(setmetatable({}, { __metatable = false }), {})
return setmetatable({}, {}) + 1
return setmetatable({}, {})()
return #5
return "a" .. {}
return {} ^ 2
return coroutine.yield()
return coroutine.wrap(error)()
return math.sin("x")
for _ in ipairs(nil) do end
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


def test_closing_a_coroutine_closes_its_variables_past_any_pcall():
    ours, stock = both("""local log = {}
      local c = coroutine.create(function()
        local _ <close> = setmetatable({}, { __close = function(_, e) log[#log + 1] = e == nil end })
        pcall(coroutine.yield)
        log[#log + 1] = "went on"
      end)
      coroutine.resume(c)
      return coroutine.close(c), coroutine.status(c), log""")
    assert ours == stock != "error"


@pytest.mark.parametrize(
    "fault", ["local x return 'a' .. x", "local t = {} return t.name .. 1", "local t = {} return #t.list",
              "local x return #x", "local t = { n = {} } return t.n ^ 2", "return print() .. 1"]
)  # fmt: skip
def test_an_operators_error_names_its_operand_as_stock_lua_does(fault):
    fault = fault.replace("print()", "(function() end)()")
    ours, stock = both(f"return select(2, pcall(function() {fault} end)):match(' attempt.*')")
    assert ours == stock != "error"


VALUES = st.sampled_from(
    ["nil", "0", "1", "2", "3", "-1", "-2", "7", "2.0", "1.5", "'2'", "'ab'", "true"]
)
LISTS = st.sampled_from(["{}", "{ 4 }", "{ 3, 1, 2 }", "{ 'b', 'a', 'c', 'a' }", "{ 1, 'a' }"])
ARGUMENTS = st.lists(VALUES, max_size=3).map(lambda values: "".join(f", {v}" for v in values))


@settings(max_examples=400)
@given(st.sampled_from(["insert", "remove", "concat", "unpack", "move"]), LISTS, ARGUMENTS)
def test_the_table_library_takes_any_arguments_as_stock_luas_does(name, table, arguments):
    ours, stock = both(f"local t = {table} return {{ table.{name}(t{arguments}) }}, t")
    assert ours == stock


STRING_FUNCTIONS = "byte find gsub len lower match rep reverse sub upper"


@settings(max_examples=400)
@given(st.sampled_from(STRING_FUNCTIONS.split()), VALUES | st.just("'ab2 Ab'"), ARGUMENTS)
def test_the_string_library_takes_any_arguments_as_stock_luas_does(name, text, arguments):
    ours, stock = both(f"return string.{name}({text}{arguments})")
    assert ours == stock


@settings(max_examples=400)
@given(
    st.sampled_from(["", "-", "5", "-6", "+", "05", ".2", "8.3", "#"]),
    st.sampled_from("diucxXoaAefgGqs%z"),
    VALUES | st.sampled_from(["1e300", "-0.0", "math.huge", "math.mininteger", "'a\\n\\0001'"]),
)
def test_format_writes_as_stock_luas_does(flags, conversion, value):
    ours, stock = both(f"return ('<%{flags}{conversion}>'):format({value})")
    assert ours == stock


@settings(max_examples=400)
@given(
    st.sampled_from(["math.exp(X)", "math.log(X)", "math.log(X, Y)", "math.sin(X)", "math.cos(X)",
                     "math.tan(X)", "math.asin(X)", "math.acos(X)", "math.atan(X, Y)", "(X) ^ (Y)"]),
    *[st.floats(allow_nan=False) | st.floats(-4, 4) | st.integers(-9, 9).map(float)] * 2,
)  # fmt: skip
def test_floats_are_stock_luas_but_for_the_last_digit(expression, x, y):
    for name, number in (("X", x), ("Y", y)):
        expression = expression.replace(name, repr(number).replace("inf", "math.huge"))
    ours = float(sandboxed(f'("%.17g"):format({expression})'))
    stock = runtimes()[1].eval(expression)
    assert ours == pytest.approx(stock, rel=5e-16, abs=5e-324, nan_ok=True)
    assert math.isnan(stock) or math.copysign(1, ours) == math.copysign(1, stock)


OPERANDS = st.sampled_from(
    ["2", "1e-1", "0x1p-1", ".5", "3.", "n", "t[1]", "t.s", "t.f(2)", "t:m'^'", "t.f{ 1 }[1]", "...",
     "'#..'", '"\\"^"', "[=[]]..]=]", "#t", "#'a]'", "(function() return 2 end)()", "({ [n] = 2 })[n]"]
)  # fmt: skip
GAPS = st.sampled_from([" ", " ", "\n", " --[[ .. ' ]] ", " -- # [\n"])
OPERATORS = st.sampled_from(
    [*["..", "^"] * 4, "+", "-", "*", "//", "%", "~", "<", "==", "and", "or"]
)
EXPRESSIONS = st.recursive(
    OPERANDS,
    lambda inner: (
        st.tuples(inner, GAPS, OPERATORS, GAPS, inner).map("".join)
        | st.builds("{} {}".format, st.sampled_from(["-", "not", "~", "#"]), inner)
        | inner.map("({})".format)
    ),
    max_leaves=6,
)


@settings(max_examples=500)
@given(EXPRESSIONS)
def test_rewriting_an_expression_keeps_its_meaning(expression):
    ours, stock = both(
        "local n, t = 3, { 4, s = '5', f = function(x) return x end, m = function(_, s) return s end } "
        f"return (function(...) local v = {expression};(t.f)() t[n], t.k = v, v "
        "return (tostring(t[n]):gsub('-nan', 'nan')) end)(6)"
    )
    assert ours == stock


def test_a_bracket_after_a_literal_still_starts_a_statement():
    ours, stock = both("local r local n = 1 .. 2 + 3\n(function() r = 1 end)() return n, r")
    assert ours == stock != "error"


def test_nan_has_one_spelling():
    ways = "nan .. '', 'is ' .. -nan, ('%s %5.1f'):format(nan, -nan), table.concat { nan, -nan }"
    more = (
        "string.len(nan), (('x'):gsub('x', -nan)), string.pack('d', nan) == string.pack('d', -nan)"
    )
    shown = sandboxed(f"(function() local nan = 0 / 0 return {ways}, {more} end)()")
    assert shown.split("\t") == ["nan", "is nan", "nan   nan", "nannan", "3", "nan", "true"]


def test_objects_as_keys_come_in_the_order_in_which_they_became_keys():
    body = """local t, s = {}, ""
      for i = 1, 40 do t[i % 2 == 0 and {} or function() return i end] = i end
      for _, i in pairs(t) do s = s .. i .. " " end return s"""
    assert sandboxed(f"(function() {body} end)()").split() == [str(n) for n in range(1, 41)]


def test_print_shows_what_a_table_holds():
    shown = sandboxed('"a", { 1, { 2 }, name = "x", [9] = true }')
    assert shown == 'a\t{ 1, { 2 }, [9] = true, name = "x" }'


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
