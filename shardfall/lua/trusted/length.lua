-- The length of a table.
--
-- If its whole-number keys have gaps, Lua may answer with any key that has no successor. Which one
-- depends on the table's layout, and with keys of other types, that differs between processes. Then
-- we pick one by the contents alone. We cannot do so always: `{ 1, nil, 3 }` has the length 3 in
-- stock Lua, and the same keys set one by one have the length 1.
local _, modules = ...
local limits, running, contents = modules.limits, modules.running, modules.tables.contents
local next, rawget, rawlen, math_type = next, rawget, rawlen, math.type
local getmeta, uncounted = debug.getmetatable, limits.uncounted

local WIDEST_GAP = 4
local HIGHEST = 1 << 60

local length = {}
local first_lengths = running.weak_keys() -- of shells, before they changed

-- Indexing is far quicker than rawget, so the searches below index what this gives.
local function raw_view(t)
  if not getmeta(t) then return t end
  return setmetatable({}, { __index = function(_, key) return rawget(t, key) end })
end

-- A key without a successor, sought upward from `from` if that is set, and else below it.
local function border(t, from)
  local low, high = 0, from
  if from == 0 or t[from] ~= nil then
    low, high = from, from + 1
    while high < HIGHEST and t[high] ~= nil do
      low, high = high, 2 * high - from
    end
  elseif t[from - 1] ~= nil then
    return from - 1
  end
  while high - low > 1 do
    local middle = (low + high) // 2
    if t[middle] == nil then
      high = middle
    else
      low = middle
    end
  end
  return low
end

-- Steps over small gaps, as stock Lua does in a table written as a list or made by table.pack.
local function past_gaps(t, found)
  for key = found + 2, found + 1 + WIDEST_GAP do
    if t[key] ~= nil then return past_gaps(t, border(t, key)) end
  end
  return found
end

local function by_contents(t)
  local n = t.n
  local found = border(t, n and math_type(n) == "integer" and n > 0 and n < HIGHEST and n or 0)
  return found > 0 and past_gaps(t, found) or 0
end

local function only_whole_keys(t)
  for key in next, t do
    if math_type(key) ~= "integer" then return false end
  end
  return true
end

-- One case is left open: a table with gaps that once had other keys, and has lost them all.
local function warn_of_gaps(t)
  local count, highest = 0, 0
  for key in next, t do
    if math_type(key) ~= "integer" or count > 200 then return end
    if key > 0 then
      count, highest = count + 1, math.max(highest, key)
    end
  end
  if count < highest then
    running.warn(
      "this takes the length of a table with gaps. If the table has had keys other than "
        .. "whole numbers, that can differ between processes; keep a count instead",
      nil,
      "gaps"
    )
  end
end

local function measure(t)
  local real = contents[t]
  if real and not modules.tables.kinds[t].passing then
    return border(raw_view(real), first_lengths[t] or 0)
  end
  t = real or t
  local stock, ours = rawlen(t), by_contents(raw_view(t))
  rawlen(t) -- our look has moved the place from which Lua seeks the length, and this moves it back
  return (stock == ours or only_whole_keys(t)) and stock or ours
end

local function measure_for_script(t)
  if running.warn then warn_of_gaps(t) end
  return measure(t)
end

-- rawlen, as scripts see it.
function length.raw(t) return uncounted(measure_for_script, t) end

-- `#t`, for a table.
function length.of(t)
  local meta = getmeta(t)
  limits.credit = limits.credit + 12
  if meta and meta.__len then return #t end
  return uncounted(measure_for_script, t)
end

-- Has a shell keep its length when a gap opens in it, as a plain table would. Uncounted.
function length.remember(t) first_lengths[t] = first_lengths[t] or measure(t) end

return length
