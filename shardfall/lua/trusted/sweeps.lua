-- A system's `each`, run over the entities that match its query.
local _, modules = ...
local limits, schemas, store = modules.limits, modules.schemas, modules.store
local uncounted, ctx, data_of = limits.uncounted, modules.context.ctx, store.data_of
local functions, next = modules.loader.functions, next
local kinds, contents = modules.tables.kinds, modules.tables.contents
local BUILT_IN = modules.kept.BUILT_IN

local sweeps = {}

local function still_matches(entity, match)
  for _, column in ipairs(match.with) do
    if not column.rows[entity] then return false end
  end
  for _, column in ipairs(match.without) do
    if column.rows[entity] then return false end
  end
  return true
end

local function visit(each, match)
  local own, list = store.current, match.list
  local changes = own.changes
  for i = 1, #list do
    if own.changes == changes or still_matches(list[i], match) then each(ctx, list[i]) end
  end
end

-- The quick way, which is uncounted.
--
-- A function that only calculates must end, and can keep nothing. So it needs no count of its
-- steps, and may have the data itself, which we check afterwards. If anything is amiss, the data
-- is put back, and the usual way does the same again, with an error at the right line.

local ONLY_OWN_KEYS = { __index = error, __newindex = error }
local NO_CTX = setmetatable({}, ONLY_OWN_KEYS)

local function data_in(column, match)
  match.data = match.data or {}
  if not match.data[column] then
    local list = {}
    for i, entity in ipairs(match.list) do
      list[i] = data_of[column.rows[entity]]
    end
    match.data[column] = list
  end
  return match.data[column]
end

-- The loop, written out for these parts and fields. Only a number compares, and a sum with a
-- fraction in it stays one.
local LOOP = [[
  local each, ctx, entity, count, lists, olds = ...
  local sum = 0
  %s
  for i = 1, count do
    %s
    each(ctx, entity)
    %s
  end
  return sum
]]
local PART = "local part$n = list$n[i]; entity[$name] = part$n"
local KEEP = "old$n[i] = part$part[$key]"
local CHECKS = {
  whole = "do local value = part$part[$key]; if value < 0 then end; sum = sum + value end",
  boolean = "do local value = part$part[$key]; if value ~= (not not value) then return end end",
}

local function filled(template, values) return (string.gsub(template, "%$(%a+)", values)) end

local function loop_for(parts, fields)
  local head, before, after = {}, {}, {}
  for n, part in ipairs(parts) do
    table.insert(head, filled("local list$n = lists[$n]", { n = n }))
    table.insert(before, filled(PART, { n = n, name = string.format("%q", part.name) }))
  end
  for n, field in ipairs(fields) do
    local values = { n = n, part = field.part, key = string.format("%q", field.key) }
    table.insert(head, filled("local old$n = olds[$n]", values))
    table.insert(before, filled(KEEP, values))
    table.insert(after, filled(CHECKS[field.sort], values))
  end
  local concat = table.concat
  local source = string.format(LOOP, concat(head, "\n"), concat(before, "\n"), concat(after, "\n"))
  return load(source, "=shardfall", "t", {})
end

-- The components that the code reads, the fields that it writes, and their loop. Nil if it needs
-- more than the numbers and booleans of the query's components.
local function plan_for(code, wanted, mod)
  local parts, fields, queried = {}, {}, {}
  for _, schema in ipairs(wanted) do
    queried[schema] = true
  end
  for name in next, code.read do
    local schema = schemas.names.component[mod][name]
    if not queried[schema] then return nil end
    table.insert(parts, { name = name, id = schema.id })
    for key in next, code.written[name] or {} do
      if not CHECKS[schema.sorts[key]] then return nil end
      table.insert(fields, { part = #parts, key = key, sort = schema.sorts[key] })
    end
  end
  local loop = loop_for(parts, fields)
  return loop and { parts = parts, fields = fields, loop = loop, code = code }
end

local PURE = { abs = true, ceil = true, floor = true, max = true, min = true }

-- A mod can put functions of its own into its `math`, and a file can have other globals.
local function reaches_no_script(each, code)
  for index, use in next, code.upvalues do
    local value = select(2, debug.getupvalue(each, index))
    if use == "value" and not modules.bytecode.is_small(value) then return false end
    if use == "globals" then
      local library = kinds[value] == BUILT_IN and rawget(contents[value], "math")
      if kinds[library] ~= BUILT_IN then return false end
      for _, member in next, contents[library] do
        if type(member) == "table" then return false end
      end
      for name in next, code.math do
        local given = rawget(contents[library], name)
        if not (PURE[name] and given == modules.numbers.math[name]) then return false end
      end
    end
  end
  return true
end

local plans = {} -- by the function's number, which is one system's alone

local function sweep_quickly(number, match, wanted, mod)
  local each = functions[number]
  if modules.running.watching_lines then return false end
  if plans[number] == nil then
    local code = modules.bytecode.calculation(each)
    plans[number] = code and plan_for(code, wanted, mod) or false
  end
  local plan, columns = plans[number], store.current.columns
  if not (plan and reaches_no_script(each, plan.code)) then return false end
  limits.spend(#match.list * (plan.code.size + 10))

  local entity, lists, olds = {}, {}, {}
  for n, part in ipairs(plan.parts) do
    entity[part.name], lists[n] = false, data_in(columns[part.id], match)
  end
  for n in ipairs(plan.fields) do
    olds[n] = {}
  end
  setmetatable(entity, ONLY_OWN_KEYS)
  local ran, sum = pcall(plan.loop, each, NO_CTX, entity, #match.list, lists, olds)
  local worked = ran and math.type(sum) == "integer"
  for n = #plan.fields, 1, -1 do
    local field = plan.fields[n]
    store.mark_all(columns[plan.parts[field.part].id], lists[field.part])
    for i = 1, worked and 0 or #olds[n] do
      rawset(lists[field.part][i], field.key, olds[n][i])
    end
  end
  return worked
end

local function schemas_of(names)
  local list = {}
  for i, id in ipairs(names) do
    list[i] = schemas.components[id]
  end
  return list
end

function sweeps.run(number, having, without)
  local wanted = schemas_of(having)
  local match = uncounted(store.matching, wanted, schemas_of(without))
  if not uncounted(sweep_quickly, number, match, wanted, modules.running.frame.mod) then
    visit(functions[number], match)
  end
end

return sweeps
