-- A saved table's text: byte for byte what saved.py would write. Uncounted.
--
-- After a small change only that is written anew. A long table has a layout, which keeps its parts,
-- and blocks of them. Long texts stay apart in ropes, which are lists of texts and ropes, so that
-- each is copied only once.
local _, modules = ...
local gsub, concat = string.gsub, table.concat

local LONG = 256 -- bytes
local BLOCK = 64 -- parts
local MOST_STALE = 50

local ESCAPES = {
  ['"'] = '\\"',
  ["\\"] = "\\\\",
  ["\b"] = "\\b",
  ["\f"] = "\\f",
  ["\n"] = "\\n",
  ["\r"] = "\\r",
  ["\t"] = "\\t",
}
for code = 0, 31 do
  ESCAPES[string.char(code)] = ESCAPES[string.char(code)] or string.format("\\u%04x", code)
end

local function quoted(text)
  local is_plain = string.find(text, '^[^\0-\31"\\]*$') -- much quicker than gsub
  return '"' .. (is_plain and text or gsub(text, '[\0-\31"\\]', ESCAPES)) .. '"'
end

local function is_list(keys) return keys[1] == 1 and keys[#keys] == #keys end

local function is_long(piece) return type(piece) == "table" or #piece > LONG end

local encode

local function part(layout, data, key, layouts)
  local text = encode(data[key], layouts)
  if layout.listed then return text end
  local marked = type(key) == "number" or string.byte(key) == 35
  local label = quoted(marked and "#" .. key or key) .. ":"
  return is_long(text) and { label, text } or label .. text
end

local function lay_out(data, layouts)
  local keys = modules.order.keys(data)
  local layout = { keys = keys, listed = is_list(keys), parts = {}, blocks = {}, stale = {} }
  for position, key in ipairs(keys) do
    layout.parts[position] = part(layout, data, key, layouts)
  end
  return layout
end

-- Where a key stands among sorted keys, or would.
local function position_of(keys, key)
  local low, high = 1, #keys + 1
  while low < high do
    local middle = (low + high) // 2
    if modules.order.before(keys[middle], key) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

-- False if the layout is not worth mending, or no longer fits.
local function mend(layout, data, layouts)
  local keys, parts, stale = layout.keys, layout.parts, modules.order.keys(layout.stale)
  if #stale > MOST_STALE then return false end
  for _, key in ipairs(stale) do
    local position = position_of(keys, key)
    local was_there, first = keys[position] == key, (position - 1) // BLOCK + 1
    local last = was_there == (data[key] ~= nil) and first or #keys // BLOCK + 1
    for block = first, last do
      layout.blocks[block] = nil
    end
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

local function block_of(parts, first)
  local rope, is_short = {}, true
  for position = first, math.min(first + BLOCK - 1, #parts) do
    if position > 1 then rope[#rope + 1] = "," end
    rope[#rope + 1], is_short = parts[position], is_short and not is_long(parts[position])
  end
  return is_short and concat(rope) or rope
end

-- A text or a rope.
function encode(data, layouts)
  if type(data) == "string" then return quoted(data) end
  if type(data) ~= "table" then return tostring(data) end
  local layout = layouts[data]
  if not (layout and mend(layout, data, layouts)) then layout = lay_out(data, layouts) end
  local rope, blocks = { layout.listed and "[" or "{" }, layout.blocks
  for block = 1, (#layout.parts + BLOCK - 1) // BLOCK do
    blocks[block] = blocks[block] or block_of(layout.parts, (block - 1) * BLOCK + 1)
    rope[block + 1] = blocks[block]
  end
  rope[#rope + 1] = layout.listed and "]" or "}"
  layouts[data] = (#rope > 3 or is_long(rope[2])) and layout or nil
  return layouts[data] and rope or concat(rope)
end

local function flatten(rope, texts)
  for _, piece in ipairs(rope) do
    if type(piece) == "table" then
      flatten(piece, texts)
    else
      texts[#texts + 1] = piece
    end
  end
  return texts
end

local saved_text = {}

-- The text in pieces: joined here, a long one would keep the collector busy. `layouts` has one for
-- each long table, whose `stale` keys are those that may have changed.
function saved_text.pieces(data, layouts) return flatten({ encode(data, layouts) }, {}) end

return saved_text
