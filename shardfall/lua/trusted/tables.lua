-- Shells: tables whose writes we must hear of. A shell is empty, and reads through to its contents.
local _, modules = ...
local uncounted, weak_keys = modules.limits.uncounted, modules.running.weak_keys
local next, rawget, rawset, type, setmeta = next, rawget, rawset, type, debug.setmetatable

local contents = weak_keys() -- shell -> the table that holds its fields
-- Shell -> how it behaves. `write(shell, key, value)` runs uncounted, unless there is a `complaint`
-- to raise. So does `read(shell, key)`, if there is one, for a value that is a table. One that
-- is `passing` is a script's own table, which tracing.lua watches.
local kinds = weak_keys()
local refs = weak_keys() -- handle or definition -> the text that stands for it in Python
local metas = weak_keys() -- table -> the metatable that a script gave it

local tables = { contents = contents, kinds = kinds, refs = refs, metas = metas }

-- The id of the component or the hook, if this table stands for its fields.
function tables.fields_of(t)
  local meta = debug.getmetatable(t)
  return meta and meta.fields_of
end

-- The next two are rawget and rawset, as scripts see them.

function tables.get(t, key)
  local real = contents[t]
  if not real then return rawget(t, key) end
  local value = rawget(real, key)
  if type(value) == "table" and kinds[t].read then return uncounted(kinds[t].read, t, key) end
  return value
end

function tables.set(t, key, value)
  local kind = kinds[t]
  if not kind then return rawset(t, key, value) end
  if kind.complaint then error(kind.complaint, 0) end
  if key == nil or key ~= key then error("table index is " .. (key and "NaN" or "nil"), 0) end
  uncounted(kind.write, t, key, value)
end

-- A shell's real metatable, for as long as no script gives it one. With `never_yields`, C functions
-- can read the shell.
function tables.bare_meta(t)
  local kind = kinds[t]
  if kind.meta then return kind.meta end
  local meta = {
    __index = kind.read and tables.get or contents[t],
    __newindex = tables.set,
    __len = modules.length.raw,
    never_yields = not kind.read,
    protected = kind.protected,
  }
  kind.meta = kind.read and meta -- then it is the same for all
  return meta
end

function tables.shell(real, kind)
  local shell = {}
  contents[shell], kinds[shell] = real, kind
  return setmeta(shell, tables.bare_meta(shell))
end

-- Turns a script's table into a shell, where it is. `real` is the table for its contents.
function tables.hollow(t, kind, real)
  real = real or {}
  modules.length.remember(t)
  for key, value in next, t do
    real[key] = value
  end
  for key in next, real do
    rawset(t, key, nil)
  end
  contents[t], kinds[t] = real, kind
  return metas[t] and t or setmeta(t, tables.bare_meta(t))
end

-- Whether two values are one. To Lua 5 equals 5.0, though it writes them differently.
function tables.identical(a, b)
  if type(a) ~= "number" or type(b) ~= "number" then return rawequal(a, b) end
  if a ~= a then return b ~= b end
  return a == b and math.type(a) == math.type(b) and (a ~= 0 or 1 / a == 1 / b)
end

return tables
