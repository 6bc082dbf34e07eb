-- Which of its upvalues a function can assign, read from its bytecode. The layout is that of
-- ldump.c in Lua 5.4, and the instruction that of lopcodes.h.
local byte, unpack = string.byte, string.unpack

local HEADER = 32 -- bytes, with the number of upvalues
local SETUPVAL = 10
local NUMBER_TAGS, STRING_TAGS = { [3] = true, [19] = true }, { [4] = true, [20] = true }

local function read_size(dump, at)
  local size = 0
  while byte(dump, at) < 128 do
    size, at = size << 7 | byte(dump, at), at + 1
  end
  return size << 7 | byte(dump, at) - 128, at + 1
end

local function skip_constants(dump, at)
  local count, size
  count, at = read_size(dump, at)
  for _ = 1, count do
    local tag = byte(dump, at)
    at = at + (NUMBER_TAGS[tag] and 9 or 1)
    if STRING_TAGS[tag] then
      size, at = read_size(dump, at)
      at = at + size - 1
    end
  end
  return at
end

-- The upvalues, from 0, that the function at `at` or one inside it assigns; where the descriptions
-- of its upvalues start; and where it ends.
local function read_function(dump, at)
  local assigned, count = {}, nil
  for _ = 1, 3 do
    count, at = read_size(dump, at)
  end -- its source and lines
  count, at = read_size(dump, at + 3)
  for position = at, at + 4 * count - 4, 4 do
    local instruction = unpack("=I4", dump, position)
    if instruction & 127 == SETUPVAL then assigned[instruction >> 16 & 255] = true end
  end
  count, at = read_size(dump, skip_constants(dump, at + 4 * count))
  local upvalues = at
  count, at = read_size(dump, at + 3 * count)
  for _ = 1, count do
    local inner, inner_upvalues
    inner, inner_upvalues, at = read_function(dump, at)
    for index in pairs(inner) do
      local is_local, outer_index =
        byte(dump, inner_upvalues + 3 * index, inner_upvalues + 3 * index + 1)
      if is_local == 0 then assigned[outer_index] = true end
    end
  end
  return assigned, upvalues, at + 4 -- four empty lists of debug information
end

local bytecode = {}

-- A set of upvalues, from 0.
function bytecode.assigned(f)
  local dump = string.dump(f, true)
  if not string.find(dump, "\10", 1, true) and not string.find(dump, "\138", 1, true) then
    return {}
  end
  return (read_function(dump, HEADER + 1))
end

local function sample()
  return function() HEADER = HEADER + 0 end
end
assert(bytecode.assigned(sample)[0], "this Lua's bytecode is not 5.4's")

return bytecode
