-- Keeps a script from running, recursing or allocating without end.
local host = ...
local clock, getinfo = os.clock, debug.getinfo

local STEP = 500 -- instructions between two looks at the budget
local limits = { STEP = STEP }

local ticks_left, deadline, fatal

function limits.renew()
  ticks_left, deadline, fatal = host.max_instructions // STEP, nil, false
  limits.requests = 0
end

local function stop(reason)
  fatal = true
  error(reason, 0)
end

local function out_of_instructions()
  stop(("the script ran for more than %d instructions; is there an endless loop?")
    :format(host.max_instructions))
end

-- The hook sees a call into C as one instruction, so the library declares what that call is worth.
function limits.spend(instructions)
  if not (instructions >= STEP) then return end -- NaN too
  ticks_left = ticks_left - instructions // STEP
  if ticks_left < 0 then out_of_instructions() end
end

function limits.tick()
  ticks_left = ticks_left - 1
  if ticks_left < 0 then out_of_instructions() end
  if getinfo(host.max_calls, "") then
    stop(("functions are nested more than %d deep; is there endless recursion?")
      :format(host.max_calls))
  end
  -- One instruction can copy or compare megabytes of text, which no count of steps would notice.
  -- Each request brings time of its own, so that a loop of verbs meets their count first.
  local now = clock()
  deadline = deadline or now + host.max_seconds
  if now > deadline + limits.requests * host.seconds_per_request then
    stop("the script took too long; is there an endless loop, or very long text?")
  end
end

-- A script may catch its own errors, but not the ones that are meant to stop it.
local function pass_on_fatal(ok, ...)
  if not ok and (fatal or ... == "not enough memory") then error((...), 0) end
  return ok, ...
end

function limits.pcall(f, ...)
  return pass_on_fatal(pcall(f, ...))
end

-- The real xpcall would run the handler where the instruction hook is switched off.
function limits.xpcall(f, handler, ...)
  local function handle(ok, ...)
    if ok then return true, ... end
    return false, (handler((...)))
  end
  return handle(limits.pcall(f, ...))
end

return limits
