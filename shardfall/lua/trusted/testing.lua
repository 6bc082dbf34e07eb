-- The globals of a mod's tests. They run in a runtime of their own, and drive real games.
local _, modules = ...
local library, tables = modules.library, modules.tables
local yield, export = coroutine.yield, tables.export

function library.test(name, body)
  yield("test", export(name), export(body, modules.loader.name_function))
end

local function show(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return library.tostring(value) end
  local parts = {}
  for key, item in tables.pairs(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or library.tostring(key) .. " = ") .. show(item)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, item in next, a do
    if not same(item, b[key]) then return false end
  end
  for key in next, b do
    if a[key] == nil then return false end
  end
  return true
end

function library.expect(actual, expected, what)
  if not same(actual, expected) then
    error(("%sexpected %s, got %s"):format(what and what .. ": " or "", show(expected), show(actual)), 0)
  end
end

local RECORD = {
  __index = function(record, key) yield("unknown", "field", library.tostring(key), tables.keys(record)) end,
}

local function game(number)
  return setmetatable({}, {
    __index = function(self, key)
      local answer = yield("field", number, export(key))
      if not answer.method then return answer.value end
      return function(receiver, a, b)
        if receiver ~= self then error(("use a colon: game:%s(...)"):format(key), 0) end
        local result = yield("method", number, key, export(a), export(b))
        return key == "unit" and setmetatable(result, RECORD) or result
      end
    end,
    __newindex = function() error("a game changes only through its methods", 0) end,
  })
end

function library.battle(scenario) return game(yield("battle", export(scenario))) end

function library.run(options) return game(yield("run", export(options or {}))) end
