-- What rewriter.lua puts around the operands of the operators whose results Lua leaves to the
-- machine: the spelling of NaN, the last digit of a power, the length of a table with gaps, and the
-- address of a key.
local _, modules = ...
local limits, length_of, type = modules.limits, modules.length.of, type

-- An operand comes back as a field of this table, under its own name, so that an error can name it.
local named = {}
table.insert(limits.caches, function() named = {} end)

local function joined(value, name)
  limits.credit = limits.credit + 16
  local holder = named
  holder[name] = value ~= value and "nan" or value
  return holder
end

local BASE = {
  __pow = function(base, exponent)
    local number = type(exponent) ~= "table" and tonumber(exponent)
    if number then return modules.numbers.power(tonumber(base[1]), number) end
    return base[1] ^ (select(1, exponent)) -- so that no error has our name for it
  end,
}

local function raised(value, name)
  local holder = named
  holder[name] = tonumber(value) and setmetatable({ value }, BASE) or value
  return holder
end

local function measured(value, name)
  limits.credit = limits.credit + 16
  local kind = type(value)
  if kind == "table" then return length_of(value) end
  if kind == "string" then return #value end
  error("attempt to get length of a " .. kind .. " value (field '" .. name .. "')")
end

return { joined, raised, measured, modules.order.as_key }
