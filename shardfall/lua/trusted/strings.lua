-- The string and utf8 libraries: the same on every machine, and with no long loop inside C that
-- goes unpaid.
local host, modules = ...
local limits, patterns, arguments = modules.limits, modules.patterns, modules.arguments
local refs, metafield, as_text = modules.tables.refs, modules.metatables.field, arguments.text
-- Lua names a function in an error as its caller does, so these keep their own names.
local find, format, gsub, match, rep, sub =
  string.find, string.format, string.gsub, string.match, string.rep, string.sub
local type = type

-- `address` gives what follows the name of an object's type. Real addresses differ from run to run.
local function as_string(value, address)
  local kind = type(value)
  if kind == "string" or kind == "number" then return as_text(value) end
  if kind == "boolean" or kind == "nil" then return tostring(value) end
  local handler, name = metafield(value, "__tostring"), metafield(value, "__name")
  if handler then return as_text((handler(value))) end
  if refs[value] then return (gsub(refs[value], "^\1", "")) end
  return (type(name) == "string" and name or kind) .. (address and address(value) or "")
end

local function metered(f)
  return function(text, ...)
    text = as_text(text)
    limits.spend(#text // 4)
    return f(text, ...)
  end
end

local text = {
  char = string.char,
  find = patterns.find,
  gmatch = patterns.gmatch,
  gsub = patterns.gsub,
  match = patterns.match,
  reverse = metered(string.reverse),
}

local UPPER, LOWER = {}, {}
for code = 97, 122 do
  local small, capital = string.char(code), string.char(code - 32)
  UPPER[small], LOWER[capital] = capital, small
end
text.upper = metered(function(s) return (gsub(s, "[a-z]", UPPER)) end)
text.lower = metered(function(s) return (gsub(s, "[A-Z]", LOWER)) end)

function text.rep(s, count, separator)
  s, count = as_text(s), arguments.whole(count)
  separator = separator == nil and "" or as_text(separator)
  if math.max(#s + #separator, 1) * (count + 0.0) > host.max_table then
    error(format("string.rep may make %d bytes at most", host.max_table), 0)
  end
  limits.spend(math.max(count, 0) // 8)
  return rep(s, count, separator)
end

-- Formatting.

-- C libraries pad "%a" in different ways.
local function hexadecimal(number)
  local bits = string.unpack("<i8", string.pack("<d", number))
  local exponent, digits =
    bits >> 52 & 0x7ff, gsub(format(".%013x", bits & (1 << 52) - 1), "%.?0*$", "")
  return format(
    "%s0x%d%sp%+d",
    bits < 0 and "-" or "",
    exponent > 0 and 1 or 0,
    digits,
    number == 0 and 0 or math.max(exponent, 1) - 1023
  )
end

-- Which bytes are control characters depends on the locale, so only ASCII goes through "%q".
local function quoted(s)
  limits.spend(#s // 4)
  return '"'
    .. gsub(s, "[\0-\127]+", function(ascii) return sub(format("%q", ascii), 2, -2) end)
    .. '"'
end

-- Text to stand for a value that C must not format, or nil.
local function stand_in(flags, conversion, value)
  if conversion == "p" then error("%p would differ from run to run", 0) end
  if conversion == "q" and flags == "" and type(value) == "string" then return quoted(value) end
  if math.type(value) ~= "float" or math.abs(value) == math.huge then return nil end
  if value ~= value then
    return find("aefg", conversion, 1, true) and "nan"
      or find("AEFG", conversion, 1, true) and "NAN"
  end
  if (conversion == "a" or conversion == "q") and flags == "" then return hexadecimal(value) end
  if conversion == "A" and flags == "" then return text.upper(hexadecimal(value)) end
end

function text.format(template, ...)
  template = as_text(template)
  local values, position, changed = table.pack(...), 0, {}
  for at, flags, conversion in string.gmatch(template, "()%%([-+ #0-9.]*)(.?)") do
    position = position + (conversion == "%" and 0 or 1)
    limits.credit = limits.credit + 12
    if conversion == "s" then
      values[position] = as_string(values[position])
    elseif conversion ~= "%" and conversion ~= "d" and conversion ~= "" then
      local spelt = stand_in(flags, conversion, values[position])
      if spelt then
        local side = find(flags, "-", 1, true) and "-" or ""
        values[position], changed[at] = spelt, "%" .. side .. match(flags, "^[-+ #0]*(%d*)") .. "s"
      end
    end
  end
  template = gsub(template, "()%%[-+ #0-9.]*.?", changed)
  return format(template, table.unpack(values, 1, values.n))
end

-- Packing, with the byte order and sizes of 64-bit Linux.

local NATIVE = { ["="] = "<", ["!"] = "!8", l = "i8", L = "I8", T = "I8" }

local function portable(layout) return "<" .. gsub(as_text(layout), "[=!lLT]%d*", NATIVE) end

function text.pack(layout, ...)
  local values = table.pack(...)
  for i = 1, values.n do
    if values[i] ~= values[i] then values[i] = string.unpack("<d", "\0\0\0\0\0\0\248\127") end
  end
  local packed = string.pack(portable(layout), table.unpack(values, 1, values.n))
  limits.spend(#packed // 4)
  return packed
end

function text.packsize(layout) return string.packsize(portable(layout)) end

function text.unpack(layout, data, at)
  limits.spend(#as_text(layout))
  return string.unpack(portable(layout), as_text(data), at)
end

-- A method is only ever called on text, so there these three can be Lua's own.
local methods = { byte = string.byte, len = string.len, sub = sub }
for name, f in pairs(text) do
  methods[name] = f
end

local byte, len = string.byte, string.len

function text.byte(s, first, last)
  limits.credit = limits.credit + 10
  return byte(s ~= s and "nan" or s, first, last)
end

function text.sub(s, first, last)
  limits.credit = limits.credit + 10
  return sub(s ~= s and "nan" or s, first, last)
end

function text.len(s) return len(as_text(s)) end

local unicode = { char = utf8.char, charpattern = utf8.charpattern, len = metered(utf8.len) }
for _, name in ipairs { "codepoint", "codes", "offset" } do
  unicode[name] = function(s, ...) return utf8[name](as_text(s), ...) end
end

return { string = text, utf8 = unicode, methods = methods, tostring = as_string }
