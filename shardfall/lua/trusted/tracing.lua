-- Tells a tool of each write that stays in Lua: to saved tables, to mods' components, and to the
-- fields of their hooks. It wraps the functions that do those, in a runtime that is the tool's own,
-- so play pays nothing. lua/probe.py is the other half.
local host, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local saved, kept, context, export = modules.saved, modules.kept, modules.context, modules.export
local contents, refs, uncounted = tables.contents, tables.refs, limits.uncounted
local getinfo, written_at = debug.getinfo, modules.saved_values.written_at

local tracing = {}

-- `return ctx:damage(...)` is a tail call, which leaves no trace of its line. In the scope of a
-- variable that is to be closed, Lua makes it an ordinary one.
table.insert(modules.rewriter.additions, function(list, masked, prefix)
  for at in string.gmatch(masked, "()return%s+ctx:") do
    if not string.find(masked, "^[%w_]", at - 1) then
      list[#list + 1] = { at, 0.6, " local " .. prefix .. "held <close> = nil; " }
    end
  end
end)

-- A value as it would be saved, with words in place of what cannot be. Uncounted.
local function as_data(value, above)
  local kind = type(value)
  if kind == "string" then
    return utf8.len(value) and (string.byte(value) or 4) > 3 and value or "(not text)"
  elseif kind == "number" then
    return math.tointeger(value) or value - value == 0 and value or "(not a number)"
  elseif kind == "function" or kind == "thread" then
    return "(a " .. kind .. ")"
  elseif kind ~= "table" then
    return value
  elseif refs[value] then
    return (string.gsub(refs[value], "^\1", ""))
  end
  local real, data = contents[value] or value, {}
  above = above or { depth = 0 }
  if above[real] or above.depth > 16 then return "(a table)" end
  above[real], above.depth = true, above.depth + 1
  for key, item in next, real do
    limits.spend(10)
    data[math.tointeger(math.type(key) and key) or tostring(as_data(key, above))] =
      as_data(item, above)
  end
  above[real], above.depth = nil, above.depth - 1
  return data
end

local function tell(what, subject, details, value)
  limits.service(what, subject, as_data(details), as_data(value))
end

-- Saved tables. A script may go on writing to a table of its own that it has put into one, so that
-- becomes a shell too. All here is uncounted.

local roots = running.weak_keys() -- a saved table's data -> what Python calls it
local places = running.weak_keys() -- a table's data -> the data that has held it -> at which keys

local function holds(parent, key, real)
  local held = rawget(parent, key)
  return rawequal(contents[held] or held, real)
end

-- Calls found(root, keys) for each way from a saved table down to `real`, and on by `keys`.
local function each_way(real, keys, found)
  if roots[real] then return found(roots[real], keys) end
  for parent, held_at in next, #keys <= 16 and places[real] or {} do
    for _, key in ipairs(modules.order.keys(held_at)) do
      limits.spend(10)
      if holds(parent, key, real) then
        each_way(parent, { key, table.unpack(keys) }, found)
      else
        held_at[key] = nil
      end
    end
  end
end

local PASSING = { passing = true }

-- Its list part is as large as that of `t`, which decides the length of a table with gaps.
local function laid_out_like(t) return { table.unpack(t, 1, math.min(rawlen(t), 100000)) } end

local function watch(value, parent, key)
  if type(value) ~= "table" then return end
  if not contents[value] and (tables.metas[value] or not debug.getmetatable(value)) then
    local meta = debug.getmetatable(value)
    local real = laid_out_like(debug.setmetatable(value, nil))
    tables.hollow(debug.setmetatable(value, meta), PASSING, real)
    for inner_key, inner in next, real do
      watch(inner, real, inner_key)
    end
  end
  local real = contents[value]
  if real and modules.saved_values.is_plain(key) then
    places[real] = places[real] or running.weak_keys()
    places[real][parent] = places[real][parent] or {}
    places[real][parent][key] = true
  end
end

local function wrote(shell, key, value)
  local real = contents[shell]
  key = math.type(key) and math.tointeger(key) or key
  watch(value, real, key)
  each_way(real, { key }, function(root, keys) tell("wrote", root, keys, value) end)
end

function PASSING.write(shell, key, value)
  local real = contents[shell]
  rawset(real, key, value)
  written_at[real] = written_at[real] or {}
  written_at[real][key] = running.where()
  wrote(shell, key, value)
end

local function watch_saved_tables()
  local read, write = saved.KIND.read, saved.KIND.write
  function saved.KIND.read(shell, key)
    local inner = read(shell, key)
    watch(inner, contents[shell], math.type(key) and math.tointeger(key) or key)
    return inner
  end
  function saved.KIND.write(shell, key, value)
    local old = rawget(contents[shell], key)
    write(shell, key, value)
    if not rawequal(old, rawget(contents[shell], key)) then wrote(shell, key, value) end
  end
  modules.order.expect_shells()
end

function tracing.name(shell, root) roots[contents[shell]] = root end

-- Mods' components and hooks.

local function after_writes(meta, listener)
  local write = meta.__newindex
  function meta.__newindex(t, key, value)
    write(t, key, value)
    listener(t, key, value)
  end
end

local function watch_entities(store, entities)
  local metas_for, with_fields = store.metas_for, entities.with_fields
  function store.metas_for(column)
    local schema, row_meta, data_meta = column.schema, metas_for(column)
    after_writes(row_meta, function(row, key, value)
      if schema.sorts[key] == "table" then return end -- that is a saved table
      local entity = context.ids[store.data_of[row][store.BEARER]]
      uncounted(tell, "wrote", entity .. "\t" .. schema.id, { key }, value)
    end)
    return row_meta, data_meta
  end
  function entities.with_fields(meta, schema)
    if modules.schemas.hooks[schema.id] == schema then
      after_writes(meta, function(_, key, value) uncounted(tell, "answered", key, nil, value) end)
    end
    return with_fields(meta, schema)
  end
  for _, name in ipairs { "spawn", "despawn", "add", "remove", "quick_roll" } do
    local verb = context.verbs[name]
    context.verbs[name] = function(self, ...)
      local results = table.pack(verb(self, ...))
      uncounted(tell, "did", name, { ... }, results[1])
      return table.unpack(results, 1, results.n)
    end
  end
  running.watching_lines = true -- a quick sweep would write to the bare data
end

-- File-level state.

local variables, changes

local function remember_changes(kind)
  local write = kind.write
  function kind.write(t, key, value)
    local real = contents[t]
    changes[real] = changes[real] or {}
    changes[real][key] = changes[real][key] or { rawget(real, key) }
    write(t, key, value)
  end
end

-- Undoes what scripts that were cut short have left behind, which is quicker than a new runtime.
function tracing.recover()
  kept.restore(variables)
  for real, olds in next, changes do
    for key, old in next, olds do
      rawset(real, key, old[1])
    end
  end
  changes = {}
end

-- Nothing hears of a write to a variable, so this looks at them all after each line. A count would
-- be thrown by its steps, so lines stand in for instructions.
function tracing.watch_variables()
  local last, source, line, lines = variables, nil, nil, 0
  local function look(event)
    local now = kept.snapshot()
    for i = 1, now and source and kept.watched() or 0 do
      if not tables.identical(now[i], last[i]) then kept.assigned_at[i] = source .. ":" .. line end
    end
    local info = getinfo(event == "return" and 3 or 2, "Sl")
    if info and running.file_of(info) then
      source, line = running.file_of(info), info.currentline
    end
    last, lines = now, (lines + 1) % 100
    if lines == 0 then limits.check() end
  end
  function limits.count(thread) debug.sethook(thread, look, "lr") end
end

-- Play looks at the depth of calls only now and then, and our own steps move those looks. To meet
-- that limit where play has met it, this looks at each call.
local count_steps = limits.count

local function look_at_depth(event)
  if event == "count" then return limits.check() end
  if getinfo(host.max_calls - 1, "") then limits.stop("calls") end
end

local function count_calls(thread) debug.sethook(thread, look_at_depth, "c", limits.STEP) end

function tracing.watch_depth(on)
  if on then
    limits.count = count_calls
  elseif limits.count == count_calls then -- and not that of watch_variables
    limits.count = count_steps
  end
end

-- Call once the mods have loaded.
function tracing.start()
  variables, changes = kept.snapshot(), {}
  remember_changes(kept.TABLE)
  remember_changes(kept.BUILT_IN)
  watch_saved_tables()
  if modules.store then watch_entities(modules.store, modules.entities) end
end

return tracing
