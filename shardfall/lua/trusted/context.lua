-- What a running script sees: ctx, a hook's event, handles, definitions and saved tables.
-- Nothing here calls Python. It yields a request, and Python resumes it with the answer.
local host, modules = ...
local tables = modules.tables
local yield, type, next = coroutine.yield, type, next
local refs, export, trusted = tables.refs, tables.export, tables.trusted

local context = {}
local frame -- the running script: its definition, units, event and open tables

local function no_such(what, key, ...)
  local known = {}
  for _, names in ipairs { ... } do
    for name in next, tables.contents[names] or names do known[#known + 1] = name end
  end
  yield("unknown", what, type(key) == "string" and key or modules.library.tostring(key), known)
end

-- Saved tables. A script works on its own copy, which is stored before each verb and at its end,
-- and refreshed after each verb, in place, in case a hook changed it.

local function refresh(mine, new)
  for key in next, mine do
    if new[key] == nil then mine[key] = nil end
  end
  for key, value in next, new do
    if type(value) == "table" and type(mine[key]) == "table" then
      refresh(mine[key], value)
    else
      mine[key] = value
    end
  end
end

local function copy(t)
  local twin = {}
  for key, value in next, t do twin[key] = type(value) == "table" and copy(value) or value end
  return twin
end

local function unchanged(mine, before)
  if type(mine) ~= "table" or refs[mine] or tables.contents[mine] then return false end
  for key, old in next, before do
    local value = rawget(mine, key)
    if value ~= old and not (type(old) == "table" and unchanged(value, old)) then return false end
  end
  for key in next, mine do
    if before[key] == nil then return false end
  end
  return true
end

local function saved_table(owner)
  local open = frame.open or {}
  frame.open = open
  if not open[owner] then
    local loaded = yield("load", owner)
    open[owner] = { owner = owner, mine = loaded, before = copy(loaded) }
    open[#open + 1] = open[owner]
  end
  return open[owner].mine
end

function context.store(open)
  for _, saved in ipairs(open) do
    if not unchanged(saved.mine, saved.before) then
      local exported = export(saved.mine)
      yield("store", saved.owner, exported)
      saved.before = copy(exported)
    end
  end
end

local function ask(request, a, b, c, d)
  local open = frame.open
  if not open then return yield(request, a, b, c, d) end
  context.store(open)
  local answer = yield(request, a, b, c, d)
  for _, saved in ipairs(open) do
    local new = yield("load", saved.owner)
    if new then
      saved.before = copy(new)
      refresh(saved.mine, new)
    end
  end
  return answer
end
context.ask = ask

-- Definitions, as read-only data.

local definitions, fields_of_kind = {}, {}

local function definition(kind, id)
  local of_kind = definitions[kind] or {}
  definitions[kind] = of_kind
  if not of_kind[id] then
    local fields = fields_of_kind[kind] or yield("fields", kind)
    fields_of_kind[kind] = fields
    local harmless = {}
    local data = setmetatable(yield("definition", kind, id), {
      __index = function(_, key)
        if fields[key] or harmless[key] then return nil end
        yield("missing_field", kind, id, export(key))
        harmless[key] = true
      end,
    })
    of_kind[id] = tables.freeze_all(data,
      "definitions are read-only in play; use patch while loading, or keep changes in ctx.state")
    refs[data] = id
  end
  return of_kind[id]
end
context.definition = definition

-- What `content(kind, name)` gives. A name's meaning depends on the mod, hence on the function.
local found_by = {}

function context.find(kind, name)
  local key = type(kind) == "string" and type(name) == "string" and #name < 100 and kind .. " " .. name
  local found = found_by[frame.number] or {}
  if found[key] then return found[key] end
  local id = yield("find", export(kind), export(name))
  if id and key then found_by[frame.number], found[key] = found, definition(kind, id) end
  return id and definition(kind, id)
end

-- Handles. Each read asks Python, so a handle is never out of date.

local handle_metas, handles = {}, setmetatable({}, { __mode = "v" })
local ids = setmetatable({}, { __mode = "k" })

local function handle(kind, id)
  local found = handles[id]
  if not found then
    found = setmetatable({}, handle_metas[kind])
    handles[id], ids[found], refs[found] = found, id, "\1" .. id
  end
  return found
end

local RECORD = {
  __index = function(record, key) no_such("field", key, record) end,
  __metatable = false,
}

local LIST = {
  __index = function(_, key)
    if type(key) == "string" then
      error(("this is a list, so it has no '%s'; walk it with ipairs, or ask unit:has(status)")
        :format(key), 0)
    end
  end,
}

local function handle_or_nil(kind)
  return function(id) return id and handle(kind, id) end
end

local function handle_list(kind)
  return function(list)
    for i = 1, #list do list[i] = handle(kind, list[i]) end
    return setmetatable(list, LIST)
  end
end

-- Turns Python's plain answer into what the API promises.
local SHAPES = {
  unit = handle_or_nil("unit"),
  status = handle_or_nil("status"),
  units = handle_list("unit"),
  statuses = handle_list("status"),
  crystals = handle_list("crystal"),
  record = function(record) return setmetatable(record, RECORD) end,
}

local function plain(value)
  local kind = type(value)
  if kind == "table" or kind == "function" then return refs[value] or export(value) end
  return value
end

local function shaped(spec, answer)
  if spec.shape then return SHAPES[spec.shape](answer) end
  return answer
end

local function method(kind, name, spec)
  return function(self, a, b)
    if not ids[self] then error(("use a colon: %s:%s(...)"):format(kind, name), 0) end
    return (shaped(spec, ask(spec.request, refs[self], plain(a), plain(b))))
  end
end

for _, kind in ipairs { "unit", "status", "crystal" } do
  local fields, methods = host.fields[kind], {}
  for name, spec in next, host.methods[kind] or {} do methods[name] = method(kind, name, spec) end
  handle_metas[kind] = {
    __index = function(self, key)
      local spec = fields[key]
      if spec then
        local answer = (spec.hooked and frame.open and ask or yield)(spec.request, ids[self])
        if spec.shape then return (shaped(spec, answer)) end
        return answer
      end
      if methods[key] then return methods[key] end
      if key == "state" then return saved_table(ids[self]) end
      if kind == "status" then
        local data = definition("status", (string.gsub(ids[self], "#.*", "")))
        if fields_of_kind.status[key] then return data[key] end
        no_such("status field", key, fields, fields_of_kind.status, { state = true })
      end
      if host.methods.ctx[key] then
        error(("'%s' is a verb of ctx: write ctx:%s(%s, ...)"):format(key, key, kind), 0)
      end
      no_such(kind .. " field", key, fields, methods, { state = true })
    end,
    __newindex = function(_, key)
      error(("a %s's '%s' is read-only; change it with a verb of ctx, or use its .state")
        :format(kind, key), 0)
    end,
    __metatable = false,
  }
end

-- ctx. There is one, which stands for whichever script is running.

local ctx, verbs = {}, {}

local function check_colon(self, name)
  if self ~= ctx then error(("use a colon: ctx:%s(...)"):format(name), 0) end
end

for name, spec in next, host.methods.ctx do
  local shape = SHAPES[spec.shape]
  verbs[name] = function(self, a, b, c, d)
    if self ~= ctx then check_colon(self, name) end
    local answer = (frame.open and ask or yield)(
      name, refs[a] or plain(a), b and plain(b), c and plain(c), d)
    if shape then return (shape(answer)) end
    return answer
  end
end

-- These two hand back one of the script's own values, so Python only rolls.
function verbs.pick(self, list, purpose)
  check_colon(self, "pick")
  if type(list) ~= "table" then error("ctx:pick needs a list, got " .. type(list), 0) end
  if #list > 0 then return list[ask("pick", #list, plain(purpose))] end
end

function verbs.weighted(self, weights, purpose)
  check_colon(self, "weighted")
  if type(weights) ~= "table" then error("ctx:weighted needs a table of weights", 0) end
  local keys, numbers = tables.keys(weights), {}
  for i, key in ipairs(keys) do numbers[i] = weights[key] end
  return keys[ask("weighted", export(numbers), plain(purpose))]
end

local function own_definition(kind)
  return function() return frame.kind == kind and definition(kind, frame.id) or nil end
end

local function own_entity(kind, of_kind)
  return function()
    return frame.kind == of_kind and frame.entity and handle(kind, frame.entity) or nil
  end
end

local function nothing() end

-- ctx looks in the frame's `known`, then among the verbs, and only then comes here.
local local_fields = {
  user = nothing,
  owner = nothing,
  target = nothing,
  self = function() return definition(frame.kind, frame.id) end,
  skill = own_definition("skill"),
  item = own_definition("item"),
  event = own_definition("event"),
  status = own_entity("status", "status"),
  crystal = own_entity("crystal", "job"),
  state = function() return saved_table("") end,
}

local KNOWN = {
  __index = setmetatable(verbs, {
    __index = function(_, key)
      local read = local_fields[key]
      if read then return read() end
      local spec = host.fields.ctx[key]
      if spec then return (shaped(spec, ask(spec.request))) end
      no_such("verb or field of ctx", key, verbs, local_fields, host.fields.ctx)
    end,
  }),
}

local CTX = {
  __newindex = function(_, key)
    error(("ctx.%s cannot be set; keep values in ctx.state's fields"):format(key), 0)
  end,
  __metatable = false,
}
context.ctx = setmetatable(ctx, CTX)

-- A hook's event. There is one of these too.

local function check_event_field(_, key)
  if not frame.hook[key] then no_such("field of this hook's event", key, frame.hook) end
end

local UNIT_FIELDS = { "unit", "source", "target" }
local FIELDS = { __index = check_event_field }
local EVENT = {
  __newindex = function(_, key, value)
    check_event_field(nil, key)
    frame.event[key] = shaped(frame.hook[key], yield("set", key, plain(value)))
  end,
  __pairs = function() return tables.pairs(frame.event) end,
  __metatable = false,
}
context.event = setmetatable({}, EVENT)

-- These two run outside the scripts' coroutines, where no instruction hook slows them.

function context.switch(to)
  frame, CTX.__index, EVENT.__index = to, to.known, to.event
end

function context.enter(to, kind, id, user, target, entity, hook, event)
  local known = to.known or setmetatable({}, KNOWN)
  local own = definitions[kind] and definitions[kind][id]
  user = user and (handles[user] or handle("unit", user))
  known.user, known.owner, known.target = user, user, target and handle("unit", target)
  known.self, known.skill = own, kind == "skill" and own or nil
  if event then
    for _, key in next, UNIT_FIELDS do
      event[key] = event[key] and handle("unit", event[key])
    end
    setmetatable(event, FIELDS)
  end
  to.known, to.kind, to.id, to.entity, to.open = known, kind, id, entity, nil
  to.hook, to.event = event and host.hooks[hook], event
  frame, CTX.__index, EVENT.__index = to, known, event
end

trusted[ctx], trusted[context.event] = true, true
for _, verb in next, verbs do trusted[verb] = true end
return context
