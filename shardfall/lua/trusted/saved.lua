-- Saved tables, such as ctx.state. All here is uncounted; memories.py is the other half.
--
-- A `copy` holds one saved table as plain `data`, and outlasts the script, so that nothing costs
-- more for a big table. Scripts get shells over the data. What they write stays as it is, like in
-- any table, until the script that opened the copy ends. Then it is checked, and made plain data.
local _, modules = ...
local limits, running, tables = modules.limits, modules.running, modules.tables
local values, contents = modules.saved_values, tables.contents

local saved = {}

local copies = running.weak_keys()
-- Shell -> its `data`, the `parent` node and the `key` that it was found at, and its `writes` by
-- key.
local nodes = running.weak_keys()

local KIND = {}
saved.KIND = KIND

local function shell_for(copy, data, parent, key)
  if not copy.nodes[data] then
    local node = { copy = copy, data = data, parent = parent, key = key, writes = {} }
    node.shell = tables.shell(data, KIND)
    copy.nodes[data], nodes[node.shell] = node, node
  end
  return copy.nodes[data].shell
end

local function node_of(shell)
  local node = nodes[shell]
  if (node.copy.nodes or {})[node.data] == node then return node end
  error("this saved table has outlived the script that read it; read it anew", 0)
end

local function normal(key) return math.type(key) and math.tointeger(key) or key end

function KIND.read(shell, key)
  local node = node_of(shell)
  if node.writes[key] then return node.data[key] end
  return shell_for(node.copy, node.data[key], node, normal(key))
end

function KIND.write(shell, key, value)
  local node, frame = node_of(shell), running.frame
  local write, old = node.writes[key], node.data[key]
  if tables.identical(contents[value] or value, old) then return end -- state.t = state.t or {}
  if not write then
    modules.length.remember(shell)
    write = { node = node, key = normal(key), old = old }
    node.writes[key] = write
    table.insert(node.copy.writes, write)
  end
  if not write.at or math.type(value) ~= "integer" then write.at = running.where() end
  if frame.query and not frame.query.seen[write] then
    frame.query.seen[write] = true
    table.insert(frame.query, { write = write, before = old })
  end
  node.data[key] = value
end

local function is_at(node, data, key)
  local held = data[key]
  return rawequal(held, node.data) or rawequal(held, node.shell)
end

local function is_attached(node)
  return not node.parent or is_at(node, node.parent.data, node.key) and is_attached(node.parent)
end

local function mark_stale(node, key)
  local layout = node.copy.layouts[node.data]
  if layout then layout.stale[key] = true end
  if node.parent then mark_stale(node.parent, node.key) end
end

local function is_elsewhere(value) return nodes[value] and is_attached(nodes[value]) end

local function job_for(write, seen)
  local node, path, above = write.node, {}, {}
  while node do
    table.insert(path, 1, node.key or node.copy.name)
    above[node.data], node = true, node.parent
  end
  return { at = write.at, path = path, above = above, seen = seen, is_elsewhere = is_elsewhere }
end

-- The writes that count, each with the `plain` key and value that it comes to.
local function checked_writes(copy)
  local checked, seen = {}, {}
  for _, write in ipairs(copy.writes) do
    local key, value = write.key, write.node.data[write.key]
    if is_attached(write.node) then
      if nodes[value] and rawequal(contents[value], write.old) then
        value = write.old -- it is back where it was
      elseif value ~= nil and not (values.is_plain(key) and values.is_plain(value)) then
        local job = job_for(write, seen)
        key = values.key(job, key)
        table.insert(job.path, key)
        value = values.value(job, value)
      end
      checked[#checked + 1], write.plain_key, write.plain = write, key, value
    else -- a table that was taken out has changed, so it no longer shows what was there
      copy.changed_at = copy.changed_at or write.at or ""
    end
  end
  return checked
end

-- Puts the writes into the data as plain values. `undo` learns what was there.
local function apply(copy, undo)
  for _, write in ipairs(checked_writes(copy)) do
    local node, key = write.node, write.plain_key
    table.insert(undo, { node.data, write.key, node.data[write.key] })
    node.data[write.key] = nil
    table.insert(undo, { node.data, key, node.data[key] })
    node.data[key] = write.plain
    mark_stale(node, key)
    if not values.same(write.plain, write.old) then copy.changed_at = write.at or "" end
  end
end

local function take_back(undo)
  for i = #undo, 1, -1 do
    undo[i][1][undo[i][2]] = undo[i][3]
  end
end

-- Call when a script has ended.
function saved.close(frame)
  for _, look in ipairs(frame.query or {}) do
    if not values.same(look.write.node.data[look.write.key], look.before) then
      running.fail_at(
        look.write.at,
        "'" .. frame.query.role .. "' is a query, so it cannot change a saved table"
      )
    end
  end
  for _, copy in ipairs(frame.opened) do
    for _, write in ipairs(copy.writes) do
      table.insert(copy.undo, { write.node.data, write.key, write.old })
    end
    apply(copy, copy.undo)
    if running.event_slips then running.event_slips.script_wrote(frame, copy.writes) end
  end
  for _, copy in ipairs(frame.opened) do
    copy.nodes, copy.writes = nil, nil
  end
end

-- Python's side.

function saved.new(name, data)
  local copy = { name = name, data = data, layouts = running.weak_keys(), undo = {} }
  copies[copy] = true
  return copy
end

table.insert(limits.caches, function()
  for copy in next, copies do
    if not copy.nodes and #copy.undo == 0 then
      copy.data, copy.layouts = nil, nil
    end
  end
end)

-- The running script's view of a copy, or nil if the data had to make room. `role` names a query.
function saved.open(copy, role)
  if not copy.data then return nil end
  local frame = running.frame
  frame.opened, frame.query = frame.opened or {}, frame.query or role and { role = role, seen = {} }
  if not copy.nodes then
    copy.nodes, copy.writes, copy.seen_writes = {}, {}, 0
    table.insert(frame.opened, copy)
  end
  for i = copy.seen_writes + 1, #copy.writes do -- another script's 6 / 2 reads as 3, as if saved
    local data, key = copy.writes[i].node.data, copy.writes[i].key
    data[key] = normal(data[key])
  end
  copy.seen_writes = #copy.writes
  return shell_for(copy, copy.data)
end

-- The text's pieces and the line of the last change, if there is one since the last call. The copy
-- of an event that waits is still open, and stays as the script has it.
function saved.commit(copy)
  local undo = {}
  if copy.nodes then apply(copy, undo) end
  local at = copy.changed_at or copy.was_written and ""
  local pieces = at and modules.saved_text.pieces(copy.data, copy.layouts)
  take_back(undo)
  copy.undo, copy.changed_at, copy.was_written = {}, nil, copy.nodes and at
  return pieces, at
end

-- Takes back all since the last commit.
function saved.discard(copy)
  take_back(copy.undo)
  copy.undo, copy.changed_at = {}, nil
end

local function refresh(mine, new, met)
  met[mine] = true
  for _, key in ipairs(modules.order.keys(mine)) do
    if new[key] == nil then rawset(mine, key, nil) end
  end
  for _, key in ipairs(modules.order.keys(new)) do
    local held = rawget(mine, key)
    local kind = tables.kinds[held]
    local real = kind and (kind == KIND or kind.passing) and contents[held] or held
    local ours = type(real) == "table" and not (contents[real] or tables.refs[real] or met[real])
    if ours and type(new[key]) == "table" then
      refresh(real, new[key], met)
    else
      rawset(mine, key, new[key])
    end
  end
end

-- Brings an event's copy up to what a hook has made of it, under the event's feet.
function saved.refresh(copy, data)
  if running.event_slips then running.event_slips.before_refresh(copy, data) end
  refresh(copy.data, data, {})
  copy.layouts, copy.was_written = running.weak_keys(), true
end

return saved
