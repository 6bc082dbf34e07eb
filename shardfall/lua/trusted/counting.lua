-- Counts instructions finely, for `mod profile`. It is too slow for play, and for a stopwatch.
local _, modules = ...
local limits, running = modules.limits, modules.running
local sethook = debug.sethook

-- Primes, so that no loop keeps in step with them.
local STEP = 13 -- instructions in a tick
local SAMPLE = 7 -- ticks between two looks at the line
local CHECK = 41 -- ticks between two looks at the budget, about as in limits.lua

local counting = {}

local ticks, paid, lines = 0, 0, {}

local function tick()
  ticks = ticks + 1
  local at = ticks % SAMPLE == 0 and running.where()
  if at then lines[at] = (lines[at] or 0) + 1 end
  if ticks % CHECK == 0 then
    local before = paid
    limits.check()
    paid = before -- it has paid for steps that we have counted
  end
  sethook(tick, "", STEP + 1) -- one of them is our own return
end

-- Call once the mods have loaded.
function counting.start()
  local spend = limits.spend
  function limits.spend(instructions)
    paid = paid + instructions
    spend(instructions)
  end
  function limits.count(thread) sethook(thread, tick, "", STEP) end
end

-- So far, with the declared prices of what is done for a script outside its coroutine.
function counting.total() return math.floor(ticks * STEP + paid) end

-- By "file:line", how often a script was found there since the last call.
function counting.lines()
  local found = lines
  lines = {}
  return found
end

return counting
