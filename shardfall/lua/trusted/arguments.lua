-- The arguments of library functions, converted as stock Lua converts them.
local type = type

local arguments = {}

-- Machines spell NaN in several ways.
function arguments.text(value)
  if type(value) == "string" then return value end
  if type(value) ~= "number" then error("expected text, got " .. type(value), 0) end
  return value ~= value and "nan" or value .. ""
end

function arguments.number(value)
  return tonumber(value) or error("expected a number, got " .. type(value), 0)
end

function arguments.whole(value, default)
  if value == nil and default then return default end
  return math.tointeger(arguments.number(value))
    or error("expected a whole number, got " .. arguments.text(value), 0)
end

function arguments.table(value)
  if type(value) ~= "table" then error("expected a table, got " .. type(value), 0) end
  return value
end

return arguments
