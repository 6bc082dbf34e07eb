-- Slips between an event and the hooks that it sets off. An event goes on by running again from its
-- start, without those hooks, and knows of them only the saved tables as they left them.
-- It is loaded only with `watching`. All here is uncounted.
local _, modules = ...
local running, tables = modules.running, modules.tables

local slips = {}

-- A hook changes a table or a closure that the event has put in file-level state for a while.

-- The fields of each table, and the variables of each function, that these values lead to.
local function snapshot(values)
  local taken = {}
  while #values > 0 do
    local value, held = table.remove(values), nil
    if type(value) == "table" and not (taken[value] or tables.contents[value]) then
      held = {}
      for key, item in next, value do
        held[key], values[#values + 1] = item, item
      end
    elseif type(value) == "function" and not taken[value] then
      held = {}
      for index = 1, running.file_of(debug.getinfo(value, "S")) and 255 or 0 do
        local _, item = debug.getupvalue(value, index)
        held[index], values[#values + 1] = item, item
      end
    end
    if held then taken[value] = held end
  end
  return taken
end

local function is_within(before, after)
  for object, held in next, before do
    for key, item in next, held do
      if not (after[object] and tables.identical(item, after[object][key])) then return false end
    end
  end
  return true
end

function slips.hook_starts(event)
  event.lent = event.lent or snapshot(modules.kept.newly_held(event))
end

function slips.hooks_ended(event)
  local before, after = event.lent, snapshot(modules.kept.newly_held(event))
  event.lent = nil
  if not (is_within(before, after) and is_within(after, before)) then
    event.altered_at = event.altered_at or running.where()
  end
end

function slips.event_waits(event)
  if not event.altered_at then return end
  running.warn(
    "a hook that this sets off changes a value of the event's through file-level state, and the "
      .. "change is lost when the event waits; have the hook write to ctx.state",
    event.altered_at
  )
end

-- A hook puts another table where one stood that the event has read.

local replaced = {} -- by place, the writes that have done so

local function below(place, key)
  return math.type(key) and place .. "[" .. key .. "]" or place .. "." .. tostring(key)
end

local function place_of(node)
  return node.parent and below(place_of(node.parent), node.key) or node.copy.name
end

function slips.script_wrote(frame, writes)
  if frame.task == "play" then return end
  for _, write in ipairs(writes) do
    if type(write.old) == "table" and type(write.plain) == "table" then
      local place = below(place_of(write.node), write.plain_key)
      replaced[place] = replaced[place] or {}
      table.insert(replaced[place], write)
    end
  end
end

local function warn_if_replaced(place, held, new)
  local same = modules.saved_values.same
  for _, write in ipairs(replaced[place] or {}) do
    if same(held, write.old) and not same(held, new) then
      running.warn(
        string.format(
          "this puts another table at %s while an event that has read the old one is open, and its "
            .. "variables will show the new one; have the event keep an id, and look it up again",
          place
        ),
        write.at
      )
    end
  end
  replaced[place] = nil
end

-- Goes through the tables that the event has read, or has made.
local function look_through(copy, data, new, place)
  local node = copy.nodes[data]
  for _, key in ipairs(modules.order.keys(data)) do
    local held = rawget(data, key)
    held = tables.contents[held] or held
    local is_known = not node or node.writes[key] or copy.nodes[held]
    if is_known and type(held) == "table" and type(new[key]) == "table" then
      warn_if_replaced(below(place, key), held, new[key])
      look_through(copy, held, new[key], below(place, key))
    end
  end
end

function slips.before_refresh(copy, new) look_through(copy, copy.data, new, copy.name) end

return slips
