-- A saved table's text: byte for byte what saved.py would write. Uncounted.
--
-- A long table's parts are kept in a layout, so that after a small change only that is written anew.
local _, modules = ...
local gsub, concat = string.gsub, table.concat

local LONG = 256 -- bytes
local MOST_STALE = 50

local ESCAPES = {
  ['"'] = '\\"', ["\\"] = "\\\\", ["\b"] = "\\b", ["\f"] = "\\f", ["\n"] = "\\n", ["\r"] = "\\r",
  ["\t"] = "\\t",
}
for code = 0, 31 do
  ESCAPES[string.char(code)] = ESCAPES[string.char(code)] or string.format("\\u%04x", code)
end

local function quoted(text) return '"' .. gsub(text, '[\0-\31"\\]', ESCAPES) .. '"' end

local function is_list(keys) return keys[1] == 1 and keys[#keys] == #keys end

local encode

local function part(layout, data, key, layouts)
  local text = encode(data[key], layouts)
  if layout.listed then return text end
  local marked = type(key) == "number" or string.byte(key) == 35
  return quoted(marked and "#" .. key or key) .. ":" .. text
end

local function lay_out(data, layouts)
  local keys = modules.order.keys(data)
  local layout = { keys = keys, listed = is_list(keys), parts = {}, stale = {} }
  for position, key in ipairs(keys) do layout.parts[position] = part(layout, data, key, layouts) end
  return layout
end

-- Where a key stands among sorted keys, or would.
local function position_of(keys, key)
  local low, high = 1, #keys + 1
  while low < high do
    local middle = (low + high) // 2
    if modules.order.before(keys[middle], key) then low = middle + 1 else high = middle end
  end
  return low
end

-- False if the layout is not worth mending, or no longer fits.
local function mend(layout, data, layouts)
  local keys, parts, stale = layout.keys, layout.parts, modules.order.keys(layout.stale)
  if #stale > MOST_STALE then return false end
  for _, key in ipairs(stale) do
    local position = position_of(keys, key)
    local was_there = keys[position] == key
    if data[key] ~= nil and was_there then
      parts[position] = part(layout, data, key, layouts)
    elseif data[key] ~= nil then
      table.insert(keys, position, key)
      table.insert(parts, position, part(layout, data, key, layouts))
    elseif was_there then
      table.remove(keys, position)
      table.remove(parts, position)
    end
  end
  layout.stale = {}
  return is_list(keys) == layout.listed
end

-- `layouts` has one for each long table, whose `stale` keys are those that may have changed.
function encode(data, layouts)
  if type(data) == "string" then return quoted(data) end
  if type(data) ~= "table" then return tostring(data) end
  local layout = layouts[data]
  if not (layout and mend(layout, data, layouts)) then layout = lay_out(data, layouts) end
  local inside = concat(layout.parts, ",")
  layouts[data] = #inside > LONG and layout or nil
  return layout.listed and "[" .. inside .. "]" or "{" .. inside .. "}"
end

return { encode = encode }
