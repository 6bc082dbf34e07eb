-- Python's way in. Each script runs in a coroutine, one for each depth of hooks within verbs.
local host, modules = ...
local limits, context, loader, freezer = modules.limits, modules.context, modules.loader, modules.freezer
local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield
local sethook, getinfo = debug.sethook, debug.getinfo
local ctx, functions, switch, tick = context.ctx, loader.functions, context.switch, limits.tick
local limit_memory, max_memory, hooks = host.limit_memory, host.max_memory, host.hooks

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

local function cover(event, line)
  if event == "count" then return tick() end
  local f = getinfo(2, "f").func
  if met[f] == nil then meet(f) end
  if met[f] then covered[met[f] .. line] = true end
end

function runner.watch(on)
  covered, met = on and {} or nil, setmetatable({}, { __mode = "k" })
  for _, f in ipairs(on and functions or {}) do meet(f) end
  return covered
end

local function conclude(frame, number, ...)
  if frame.open then context.store(frame.open) end
  if variables[number][1] then freezer.check(variables[number]) end
  return ...
end

local TASKS = {}

function TASKS.file(_, mod, path, source) loader.run_file(mod, path, source) end

function TASKS.call(_, number, argument) return not not functions[number](argument) end

function TASKS.finish() loader.finish() end

function TASKS.run(frame, number, data) conclude(frame, number, functions[number](ctx, data)) end

-- Answers with nil for yes, or with the reason for no.
function TASKS.refusal(frame, number)
  local answer, reason = conclude(frame, number, functions[number](ctx))
  if type(answer) == "string" then return answer end
  if answer == false or answer == nil and reason then
    return type(reason) == "string" and reason or ""
  end
end

function TASKS.hook(frame, number, name, event)
  frame.hook, frame.event = hooks[name], event
  return conclude(frame, number, functions[number](ctx, context.event)) ~= nil
end

local function serve(task, frame, ...)
  return serve(yield(nil, (TASKS[task](frame, ...))))
end

local function readable(problem)
  if type(problem) ~= "string" and type(problem) ~= "number" then
    return "the script raised a " .. type(problem)
  end
  problem = string.sub(problem, 1, 1000)
  return utf8.len(problem) and problem or (string.gsub(problem, "[\128-\255]", "?"))
end

-- Python must never push a value while the memory limit is on: lupa would abort the process.
local function settle(ok, request, a, b, c, d)
  limit_memory(0)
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
  frame.kind, frame.id, frame.user, frame.target, frame.entity = kind, id, user, target, entity
  frame.open = nil
  if kind and not variables[first] then variables[first] = freezer.variables(functions[first]) end
  switch(frame)
  limit_memory(max_memory)
  return settle(resume(frame.thread, task, frame, first, second, third))
end

function runner.resume(depth, answer)
  local frame = frames[depth]
  switch(frame)
  limit_memory(max_memory)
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
