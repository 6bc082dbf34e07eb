-- What a running script sees: ctx, a hook's event, and handles. Nothing here calls Python. It
-- yields a request, and is resumed with the answer.
local host, modules = ...
local running, tables, definitions = modules.running, modules.tables, modules.definitions
local yield, uncounted, type = coroutine.yield, modules.limits.uncounted, type
local refs, format, concat = tables.refs, string.format, table.concat

local context = {}

local function names_in(...)
  local known = {}
  for _, names in ipairs { ... } do
    for name in next, tables.contents[names] or names do
      if type(name) == "string" then known[#known + 1] = name end
    end
  end
  return known
end

-- Ends the script with an error that gives the nearest of these tables' keys.
function context.no_such(what, key, a, b, c)
  yield("unknown", what, modules.strings.tostring(key), uncounted(names_in, a, b, c))
end
local no_such = context.no_such

-- A script keeps it by its owner, or by `holder` where an owner can have another in its place.
local function saved_table(owner, holder)
  local frame = running.frame
  local states = frame.states or {}
  frame.states = states
  if holder then
    states[holder] = states[holder] or {}
    states = states[holder]
  end
  states[owner] = states[owner] or yield("load", owner)
  return states[owner]
end
context.saved_table = saved_table

-- Handles. Each read asks Python, so a handle is never out of date.

-- By kind first: one id may be a unit's in one game or trial, and a crystal's in the next.
local handle_metas, handles = {}, {}
for kind in pairs(host.handles) do
  handles[kind] = setmetatable({}, { __mode = "v" })
end
local ids = running.weak_keys()

-- Uncounted.
local function handle(kind, id)
  local found = handles[kind][id]
  if not found then
    found = setmetatable({}, handle_metas[kind])
    handles[kind][id], ids[found], refs[found] = found, id, "\1" .. id
  end
  return found
end

context.handle, context.ids = handle, ids

-- Whether a name is that of a mod's component, and then its value; or else all such names.
-- entities.lua replaces this.
function context.part() return false, {} end

local RECORD = {
  __index = function(record, key) no_such("field", key, record) end,
  protected = true,
}

local LIST = {
  __index = function(_, key)
    if type(key) == "string" then
      error(
        format(
          "this is a list, so it has no '%s'; walk it with ipairs, or ask unit:has(status)",
          key
        ),
        0
      )
    end
  end,
  never_yields = true,
}

local function handle_or_nil(kind)
  return function(id) return id and handle(kind, id) end
end

local function handle_list(kind)
  return function(...)
    local list = { ... }
    for i = 1, #list do
      list[i] = handle(kind, list[i])
    end
    return setmetatable(list, LIST)
  end
end

-- Python hands over the values of such a list, of a record or of an event one by one, since making
-- a table is slow there. This gives the function that puts them under their keys.
local function constructor(keys)
  local parameters, fields = {}, {}
  for i, key in ipairs(keys) do
    parameters[i], fields[i] = "v" .. i, format("[%q] = v%d", key, i)
  end
  local source = "return function(%s) return { %s } end"
  return load(format(source, concat(parameters, ", "), concat(fields, ", ")), "=shardfall")()
end

local function record_of(keys)
  local make = constructor(keys)
  return function(...) return setmetatable(make(...), RECORD) end
end

local SHAPES = {}
for kind in pairs(host.handles) do
  SHAPES[kind], SHAPES[kind .. "[]"] = handle_or_nil(kind), handle_list(kind)
end

-- By request: what turns Python's plain answer into what the API promises. The runner applies it.
context.shapes = {}
for request, shape in pairs(host.shapes) do
  context.shapes[request] = SHAPES[shape] or record_of(host.records[request])
end

local function method(kind, name, request)
  return function(self, a, b)
    if not ids[self] then error(format("use a colon: %s:%s(...)", kind, name), 0) end
    return yield(request, self, a, b)
  end
end

for kind, about in pairs(host.handles) do
  local fields, methods = host.fields[kind], {}
  for name, request in pairs(host.methods[kind]) do
    methods[name] = method(kind, name, request)
  end
  local own_names = { state = true }
  for name in pairs(fields) do
    own_names[name] = true
  end
  handle_metas[kind] = {
    __index = function(self, key)
      local request = fields[key]
      if request then return yield(request, ids[self]) end
      if methods[key] then return methods[key] end
      if key == "state" then return saved_table(ids[self]) end
      local defined = about.reads_definition and uncounted(definitions.fields, about.defined_by)
      if defined and defined[key] then
        return uncounted(definitions.get, about.defined_by, string.match(ids[self], "^[^#]*"))[key]
      end
      local found, part = context.part(self, key)
      if found then return part end
      if host.methods.ctx[key] and not defined then
        error(format("'%s' is a verb of ctx: write ctx:%s(%s, ...)", key, key, kind), 0)
      end
      no_such(kind .. " field", key, own_names, defined or methods, part)
    end,
    __newindex = function(_, key)
      error(
        format(
          "a %s's '%s' is read-only; change it with a verb of ctx, or use its .state",
          kind,
          modules.strings.tostring(key)
        ),
        0
      )
    end,
    handle = kind,
    protected = true,
  }
end

-- ctx. There is one, which stands for whichever script is running.

local ctx, verbs = {}, {}

local function refuse_dot(name) error(format("use a colon: ctx:%s(...)", name), 0) end

for name in pairs(host.methods.ctx) do
  verbs[name] = function(self, a, b, c, d)
    if self ~= ctx then refuse_dot(name) end
    return yield(name, a, b, c, d)
  end
end

-- These two hand back one of the script's own values, so Python only rolls.
function verbs.pick(self, list, purpose)
  if self ~= ctx then refuse_dot("pick") end
  if type(list) ~= "table" then error("ctx:pick needs a list, got " .. type(list), 0) end
  local size = modules.length.of(list)
  if size > 0 then return list[yield("pick", size, purpose)] end
end

function verbs.weighted(self, weights, purpose)
  if self ~= ctx then refuse_dot("weighted") end
  if type(weights) ~= "table" then error("ctx:weighted needs a table of weights", 0) end
  local keys, numbers = uncounted(modules.order.keys, weights), {}
  for i = 1, #keys do
    numbers[i] = weights[keys[i]]
  end
  return keys[yield("weighted", numbers, purpose)]
end

local function own_entity(kind, of_kind)
  return function(frame)
    return frame.kind == of_kind and frame.entity and uncounted(handle, kind, frame.entity) or nil
  end
end

local function nothing() return nil end

-- ctx looks in the frame's `known`, then among the verbs, and only then comes here.
local local_fields = {
  user = nothing,
  owner = nothing,
  target = nothing,
  self = nothing,
  state = function() return saved_table("") end,
}
for kind in pairs(host.own_kinds) do
  local_fields[kind] = nothing
end
for kind, about in pairs(host.handles) do
  if about.defined_by ~= "" then local_fields[kind] = own_entity(kind, about.defined_by) end
end

local KNOWN = {
  __index = setmetatable(verbs, {
    __index = function(_, key)
      local read, request = local_fields[key], host.fields.ctx[key]
      if read then return read(running.frame) end
      if request then return yield(request) end
      no_such("verb or field of ctx", key, verbs, local_fields, host.fields.ctx)
    end,
  }),
}

local CTX = {
  __newindex = function(_, key)
    error(
      format(
        "ctx.%s cannot be set; keep values in ctx.state's fields",
        modules.strings.tostring(key)
      ),
      0
    )
  end,
  protected = true,
}
context.ctx, context.verbs, context.fields = setmetatable(ctx, CTX), verbs, local_fields

-- A hook's event. There is one of these too.

local function check_event_field(_, key)
  local fields = running.frame.hook
  if not fields[key] then no_such("field of this hook's event", key, fields) end
end

-- By hook: how to make its event, and which kinds of handle its fields hold.
local event_forms = setmetatable({}, {
  __index = function(forms, hook)
    local form = { make = constructor(host.hook_fields[hook]), handles = {} }
    for key, shape in pairs(host.hooks[hook]) do
      form.handles[key] = host.handles[shape] and shape
    end
    forms[hook] = form
    return form
  end,
})

local FIELDS = { __index = check_event_field }
local EVENT = {
  __newindex = function(_, key, value)
    check_event_field(nil, key)
    local frame = running.frame
    local answer, shape = yield("set", key, value), SHAPES[frame.hook[key]]
    if shape then answer = uncounted(shape, answer) end
    frame.event[key] = answer
  end,
  __pairs = function() return modules.order.pairs(running.frame.event) end,
  protected = true,
}
context.event = setmetatable({}, EVENT)

local ACTOR, OWN_KINDS = host.actor, host.own_kinds
local actors = handles[ACTOR]

-- These two are uncounted.

function context.switch(frame)
  running.frame, CTX.__index, EVENT.__index = frame, frame.known, frame.event
end

function context.enter(frame, kind, id, user, target, entity, hook, ...)
  local known = frame.known or setmetatable({}, KNOWN)
  local own = kind and definitions.get(kind, id)
  user = user and (actors[user] or handle(ACTOR, user))
  target = target and (actors[target] or handle(ACTOR, target))
  known.user, known.owner, known.target = user, user, target
  known.self = own
  if kind ~= frame.kind and OWN_KINDS[frame.kind] then known[frame.kind] = nil end
  if OWN_KINDS[kind] then known[kind] = own end
  local event
  if hook then
    local form = event_forms[hook]
    event = form.make(...)
    for key, of_kind in next, form.handles do
      local id = event[key]
      event[key] = id and (handles[of_kind][id] or handle(of_kind, id))
    end
    setmetatable(event, FIELDS)
  end
  frame.known, frame.kind, frame.entity = known, kind, entity
  frame.hook, frame.event = event and host.hooks[hook], event
  running.frame, CTX.__index, EVENT.__index = frame, known, event
end

return context
