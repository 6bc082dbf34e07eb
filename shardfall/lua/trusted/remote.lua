-- Entities for an event. It runs again from its start each time that it goes on, so it must not
-- touch the store. It has another script do each thing, and its tape keeps the answer, as text.
local host, modules = ...
local limits, schemas, store, entities =
  modules.limits, modules.schemas, modules.store, modules.entities
local ids, refs, refuse = modules.context.ids, modules.tables.refs, schemas.refuse
local uncounted, pack, unpack = limits.uncounted, table.pack, table.unpack

local remote = {}

local MARK = "\4" -- the key that says what a table stands for

local function is_key(key) return key ~= MARK and modules.saved_values.is_plain(key) end

local function as_data(value, depth)
  local kind = math.type(value) or type(value)
  if kind == "float" then
    return { [MARK] = kind, bits = string.unpack("<i8", string.pack("<d", value)) }
  elseif ids[value] then
    return { [MARK] = debug.getmetatable(value).handle, id = ids[value] }
  elseif kind == "function" or kind == "thread" or kind == "string" and not is_key(value) then
    refuse("an event cannot pass on %s, or be given it back", schemas.describe(value))
  elseif kind ~= "table" or refs[value] then
    return refs[value] or value
  elseif depth >= host.max_nesting then
    refuse("tables may nest %d deep at most", host.max_nesting)
  end
  local data = {}
  for key, item in modules.order.pairs(value) do
    if not is_key(key) then refuse("in an event, a table's keys must be text or whole numbers") end
    data[key] = as_data(item, depth + 1)
  end
  return data
end

-- These three are uncounted.

local function text_of(data) return table.concat(modules.saved_text.pieces(data, {})) end

local function revived(data)
  if type(data) ~= "table" then return data end
  local kind = data[MARK]
  if kind == "float" then return (string.unpack("<d", string.pack("<i8", data.bits))) end
  if (kind == "entity" or host.handles[kind]) and type(data.id) == "string" then
    return store.handle(kind, data.id)
  end
  for key, item in next, data do
    data[key] = revived(item)
  end
  return data
end

local function values_in(text)
  local values = type(text) == "string" and limits.service("decode", text)
  if not values or math.type(values.n) ~= "integer" then
    error("the run file's record of this event is malformed", 0)
  end
  limits.spend(#text)
  return revived(values)
end

local function packed(...) return uncounted(text_of, as_data(pack(...), 1)) end

local function unpacked(text)
  local values = uncounted(values_in, text)
  return unpack(values, 1, values.n)
end

function remote.ask(job, ...) return unpacked(coroutine.yield("remote", job, packed(...))) end

function remote.row(entity, schema)
  if not remote.ask("has", entity, schema.id) then return nil end
  local meta = {}
  function meta.__index(_, key)
    if schemas.sort_of(schema, key) ~= "table" then
      return (remote.ask("get", entity, schema.id, key))
    end
    return entities.table_field(ids[entity], schema, key)[key]
  end
  function meta.__newindex(_, key, value)
    value = schemas.checked(schema, key, value)
    if schema.sorts[key] ~= "table" then return remote.ask("set", entity, schema.id, key, value) end
    entities.table_field(ids[entity], schema, key)[key] = value
  end
  return setmetatable({}, entities.with_fields(meta, schema))
end

-- The other script's side.

local function row_of(entity, component)
  local column = store.current.columns[component]
  return column and column.rows[entity]
end

local function present(entity, component)
  return row_of(entity, component)
    or refuse("this %s has been removed, or its entity has gone", component)
end

local JOBS = { exists = entities.exists }

function JOBS.has(entity, component) return row_of(entity, component) ~= nil end

function JOBS.get(entity, component, key) return present(entity, component)[key] end

function JOBS.set(entity, component, key, value) present(entity, component)[key] = value end

function remote.serve(job, text)
  local work = JOBS[job] or entities.verbs[job] or modules.calls.verbs[job]
  return packed(work(unpacked(text)))
end

return remote
