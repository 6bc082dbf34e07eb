-- The math library. What C libraries round in different ways comes from Python, correctly rounded.
local _, modules = ...
local limits, arguments = modules.limits, modules.arguments
local number, whole, yield = arguments.number, arguments.whole, coroutine.yield

local library = {}
for name in
  string.gmatch(
    "abs ceil deg floor fmod huge maxinteger mininteger modf pi rad sqrt tointeger type ult",
    "%a+"
  )
do
  library[name] = math[name]
end

local function calculate(name, x, y)
  limits.spend(120)
  return limits.service("calculate", name, x * 1.0, y and y * 1.0)
end

for _, name in ipairs { "acos", "asin", "cos", "exp", "sin", "tan" } do
  library[name] = function(x) return limits.uncounted(calculate, name, number(x)) end
end

function library.atan(y, x)
  return limits.uncounted(calculate, "atan2", number(y), x == nil and 1 or number(x))
end

function library.log(x, base)
  return limits.uncounted(calculate, "log", number(x), base ~= nil and number(base) or nil)
end

-- `x ^ y`. The common powers are exact, and need no help.
local function power(x, y)
  x, y = x * 1.0, y * 1.0
  limits.credit = limits.credit + 30
  if y == 2 then return x * x end
  if x % 1 == 0 and y % 1 == 0 and y >= 0 and y <= 64 then
    local product = 1.0
    for _ = 1, y do
      product = product * x
    end
    if x == 2 or math.abs(product) < 1 << 53 then return product end
  end
  return limits.uncounted(calculate, "pow", x, y)
end

-- Lua's own would call an object's __lt from C, where it could not yield.
local function extreme(of_numbers, beats)
  return function(...)
    limits.credit = limits.credit + 12
    local best, second = ...
    if type(best) ~= "table" and type(second) ~= "table" then return of_numbers(...) end
    for i = 2, select("#", ...) do
      local other = select(i, ...)
      if beats(other, best) then best = other end
    end
    return best
  end
end
library.max = extreme(math.max, function(a, b) return b < a end)
library.min = extreme(math.min, function(a, b) return a < b end)

local WIDEST_ROLL = 1 << 53

local function any_integer()
  return yield("random", 0, 0xffffffff) << 32 | yield("random", 0, 0xffffffff)
end

function library.random(low, high)
  if low == nil then return yield("random", 0, (1 << 30) - 1) / (1 << 30) end
  if high == nil and whole(low) == 0 then return any_integer() end
  if high == nil then
    low, high = 1, low
  end
  low, high = whole(low), whole(high)
  if low > high or low >= -WIDEST_ROLL and high <= WIDEST_ROLL then
    return yield("random", low, high)
  end
  local span, mask = high - low, -1
  while mask ~= 0 and not math.ult(mask >> 1, span) do
    mask = mask >> 1
  end
  repeat
    local offset = any_integer() & mask
    if not math.ult(span, offset) then return low + offset end
  until false
end

-- The game's seed is the only one.
function library.randomseed() end

return { math = library, power = power }
