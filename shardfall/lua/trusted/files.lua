-- Running a mod's files, each once: in their turn, or when another requires them.
local _, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local uncounted = limits.uncounted

-- `results` has what each file has returned, by its path, as { value }.
local files = { results = running.load_scope.modules }

local found = {} -- Python's answers, by the asking mod and the name
table.insert(limits.caches, function() found = {} end)

-- A file's `mod`, `path`, `name` and `source`; or the `complaint` why there is none. Uncounted.
local function find(mod, name)
  limits.spend(100)
  local key = mod .. " " .. name
  local file = found[key] or limits.service("module", mod, name)
  found[key] = file
  if file.complaint then limits.spend(10000) end
  return file
end

local function without_shebang(source) return (string.gsub(source, "^#[^\n]*", "", 1)) end

-- Python takes only UTF-8, so bytecode goes to it as if it were Latin-1.
local function as_letter(byte) return utf8.char(string.byte(byte)) end

-- For mods/prepared.py: the bytecode of a file's translation, and whether that has a header.
function files.precompile(path, source)
  local chunk, has_header = modules.rewriter.translate(without_shebang(source), "@" .. path, {})
  return string.gsub(string.dump(chunk), "[\128-\255]", as_letter), has_header
end

local precompiled = {}

-- Takes those two for each path. A tool that adds to the scripts has no use for them.
function files.expect(by_path) precompiled = modules.rewriter.additions[1] and {} or by_path end

-- The file's function, or the text of a syntax error. Uncounted.
local function compile(file)
  local own, name, ready = modules.globals.of(file.mod), "@" .. file.path, precompiled[file.path]
  local environment = file.vendor and own.vendor or own.scripts
  if ready then
    precompiled[file.path] = nil
    return modules.rewriter.link(name, assert(load(ready[1], name, "b", environment)), ready[2])
  end
  local source = without_shebang(file.source)
  if not running.loading then limits.spend(20 * #source) end
  return modules.rewriter.compile(source, name, environment)
end

-- A file that is first required in play is forgotten with the script that required it.
local function results_for(file)
  return files.results[file.path] and files.results or running.scope().modules
end

-- Closes when a pcall catches the file's error. A mistake in a mod's own file is never silent.
local UNDER_WAY = {
  __close = function(entry)
    if entry.thread and entry.file.vendor then entry.results[entry.file.path] = nil end
    if entry.thread and not entry.file.vendor then limits.stopped = limits.stopped or "file" end
  end,
}

local function run(file)
  local results = uncounted(results_for, file)
  local earlier = results[file.path]
  if earlier and earlier.thread == running.frame.home then
    error("'" .. file.name .. "' is still loading: two files require each other", 0)
  end
  if earlier then return earlier.value end
  local entry <close> =
    setmetatable({ file = file, results = results, thread = running.frame.home }, UNDER_WAY)
  results[file.path] = entry
  local chunk = uncounted(compile, file)
  if type(chunk) == "string" then error(chunk, 0) end
  entry.value = chunk(file.name, file.path)
  entry.thread, entry.file = nil, nil
  return entry.value
end

function files.run(mod, path, source)
  local name = string.gsub(string.match(path, "^[^/]*/[^/]*/(.*)%.lua$") or path, "/", ".")
  run { mod = mod, path = path, name = (string.gsub(name, "%.init$", "")), source = source }
end

-- A vendor file's `require` is its own mod's. A script's is that of the mod that it works for.
function files.require_for(own, is_vendor)
  return function(name)
    if type(name) ~= "string" then
      error('require needs a file\'s name, such as "lib.util" or "base:lib.skills"', 0)
    end
    local loaded, preload = tables.get(own.loaded, name), tables.get(own.preload, name)
    if loaded ~= nil then return loaded end
    if preload then
      own.loaded[name] = preload(name, ":preload:") or true
      return own.loaded[name]
    end
    local file =
      uncounted(find, is_vendor and own.mod or running.frame.mod, modules.export.readable(name))
    local library = file.complaint and own.libraries[name]
    if library then return is_vendor and own.for_vendor[library] or library end
    if file.complaint then error(file.complaint, 0) end
    local value = run(file)
    if value == nil then value = tables.get(own.loaded, name) end
    return value == nil or value
  end
end

return files
