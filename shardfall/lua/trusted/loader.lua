-- The globals that define, change and look up content, and the end of loading.
local host, modules = ...
local running, tables, definitions = modules.running, modules.tables, modules.definitions
local yield, uncounted, shared = coroutine.yield, modules.limits.uncounted, modules.globals.shared

-- Python knows a function by its number in `functions`. `owners` has the mod that handed it in.
local loader = { functions = {}, owners = {}, exported = {} }
local functions = loader.functions

-- The requests that take functions.
loader.NAMING = { define = true, patch = true, wrap = true, final = true, test = true }

function loader.name_function(f)
  local info = debug.getinfo(f, "S")
  local at = running.file_of(info) and running.file_of(info) .. ":" .. info.linedefined
  functions[#functions + 1], loader.owners[#functions + 1] = f, running.frame.mod
  return string.format("\2%d %s", #functions, at or running.where() or "shardfall:0")
end

-- What defines one of a kind. Where that is a kind itself, the result is the definer of its own.
local function definer(kind)
  return function(id, fields)
    yield("declare", kind, id)
    local function define(given)
      local new_kind = yield("define", kind, id, given)
      if new_kind then return definer(new_kind) end
    end
    if fields == nil then return define end
    return define(fields)
  end
end

local later = modules.globals.later

for kind, name in pairs(host.definers) do
  local globals = host.later_kinds[kind] and later or shared
  globals[name] = definer("base:" .. kind) -- which no mod's own kind can hide
end

later.definer = definer

if later.game then
  function later.game(fields) yield("define", "base:game", "game", fields) end
end

function shared.patch(kind, id, fields) yield("patch", kind, id, fields) end

function later.append(kind, id, fields) yield("append", kind, id, fields) end

function later.wrap(kind, id, path, layer) yield("wrap", kind, id, { path = path, layer = layer }) end

later.tuning = definer "base:tuning"

local function exported(f)
  local mod = running.frame.mod
  uncounted(loader.name_function, f) -- so that what it can reach is watched
  table.insert(loader.exported, f)
  return function(...)
    if running.loading or not modules.layers then return f(...) end
    return modules.layers.call_as(mod, f, ...)
  end
end

-- A function that runs as this mod, whoever calls it. In a table, each is replaced by such a one.
function later.export(value)
  if not running.loading then error("export works only while a mod loads", 0) end
  if type(value) == "function" then return exported(value) end
  if type(value) ~= "table" then error("export takes a function, or a table of them", 0) end
  for key, item in modules.order.pairs(value) do
    if type(item) == "function" then value[key] = exported(item) end
  end
  return value
end

function shared.remove(kind, id) yield("remove", kind, id) end

function shared.final(f) yield("final", f) end

function shared.content(kind, id)
  if running.loading then return yield("find", kind, id) end
  return uncounted(definitions.find, kind, id)
end

function shared.all(kind)
  if running.loading then return yield("all", kind) end
  return uncounted(definitions.all, kind)
end

-- In a patch, takes a field away.
shared.NONE = tables.shell({}, { complaint = "NONE cannot be changed", protected = true })
tables.refs[shared.NONE] = "\3NONE"

-- All that scripts can reach once loading is over, each with a name for errors. Uncounted.
function loader.roots()
  local roots = {}
  local function add(value, name)
    if modules.order.HAS_ADDRESS[type(value)] and not (roots[value] and roots[value] < name) then
      roots[value] = name
    end
  end
  for _, f in ipairs(functions) do
    add(f, "a function")
  end
  for path, result in pairs(modules.files.results) do
    add(result.value, path)
  end
  for _, own in pairs(modules.globals.by_mod) do
    for name, library in pairs(own.libraries) do
      add(library, name == "_G" and "_ENV" or name)
    end
    add(own.loaded, "package.loaded")
    add(own.preload, "package.preload")
  end
  return roots
end

function loader.finish() modules.kept.freeze(loader.roots()) end

return loader
