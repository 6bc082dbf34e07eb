-- Tables as scripts see them: walked in a fixed order, frozen after loading, and copied out.
local host = ...
local next, type, sort, byte = next, type, table.sort, string.byte
local getmeta, setmeta = debug.getmetatable, debug.setmetatable

local tables = {}

local function weak_keys() return setmetatable({}, { __mode = "k" }) end
local contents = weak_keys() -- frozen table -> what it held
local refs = weak_keys() -- handle or definition -> the text that stands for it in Python
local trusted = weak_keys() -- our own tables and functions, which the freezer leaves alone
tables.contents, tables.refs, tables.trusted = contents, refs, trusted
trusted[tables], trusted[contents], trusted[refs], trusted[trusted] = true, true, true, true

local RANKS = { number = 1, string = 2, boolean = 3, table = 4 }

-- Numbers, then strings, then booleans, then handles and definitions by id.
local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return RANKS[kind] < RANKS[other] end
  if kind == "boolean" then return b and not a end
  if kind == "table" then return refs[a] < refs[b] end
  return a < b
end

local function check_key(key)
  local kind = type(key)
  if kind == "function" or kind == "table" and not refs[key] then
    error("a table with tables or functions as keys has no fixed order; use ids as keys", 0)
  end
  return kind
end

function tables.keys(t)
  local keys, count, kind, mixed = {}, 0, nil, false
  for key in next, contents[t] or t do
    local this = check_key(key)
    mixed = mixed or (kind or this) ~= this or RANKS[this] > 2
    count, kind = count + 1, this
    keys[count] = key
  end
  sort(keys, mixed and before or nil)
  return keys
end

function tables.next(t, last)
  local real, best = contents[t] or t, nil
  for key in next, real do
    check_key(key)
    if (last == nil or before(last, key)) and (best == nil or before(key, best)) then best = key end
  end
  if best == nil then return nil end
  return best, rawget(real, best)
end

function tables.pairs(t)
  if type(t) ~= "table" then error("pairs needs a table, got " .. type(t), 0) end
  local meta = getmeta(t)
  if meta and meta.__pairs then return meta.__pairs(t) end
  local real, keys, position = contents[t] or t, tables.keys(t), 0
  return function()
    while position < #keys do
      position = position + 1
      local value = rawget(real, keys[position])
      if value ~= nil then return keys[position], value end
    end
  end, t, nil
end

-- Empties `t` into a hidden table that it reads through to. Writing raises `complaint`.
function tables.freeze(t, complaint)
  local own_meta, real, meta = getmeta(t), {}, {}
  for key, value in next, t do real[key] = value end
  for key in next, real do rawset(t, key, nil) end
  for key, value in next, own_meta or meta do meta[key] = value end
  meta.__index = setmeta(real, own_meta)
  meta.__len = meta.__len or function() return #real end
  meta.__newindex = function() error(complaint, 0) end
  meta.__metatable = meta.__metatable or false
  contents[t] = real
  return setmeta(t, meta)
end

function tables.freeze_all(t, complaint)
  for _, value in next, t do
    if type(value) == "table" and not contents[value] then tables.freeze_all(value, complaint) end
  end
  return tables.freeze(t, complaint)
end

local room -- bytes that the current export may still take

local function export(value, name_function, ancestors, depth)
  local kind = type(value)
  room = room - (kind == "string" and #value + 8 or 8)
  if room < 0 then error(("a table may hold %d bytes at most"):format(host.max_table), 0) end
  if kind == "string" and (byte(value) or 4) < 4 then
    error("text may not start with a control character", 0)
  end
  if kind == "function" then return name_function and name_function(value) or "\2" end
  if kind ~= "table" then return value end
  if refs[value] then return refs[value] end
  if ancestors[value] then return "\3" end
  if depth > host.max_nesting then
    error(("tables may nest %d deep at most"):format(host.max_nesting), 0)
  end

  local copy, real = {}, contents[value] or value
  ancestors[value] = true
  -- Functions are numbered as they are met, so then the order must be fixed.
  if name_function then
    for _, key in ipairs(tables.keys(value)) do
      copy[export(key, nil, ancestors, depth + 1)] =
        export(rawget(real, key), name_function, ancestors, depth + 1)
    end
  else
    for key, item in next, real do
      copy[export(key, nil, ancestors, depth + 1)] = export(item, nil, ancestors, depth + 1)
    end
  end
  ancestors[value] = nil
  return copy
end

-- Whether a table is a few numbers by name, as a verb's options mostly are, and so needs no copy.
local function is_flat(value)
  if type(value) ~= "table" or getmeta(value) then return false end
  local size = 0
  for key, item in next, value do
    if type(item) ~= "number" or type(key) ~= "string" then return false end
    size = size + #key + 8
    if size > 200 then return false end
  end
  return true
end

-- A copy that Python can read without running any script: plain tables, numbers and text.
function tables.export(value, name_function)
  if not name_function and is_flat(value) then return value end
  room = host.max_table
  return export(value, name_function, {}, 1)
end

return tables
