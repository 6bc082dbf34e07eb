-- Scripts that set each other off: ctx:call and ctx:fire. Python says which functions run, and as
-- which mod. Their values stay here, so they pass as in any call.
local _, modules = ...
local schemas, entities, context = modules.schemas, modules.entities, modules.context
local yield, pack, unpack = coroutine.yield, table.pack, table.unpack

local calls = { verbs = {} }

local passing -- the `arguments` for the next function, and then its `results`

local function pass(values, request, a, b, c)
  local outer = passing
  passing = values
  yield(request, a, b, c)
  passing = outer
  return values.results
end

-- True if the function has cancelled an event.
function calls.receive(f)
  local values = passing
  values.results = pack(f(context.ctx, unpack(values.arguments, 1, values.arguments.n)))
  return values.fields ~= nil and values.fields.cancel == true
end

function calls.verbs.call(kind, id, name, ...)
  local results = pass({ arguments = pack(...) }, "call", kind, id, name)
  return unpack(results, 1, results.n)
end

local function copy_of(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, item in modules.order.pairs(value) do
    twin[key] = copy_of(item)
  end
  return twin
end

function calls.verbs.fire(name, given, subject)
  local schema = schemas.named("hook", name)
  local fields = schemas.given(schema, given)
  for _, key in ipairs(schema.order) do
    if fields[key] == nil then fields[key] = copy_of(schema.defaults[key]) end
  end
  local meta = {}
  function meta.__index(_, key)
    if key == "subject" then return subject end
    return schemas.sort_of(schema, key) and fields[key]
  end
  function meta.__newindex(_, key, value) fields[key] = schemas.checked(schema, key, value) end
  local event = setmetatable({}, entities.with_fields(meta, schema))
  local about = subject ~= nil and context.ids[entities.checked("fire", subject)] or nil
  pass({ arguments = pack(event), fields = fields }, "fire", schema.id, about)
  return event
end

return calls
