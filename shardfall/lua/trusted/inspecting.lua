-- What a debugger sees of a script that stands at a mark: its calls, its variables, and the values
-- of expressions. Reading a handle asks Python, so each look is a script too, a query on top of the
-- others. lua/inspection.py is the other half.
local host, modules = ...
local running, tables, context, export =
  modules.running, modules.tables, modules.context, modules.export
local contents, refs, uncounted = tables.contents, tables.refs, modules.limits.uncounted
local getinfo, getmeta, frames = debug.getinfo, debug.getmetatable, modules.runner.frames

local inspecting = {}

-- The calls in mods' files at this depth, innermost first, each as its info.
local function calls_at(depth, what)
  local calls, thread, level = {}, frames[depth].thread, 0
  while thread do
    local info = getinfo(thread, level, what)
    if not info then
      thread, level = running.resumers[thread], -1
    elseif running.file_of(info) then
      calls[#calls + 1], info.thread, info.level = info, thread, level
    end
    level = level + 1
  end
  return calls
end

function inspecting.count(depth)
  local count = 0
  for each = 1, depth do
    count = count + #calls_at(each, "S")
  end
  return count
end

-- Variables.

local SCOPE = {} -- the metatable of `names` with their `values`

local HELPERS = " mark held joined raised measured as_key " -- of rewriter.lua, after their prefix

local function is_ours(name)
  local helper = string.match(name, "^op_[op_]*(.*)$")
  if helper and string.find(HELPERS, " " .. helper .. " ", 1, true) then return true end
  return name == "_ENV" or string.byte(name) == 40 -- Lua's own are in brackets
end

local function scope_of(read)
  local scope, places = setmetatable({ names = {}, values = {} }, SCOPE), {}
  for index = 1, math.huge do
    local name, value = read(index)
    if not name then return scope end
    if not is_ours(name) then
      places[name] = places[name] or #scope.names + 1 -- an inner one hides an outer
      scope.names[places[name]], scope.values[name] = name, { value }
    end
  end
end

local function locals_of(call)
  local scope = scope_of(function(index) return debug.getlocal(call.thread, call.level, index) end)
  local rest = {}
  while debug.getlocal(call.thread, call.level, -#rest - 1) and #rest < 200 do
    rest[#rest + 1] = select(2, debug.getlocal(call.thread, call.level, -#rest - 1)) or false
  end
  if rest[1] ~= nil then
    scope.names[#scope.names + 1], scope.values["..."] = "...", { rest }
  end
  return scope
end

local function upvalues_of(call)
  return scope_of(function(index) return debug.getupvalue(call.func, index) end)
end

local function compile(expression, call)
  local locals, upvalues = locals_of(call).values, upvalues_of(call).values
  local globals = modules.globals.of(string.match(running.file_of(call), "^[^/]*")).scripts
  local always = { ctx = { context.ctx }, e = running.frame.event and { context.event } }
  local environment = setmetatable({}, {
    __index = function(_, name)
      local found = locals[name] or upvalues[name] or always[name]
      if found then return found[1] end
      local global = rawget(contents[globals], name)
      if global == nil then context.no_such("variable", name, locals, upvalues, globals) end
      return global
    end,
    __newindex = function(_, name) error("an expression cannot set '" .. name .. "'", 0) end,
  })
  return modules.rewriter.compile("return " .. expression, "=shardfall", environment)
end

-- Values.

local function sorted_names(...)
  local names = {}
  for _, set in ipairs { ... } do
    for name in next, set do
      names[name] = true
    end
  end
  return modules.order.keys(names)
end

-- Its keys, and whether to read them as a script would. Uncounted.
local function keys_of(value)
  local meta, schemas = getmeta(value) or {}, modules.schemas
  if meta == SCOPE then return { keys = value.names } end
  if rawequal(value, context.ctx) then
    return { keys = sorted_names(context.fields, host.fields.ctx), asks = true }
  elseif rawequal(value, context.event) then
    return { keys = sorted_names(running.frame.event or {}), asks = true }
  elseif meta.handle then
    local own = host.fields[meta.handle] and { state = true } or { id = true }
    local parts = schemas and schemas.known("component") or {}
    local short = {}
    for name in next, parts do
      local prefix, rest = string.match(name, "^(.*):(.*)$")
      short[name] = not (prefix and parts[rest] == parts[name]) or nil
    end
    return { keys = sorted_names(own, host.fields[meta.handle] or {}, short), asks = true }
  elseif meta.fields_of then
    local schema = schemas.components[meta.fields_of] or schemas.hooks[meta.fields_of]
    return { keys = schema.order, asks = true }
  end
  return { keys = modules.order.keys(value) }
end

local function place_of(f)
  local info = getinfo(f, "S")
  local file = running.file_of(info)
  return file and "function at " .. file .. ":" .. info.linedefined or "function"
end

-- Its text, and its type.
local function describe(value)
  local kind = type(value)
  if kind == "function" then return place_of(value), kind end
  if kind == "thread" then return "coroutine", kind end
  if kind ~= "table" then return uncounted(export.spell_out, value), kind end
  local meta = getmeta(value) or {}
  if meta == SCOPE then return "", "scope" end
  if rawequal(value, context.ctx) then return "ctx", "ctx" end
  if meta.handle then return meta.handle .. " " .. context.ids[value], meta.handle end
  if refs[value] then
    return (modules.order.categories[value] or "") .. " " .. refs[value], "definition"
  end
  if meta.fields_of or rawequal(value, context.event) then
    local fields = {}
    for _, key in ipairs(uncounted(keys_of, value).keys) do
      fields[key] = value[key]
    end
    return uncounted(export.spell_out, fields), meta.fields_of or "event"
  end
  return uncounted(export.spell_out, value), kind
end

-- Python knows a value by its place in `held`.
local held, keys_by_place = { n = 0 }, {}

local function hold(value, name)
  held.n = held.n + 1
  held[held.n] = value
  local text, kind = describe(value)
  local opens = type(value) == "table" and (getmeta(value) or next(value)) and "+" or ""
  if contents[value] and next(contents[value]) == nil then opens = "" end
  local parts = { held.n, name or "", text, kind, opens, value and "+" or "" }
  for i, part in ipairs(parts) do
    parts[i] = string.gsub(export.readable(tostring(part)), "\0", "?")
  end
  return table.concat(parts, "\0")
end

local JOBS = {}

function JOBS.locals(call) return hold(uncounted(locals_of, call)) end

function JOBS.upvalues(call) return hold(uncounted(upvalues_of, call)) end

function JOBS.ctx() return hold(context.ctx) end

function JOBS.value(call, expression)
  local chunk = uncounted(compile, expression, call)
  if type(chunk) == "string" then error(chunk, 0) end
  return hold((chunk()))
end

function JOBS.size(_, place)
  keys_by_place[place] = keys_by_place[place] or uncounted(keys_of, held[place])
  return #keys_by_place[place].keys
end

-- Nil for a field that this ctx or handle does not have.
function JOBS.child(_, place, position)
  local value, about = held[place], keys_by_place[place]
  local key = about.keys[position]
  local name = type(key) == "string" and key or "[" .. describe(key) .. "]"
  if getmeta(value) == SCOPE then return hold(value.values[key][1], name) end
  if not about.asks then return hold(rawget(contents[value] or value, key), name) end
  local found = value[key]
  if found ~= nil then return hold(found, name) end
end

-- Has the running script see what the one at `depth` does, and gives that one's call. Uncounted.
local function stand_in(depth, number)
  local frame, other = running.frame, frames[depth]
  frame.mod, frame.hook, frame.event, frame.states = other.mod, other.hook, other.event, {}
  frame.opened, frame.query = {}, { role = "an expression", seen = {} }
  for owner, state in next, other.states or {} do
    frame.states[owner] = state
  end
  context.switch(frame)
  return calls_at(depth, "Sf")[number]
end

function modules.runner.TASKS.inspect(_, job)
  return JOBS[job.name](uncounted(stand_in, job.depth, job.call), job[1], job[2])
end

function inspecting.forget()
  held, keys_by_place = { n = 0 }, {}
end

return inspecting
