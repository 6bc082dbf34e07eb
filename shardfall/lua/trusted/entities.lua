-- Entities and their components as scripts hold them, and the verbs that make and find them.
local _, modules = ...
local running, context, schemas, store =
  modules.running, modules.context, modules.schemas, modules.store
local yield, uncounted, service = coroutine.yield, modules.limits.uncounted, modules.limits.service
local data_of, BEARER, ids, refs = store.data_of, store.BEARER, context.ids, modules.tables.refs
local math_type, getmeta, refuse = math.type, debug.getmetatable, schemas.refuse

local WORLD = "@world"
local NOTHING = {}

local entities = { verbs = {} }
local verbs = entities.verbs

-- Of the running script: the rows of each component by the name that its mod has for it, which an
-- event goes without, and whether it is a query.
local view, looking = NOTHING, false

local function view_for(own, mod)
  if not own.views[mod] then
    own.views[mod] = {}
    for name, schema in pairs(schemas.names.component[mod] or NOTHING) do
      own.views[mod][name] = own.columns[schema.id].rows
    end
  end
  return own.views[mod]
end

-- Python calls this as a script starts, and again as the one that it has interrupted goes on.
function entities.focus(own, mod, is_query)
  store.current, looking = own, is_query
  view = own and view_for(own, mod) or NOTHING
end

function entities.in_event() return running.frame.task == "play" end

local function refuse_in_query(what)
  if looking then
    refuse("a query cannot %s: it may neither roll dice nor change the game", what)
  end
end

-- Rows.

-- A table field is a saved table, which holds it under its name.
function entities.table_field(id, schema, key, data)
  local owner = id .. "\t" .. schema.id .. "\t" .. key
  return context.saved_table(owner, data)
end

local function bearer_of(schema, data)
  return data[BEARER] or refuse("this %s has been removed, or its entity has gone", schema.id)
end

local function write_slowly(column, data, key, value)
  local schema = column.schema
  value = schemas.checked(schema, key, value)
  refuse_in_query("change " .. schema.id)
  local bearer, sort = bearer_of(schema, data), schema.sorts[key]
  if sort == "table" then
    entities.table_field(ids[bearer], schema, key, data)[key] = value
  elseif sort ~= "text" then
    data[key], column.dirty[data] = value, true
  elseif value ~= data[key] then
    uncounted(store.set_text, column, data, key, value)
  end
end

-- Makes a metatable that of something with a schema's fields.
function entities.with_fields(meta, schema)
  function meta.__pairs(row)
    local fields = {}
    for _, key in ipairs(schema.order) do
      fields[key] = row[key]
    end
    return modules.order.pairs(fields)
  end
  meta.fields_of, meta.protected = schema.id, true
  return meta
end

local function read(row, key) return data_of[row][key] end

function store.metas_for(column)
  local schema, wholes = column.schema, {}
  for key, sort in pairs(schema.sorts) do
    wholes[key] = sort == "whole"
  end

  local function write(row, key, value)
    local data = data_of[row]
    if math_type(value) == "integer" and wholes[key] and data[BEARER] and not looking then
      data[key], column.dirty[data] = value, true
    else
      write_slowly(column, data, key, value)
    end
  end

  local function read_table(data, key)
    schemas.sort_of(schema, key)
    return entities.table_field(ids[bearer_of(schema, data)], schema, key, data)[key]
  end

  return entities.with_fields({ __index = read, __newindex = write }, schema),
    { __index = read_table, __newindex = error }
end

-- Handles. Those of the game's own entities, such as units, are context.lua's.

local function is_plain(entity) return getmeta(entity).handle == "entity" end

function entities.exists(entity)
  if entities.in_event() then return modules.remote.ask("exists", entity) end
  if is_plain(entity) then return store.current.ages[entity] ~= nil end
  return uncounted(service, "age", ids[entity]) ~= nil
end
local exists = entities.exists

local function row_of(entity, schema)
  if entities.in_event() then return modules.remote.row(entity, schema) end
  return store.current.columns[schema.id].rows[entity]
end

-- Whether this is a name that any entity has, and then its value.
local function part(entity, key)
  if key == "exists" then return true, exists(entity) end
  local schema = schemas.known("component")[key]
  if schema then return true, row_of(entity, schema) end
end

local function names_of_parts()
  local names = { exists = true }
  for name in next, schemas.known("component") do
    names[name] = true
  end
  return names
end

function context.part(entity, key)
  if not schemas.names.component[running.frame.mod] then return false, NOTHING end
  local found, value = part(entity, key)
  if found then return true, value end
  return false, uncounted(names_of_parts)
end

-- The world has all that it can have, so nil from it would hide a mistake.
local function check_home(entity, name)
  if ids[entity] ~= WORLD then return nil end
  refuse("%s is not the world's; declare it with world = true", schemas.named("component", name).id)
end

local ENTITY = {
  __index = function(entity, key)
    local rows = view[key]
    if rows then return rows[entity] or check_home(entity, key) end
    if key == "id" then return ids[entity] end
    local found, value = part(entity, key)
    if found then return value or key ~= "exists" and check_home(entity, key) end
    context.no_such("component", key, uncounted(names_of_parts), { id = true })
  end,
  __newindex = function(_, key)
    local name = modules.strings.tostring(key)
    refuse('set the fields of e.%s, or use ctx:add(e, "%s", { ... }) or ctx:remove', name, name)
  end,
  handle = "entity",
  protected = true,
}

local plain = setmetatable({}, { __mode = "v" })

-- These two are uncounted.

function store.handle(kind, id)
  if kind ~= "entity" then return context.handle(kind, id) end
  local entity = plain[id]
  if not entity then
    entity = setmetatable({}, ENTITY)
    plain[id], ids[entity], refs[entity] = entity, id, "\1" .. id
  end
  return entity
end

function entities.by_id(id)
  return store.handle(service("kind", modules.export.readable(id)), id)
end

function entities.checked(verb, entity)
  if not ids[entity] then
    local advice = type(entity) == "string" and "; ctx:entity(id) finds one" or ""
    refuse("ctx:%s: expected an entity, got %s%s", verb, schemas.describe(entity), advice)
  end
  return entity
end
local checked = entities.checked

local function movable(verb, name)
  local schema = schemas.named("component", name)
  if schema.world then
    refuse("ctx:%s: %s belongs to the world, and is always ctx.world.%s", verb, schema.id, name)
  end
  return schema
end

-- Verbs.

-- Spawning is mostly from plain tables of whole numbers, which need no closer look. Uncounted.
local function spawn_if_plain(components)
  if type(components) ~= "table" or getmeta(components) then return nil end
  local known, parts = schemas.known("component"), {}
  for name, fields in next, components do
    local schema = known[name]
    if not schema or schema.world or parts[schema] then return nil end
    if type(fields) ~= "table" or getmeta(fields) then return nil end
    for key, value in next, fields do
      if math_type(value) ~= "integer" or schema.sorts[key] ~= "whole" then return nil end
    end
    parts[schema] = fields
  end
  return store.spawn(parts)
end

function verbs.spawn(components)
  refuse_in_query("spawn")
  local entity = uncounted(spawn_if_plain, components)
  if entity then return entity end
  if components ~= nil and type(components) ~= "table" then
    refuse("ctx:spawn takes components by name, as in ctx:spawn { heat = { value = 5 } }")
  end
  local parts = {}
  for name, fields in modules.order.pairs(components or NOTHING) do
    if type(name) ~= "string" then
      refuse("ctx:spawn takes components by name; a tag is written wall = {}")
    end
    local schema = movable("spawn", name)
    if parts[schema] then refuse("ctx:spawn: %s is there twice", schema.id) end
    parts[schema] = schemas.given(schema, fields)
  end
  return uncounted(store.spawn, parts)
end

function verbs.add(entity, name, fields)
  refuse_in_query("add a component")
  local schema = movable("add", name)
  local values = schemas.given(schema, fields)
  check_home(checked("add", entity), name)
  if exists(entity) then
    uncounted(store.add, entity, schema, values)
  elseif is_plain(entity) then
    refuse("ctx:add: the entity %s is not there", ids[entity])
  end
end

function verbs.remove(entity, name)
  refuse_in_query("remove a component")
  return uncounted(store.remove, checked("remove", entity), movable("remove", name))
end

function verbs.despawn(entity)
  refuse_in_query("despawn")
  if not is_plain(checked("despawn", entity)) or ids[entity] == WORLD then
    refuse("ctx:despawn works on what ctx:spawn has made, and %s is the game's own", ids[entity])
  end
  return uncounted(store.despawn, entity)
end

function verbs.entity(id)
  if type(id) ~= "string" then
    refuse("ctx:entity: expected an id, got %s", schemas.describe(id))
  end
  modules.limits.spend(20)
  return uncounted(entities.by_id, id)
end

local function components_in(names)
  local list = {}
  if type(names) ~= "table" then names = { names } end
  for i, name in modules.order.ipairs(names) do
    list[i] = schemas.named("component", name)
  end
  return list
end

local function matching(wanted, unwanted)
  local list = store.matching(wanted, unwanted).list
  return table.move(list, 1, #list, 1, {})
end

function verbs.query(filter)
  local wanted, unwanted = components_in(filter), NOTHING
  if type(filter) == "table" then
    for key, names in modules.order.pairs(filter) do
      if key == "without" then
        unwanted = components_in(names)
      elseif not wanted[key] then
        context.no_such("key of a query", key, { without = true })
      end
    end
  end
  if not wanted[1] then refuse('ctx:query needs a component, as in ctx:query { "heat" }') end
  return uncounted(matching, wanted, unwanted)
end

function entities.world() return uncounted(store.handle, "entity", WORLD) end

-- In a component's script, the entity that has it.
function entities.bearer(frame)
  return frame.kind == "component" and uncounted(entities.by_id, frame.entity) or nil
end

return entities
