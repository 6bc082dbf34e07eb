-- What a script has put into a saved table, as plain data of our own. Uncounted.
local host, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local contents, refs = tables.contents, tables.refs

-- `written_at` has the lines of the writes to scripts' own tables, while tracing.lua watches those.
local saved_values = { written_at = running.weak_keys() }

local HOW_TO_KEEP = {
  entity = "its id, and call ctx:entity(id)",
  unit = "the unit's id, and call ctx:unit(id)",
}

local function path_text(path)
  local parts = { path[1] }
  for i = 2, #path do
    parts[i] = type(path[i]) == "string" and "." .. path[i] or "[" .. path[i] .. "]"
  end
  return table.concat(parts)
end

-- `job` is one write being converted: its line `at`, the `path` so far, the tables `above` on that
-- path, and the tables `seen` in this saved table. `is_elsewhere(table)` tells of more such.
local function refuse(job, message)
  running.fail_at(job.at, path_text(job.path) .. ": " .. message)
end

local function refuse_value(job, what)
  refuse(job, "only booleans, whole numbers, text and tables can be saved, not " .. what)
end

local function checked_text(job, text)
  if (string.byte(text) or 4) < 4 then
    refuse(job, "text may not start with a control character")
  end
  if not utf8.len(text) then
    refuse(job, "this text is not valid UTF-8; was it cut inside a letter?")
  end
  return text
end

-- Whether a key or a value is fit to save as it is, as most are.
function saved_values.is_plain(value)
  if type(value) ~= "string" then return math.type(value) == "integer" end
  return (string.byte(value) or 4) > 3 and utf8.len(value) ~= nil
end

function saved_values.key(job, key)
  if math.type(key) == "integer" then return key end
  local text = type(key) == "string" and key or refs[key]
  if text and (text == key or string.byte(text) > 3) then return checked_text(job, text) end
  local what = type(key) == "number" and key or "a " .. (text and "handle" or type(key))
  refuse(job, "a table's keys must be text or whole numbers, not " .. what)
end

local function warn_of_change(job, value, real)
  local path = path_text(job.path)
  if tables.metas[value] then
    running.warn(
      path
        .. " has a metatable, which is not saved. Keep a plain table there, and set "
        .. "its metatable each time that you read it",
      job.at
    )
  end
  local kind = tables.kinds[value]
  if not (kind and kind.kept) and (job.seen[real] or job.is_elsewhere(value)) then
    running.warn(
      path
        .. " is a table that another key holds too. Once this script ends they are "
        .. "two tables; copy it, or keep the other key",
      job.at
    )
  end
  job.seen[real] = true
end

local function plain_table(job, value)
  local real, path = contents[value] or value, job.path
  if job.above[real] then refuse_value(job, "a table that contains itself") end
  if #path > host.max_nesting then
    refuse(job, "tables may nest " .. host.max_nesting .. " deep at most")
  end
  if running.warn then warn_of_change(job, value, real) end
  local data, keys = {}, modules.order.keys(value)
  local stored_at, written_at = job.at, saved_values.written_at[real]
  limits.spend(20 * #keys + 20)
  job.above[real] = true
  for _, key in ipairs(keys) do
    job.at = written_at and written_at[key] or stored_at
    local plain_key = saved_values.key(job, key)
    path[#path + 1] = plain_key
    data[plain_key] = saved_values.value(job, rawget(real, key))
    path[#path] = nil
  end
  job.above[real] = nil
  return data
end

function saved_values.value(job, value)
  local kind = type(value)
  if kind == "string" then return checked_text(job, value) end
  if math.type(value) == "float" then
    return math.abs(value) < 1 << 53 and math.tointeger(value) -- Lua's 6 / 2
      or refuse_value(job, modules.arguments.text(value) .. "; round it with // or math.floor")
  end
  if kind == "function" or kind == "thread" then refuse_value(job, "a " .. kind) end
  if kind ~= "table" then return value end
  if tables.fields_of(value) then
    refuse_value(job, "a whole " .. tables.fields_of(value) .. "; keep its fields, or an id")
  end
  if not refs[value] then return plain_table(job, value) end
  if string.byte(refs[value]) > 3 then return refs[value] end -- a definition is saved as its id
  local how = HOW_TO_KEEP[debug.getmetatable(value).handle] or HOW_TO_KEEP.unit
  refuse_value(job, "a handle; keep " .. how)
end

-- Whether a script's value would be saved as this data.
function saved_values.same(value, data)
  if type(value) ~= "table" or type(data) ~= "table" then return rawequal(value, data) end
  local real, other = contents[value] or value, contents[data] or data
  if rawequal(real, other) then return true end
  for key, item in next, other do
    if not saved_values.same(rawget(real, key), item) then return false end
  end
  for key in next, real do
    if rawget(other, key) == nil then return false end
  end
  return not refs[value]
end

return saved_values
