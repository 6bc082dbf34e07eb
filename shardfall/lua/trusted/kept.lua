-- What a file's top level holds is in no save. A script may change it for a while, as a flag or a
-- buffer, but by the time that the outermost script ends or waits, it must be as loading left it.
-- All here is uncounted.
local _, modules = ...
local running, tables = modules.running, modules.tables
local contents, kinds, metas, identical =
  tables.contents, tables.kinds, tables.metas, tables.identical
local getupvalue, getinfo, HAS_ADDRESS = debug.getupvalue, debug.getinfo, modules.order.HAS_ADDRESS

-- `assigned_at` has the line of the last write to each variable, while tracing.lua watches those.
local kept = { assigned_at = {} }

local ADVICE = "would not be saved. Keep the value in ctx.state"

local names = running.weak_keys() -- a table's contents -> the variable that leads to it
local functions = running.weak_keys()
local variables = {} -- each that some function may assign: that function, and its index there

local function write(t, key, value)
  local real = contents[t]
  if running.loading then
    if kept.on_write then kept.on_write(t, key) end
  else
    local head = running.frame.head
    head.changes = head.changes or {}
    head.changes[real] = head.changes[real] or {}
    if not head.changes[real][key] then
      head.changes[real][key] = { shell = t, key = key, old = rawget(real, key) }
      table.insert(head.changes, head.changes[real][key])
    end
    head.changes[real][key].at = running.where()
  end
  rawset(real, key, value)
end

kept.TABLE = { kept = true, write = write }
kept.BUILT_IN = { kept = true, write = write, protected = true } -- globals and libraries

local function is_ours(f)
  local source = getinfo(f, "S").source
  return source == "=shardfall" or source == "=[C]"
end

-- Calls visit(value, name) once for each table and function of the mods that `roots` can reach.
-- `roots` has a name for each. Of the names on the shortest ways to a value, it gets the least.
function kept.walk(roots, visit)
  local seen, level = {}, roots
  while next(level) do
    local next_level = {}
    local function add(value, name)
      local kind = type(value)
      if (kind == "table" or kind == "function") and not (seen[value] or level[value]) then
        if not next_level[value] or name < next_level[value] then next_level[value] = name end
      end
    end
    for value, name in next, level do
      seen[value] = true
      if type(value) == "function" and not is_ours(value) then
        for index = 1, getinfo(value, "u").nups do
          local variable, held = getupvalue(value, index)
          add(held, variable)
        end
        visit(value, name)
      elseif type(value) == "table" and (kinds[value] or kept.TABLE).kept then
        for key, item in next, contents[value] or value do
          add(key, name)
          add(item, name == "_ENV" and type(key) == "string" and key or name)
        end
        add(metas[value], name)
        visit(value, name)
      end
    end
    level = next_level
  end
end

function kept.freeze(roots)
  kept.walk(roots, function(value, name)
    if type(value) == "table" then
      if not contents[value] then tables.hollow(value, kept.TABLE) end
      local real = contents[value]
      names[real] = names[real] and names[real] < name and names[real] or name
    else
      functions[value] = true
      for index in pairs(getupvalue(value, 1) and modules.bytecode.assigned(value) or {}) do
        variables[#variables + 1] = { value, index + 1 }
      end
    end
  end)
  running.loading = false
end

-- The variables' values, to hold a script to. Nil if there are none to watch.
function kept.snapshot()
  if not variables[1] then return nil end
  local values = {}
  for i = 1, #variables do
    local _, value = getupvalue(variables[i][1], variables[i][2])
    values[i] = value
  end
  return values
end

function kept.watched() return #variables end

function kept.restore(values)
  for i = 1, #variables do
    debug.setupvalue(variables[i][1], variables[i][2], values[i])
  end
end

-- `lib = lib or require "lib"` is done again at each use, so forgetting it changes nothing.
local function is_module(value)
  for _, results in ipairs { running.load_scope.modules, running.scope().modules } do
    for _, result in next, results do
      if HAS_ADDRESS[type(value)] and rawequal(result.value, value) then return true end
    end
  end
end

local function check_variables(values)
  local least -- whichever order the walk found them in
  for i = 1, #variables do
    local name, value = getupvalue(variables[i][1], variables[i][2])
    if values[i] == nil and value ~= nil and is_module(value) then
      debug.setupvalue(variables[i][1], variables[i][2], nil)
    elseif not identical(value, values[i]) then
      local info = getinfo(variables[i][1], "S")
      local complaint = string.format(
        "%s: the file-level variable '%s' was changed, but it %s",
        kept.assigned_at[i] or string.sub(info.source, 2) .. ":" .. info.linedefined,
        name,
        ADVICE
      )
      least = least and least < complaint and least or complaint
    end
  end
  if least then error(least, 0) end
end

-- Whether it is an object that will not outlast the script.
local function is_passing(value)
  if contents[value] then return kinds[value].passing end
  if not HAS_ADDRESS[type(value)] or functions[value] then return false end
  return not (debug.getmetatable(value) or {}).protected
end

-- Some additions are made again at each use, so forgetting them changes nothing: a class's
-- `self.__index = self`, and an entry of a weak table that the collector could take at once.
local function may_forget(change, value)
  local meta = metas[change.shell]
  local mode = meta and rawget(contents[meta] or meta, "__mode")
  if change.old ~= nil then return false end
  if change.key == "__index" and rawequal(value, change.shell) then return true end
  return type(mode) == "string"
    and (
      string.find(mode, "k") and is_passing(change.key)
      or string.find(mode, "v") and is_passing(value)
    )
end

local function complaint_about(real, key)
  if names[real] ~= "_ENV" then
    return "'" .. names[real] .. "' is a file-level table, so a change to it " .. ADVICE
  end
  return "the global '"
    .. (type(key) == "string" and key or "?")
    .. "' cannot be set in play: it "
    .. "would not be saved. Declare it 'local' in the function, or keep the value in ctx.state"
end

-- What a script has put in file-level state, and has yet to take out.
function kept.newly_held(head)
  local held = {}
  for i = 1, head.variables and #variables or 0 do
    local _, value = getupvalue(variables[i][1], variables[i][2])
    if not identical(value, head.variables[i]) then held[#held + 1] = value end
  end
  for _, change in ipairs(head.changes or {}) do
    held[#held + 1] = rawget(contents[change.shell], change.key)
  end
  return held
end

-- Call when a script that is its own `head` ends or waits.
function kept.check(head)
  if head.variables then check_variables(head.variables) end
  for _, change in ipairs(head.changes or {}) do
    local real = contents[change.shell]
    local value = rawget(real, change.key)
    if not (identical(value, change.old) or may_forget(change, value)) then
      running.fail_at(change.at, complaint_about(real, change.key) .. running.late_require())
    end
    rawset(real, change.key, change.old)
  end
end

return kept
