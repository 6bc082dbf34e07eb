-- One game's entities, as Lua's working copy; lua/mirror.py is the other half. All is uncounted.
--
-- The world in Python says what exists, and hears at once of all but a change to a number or a
-- boolean. Those it fetches when it needs them, so that a sweep over many entities stays in Lua.
--
-- A script holds a component by its `row`, which is empty, and reads through to its `data`.
local host, modules = ...
local limits, running, schemas = modules.limits, modules.running, modules.schemas
local service, next, ids = limits.service, next, modules.context.ids

local KB_PER_ROW = 0.5 -- what a row, or an entity, adds to the limit on memory

local store = {
  data_of = running.weak_keys(),
  BEARER = {}, -- the key of a data's entity, which is false once it has been removed
}
local data_of, BEARER = store.data_of, store.BEARER

-- `store.current` is the running game's. A column has one component's `rows` by entity.
function store.new()
  local new = { ages = {}, columns = {}, views = {}, queries = {}, size = 0, changes = 0 }
  for id, schema in next, schemas.components do
    local column = { schema = schema, rows = {}, count = 0, changes = 0, dirty = {} }
    column.row_meta, column.data_meta = store.metas_for(column)
    new.columns[id] = column
  end
  return new
end

local function grow(own, size)
  own.size, own.changes = own.size + size, own.changes + 1
  limits.reserve(size * KB_PER_ROW)
end

function store.release(own) grow(own, -own.size) end

local function enter(own, entity, age)
  if not own.ages[entity] then
    own.ages[entity] = age
    grow(own, 1)
  end
end

local function erase(own, column, entity)
  local row = column.rows[entity]
  if not row then return end
  local data = data_of[row]
  column.rows[entity], column.dirty[data], data[BEARER] = nil, nil, false
  column.count, column.changes = column.count - 1, column.changes + 1
  grow(own, -1)
end

local function insert(own, column, entity, data)
  erase(own, column, entity)
  local row = setmetatable({}, column.row_meta)
  column.rows[entity], data_of[row], data[BEARER] = row, data, entity
  setmetatable(data, column.data_meta)
  column.count, column.changes = column.count + 1, column.changes + 1
  grow(own, 1)
  -- The list stays in order for as long as each newcomer is the youngest.
  local list, age = column.list, own.ages[entity]
  if list and age > column.last_age and #list < 2 * column.count + 100 then
    list[#list + 1], column.last_age = entity, age
  else
    column.list = nil
  end
end

local function forget(own, entity)
  if not own.ages[entity] then return end
  for _, column in next, own.columns do
    erase(own, column, entity)
  end
  own.ages[entity] = nil
  grow(own, -1)
end

-- Notes that each of this list of data may have changed. Mostly it is the same list as last time.
function store.mark_all(column, list)
  for _, data in ipairs(column.swept ~= list and column.swept or {}) do
    column.dirty[data] = data[BEARER] and true or nil
  end
  column.swept = list
end

-- Python's side.

function store.load_entities(own, entities, kinds, ages)
  for i, id in ipairs(entities) do
    enter(own, store.handle(kinds[i], id), ages[i])
  end
  limits.allowance = limits.allowance + #entities * host.seconds_per_request
end

-- `values` has a list for each field.
function store.load_rows(own, component, entities, kinds, values)
  local column = own.columns[component]
  for i, id in ipairs(entities) do
    local data = {}
    for key, list in next, values do
      data[key] = list[i]
    end
    insert(own, column, store.handle(kinds[i], id), data)
  end
end

function store.forget(own, kind, id) forget(own, store.handle(kind, id)) end

function store.has_changes(own)
  for _, column in next, own.columns do
    if column.swept or next(column.dirty) then return true end
  end
  return false
end

-- Each changed row of a component as its entity's id, followed by the fields that Python may lack.
function store.take_changes(own, component)
  local column, flat, size = own.columns[component], {}, 0
  local keys = column.schema.unsent
  store.mark_all(column, nil)
  for data in next, column.dirty do
    flat[size + 1] = ids[data[BEARER]]
    for i = 1, #keys do
      flat[size + 1 + i] = data[keys[i]]
    end
    size = size + 1 + #keys
  end
  column.dirty = {}
  return flat
end

-- The scripts' side. If Python answers a change with text, that is a complaint.

local function tell(what, a, b, c)
  local answer = service(what, a, b, c)
  if type(answer) == "string" then error(answer, 0) end
  limits.allowance = limits.allowance + host.seconds_per_request
  return answer
end

-- Python has made the component with its defaults.
local function fill(entity, schema, values)
  local column, data, texts = store.current.columns[schema.id], {}, nil
  for key, default in next, schema.defaults do
    local value = values[key]
    if type(value) == "string" or type(value) == "table" then
      texts = texts or {}
      texts[key] = value
    end
    if value == nil then value = default end
    if type(value) ~= "table" then data[key] = value end
  end
  if texts then tell("set", ids[entity], schema.id, modules.export.value(texts)) end
  insert(store.current, column, entity, data)
  column.dirty[data] = true
end

function store.add(entity, schema, values)
  limits.spend(200)
  enter(store.current, entity, tell("add", ids[entity], schema.id))
  fill(entity, schema, values)
end

-- `parts` has the values of each component, by its schema.
function store.spawn(parts)
  local names = {}
  for schema in next, parts do
    names[#names + 1] = schema.id
  end
  table.sort(names)
  limits.spend(100 + 100 * #names)
  local made = tell("spawn", table.concat(names, " "))
  local entity = store.handle("entity", made[1])
  enter(store.current, entity, made[2])
  for _, id in ipairs(names) do
    fill(entity, schemas.components[id], parts[schemas.components[id]])
  end
  return entity
end

function store.remove(entity, schema)
  limits.spend(100)
  local own = store.current
  local column = own.columns[schema.id]
  if not column.rows[entity] then return false end
  tell("remove", ids[entity], schema.id)
  erase(own, column, entity)
  return true
end

function store.despawn(entity)
  limits.spend(150)
  if not store.current.ages[entity] then return false end
  tell("despawn", ids[entity])
  forget(store.current, entity)
  return true
end

function store.set_text(column, data, key, text)
  limits.spend(50)
  tell("set", ids[data[BEARER]], column.schema.id, { [key] = text })
  data[key] = text
end

-- Queries.

local function oldest_first(own, column)
  local list, rows, ages = {}, column.rows, own.ages
  if column.list then
    for _, entity in ipairs(column.list) do
      list[#list + 1] = rows[entity] and entity
    end
  else
    local by_age = {}
    for entity in next, rows do
      list[#list + 1], by_age[ages[entity]] = ages[entity], entity
    end
    table.sort(list)
    for i = 1, #list do
      list[i] = by_age[list[i]]
    end
  end
  column.list, column.last_age = list, ages[list[#list]] or -1
  return list
end

local function columns_of(own, components)
  local columns = {}
  for i, schema in ipairs(components) do
    columns[i] = own.columns[schema.id]
  end
  return columns
end

-- A text that is the same for as long as the result is.
local function version_of(columns)
  local changes = {}
  for i, column in ipairs(columns) do
    changes[i] = column.changes
  end
  return table.concat(changes, " ")
end

local function name_of(components)
  local names = {}
  for i, schema in ipairs(components) do
    names[i] = schema.id
  end
  return table.concat(names, " ")
end

local function filtered(list, column, wanted)
  local kept, rows = {}, column.rows
  for _, entity in ipairs(list) do
    if (rows[entity] ~= nil) == wanted then kept[#kept + 1] = entity end
  end
  return kept
end

local MOST_QUERIES = 64 -- that are kept

-- The `list` of the entities that match, which nobody may change, and the columns involved.
function store.matching(wanted, unwanted)
  local own = store.current
  local with, without = columns_of(own, wanted), columns_of(own, unwanted)
  local shortest = with[1]
  for _, column in ipairs(with) do
    if column.count < shortest.count then shortest = column end
  end
  limits.spend(50 + shortest.count * (#with + #without))

  local name = name_of(wanted) .. "/" .. name_of(unwanted)
  local version = version_of(with) .. "/" .. version_of(without)
  if (own.queries[name] or {}).version == version then return own.queries[name] end
  local list = oldest_first(own, shortest)
  for _, column in ipairs(with) do
    list = filtered(list, column, true)
  end
  for _, column in ipairs(without) do
    list = filtered(list, column, false)
  end
  own.asked = (own.asked or 0) + 1
  if own.asked % MOST_QUERIES == 0 then own.queries = {} end
  own.queries[name] = { version = version, list = list, with = with, without = without }
  return own.queries[name]
end

return store
