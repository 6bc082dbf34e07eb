-- Content in play, as read-only data. Each part is fetched from Python when it is first wanted,
-- which no script pays for or can tell: all here but `missing` is uncounted.
local host, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local service, readable = limits.service, modules.export.readable

local definitions = {}

local READ_ONLY = {
  protected = true,
  complaint = "definitions are read-only in play; use patch while loading, or keep changes in "
    .. "ctx.state",
}

local by_kind, lists, answers = {}, {}, {}

-- A definition that a script holds must stay the one that it gets.
local held = setmetatable({}, { __mode = "v" })
table.insert(limits.caches, function()
  by_kind, lists, answers = {}, {}, {}
end)

-- Python's answer to a question about the content, which never changes.
local function ask(question, a, b, c)
  local key = question .. "\0" .. a .. "\0" .. (b or "") .. "\0" .. (c or "")
  local answer = answers[key]
  if answer == nil then
    answer = service(question, a, b, c) or false
    answers[key] = answer
  end
  return answer
end

function definitions.fields(kind) return ask("fields", kind) end

local function check_field(kind, id, key)
  limits.spend(10)
  local complaint = ask("missing_field", kind, id, readable(key))
  if complaint then error(complaint, 0) end
end

local function freeze(data)
  for _, value in next, data do
    if type(value) == "table" then freeze(value) end
  end
  return tables.hollow(data, READ_ONLY)
end

local function fetch(kind, id)
  limits.allowance = limits.allowance + host.seconds_per_definition
  local definition, fields = freeze(service("definition", kind, id)), definitions.fields(kind)
  local function missing(_, key)
    if not fields[key] and type(key) == "string" then limits.uncounted(check_field, kind, id, key) end
  end
  setmetatable(tables.contents[definition], { __index = missing })
  tables.refs[definition], modules.order.categories[definition] = id, kind
  held[kind .. " " .. id] = definition
  return definition
end

function definitions.get(kind, id)
  local of_kind = by_kind[kind]
  local definition = of_kind and of_kind[id]
  if not definition then
    definition = held[kind .. " " .. id] or fetch(kind, id)
    by_kind[kind] = by_kind[kind] or {}
    by_kind[kind][id] = definition
  end
  return definition
end

local function as_name(value)
  return readable(tables.refs[value] or type(value) == "string" and value or type(value))
end

local function kind_named(name)
  local found = ask("kind_named", as_name(name), running.frame.mod)
  return found.kind or error(found.complaint, 0)
end

-- What `content(kind, name)` gives. A name's meaning depends on the mod.
function definitions.find(kind, name)
  limits.spend(10)
  kind = kind_named(kind)
  local id = ask("find", kind, as_name(name), running.frame.mod)
  return id and definitions.get(kind, id) or nil
end

function definitions.all(kind)
  kind = kind_named(kind)
  local list = lists[kind]
  if not list then
    list = {}
    for position, id in ipairs(ask("all", kind)) do
      list[position] = definitions.get(kind, id)
    end
    lists[kind] = list
  end
  limits.spend(10 * #list)
  return table.move(list, 1, #list, 1, {})
end

return definitions
