-- The standard library as scripts get it: only what is listed here, with nothing that differs
-- between machines, and no long loop inside C, where the instruction hook cannot reach.
local host, modules = ...
local limits, tables, patterns = modules.limits, modules.tables, modules.patterns
local yield, getmeta, select, type = coroutine.yield, debug.getmetatable, select, type
-- Lua names a function in an error as its caller does, so these keep their own names.
local concat, format, gsub, rep = table.concat, string.format, string.gsub, string.rep
local contents, refs = tables.contents, tables.refs

local function only(source, names)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = source[name] end
  return picked
end

-- A C function whose work grows with the text that it is given.
local function metered(f)
  return function(s, ...)
    if type(s) == "string" then limits.spend(#s) end
    return f(s, ...)
  end
end

local library = only(_G, "_VERSION assert error ipairs rawequal select tonumber type")
library.pairs, library.next = tables.pairs, tables.next
library.pcall, library.xpcall = limits.pcall, limits.xpcall

-- Addresses differ from run to run.
function library.tostring(value)
  local kind = type(value)
  if kind == "table" then
    local meta = getmeta(value)
    if meta and meta.__tostring then return meta.__tostring(value) end
    return refs[value] and (gsub(refs[value], "^\1", "")) or "table"
  end
  if kind == "function" then return "function" end
  return value ~= value and "nan" or tostring(value)
end

function library.print(...)
  local words = { ... }
  for i = 1, select("#", ...) do words[i] = library.tostring(words[i]) end
  yield("print", concat(words, "\t"))
end

-- The real metatable is a copy, so that no script can add __gc or __mode to it later.
function library.setmetatable(t, meta)
  if meta == nil then return setmetatable(t, nil) end
  if type(meta) ~= "table" then error("a metatable must be a table, got " .. type(meta), 0) end
  local copy = {}
  for key, value in next, contents[meta] or meta do
    if type(key) == "string" and string.sub(key, 1, 2) == "__" then copy[key] = value end
  end
  if copy.__gc or copy.__mode then
    error("__gc and __mode depend on the garbage collector, so scripts cannot use them", 0)
  end
  if copy.__index == nil then
    -- Classes often set __index just after this call.
    function copy.__index(object, key)
      local index = rawget(contents[meta] or meta, "__index")
      if type(index) == "function" then return index(object, key) end
      return index and index[key]
    end
  end
  copy.given = meta
  return setmetatable(t, copy)
end

function library.getmetatable(value)
  local meta = type(value) == "table" and getmeta(value)
  return meta and meta.given and (meta.__metatable or meta.given) or nil
end

function library.rawget(t, key) return rawget(contents[t] or t, key) end

function library.rawlen(t) return rawlen(contents[t] or t) end

-- What is read-only stays so: there the write takes the usual way, and is refused.
function library.rawset(t, key, value)
  if not (contents[t] or refs[t] or tables.trusted[t]) then return rawset(t, key, value) end
  t[key] = value
  return t
end

local text = only(string, "byte char len sub")
text.reverse = metered(string.reverse)
text.find, text.match, text.gmatch, text.gsub =
  patterns.find, patterns.match, patterns.gmatch, patterns.gsub

local UPPER, LOWER = {}, {}
for code = 97, 122 do
  local small, capital = string.char(code), string.char(code - 32)
  UPPER[small], LOWER[capital] = capital, small
end
text.upper = metered(function(s) return (gsub(s, "[a-z]", UPPER)) end)
text.lower = metered(function(s) return (gsub(s, "[A-Z]", LOWER)) end)

function text.rep(s, count, separator)
  if math.max(#(s .. (separator or "")), 1) * (count + 0.0) > host.max_table then
    error(format("string.rep may make %d bytes at most", host.max_table), 0)
  end
  return rep(s, count, separator)
end

function text.format(template, ...)
  for conversion in string.gmatch(template, "%%[-+ #0-9.]*(.?)") do
    if conversion == "p" then error("%p would differ from run to run", 0) end
  end
  local values = table.pack(...)
  for i = 1, values.n do
    local kind = type(values[i])
    if kind == "table" or kind == "function" then values[i] = library.tostring(values[i]) end
  end
  return format(template, table.unpack(values, 1, values.n))
end

local lists = only(table, "pack")

function lists.unpack(list, first, last)
  first, last = first or 1, last or #list
  limits.spend(last - first)
  return table.unpack(list, first, last)
end

local function check_list(list)
  if type(list) ~= "table" then error("expected a table, got " .. type(list), 0) end
  return #list
end

function lists.insert(list, ...)
  local size, position, value = check_list(list), ...
  if select("#", ...) > 2 then error("table.insert takes one value at a time", 0) end
  if select("#", ...) == 1 then position, value = size + 1, position end
  if not math.tointeger(position) or position < 1 or position > size + 1 then
    error("table.insert: position out of bounds", 0)
  end
  for i = size, position, -1 do list[i + 1] = list[i] end
  list[position] = value
end

function lists.remove(list, position)
  local size = check_list(list)
  position = position or size
  if position ~= size and (position % 1 ~= 0 or position < 1 or position > size + 1) then
    error("table.remove: position out of bounds", 0)
  end
  local value = list[position]
  for i = position, size - 1 do list[i] = list[i + 1] end
  list[math.max(position, size)] = nil
  return value
end

function lists.move(source, first, last, to, target)
  local moved = {}
  target = target or source
  for i = first, last do moved[i] = source[i] end
  for i = first, last do target[to + i - first] = moved[i] end
  return target
end

function lists.concat(list, separator, first, last)
  local size, items = check_list(list), {}
  first, last = first or 1, last or size
  for i = first, last do items[i] = list[i] end
  return concat(items, separator, first, last)
end

local function ascending(a, b) return a < b end

-- A merge sort: stable, and in Lua, so that a comparison can read handles.
function lists.sort(list, less)
  less = less or ascending
  local size = check_list(list)
  local from, to, width = lists.move(list, 1, size, 1, {}), {}, 1
  while width < size do
    for start = 1, size, 2 * width do
      local middle, stop = math.min(start + width, size + 1), math.min(start + 2 * width, size + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if left < middle and (right == stop or not less(from[right], from[left])) then
          to[i], left = from[left], left + 1
        else
          to[i], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  lists.move(from, 1, size, 1, list)
end

local numbers = only(math,
  "abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type ult")

-- The C library's results differ between systems in their last digits. These series use only
-- arithmetic, which gives the same bits everywhere.
local LN2 = 0.6931471805599453

function numbers.exp(x)
  if x ~= x or math.abs(x) > 709 then return x < 0 and 0.0 or x * math.huge end
  local twos = math.floor(x / LN2 + 0.5)
  local rest, sum, term = x - twos * LN2, 1.0, 1.0
  for n = 1, 20 do
    term = term * rest / n
    sum = sum + term
  end
  for _ = 1, math.abs(twos) do sum = twos > 0 and sum * 2 or sum / 2 end
  return sum
end

-- Exact for a whole power of the base, so that math.floor(math.log(1000, 10)) is 3.
local function log_to_base(x, base)
  local quotient, power = numbers.log(x) / numbers.log(base), 1.0
  if not (quotient > 0 and quotient < 1024) then return quotient end
  local whole = math.floor(quotient + 0.5)
  for _ = 1, whole do power = power * base end
  return power == x and whole + 0.0 or quotient
end

function numbers.log(x, base)
  if base then return log_to_base(x, base) end
  if not (x > 0 and x < math.huge) then return math.log(x) end
  local twos = 0
  while x > 1.5 do x, twos = x / 2, twos + 1 end
  while x < 0.75 do x, twos = x * 2, twos - 1 end
  local ratio, sum = (x - 1) / (x + 1), 0.0
  for n = 41, 1, -2 do sum = sum * ratio * ratio + 1 / n end
  return 2 * ratio * sum + twos * LN2
end

-- The sine, `quarters` right angles further on. The series only sees angles near 0, so that the
-- peaks are exactly 1 and -1.
local function wave(x, quarters)
  local turned = (x / (math.pi / 2) + 0.5) // 1
  x, quarters = x - turned * (math.pi / 2), (quarters + turned) % 4
  local odd, sum = 1 - quarters % 2, 1.0
  for n = 20, 2, -2 do sum = 1 - sum * x * x / ((n + odd) * (n + odd - 1)) end
  if odd == 1 then sum = sum * x end
  return quarters < 2 and sum or -sum
end

function numbers.sin(x) return wave(x, 0) end
function numbers.cos(x) return wave(x, 1) end
function numbers.tan(x) return wave(x, 0) / wave(x, 1) end

function numbers.random(low, high)
  local ask = modules.context.ask
  if low == nil then return ask("random", 0, (1 << 30) - 1) / (1 << 30) end
  if high == nil then low, high = 1, low end
  return ask("random", low, high)
end

-- The game's seed is the only one.
function numbers.randomseed() end

library.string, library.table, library.math = text, lists, numbers
library.utf8 = only(utf8, "char charpattern codepoint codes offset")
library.utf8.len = metered(utf8.len)

for _, name in ipairs { "string", "table", "math", "utf8" } do
  local members = library[name]
  for _, member in pairs(members) do tables.trusted[member] = true end
  setmetatable(members, {
    __index = function(_, key) yield("unknown", "function", key, tables.keys(members), name) end,
  })
  tables.freeze(members, "the '" .. name .. "' library is shared, so it cannot be changed")
end
getmeta("").__index = text

return library
