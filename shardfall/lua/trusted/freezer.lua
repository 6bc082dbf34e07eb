-- Whatever a file's top level holds is in no save, so it must not change in play. When loading ends
-- its tables are frozen. Its local variables cannot be, so they are compared after each call.
local _, modules = ...
local tables = modules.tables
local contents, trusted = tables.contents, tables.trusted
local getupvalue, getinfo, getmeta = debug.getupvalue, debug.getinfo, debug.getmetatable

local freezer = {}

local ADVICE = "it would not be saved. Keep the value in ctx.state"

-- Calls visit(value, name) once for each table and function that `roots` can reach.
local function walk(roots, visit)
  local seen, values, names = {}, {}, {}
  local function add(value, name)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] and not trusted[value] then
      seen[value] = true
      values[#values + 1], names[#values + 1] = value, name
    end
  end
  for _, root in ipairs(roots) do add(root, "a function") end

  local position = 1
  while values[position] do
    local value, name = values[position], names[position]
    if type(value) == "function" then
      for index = 1, getinfo(value, "u").nups do
        local variable, held = getupvalue(value, index)
        add(held, variable)
      end
    else
      for key, item in next, contents[value] or value do
        add(key, name)
        add(item, name == "_ENV" and type(key) == "string" and key or name)
      end
      local meta = getmeta(contents[value] or value)
      add(meta and meta.given, name)
    end
    visit(value, name)
    position = position + 1
  end
end

function freezer.freeze(functions)
  walk(functions, function(value, name)
    if type(value) == "table" and not contents[value] then
      tables.freeze(value, ("'%s' is a file-level table, so a change to %s"):format(name, ADVICE))
    end
  end)
end

-- Each file-level variable that `f` can reach: its function, its index there, and its value.
function freezer.variables(f)
  local list = {}
  walk({ f }, function(value)
    for index = 1, type(value) == "function" and getinfo(value, "u").nups or 0 do
      list[#list + 1] = { value, index, (select(2, getupvalue(value, index))) }
    end
  end)
  return list
end

function freezer.check(variables)
  for i = 1, #variables do
    local variable = variables[i]
    local name, value = getupvalue(variable[1], variable[2])
    if not rawequal(value, variable[3]) and (value == value or variable[3] == variable[3]) then
      local info = getinfo(variable[1], "S")
      error(("the file-level variable '%s' was changed (see %s:%d), but %s")
        :format(name, string.sub(info.source, 2), info.linedefined, ADVICE), 0)
    end
  end
end

return freezer
