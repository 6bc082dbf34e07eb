-- What a function can do, read from its bytecode. The layout is that of ldump.c in Lua 5.4, and
-- the instructions are those of lopcodes.h.
local byte, unpack = string.byte, string.unpack

local HEADER = 32 -- bytes, with the number of upvalues
local LOADNIL, GETUPVAL, SETUPVAL, GETTABUP, GETFIELD, SETFIELD = 8, 9, 10, 11, 14, 18
local POWK, POW, MMBIN, JMP, TESTSET, CALL = 26, 38, 46, 56, 67, 68
local NO_JUMP = (1 << 24) - 1 -- a jump's distance is written as so much more
local NUMBER_TAGS, STRING_TAGS = { [3] = true, [19] = true }, { [4] = true, [20] = true }

local function read_size(dump, at)
  local size = 0
  while byte(dump, at) < 128 do
    size, at = size << 7 | byte(dump, at), at + 1
  end
  return size << 7 | byte(dump, at) - 128, at + 1
end

-- Where the constants end. `texts` gets those that are text, by their number from 0.
local function skip_constants(dump, at, texts)
  local count, size
  count, at = read_size(dump, at)
  for number = 0, count - 1 do
    local tag = byte(dump, at)
    at = at + (NUMBER_TAGS[tag] and 9 or 1)
    if STRING_TAGS[tag] then
      size, at = read_size(dump, at)
      if texts then texts[number] = string.sub(dump, at, at + size - 2) end
      at = at + size - 1
    end
  end
  return at
end

-- How many instructions the function at `at` has, and where they start.
local function find_code(dump, at)
  for _ = 1, 3 do
    at = select(2, read_size(dump, at))
  end -- its source and lines
  return read_size(dump, at + 3)
end

-- The upvalues, from 0, that the function at `at` or one inside it assigns; where the descriptions
-- of its upvalues start; and where it ends.
local function read_function(dump, at)
  local assigned, count = {}, nil
  count, at = find_code(dump, at)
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

local SHORT = 40 -- bytes of text, which compare at once
local LONGEST = 400 -- instructions

local function is_harmless(instruction)
  local op = instruction & 127
  if op == JMP then return instruction >> 7 >= NO_JUMP end
  return op <= GETUPVAL -- moves and constants
    or op == GETTABUP
    or op == GETFIELD
    or op == SETFIELD
    or op >= 21 and op <= 51 and op ~= POWK and op ~= POW -- arithmetic
    or op >= 57 and op <= CALL -- comparisons
    or op >= 70 and op <= 72 -- returns
end

function bytecode.is_small(value)
  if type(value) == "string" then return #value <= SHORT end
  return type(value) == "number" or type(value) == "boolean"
end

local function sets_a_register(op)
  return op ~= SETFIELD and (op < MMBIN or op > MMBIN + 2)
    and (op < JMP or op == TESTSET or op == CALL)
end

-- What a register can be known to hold, beside the name of a part of the argument.
local ARGUMENT, MATH, OF_MATH = {}, {}, {}

-- What the code does with its second argument, `read[part]` and `written[part][key]`; and the
-- `upvalues`, from 1, that it reads as "value", or as "globals" for the functions of `math`. Nil
-- if it may write to anything else, or call anything else.
local function follow(instructions, texts)
  local code = { size = #instructions, read = {}, written = {}, upvalues = {}, math = {} }
  local holds, set_at, jumps = { [1] = ARGUMENT }, {}, {}
  for at, instruction in ipairs(instructions) do
    for register, when in next, jumps[at] and set_at or {} do
      if when > jumps[at] then holds[register] = nil end -- it may have been jumped over
    end
    local op, a, b = instruction & 127, instruction >> 7 & 255, instruction >> 16 & 255
    local key, held = texts[instruction >> 24], nil
    if op == JMP then
      local target = at + 1 + (instruction >> 7) - NO_JUMP
      jumps[target] = jumps[target] or at
    elseif op == SETFIELD then
      if type(holds[a]) ~= "string" then return nil end
      code.written[holds[a]] = code.written[holds[a]] or {}
      code.written[holds[a]][texts[b]] = true
    elseif op == GETUPVAL or op == GETTABUP then
      local use = op == GETUPVAL and "value" or key == "math" and "globals"
      if not use or (code.upvalues[b + 1] or use) ~= use then return nil end
      code.upvalues[b + 1], held = use, op == GETTABUP and MATH or nil
    elseif op == GETFIELD and holds[b] == ARGUMENT then
      code.read[key], held = true, key
    elseif op == GETFIELD and holds[b] == MATH then
      code.math[key], held = true, OF_MATH
    elseif op == CALL and holds[a] ~= OF_MATH then
      return nil
    end
    local last = op == LOADNIL and a + b or op == CALL and 255 or a
    for register = a, sets_a_register(op) and last or -1 do
      holds[register], set_at[register] = held, at
    end
  end
  return code
end

-- What `follow` finds, and its `size`, for a Lua function without loops.
function bytecode.calculation(f)
  if debug.getinfo(f, "S").what ~= "Lua" then return nil end
  local dump, texts, instructions = string.dump(f, true), {}, {}
  local size, at = find_code(dump, HEADER + 1)
  skip_constants(dump, at + 4 * size, texts)
  for _, text in next, texts do
    if not bytecode.is_small(text) then return nil end
  end
  for number = 1, size do
    instructions[number] = unpack("=I4", dump, at + 4 * number - 4)
    if number > LONGEST or not is_harmless(instructions[number]) then return nil end
  end
  return follow(instructions, texts)
end

local function sample()
  return function() HEADER = HEADER + 0 end
end
assert(bytecode.assigned(sample)[0], "this Lua's bytecode is not 5.4's")

return bytecode
