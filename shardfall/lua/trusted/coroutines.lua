-- Scripts' coroutines. The runner resumes each of them itself, so a verb inside one reaches Python
-- as it would from outside. A coroutine only asks, uncounted, for another to have the turn.
local host, modules = ...
local limits, running = modules.limits, modules.running
local uncounted, resumers, pack, unpack =
  limits.uncounted, running.resumers, table.pack, table.unpack
local this_thread = coroutine.running

local library = {}

-- Thread -> its `status`, `depth` among those that resumed it, and more.
local records = running.weak_keys()
local MAIN = coroutine.create(print) -- stands for the script itself
local CLOSE = {}

local function hand_over(thread, values)
  local frame, record = running.frame, records[thread]
  local resumer = records[frame.thread]
  record.status, record.depth = "running", (resumer and resumer.depth or 0) + 1
  if record.depth > host.max_coroutines then limits.stop("calls") end
  if resumer then resumer.status = "normal" end
  resumers[thread], frame.thread = frame.thread, thread
  return values
end

local function hand_back(status, values)
  local frame = running.frame
  local thread = frame.thread
  frame.thread, resumers[thread] = resumers[thread], nil
  records[thread].status = status
  if records[frame.thread] then records[frame.thread].status = "running" end
  return values
end

local function create(f)
  limits.spend(100) -- for the steps that it may take before its first tick
  local thread = coroutine.create(function(values)
    local outcome = pack(true)
    if values ~= CLOSE then
      outcome = pack(xpcall(f, limits.locate, unpack(values, 1, values.n)))
    end
    records[this_thread()].failure = not outcome[1] and outcome or nil
    uncounted(hand_back, "dead", outcome)
  end)
  limits.count(thread)
  records[thread] = { status = "suspended", made_while_loading = running.loading }
  return thread
end

function library.create(f)
  if type(f) ~= "function" then error("a coroutine needs a function, got " .. type(f), 0) end
  return uncounted(create, f)
end

function library.status(thread)
  if rawequal(thread, MAIN) then return records[this_thread()] and "normal" or "running" end
  return (records[thread] or error("expected a coroutine, got " .. type(thread), 0)).status
end

local function enter(thread, values)
  if records[thread].made_while_loading ~= running.loading then running.refuse_kept("coroutine") end
  local outcome = uncounted(hand_over, thread, values)
  return limits.pass_on(unpack(outcome, 1, outcome.n))
end

function library.resume(thread, ...)
  local status = library.status(thread)
  if status == "suspended" then return enter(thread, pack(...)) end
  return false, "cannot resume " .. (status == "dead" and "dead" or "non-suspended") .. " coroutine"
end

function library.yield(...)
  local record = records[this_thread()]
  if not record then error("attempt to yield from outside a coroutine", 0) end
  if record.closing then error("attempt to yield while a coroutine closes", 0) end
  local values = uncounted(hand_back, "suspended", pack(true, ...))
  if values ~= CLOSE then return unpack(values, 1, values.n) end
  record.closing = true
  error(nil) -- unwinds the stack, which closes its variables
end

function library.close(thread)
  local status = library.status(thread)
  if status == "running" or status == "normal" then
    error("cannot close a " .. status .. " coroutine", 0)
  end
  if status == "suspended" then enter(thread, CLOSE) end
  local record = records[thread]
  local failure = record.failure
  if not failure or record.closing and failure[2] == nil then return true end
  if record.made_while_loading == running.loading then record.failure = nil end
  return false, failure[2]
end

local function results_or_error(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function library.wrap(f)
  local thread = library.create(f)
  return function(...) return results_or_error(library.resume(thread, ...)) end
end

function library.running()
  local thread = this_thread()
  if records[thread] then return thread, false end
  return MAIN, true
end

function library.isyieldable(thread) return records[thread or this_thread()] ~= nil end

-- Whether the running coroutine is being closed, which no pcall in it may stop.
local function closing()
  local record = records[this_thread()]
  return record and record.closing
end

return { coroutine = library, closing = closing }
