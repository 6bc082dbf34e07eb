-- Tables are walked in a fixed order: numbers, text, booleans, handles and definitions by id, and
-- then other tables and functions, in the order in which they first became keys.
local _, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local contents, kinds, refs, get = tables.contents, tables.kinds, tables.refs, tables.get
local next, rawequal, rawget, type, uncounted = next, rawequal, rawget, type, limits.uncounted

local order = {}

order.HAS_ADDRESS = { table = true, ["function"] = true, thread = true }
order.categories = running.weak_keys() -- of definitions, since two kinds may share an id

local function serial_of(object)
  local scope = running.scope()
  while scope and not scope.serials[object] do
    scope = scope.outer
  end
  return scope and scope.serials[object]
end

-- A number for a table or a function, in place of its address. Uncounted.
function order.serial(object)
  if not serial_of(object) then
    local scope = running.scope()
    scope.numbered = scope.numbered + 1
    scope.serials[object] = scope.numbered
  end
  return serial_of(object)
end

-- Call for each value that becomes a key.
function order.as_key(key)
  limits.credit = limits.credit + 13
  if order.HAS_ADDRESS[type(key)] and not refs[key] then uncounted(order.serial, key) end
  return key
end

local RANKS = { number = 1, string = 2, boolean = 3 }

-- A key's rank, and what sorts it within that.
local function place(key)
  local rank = RANKS[type(key)]
  if rank == 3 then return rank, key and 1 or 0 end
  if rank then return rank, key end
  if refs[key] then return 4, refs[key] .. "\0" .. (order.categories[key] or "") end
  return 5, serial_of(key) or error("a key of this table has no fixed order; use ids as keys", 0)
end

local function before(a, b)
  local kind = type(a)
  if kind == type(b) and (kind == "string" or kind == "number") then return a < b end
  local rank, value = place(a)
  local other_rank, other = place(b)
  if rank ~= other_rank then return rank < other_rank end
  return value < other
end

-- Lua sorts numbers, and text, far quicker than `before` would.
local function sort_mixed(keys)
  local numbers, texts, others = {}, {}, {}
  for _, key in ipairs(keys) do
    table.insert(
      type(key) == "number" and numbers or type(key) == "string" and texts or others,
      key
    )
  end
  table.sort(numbers)
  table.sort(texts)
  table.sort(others, before)
  table.move(texts, 1, #texts, #numbers + 1, numbers)
  return table.move(others, 1, #others, #numbers + 1, numbers)
end

-- Uncounted.
function order.keys(t)
  local keys, count, kind = {}, 0, nil
  for key in next, contents[t] or t do
    count = count + 1
    keys[count], kind = key, (count == 1 or kind == type(key)) and type(key)
  end
  if count < 2 then return keys end
  if kind ~= "string" and kind ~= "number" then return sort_mixed(keys) end
  table.sort(keys)
  return keys
end

local function keys_for_script(t)
  local keys = order.keys(t)
  limits.spend(16 * #keys)
  return keys
end

-- The first key after `last`, by a look at them all; and their number.
local function search(real, last)
  local best, count = nil, 0
  for key in next, real do
    count = count + 1
    if (last == nil or before(last, key)) and (best == nil or before(key, best)) then best = key end
  end
  limits.spend(3 * count)
  return best, count
end

order.before = before

local FEW = 16

-- A walk through a big table keeps its sorted keys, so that each step need not look at them all.
local function key_after(t, last)
  local real, walks = contents[t] or t, running.scope().walks
  local keys = walks[t]
  if keys and last ~= nil and rawequal(keys[keys.position], last) then
    for position = keys.position + 1, #keys do
      keys.position = position
      if rawget(real, keys[position]) ~= nil then return keys[position] end
    end
  end
  local key, count = search(real, last)
  keys = count > FEW and key ~= nil and last ~= nil and keys_for_script(t) or nil
  walks[t] = keys
  for position = 1, keys and #keys or 0 do
    if rawequal(keys[position], key) then keys.position = position end
  end
  return key
end

function order.next(t, last)
  if type(t) ~= "table" then error("next needs a table, got " .. type(t), 0) end
  local key = uncounted(key_after, t, last)
  if key == nil then return nil end
  return key, get(t, key)
end

local read_plain = rawget

-- Call if a plain table may be turned into a shell in the middle of a loop over it.
function order.expect_shells() read_plain = get end

-- The keys are listed when a loop begins, so one that is added in the loop is not visited.
local function iterator_over(t)
  local read = kinds[t] and get or read_plain
  local made_while_loading, keys, position = running.loading, nil, 0
  return function(walked, last)
    limits.credit = limits.credit + 12
    if made_while_loading ~= running.loading then return order.next(walked, last) end
    if walked ~= nil then
      if not rawequal(walked, t) then return order.next(walked, last) end
      if last == nil then
        keys = nil
      elseif not keys or last ~= keys[position] then
        return order.next(t, last)
      end
    end
    if not keys then
      keys, position = uncounted(keys_for_script, t), 0
    end
    for next_position = position + 1, #keys do
      local key = keys[next_position]
      local value = read(t, key)
      if value ~= nil then
        position = next_position
        return key, value
      end
    end
    position = #keys
    return nil
  end
end

function order.pairs(t)
  if type(t) ~= "table" then error("pairs needs a table, got " .. type(t), 0) end
  local own = debug.getmetatable(t)
  local handler = own and (own.__pairs or modules.metatables.field(t, "__pairs"))
  if not handler then return iterator_over(t), t, nil end
  local iterator, state, first = handler(t)
  return iterator, state, first
end

local function next_item(list, position)
  limits.credit = limits.credit + 9
  local value = list[position + 1]
  if value == nil then return nil end
  return position + 1, value
end

-- Lua's own is quicker, but cannot wait for a metamethod that yields.
function order.ipairs(list)
  limits.credit = limits.credit + 9
  local own = debug.getmetatable(list)
  if list == nil then error("ipairs needs a list, got nil", 0) end
  if not own or own.never_yields then return ipairs(list) end
  if own.handle then error("ipairs needs a list, and this is one " .. own.handle, 0) end
  return next_item, list, 0
end

return order
