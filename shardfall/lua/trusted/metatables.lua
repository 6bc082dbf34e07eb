-- Scripts' metatables. None is ever a real one: the collector would obey a `__mode` set at any
-- time, and a frozen table looks empty to Lua. One real metatable forwards each event to the
-- script's.
local _, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local contents, kinds, metas, get, set =
  tables.contents, tables.kinds, tables.metas, tables.get, tables.set
local getmeta, setmeta, type = debug.getmetatable, debug.setmetatable, type

local metatables = {}

local function field(value, name)
  local meta = metas[value]
  if meta then return get(meta, name) end
end
metatables.field = field

local FORWARDER = {}

function FORWARDER.__index(t, key)
  limits.credit = limits.credit + 25
  if contents[t] then
    local value = get(t, key)
    if value ~= nil then return value end
  end
  local handler = get(metas[t], "__index")
  if type(handler) == "function" then return handler(t, key) end
  if handler ~= nil then return handler[key] end
end

function FORWARDER.__newindex(t, key, value)
  limits.credit = limits.credit + 25
  local handler = get(metas[t], "__newindex")
  if handler == nil or contents[t] and get(t, key) ~= nil then return set(t, key, value) end
  if type(handler) == "function" then return handler(t, key, value) end
  handler[key] = value
end

function FORWARDER.__len(t) return (field(t, "__len") or modules.length.raw)(t, t) end

function FORWARDER.__eq(a, b)
  limits.credit = limits.credit + 25
  local handler = field(a, "__eq") or field(b, "__eq")
  return handler and handler(a, b)
end

local function refuse(what, value)
  local name = field(value, "__name")
  error("attempt to " .. what .. " a " .. (type(name) == "string" and name or "table") .. " value")
end

function FORWARDER.__call(t, ...)
  limits.credit = limits.credit + 20
  return (field(t, "__call") or refuse("call", t))(t, ...)
end

function FORWARDER.__close(t, problem)
  return (field(t, "__close") or refuse("close", t))(t, problem)
end

local OPERATORS = {
  ["perform arithmetic on"] = "add sub mul div idiv mod pow unm",
  ["perform bitwise operation on"] = "band bor bxor shl shr bnot",
  ["concatenate"] = "concat",
  ["compare"] = "lt le",
}
local of_strings = getmeta("")

for what, names in pairs(OPERATORS) do
  for event in string.gmatch(string.gsub(names, "%a+", "__%0"), "%S+") do
    local function forward(a, b)
      limits.credit = limits.credit + 20
      return (field(a, event) or field(b, event) or refuse(what, metas[a] and a or b))(a, b)
    end
    FORWARDER[event] = forward
    -- For "1" + object Lua would call the object's metamethod from C, where it could not yield.
    local on_text = of_strings[event]
    of_strings[event] = on_text
      and function(a, b) return (metas[b] and forward or on_text)(a, b) end
  end
end

function metatables.get(value)
  local meta = metas[value]
  if not meta then return nil end
  local stand_in = get(meta, "__metatable")
  if stand_in ~= nil then return stand_in end
  return meta
end

function metatables.set(t, meta)
  if type(t) ~= "table" then error("setmetatable needs a table, got " .. type(t), 0) end
  if meta ~= nil and type(meta) ~= "table" then
    error("a metatable must be a table, got " .. type(meta), 0)
  end
  local own, kind = getmeta(t), kinds[t]
  if own and own.protected or field(t, "__metatable") ~= nil then
    error("cannot change a protected metatable", 0)
  end
  if kind and kind.kept and not running.loading and not rawequal(meta, metas[t]) then
    error(
      "this is a file-level table, so a change to its metatable would not be saved"
        .. limits.uncounted(running.late_require),
      0
    )
  end
  if meta and get(meta, "__gc") ~= nil then
    error("__gc depends on the garbage collector, so scripts cannot use it", 0)
  end
  metas[t] = meta
  return setmeta(t, meta and FORWARDER or kind and tables.bare_meta(t) or nil)
end

return metatables
