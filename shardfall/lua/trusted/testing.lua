-- The globals of a mod's tests. They run in a runtime of their own, and drive real games.
local _, modules = ...
local library, as_string, pairs =
  modules.globals.shared, modules.strings.tostring, modules.order.pairs
local yield, get, format = coroutine.yield, modules.tables.get, string.format

function library.test(name, body) yield("test", name, body) end

local function show(value)
  if type(value) == "string" then return format("%q", value) end
  if type(value) ~= "table" then return as_string(value) end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or as_string(key) .. " = ") .. show(item)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, item in pairs(a) do
    if not same(item, get(b, key)) then return false end
  end
  for key in pairs(b) do
    if get(a, key) == nil then return false end
  end
  return true
end

function library.expect(actual, expected, what)
  if not same(actual, expected) then
    error(
      format("%sexpected %s, got %s", what and what .. ": " or "", show(expected), show(actual)),
      0
    )
  end
end

local RECORD = {
  __index = function(record, key) modules.context.no_such("field", key, record) end,
}

local function game(number)
  return setmetatable({}, {
    __index = function(self, key)
      local answer = yield("field", number, key)
      if not answer.method then return answer.value end
      return function(receiver, a, b, ...)
        if ... ~= nil then b = { b, ... } end -- the words of a command
        if receiver ~= self then error(format("use a colon: game:%s(...)", key), 0) end
        local result = yield("method", number, key, a, b)
        return key == "unit" and setmetatable(result, RECORD) or result
      end
    end,
    __newindex = function() error("a game changes only through its methods", 0) end,
  })
end

function library.battle(scenario) return game(yield("battle", scenario)) end

function library.run(options) return game(yield("run", options or {})) end
