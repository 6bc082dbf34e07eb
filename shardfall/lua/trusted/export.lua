-- Copies that Python can read without running any script: plain tables, numbers and text. A value
-- that has no such form becomes text that starts with a control character. All here is uncounted.
local host, modules = ...
local tables, order = modules.tables, modules.order
local contents, refs = tables.contents, tables.refs
local next, type, byte, getmeta = next, type, string.byte, debug.getmetatable

local export = {}

local room, copied -- of the current export: the bytes that it may still take, and its values

-- In the fixed order, so that of two faults the same is always named, and functions get the same
-- numbers.
local function copy(value, name_function, ancestors, depth)
  local kind = type(value)
  room, copied = room - (kind == "string" and #value + 8 or 8), copied + 1
  if room < 0 then error("a table may hold " .. host.max_table .. " bytes at most", 0) end
  if kind == "string" and (byte(value) or 4) < 4 then
    error("text may not start with a control character", 0)
  end
  if kind == "function" and name_function then return name_function(value) end
  if kind == "function" or kind == "thread" then return "\2" end
  if kind ~= "table" then return value end
  if refs[value] then return refs[value] end
  if tables.fields_of(value) then
    error("a whole " .. tables.fields_of(value) .. " cannot go here; give its fields", 0)
  end
  if ancestors[value] then return "\3" end
  if depth > host.max_nesting then
    error("tables may nest " .. host.max_nesting .. " deep at most", 0)
  end

  local twin, real = {}, contents[value] or value
  ancestors[value] = true
  if export.on_table then export.on_table(value) end
  for _, key in ipairs(order.keys(value)) do
    if type(key) == "table" and not refs[key] then
      error("a table's keys must be text or whole numbers, not a table", 0)
    end
    twin[copy(key, nil, ancestors, depth)] =
      copy(rawget(real, key), name_function, ancestors, depth + 1)
  end
  ancestors[value] = nil
  return twin
end

local FLAT = 1000 -- bytes

local function size_if_flat(value)
  local kind = type(value)
  if kind == "string" then return (byte(value) or 4) >= 4 and #value + 8 or FLAT end
  return (kind == "number" or kind == "boolean") and 8 or FLAT
end

-- Whether a table is a few plain values, as a verb's options mostly are, and so needs no copy.
local function is_flat(value)
  if type(value) ~= "table" or getmeta(value) then return false end
  local size = 0
  for key, item in next, value do
    size = size + size_if_flat(key) + size_if_flat(item)
    if size >= FLAT then return false end
  end
  return true
end

function export.value(value, name_function)
  if not name_function and is_flat(value) then return value end
  room, copied = host.max_table, 0
  local twin = copy(value, name_function, {}, 1)
  modules.limits.spend(20 * copied)
  return twin
end

-- Text that Python can take, whatever bytes it has.
function export.readable(text)
  text = string.sub(text, 1, 2000)
  return utf8.len(text) and text or (string.gsub(text, "[\128-\255]", "?"))
end

return export
