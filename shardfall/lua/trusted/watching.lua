-- What `mod check` and the replay tools can watch for: lines that never run, and likely slips. It
-- is loaded only when they ask.
local _, modules = ...
local limits, running, tables, kept = modules.limits, modules.running, modules.tables, modules.kept
local getinfo = debug.getinfo

local watching = {}

function watching.slips(on)
  running.warn = on
      and function(message, at, code)
        limits.service("warn", modules.export.readable(message), at or running.where(), code)
      end
    or nil
  running.event_slips = on and modules.event_slips or nil
end

-- Lines.

local count_steps = limits.count
local watched -- what the paths of the files that matter start with
local covered, met -- for each "file:line" of their functions met so far, whether it has run
local unrun -- for each line number, the files in which it has not

local function meet(f)
  local info = getinfo(f, "SL")
  local file = running.file_of(info) or ""
  met[f] = string.sub(file, 1, #watched) == watched and file .. ":"
  for line in pairs(met[f] and info.activelines or {}) do
    if covered[met[f] .. line] == nil then
      -- A function's last line holds a return that an earlier one may always forestall.
      if line ~= info.lastlinedefined then covered[met[f] .. line] = false end
      unrun[line] = unrun[line] or {}
      unrun[line][met[f]] = true
    end
  end
end

-- A count would be thrown by this hook's own steps, so lines stand in for instructions.
local lines = 0

-- It hears of each call and each line. Asking whose that is takes long, so it seldom does.
local function cover(_, line)
  if not line then
    local f = getinfo(2, "f").func
    if met[f] == nil then meet(f) end
    return
  end
  local files = unrun[line]
  local file = files and met[getinfo(2, "f").func]
  if file then
    covered[file .. line], files[file] = true, nil
    unrun[line] = next(files) and files
  end
  lines = (lines + 1) % 100
  if lines == 0 then limits.check() end
end

local function count_lines(thread) debug.sethook(thread, cover, "cl") end

-- `numbers` are the functions that play can reach; without them, the watching stops.
function watching.lines(numbers, path)
  watched, covered, met, unrun = path, numbers and {} or nil, running.weak_keys(), {}
  limits.count, running.watching_lines = numbers and count_lines or count_steps, numbers ~= nil
  local roots = {}
  for _, number in ipairs(numbers or {}) do
    roots[modules.loader.functions[number]] = ""
  end
  for _, f in ipairs(numbers and modules.loader.exported or {}) do
    roots[f] = ""
  end
  kept.walk(roots, function(value)
    if type(value) == "function" then meet(value) end
  end)
  return covered
end

-- Writes while loading. These make shells of tables early, so the runtime is not for play.

local owners = running.weak_keys() -- a table -> the mod that has made it
local looked_up = running.weak_keys() -- a table from `content` or `all` -> its first write
local lost = {}

local function watch_look_up(t)
  for _, value in next, t do
    if type(value) == "table" then watch_look_up(value) end
  end
  looked_up[tables.hollow(t, kept.TABLE)] = false
  return t
end

local function on_write(t, key)
  local at = running.where() or ""
  local mod = string.match(at, "^[^/]*")
  if looked_up[t] == false then
    looked_up[t] = { at = at }
    table.insert(lost, looked_up[t])
  elseif owners[t] and owners[t] ~= mod then
    running.warn(
      string.format(
        "this changes %s in a table of '%s', and so for every mod that uses it",
        type(key) == "string" and "'" .. key .. "'" or "an entry",
        owners[t]
      ),
      at
    )
  end
end

-- Call before the first file.
function watching.loading()
  watching.slips(true)
  local shared = modules.globals.shared
  local content, all = shared.content, shared.all
  function shared.content(kind, id)
    local found = content(kind, id)
    return found and limits.uncounted(watch_look_up, found)
  end
  function shared.all(kind)
    local list = all(kind)
    for _, found in ipairs(list) do
      limits.uncounted(watch_look_up, found)
    end
    return list
  end
  kept.on_write = on_write
  function modules.export.on_table(t)
    if looked_up[t] then looked_up[t].handed_in = true end
  end
end

-- Call after each mod's files.
function watching.loaded(mod)
  kept.walk(modules.loader.roots(), function(value)
    if type(value) == "table" and not owners[value] then
      owners[value] = mod
      if not tables.contents[value] then tables.hollow(value, kept.TABLE) end
    end
  end)
end

function watching.finished()
  for _, write in ipairs(lost) do
    if not write.handed_in then
      running.warn(
        "this changes a copy that `content` or `all` has made, and not the game; use patch",
        write.at
      )
    end
  end
end

return watching
