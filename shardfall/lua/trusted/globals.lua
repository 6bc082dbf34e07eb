-- Each mod's globals. Its scripts see them strictly: a name that is not set is most likely a slip
-- of the pen. Its vendor/ files see the same globals as stock Lua would, with nil for such a name.
local host, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local contents, uncounted, no_such = tables.contents, limits.uncounted, modules.context.no_such
local BUILT_IN, basics, numbers = modules.kept.BUILT_IN, modules.basics, modules.numbers

-- `shared` has the globals that are the same for every mod, and `later` those of API 2. `by_mod`
-- has the environments of each.
local globals = { shared = basics, later = {}, by_mod = {} }

local function traceback(message) return message end

local LIBRARIES = {
  coroutine = modules.coroutines.coroutine,
  math = numbers.math,
  string = modules.strings.string,
  table = modules.lists,
  utf8 = modules.strings.utf8,
  -- These are there to be asked for what they lack, as in `local clock = os.clock`.
  debug = { traceback = traceback },
  io = {},
  os = {},
  package = { config = "/\n;\n?\n!\n-\n", path = "", cpath = "" },
}

-- What libraries for Lua 5.1 and 5.2 use without asking.
local OLDER = {
  _G = { unpack = modules.lists.unpack },
  math = {
    atan2 = numbers.math.atan,
    log10 = function(x) return numbers.math.log(x, 10) end,
    pow = function(x, y)
      return numbers.power(modules.arguments.number(x), modules.arguments.number(y))
    end,
    ldexp = function(x, exponent) return x * numbers.power(2, exponent) end,
  },
  table = { getn = modules.length.of },
}

local function copy_of(t)
  local twin = {}
  for key, value in next, t do
    twin[key] = value
  end
  return twin
end

local function note_missed(library, name) running.scope().missed[name] = library end

-- Whether code may fairly ask for this name, to learn where it runs.
local function is_known_absent(library, name)
  if not (host.absent[library] or {})[name] then return false end
  uncounted(note_missed, library, name)
  return true
end

local function strict(library, real)
  return tables.shell(
    setmetatable(real, {
      __index = function(_, name)
        if is_known_absent(library, name) then return nil end
        no_such(library == "_G" and "global" or library .. " function", name, real)
      end,
    }),
    BUILT_IN
  )
end

-- Another view of the same table. `instead` has the values that it shows differently.
local function lenient(library, real, instead, older)
  local view = tables.shell(real, BUILT_IN)
  debug.getmetatable(view).__index = function(_, name)
    limits.credit = limits.credit + 12
    local value = rawget(real, name)
    if value ~= nil then return instead[value] or value end
    if older[name] then return older[name] end
    is_known_absent(library, name)
    return nil
  end
  debug.getmetatable(view).never_yields = false
  return view
end

local function address(object)
  return string.format(": 0x%014x", uncounted(modules.order.serial, object))
end

-- Libraries tell objects apart by this text.
local function tostring_with_address(value) return modules.strings.tostring(value, address) end

local function compile(source, name, environment)
  limits.spend(20 * #source)
  return modules.rewriter.compile(source, name, environment)
end

local function read_all(reader)
  local parts = {}
  for part in reader do
    if part == "" then break end
    parts[#parts + 1] = modules.arguments.text(part)
  end
  return table.concat(parts)
end

local function loader_for(default_environment)
  return function(source, name, mode, ...)
    if type(source) == "function" then
      local ok, text = basics.pcall(read_all, function() return (source()) end)
      if not ok then return nil, text end
      source, name = text, name or "=(load)"
    end
    source = modules.arguments.text(source)
    if not string.find(mode or "t", "t") then return nil, "scripts can load only text" end
    -- No name may pass for a mod's file, or for our own code.
    name = string.gsub(
      string.gsub(modules.arguments.text(name or source), "^@", "="),
      "^=shardfall",
      "=?"
    )
    local environment = default_environment
    if select("#", ...) > 0 then environment = ... end
    local chunk = uncounted(compile, source, name, environment)
    if type(chunk) == "string" then return nil, chunk end
    return chunk
  end
end

local function new_environments(mod)
  local require_for = modules.files.require_for
  local real, instead = copy_of(globals.shared), {}
  for name, value in next, host.open_mods[mod] and globals.later or {} do
    real[name] = value
  end
  local older = copy_of(OLDER._G)
  local own =
    { mod = mod, scripts = strict("_G", real), vendor = lenient("_G", real, instead, older) }
  own.libraries = { _G = own.scripts }
  for name, members in pairs(LIBRARIES) do
    members = copy_of(members)
    own.libraries[name] = strict(name, members)
    instead[own.libraries[name]] = lenient(name, members, {}, OLDER[name] or {})
  end
  for name, library in pairs(own.libraries) do
    real[name] = library
  end
  own.loaded, own.preload, own.for_vendor = {}, {}, instead
  contents[real.package].loaded, contents[real.package].preload = own.loaded, own.preload
  real.load, real.require = loader_for(own.vendor), require_for(own, false)
  older.loadstring = real.load
  instead[own.scripts], instead[real.require] = own.vendor, require_for(own, true)
  instead[basics.tostring] = tostring_with_address
  return own
end

-- Uncounted.
function globals.of(mod)
  globals.by_mod[mod] = globals.by_mod[mod] or new_environments(mod)
  return globals.by_mod[mod]
end

-- Strings have one metatable for all mods, so a method that a mod has added to its `string` is
-- found by the file that asks for it. Uncounted.
local function added_method(name)
  local mod = string.match(running.where() or "", "^[^/]*")
  local own = globals.by_mod[mod]
  return own and rawget(contents[own.libraries.string], name)
end

local methods = modules.strings.methods
debug.getmetatable("").__index = setmetatable(copy_of(methods), {
  __index = function(_, name)
    if type(name) ~= "string" then return nil end
    local method = uncounted(added_method, name)
    local file = running.file_of(debug.getinfo(2, "S"))
    if method ~= nil or not file or string.find(file, "^[^/]*/vendor/") then return method end
    if not is_known_absent("string", name) then no_such("string function", name, methods) end
  end,
})

return globals
