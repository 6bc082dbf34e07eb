-- The table library. It is written in Lua, where its loops are counted and a metamethod may yield.
local _, modules = ...
local limits, length, arguments = modules.limits, modules.length.of, modules.arguments
local whole, select = arguments.whole, select

local lists = { pack = table.pack }

local function size_of(list) return whole(length(arguments.table(list))) end

function lists.insert(list, ...)
  limits.credit = limits.credit + 25
  local size, count, position, value = size_of(list), select("#", ...), ...
  if count == 1 then
    list[size + 1] = position
    return
  end
  if count ~= 2 then error("table.insert takes one value at a time", 0) end
  position = whole(position)
  if position < 1 or position > size + 1 then error("table.insert: position out of bounds", 0) end
  for i = size, position, -1 do
    list[i + 1] = list[i]
  end
  list[position] = value
end

function lists.remove(list, position)
  limits.credit = limits.credit + 25
  local size = size_of(list)
  position = whole(position, size)
  if position ~= size and (position < 1 or position > size + 1) then
    error("table.remove: position out of bounds", 0)
  end
  local value = list[position]
  for i = position, size - 1 do
    list[i] = list[i + 1]
  end
  list[math.max(position, size)] = nil
  return value
end

function lists.move(source, first, last, to, target)
  arguments.table(source)
  first, last, to = whole(first), whole(last), whole(to)
  target = target == nil and source or arguments.table(target)
  local from, stop, step = first, last, 1
  if to > first and to <= last and source == target then
    from, stop, step = last, first, -1
  end
  for i = from, stop, step do
    target[to + i - first] = source[i]
  end
  return target
end

function lists.unpack(list, first, last)
  first = whole(first, 1)
  last = last == nil and (type(list) == "string" and #list or size_of(list)) or whole(last)
  if last < first then return end
  limits.spend(math.min(last - (first + 0.0), 1e6) // 1)
  local meta = debug.getmetatable(list)
  if meta and not meta.never_yields then
    local items = {}
    for i = first, last do
      items[i - first + 1] = list[i]
    end
    list, first, last = items, 1, last - first + 1
  end
  return table.unpack(list, first, last)
end

function lists.concat(list, separator, first, last)
  local items, size = {}, size_of(list)
  separator, first = separator == nil and "" or arguments.text(separator), whole(first, 1)
  for i = first, whole(last, size) do
    local item = list[i]
    if item == nil then error("invalid value (nil) at index " .. i .. " in table for 'concat'") end
    items[i - first + 1] = item ~= item and "nan" or item
  end
  return table.concat(items, separator)
end

local function ascending(a, b) return a < b end

-- A merge sort, which keeps ties in their order.
function lists.sort(list, less)
  local size = size_of(list)
  less = less or ascending
  local from, to, width = lists.move(list, 1, size, 1, {}), {}, 1
  while width < size do
    for start = 1, size, 2 * width do
      local middle, stop = math.min(start + width, size + 1), math.min(start + 2 * width, size + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if left < middle and (right == stop or not less(from[right], from[left])) then
          to[i], left = from[left], left + 1
        else
          to[i], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  lists.move(from, 1, size, 1, list)
end

return lists
