-- What mods have declared, and the check of a value against a field.
local _, modules = ...
local running, no_such = modules.running, modules.context.no_such
local math_type, type, format = math.type, type, string.format

local MAX_TEXT = 2000

-- A component or a hook has its `id`, and the `sorts` and `defaults` of its fields. `names` has,
-- for each mod, the component or the hook that it means by each name.
local schemas = { components = {}, hooks = {}, names = { component = {}, hook = {} } }

function schemas.declare(declared)
  for _, component in ipairs(declared.components) do
    schemas.components[component.id] = component
  end
  for _, hook in ipairs(declared.hooks) do
    schemas.hooks[hook.id] = hook
  end
  for kind, known in pairs { component = schemas.components, hook = schemas.hooks } do
    for mod, ids in pairs(declared.names[kind]) do
      schemas.names[kind][mod] = {}
      for name, id in pairs(ids) do
        schemas.names[kind][mod][name] = known[id]
      end
    end
  end
end

local NONE = {}

-- All that the running mod can name of this kind.
function schemas.known(kind) return schemas.names[kind][running.frame.mod] or NONE end

function schemas.named(kind, name)
  local known = schemas.known(kind)
  return known[name] or no_such(kind, name, known)
end

local function describe(value)
  local kind = type(value)
  if kind == "string" then
    return format('the text "%s"', modules.export.readable(string.sub(value, 1, 40)))
  end
  if kind == "number" then return modules.arguments.text(value) end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  return (debug.getmetatable(value) or NONE).handle and "a handle" or "a " .. kind
end

local EXPECTED =
  { whole = "a whole number", text = "text", boolean = "true or false", table = "a table" }

-- A mistake that no pcall can hide.
function schemas.refuse(...) coroutine.yield("complain", modules.export.readable(format(...))) end
local refuse = schemas.refuse

local function advice(sort, value)
  if sort == "whole" and math_type(value) == "float" then
    return "; round it with // or math.floor"
  end
  if sort == "text" and describe(value) == "a handle" then return "; keep its id" end
  return ""
end

function schemas.sort_of(schema, key)
  if not schema.order[1] then
    refuse("%s has no fields; they are declared inside fields = { ... }", schema.id)
  end
  return schema.sorts[key] or no_such("field of " .. schema.id, key, schema.sorts)
end

-- The value as the field holds it.
function schemas.checked(schema, key, value)
  local sort, kind = schemas.sort_of(schema, key), type(value)
  if sort == "whole" and kind == "number" then
    local whole = math_type(value) == "integer" and value
      or math.abs(value) < 1 << 53 and math.tointeger(value) -- Lua's 6 / 2
    if whole then return whole end
  elseif sort == "text" and kind == "string" then
    local length = #value <= 4 * MAX_TEXT and utf8.len(value)
    if length and length <= MAX_TEXT and (string.byte(value) or 4) > 3 then return value end
    refuse(
      "%s.%s: text must be valid UTF-8 of %d characters at most, and may not start with a control "
        .. "character",
      schema.id,
      key,
      MAX_TEXT
    )
  elseif sort == kind then
    return value
  end
  local wanted, got = EXPECTED[sort], describe(value)
  refuse("%s.%s: expected %s, got %s%s", schema.id, key, wanted, got, advice(sort, value))
end

-- The fields that a script has given, checked, as a table of our own.
function schemas.given(schema, fields)
  local values = {}
  if fields == nil then return values end
  if type(fields) ~= "table" or describe(fields) == "a handle" then
    refuse("%s: expected a table of fields, got %s", schema.id, describe(fields))
  end
  for key, value in modules.order.pairs(fields) do
    values[key] = schemas.checked(schema, key, value)
  end
  return values
end

schemas.describe = describe
return schemas
