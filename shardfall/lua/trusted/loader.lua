-- Running a mod's files: its globals, and the functions that define and change content.
local host, modules = ...
local tables, library, context = modules.tables, modules.library, modules.context
local yield, getinfo, export = coroutine.yield, debug.getinfo, tables.export

local loader = { functions = {} }
local functions = loader.functions
local environments, results, loading = {}, {}, true

function loader.name_function(f)
  local info = getinfo(f, "S")
  functions[#functions + 1] = f
  return ("\2%d %s:%d"):format(#functions, string.sub(info.source, 2), info.linedefined)
end

local name_function = loader.name_function

for kind, name in pairs(host.definers) do
  library[name] = function(id, fields)
    yield("declare", kind, export(id))
    local function define(given) yield("define", kind, id, export(given, name_function)) end
    if fields == nil then return define end
    define(fields)
  end
end

function library.patch(kind, id, fields)
  yield("patch", export(kind), export(id), export(fields, name_function))
end

function library.remove(kind, id) yield("remove", export(kind), export(id)) end

function library.final(f) yield("final", export(f, name_function)) end

function library.require(name)
  local result = results[yield("require", export(name))]
  return result == nil or result
end

function library.content(kind, id)
  if loading then return yield("find", export(kind), export(id)) end
  return context.find(kind, id)
end

function library.all(kind)
  local found = yield("all", export(kind))
  for i = 1, loading and 0 or #found do found[i] = context.definition(kind, found[i]) end
  return found
end

-- In a patch, takes a field away.
library.NONE = tables.freeze({}, "NONE cannot be changed")
tables.refs[library.NONE] = "\3NONE"

for _, value in pairs(library) do tables.trusted[value] = true end

local function environment(mod)
  if not environments[mod] then
    local globals = {}
    environments[mod] = setmetatable(globals, {
      __index = function(_, name)
        if name == "_G" then return globals end
        if library[name] ~= nil then return library[name] end
        local known = tables.keys(globals)
        table.move(tables.keys(library), 1, 100, #known + 1, known)
        yield("unknown", "global", library.tostring(name), known)
      end,
      __metatable = false,
    })
  end
  return environments[mod]
end

function loader.run_file(mod, path, source)
  local chunk, problem = load(source, "@" .. path, "t", environment(mod))
  if not chunk then error(problem, 0) end
  results[path] = chunk()
end

function loader.finish()
  loading = false
  for _, mod in ipairs(tables.keys(environments)) do
    local globals = environments[mod]
    tables.freeze(globals, "")
    debug.getmetatable(globals).__newindex = function(_, name)
      error(("the global '%s' cannot be set in play: it would not be saved. Declare it 'local' "
        .. "in the function, or keep the value in ctx.state"):format(library.tostring(name)), 0)
    end
  end
  modules.freezer.freeze(functions)
end

return loader
