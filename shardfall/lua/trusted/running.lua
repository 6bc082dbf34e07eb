-- Which script is running, and where it stands.
local getinfo, byte, sub = debug.getinfo, string.byte, string.sub

-- `frame` is the running script, and `loading` lasts until the file-level state is frozen.
local running = { loading = true }

function running.weak_keys() return setmetatable({}, { __mode = "k" }) end

-- What the library remembers for a script and those that it sets off. No later script can tell.
local function new_scope(outer)
  local weak_keys = running.weak_keys
  return {
    outer = outer,
    serials = weak_keys(),
    numbered = outer and outer.numbered or 0,
    walks = weak_keys(),
    missed = {},
    modules = {},
  }
end

running.load_scope = new_scope()

function running.scope()
  if running.loading then return running.load_scope end
  local head = running.frame.head
  head.scope = head.scope or new_scope(head.event_scope or running.load_scope)
  return head.scope
end

-- The file of a function's info, or nil for our own code and for text given to `load`.
function running.file_of(info)
  if byte(info.source) == 64 then return sub(info.source, 2) end
end

-- The coroutine that resumed this one.
running.resumers = running.weak_keys()

-- The calls in mods' files that led a frame to where it stands, innermost first.
function running.calls(frame, most)
  local calls, thread, level = {}, frame.thread, 0
  while thread and #calls < most do
    local info = getinfo(thread, level, most > 1 and "Sln" or "Sl")
    if not info then
      thread, level = running.resumers[thread], 0
    else
      local file = running.file_of(info)
      if file then
        local caller = info.name and getinfo(thread, level + 1, "S")
        local named = caller and caller.source ~= "=shardfall" -- our own names would tell nothing
        calls[#calls + 1] =
          { at = file .. ":" .. info.currentline, name = named and info.name or nil }
      end
      level = level + 1
    end
  end
  return calls
end

-- "file:line", or nil if a tail call has left no trace of the script.
function running.where()
  local thread, level = running.frame.thread, 1
  while thread do
    local info = getinfo(thread, level, "Sl")
    if info and running.file_of(info) then return sub(info.source, 2) .. ":" .. info.currentline end
    if info then
      level = level + 1
    else
      thread, level = running.resumers[thread], 1
    end
  end
end

function running.fail_at(at, message) error(at and at .. ": " .. message or message, 0) end

-- The end of a complaint about file-level state. A library may do things once, as it loads.
function running.late_require()
  local first
  for path in next, running.scope().modules do
    first = first and first < path and first or path
  end
  return first and ". Or require " .. first .. " at the top of a file, since play has loaded it"
    or ""
end

-- For what is made while loading and moves on with each use, as no file-level value may.
function running.refuse_kept(what)
  error(
    "this "
      .. what
      .. " was made at file level, and using it would change it, which would not "
      .. "be saved. Make it inside the function",
    0
  )
end

-- `running.warn(message, at)` and `running.event_slips` are there only while a tool listens for
-- likely slips.
return running
