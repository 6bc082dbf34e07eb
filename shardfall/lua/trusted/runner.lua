-- Python's way in. Each script runs in a coroutine, one for each depth of hooks within verbs.
local host, modules = ...
local limits, context, loader, freezer = modules.limits, modules.context, modules.loader, modules.freezer
local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield
local sethook, getinfo = debug.sethook, debug.getinfo
local ctx, event, enter, switch = context.ctx, context.event, context.enter, context.switch
local functions, tick = loader.functions, limits.tick
local limit_memory, max_memory = host.limit_memory, host.max_memory

local runner = {}
local frames, variables, command = {}, {}, 0

-- While `mod check` watches: for each "file:line" of the functions met so far, whether it has run.
local covered, met

local function meet(f)
  local info = getinfo(f, "SL")
  met[f] = string.byte(info.source) == 64 and string.sub(info.source, 2) .. ":"
  for line in pairs(met[f] and info.activelines or {}) do
    -- A function's last line holds a return that an earlier one may always forestall.
    if line ~= info.lastlinedefined then covered[met[f] .. line] = covered[met[f] .. line] or false end
  end
end

local function cover(reason, line)
  if reason == "count" then return tick() end
  local f = getinfo(2, "f").func
  if met[f] == nil then meet(f) end
  if met[f] then covered[met[f] .. line] = true end
end

-- `roots` numbers the functions that play can reach; without it, the watching stops.
function runner.watch(roots)
  covered, met = roots and {} or nil, setmetatable({}, { __mode = "k" })
  local waiting = {}
  for i, number in ipairs(roots or {}) do waiting[i] = functions[number] end
  local seen, trusted = {}, modules.tables.trusted
  while #waiting > 0 do
    local value = table.remove(waiting)
    if type(value) == "function" and met[value] == nil and not trusted[value] then
      meet(value)
      for index = 1, getinfo(value, "u").nups do
        waiting[#waiting + 1] = select(2, debug.getupvalue(value, index))
      end
    elseif type(value) == "table" and not seen[value] and not trusted[value] then
      seen[value] = true
      for _, item in next, modules.tables.contents[value] or value do waiting[#waiting + 1] = item end
    end
  end
  return covered
end

-- Only the instruction SETUPVAL changes a file-level variable. A function whose code, nested
-- functions included, has no four bytes that could be one needs no watching, and most have none.
local function may_assign(f)
  return string.find(string.dump(f, true), "[\10\138][\0-\127].\0") ~= nil
end
local bytecode_is_known = may_assign(function() command = command + 0 end)

local function at_risk(f)
  local risky = {}
  for _, variable in ipairs(freezer.variables(f)) do
    local holder = variable[1]
    if not bytecode_is_known or getinfo(holder, "S").what == "C" or may_assign(holder) then
      risky[#risky + 1] = variable
    end
  end
  return risky
end

-- Each task gives one result.
local TASKS = {}

function TASKS.file(mod, path, source) loader.run_file(mod, path, source) end

function TASKS.call(number, argument) return not not functions[number](argument) end

function TASKS.finish() loader.finish() end

function TASKS.run(number, data) functions[number](ctx, data) end

-- Answers with nil for yes, or with the reason for no.
function TASKS.refusal(number)
  local answer, reason = functions[number](ctx)
  if type(answer) == "string" then return answer end
  if answer == false or answer == nil and reason then
    return type(reason) == "string" and reason or ""
  end
end

function TASKS.hook(number) return functions[number](ctx, event) ~= nil end

local function serve(frame, task, first, second, third)
  while true do
    local result = task(first, second, third)
    if frame.open then context.store(frame.open) end
    if frame.variables then freezer.check(frame.variables) end
    frame, task, first, second, third = yield(nil, result)
  end
end

local function readable(problem)
  if type(problem) ~= "string" and type(problem) ~= "number" then
    return "the script raised a " .. type(problem)
  end
  problem = string.sub(problem, 1, 1000)
  return utf8.len(problem) and problem or (string.gsub(problem, "[\128-\255]", "?"))
end

-- If Python runs into the memory limit while it pushes a value, lupa aborts the process. Switching
-- the limit is slow, so it stays on only while half the memory is free, which is far more than any
-- small value takes. Before a table, Python has it lifted.
local limited, roomy_kb = false, max_memory / 2048

function runner.lift()
  if limited then limit_memory(0) end
  limited = false
end

local function settle(ok, request, a, b, c, d)
  if not ok or collectgarbage("count") > roomy_kb then runner.lift() end
  if ok then return request, a, b, c, d end
  return "error", readable(request), nil, nil, nil
end

function runner.start(depth, renew, task, first, second, third, kind, id, user, target, entity)
  if renew then
    command = command + 1
    limits.renew()
  end
  local frame = frames[depth]
  if not frame then
    frame = { thread = create(serve) }
    frames[depth] = frame
  end
  -- Setting the hook restarts its count, so that a limit is hit at the same step in every replay.
  if frame.command ~= command then
    frame.command = command
    sethook(frame.thread, covered and cover or tick, covered and "l" or "", limits.STEP)
  end
  if kind and not variables[first] then variables[first] = at_risk(functions[first]) end
  frame.number = kind and first
  frame.variables = kind and variables[first][1] and variables[first]
  enter(frame, kind, id, user, target, entity, second, task == "hook" and third or nil)
  if not limited then
    limited = true
    limit_memory(max_memory)
  end
  return settle(resume(frame.thread, frame, TASKS[task], first, second, third))
end

function runner.resume(depth, answer)
  local frame = frames[depth]
  limits.requests = limits.requests + 1
  switch(frame)
  if not limited then
    limited = true
    limit_memory(max_memory)
  end
  return settle(resume(frame.thread, answer))
end

-- Drops a script that is waiting. Returns the complaint if it had changed a file-level variable.
function runner.abandon(depth, number)
  frames[depth] = nil
  if number then return (select(2, pcall(freezer.check, variables[number]))) end
end

-- The scripts' frames at this depth, innermost first: "file:line", a tab, the function's name.
function runner.trace(depth, most)
  local lines, thread = {}, frames[depth].thread
  for level = 0, host.max_calls do
    local info = getinfo(thread, level, most > 1 and "Sln" or "Sl")
    if not info or #lines == most then break end
    if string.byte(info.source) == 64 then
      lines[#lines + 1] = string.sub(info.source, 2) .. ":" .. info.currentline .. "\t" .. (info.name or "")
    end
  end
  return readable(table.concat(lines, "\n"))
end

for _, module in pairs(modules) do modules.tables.trusted[module] = true end
return runner
