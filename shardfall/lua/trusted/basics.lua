-- Lua's basic functions, as scripts get them.
local _, modules = ...
local limits, tables, order, metatables =
  modules.limits, modules.tables, modules.order, modules.metatables
local arguments, as_string = modules.arguments, modules.strings.tostring
local getmeta, type = debug.getmetatable, type

local basics = {
  _VERSION = _VERSION,
  assert = assert,
  error = error,
  ipairs = order.ipairs,
  next = order.next,
  pairs = order.pairs,
  rawequal = rawequal,
  select = select,
  setmetatable = metatables.set,
  tonumber = tonumber,
  type = type,
}

function basics.tostring(value) return as_string(value) end

local OF_STRINGS = tables.shell({ __index = false }, {
  protected = true,
  complaint = "all mods share the metatable of strings, so it cannot be changed; add methods to "
    .. "the table 'string'",
})
tables.contents[OF_STRINGS].__index =
  tables.shell(modules.strings.methods, tables.kinds[OF_STRINGS])

function basics.getmetatable(value)
  if type(value) == "string" then return OF_STRINGS end
  return metatables.get(value)
end

function basics.rawget(t, key) return tables.get(arguments.table(t), key) end

function basics.rawlen(value)
  if type(value) == "string" then return #value end
  return modules.length.raw(arguments.table(value))
end

-- For ctx and handles, the write takes the usual way, and is checked.
function basics.rawset(t, key, value)
  local own = getmeta(arguments.table(t))
  if own and own.protected and own.__newindex then
    t[key] = value
  else
    tables.set(t, order.as_key(key), value)
  end
  return t
end

local function caught(was_closing, ok, ...)
  if not ok and modules.coroutines.closing() ~= was_closing then error((...), 0) end
  return limits.pass_on(ok, ...)
end

function basics.pcall(f, ...)
  limits.credit = limits.credit + 15
  return caught(modules.coroutines.closing(), xpcall(f, limits.locate, ...))
end

-- The handler runs once the stack has unwound, since only there can it use verbs.
function basics.xpcall(f, handler, ...)
  local function handle(ok, ...)
    if ok then return true, ... end
    return false, (select(2, basics.pcall(handler, (...))))
  end
  return handle(basics.pcall(f, ...))
end

-- No script can tell when the collector runs.
function basics.collectgarbage(option)
  if option == "count" then error("the memory in use would differ from run to run", 0) end
  if option == "isrunning" or option == "step" then return true end
  return 0
end

-- A table as it would be written, cut short where it is long. Uncounted.
local function spell_out(root)
  local parts, room = {}, 2000
  local function put(text)
    parts[#parts + 1], room = text, room - #text
  end
  local function put_value(value, depth)
    if type(value) == "string" then return put('"' .. string.sub(value, 1, 200) .. '"') end
    if type(value) ~= "table" then return put(as_string(value)) end
    if tables.refs[value] then return put((string.gsub(tables.refs[value], "^\1", ""))) end
    local real, keys = tables.contents[value] or value, order.keys(value)
    limits.spend(#keys)
    if #keys == 0 or depth > 4 then return put(#keys == 0 and "{}" or "{ ... }") end
    for position, key in ipairs(keys) do
      put(position == 1 and "{ " or ", ")
      if room < 0 then return put("... }") end
      if type(key) == "string" and string.find(key, "^[A-Za-z_][A-Za-z0-9_]*$") then
        put(key .. " = ")
      elseif key ~= position then
        put("[")
        put_value(key, depth + 1)
        put("] = ")
      end
      put_value(rawget(real, key), depth + 1)
    end
    put(" }")
  end
  put_value(root, 1)
  return table.concat(parts)
end

modules.export.spell_out = spell_out

function basics.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    local value = words[i]
    if type(value) == "table" and tables.fields_of(value) then
      value = {}
      for key, field in order.pairs(words[i]) do
        value[key] = field
      end
    end
    local plain = type(value) == "table" and not metatables.field(value, "__tostring")
    words[i] = plain and limits.uncounted(spell_out, value) or as_string(value)
  end
  coroutine.yield("print", modules.export.readable(table.concat(words, "\t", 1, words.n)))
end

return basics
