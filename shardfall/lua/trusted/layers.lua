-- One script that runs as several mods by turns: wraps, and the functions that a library exports.
-- They stay in one coroutine, so that they share `e`, and an event can wait inside them.
local _, modules = ...
local running, loader = modules.running, modules.loader
local yield, pack, unpack = coroutine.yield, table.pack, table.unpack

local layers = {}

local BY_MOD = {} -- its place among what a script has opened

-- Each mod has opened its own saved tables.
local function become(frame, mod, is_return)
  frame.states = frame.states or {}
  local by_mod = frame.states[BY_MOD] or {}
  by_mod[frame.mod], frame.states[BY_MOD] = frame.states, by_mod
  frame.mod, frame.states = mod, by_mod[mod] or { [BY_MOD] = by_mod }
  yield("become", mod, is_return)
end

function layers.call_as(mod, f, ...)
  local frame = running.frame
  local caller = frame.mod
  if mod == caller then return f(...) end
  become(frame, mod, false)
  local results = pack(modules.basics.pcall(f, ...)) -- or the caller's own would leave us in `mod`
  become(frame, caller, true)
  if not results[1] then error(results[2], 0) end
  return unpack(results, 2, results.n)
end

-- What a wrap gets as `original`. Without its arguments, the function would fail far from the slip.
local function as_original(mod, f)
  return function(...)
    if ... ~= modules.context.ctx then
      modules.schemas.refuse("hand the original its arguments, as in original(ctx, e)")
    end
    return layers.call_as(mod, f, ...)
  end
end

-- Each has a `number`, the `value` or the `first` function that was there, and its `wraps`.
function layers.link(wrapped)
  local functions, owners = loader.functions, loader.owners
  for _, each in ipairs(wrapped) do
    local value = each.value
    local function original()
      return type(value) == "table" and table.move(value, 1, #value, 1, {}) or value
    end
    if each.first then original = as_original(owners[each.first], functions[each.first]) end
    for _, number in ipairs(each.wraps) do
      local wrap, inner = functions[number], original
      functions[each.number] = function(...) return wrap(inner, ...) end
      owners[each.number] = owners[number]
      original = as_original(owners[number], functions[each.number])
    end
  end
end

return layers
