-- Keeps a script from running, recursing or allocating without end.
--
-- Lua's count of instructions includes those of our own code. So code that runs in a script's
-- coroutine must take the same steps whatever the order of a hash, the state of a cache or the mood
-- of the collector. All else goes through `uncounted`, and declares its price with `spend`.
local host, modules = ...
local running = modules.running
local getinfo, sethook, rough_clock = debug.getinfo, debug.sethook, os.clock
local collectgarbage = collectgarbage
local find, gsub, match, sub = string.find, string.gsub, string.match, string.sub

local STEP = 500 -- instructions between two looks at the budget
local MOST_CREDIT = 400 -- in one step, so that every loop uses up the budget

-- `left` is the budget, and `stopped` names the limit that was met. Our stand-ins for what Lua does
-- in one instruction add their own steps to `credit`, so that a script has about as many as ever.
local limits = { STEP = STEP }

-- uncounted(f, a, b, c, d) has the runner call f outside the coroutine, and gives its first result.
-- No script can catch an error in f, and f must run no script: not even a metamethod.
limits.uncounted = coroutine.yield

local live_kb, seconds, next_look, began, capped
local reserved_kb = 0 -- on top of the limit on memory, for the games' entities

-- `slack` multiplies the limits.
function limits.renew(slack)
  if slack ~= limits.slack then limits.lift() end
  limits.slack, limits.left, limits.stopped = slack, host.max_instructions * slack, nil
  live_kb, seconds, next_look, began = host.max_memory * slack / 1024, host.max_seconds, nil, nil
  limits.credit = 0
  limits.allowance = 0 -- seconds on top, for work that the script has paid for in steps
end

function limits.stop(limit)
  limits.stopped = limits.stopped or limit
  error("the script was stopped", 0)
end

function limits.spend(instructions)
  limits.left = limits.left - instructions
  limits.allowance = limits.allowance + instructions * host.seconds_per_instruction
  if limits.left < 0 then limits.stop("instructions") end
end

-- Memory. The limit is on what a full collection leaves, so garbage and caches do not count. The
-- allocator's own cap lies well above it, for what grows too fast between two looks.

limits.caches = {} -- a function for each, which empties it

function limits.empty_caches()
  for _, empty in ipairs(limits.caches) do
    empty()
  end
end

function limits.short_of_memory()
  if collectgarbage("count") <= live_kb + reserved_kb then return false end
  limits.empty_caches()
  collectgarbage()
  return collectgarbage("count") > live_kb + reserved_kb
end

-- If Python meets the cap while it pushes a value, lupa aborts the process. Switching is slow, so
-- the cap stays on for small values, and is lifted for tables.
function limits.lift()
  if capped then host.limit_memory(0) end
  capped = false
end

function limits.cap()
  if capped then return end
  host.limit_memory(3 * host.max_memory * limits.slack + 2048 * math.floor(reserved_kb))
  capped = reserved_kb
end

local LARGE_KB = 16 << 10 -- from here, garbage may not take as much room as all that is in use

function limits.reserve(kb)
  local was_large = reserved_kb > LARGE_KB
  reserved_kb = reserved_kb + kb
  if was_large ~= (reserved_kb > LARGE_KB) then
    collectgarbage("setpause", was_large and 200 or 120)
  end
  if capped and reserved_kb > capped + 8192 then limits.lift() end
end

-- One instruction can copy or compare megabytes of text, which no count of steps would notice.
-- On Windows os.clock is the wall clock, so it only says when to ask for the CPU time.
local function out_of_time()
  local roughly = rough_clock()
  next_look = next_look or roughly + 0.02
  if roughly < next_look then return false end
  local now = host.cpu_time()
  next_look, began = roughly + 0.02, began or now
  return now - began > (seconds + limits.allowance) * limits.slack
end

function limits.check()
  limits.left, limits.credit = limits.left + math.min(limits.credit, MOST_CREDIT), 0
  limits.spend(STEP)
  if getinfo(host.max_calls * limits.slack, "") then limits.stop("calls") end
  if limits.short_of_memory() then limits.stop("memory") end
  if out_of_time() then limits.stop("time") end
end

local function tick()
  limits.check()
  sethook(tick, "", STEP) -- restarts the count, which our own steps here have gone into
end

function limits.count(thread) sethook(thread, tick, "", STEP) end

-- Errors.

-- A message as stock Lua would give it: without our own lines, or the marks of operators.lua.
function limits.tidy(message)
  message = gsub(message, "^shardfall:%d+: ", "")
  message = gsub(message, " %(field '<'%)$", "")
  return (gsub(message, "%(field '<([%w_]+)'%)$", "(local '%1')"))
end

-- Which limit an error of Lua's own stands for, if any.
function limits.behind(problem)
  if problem == "not enough memory" then return "memory" end
  local tail = type(problem) == "string" and sub(problem, -20)
  if tail and (find(tail, "C stack overflow$") or problem == "error in error handling") then
    return "calls"
  end
end

-- Runs where an error is raised, while the stack can still say where that is.
function limits.locate(problem)
  limits.stopped = limits.stopped or limits.behind(problem)
  if type(problem) ~= "string" then return problem end
  local ours = find(problem, "^shardfall:") or limits.stopped and not match(problem, "%.lua:%d+: ")
  local at = ours and running.where()
  return (at and at .. ": " or "") .. limits.tidy(problem)
end

-- A script may catch its own errors, but not the ones that are meant to stop it.
function limits.pass_on(ok, ...)
  if not ok then
    limits.stopped = limits.stopped or limits.behind((...))
    if limits.stopped then error((...), 0) end
  end
  return ok, ...
end

-- Calls one of Python's services. Only uncounted code may.
function limits.service(name, a, b, c)
  if limits.short_of_memory() then limits.stop("memory") end
  local answer = host.services[name](a, b, c)
  limits.cap()
  return answer
end

limits.renew(1)
return limits
