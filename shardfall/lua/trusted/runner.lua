-- Python's way in. Each script runs in a coroutine, one for each depth of hooks within verbs. This
-- file runs outside them, so but for `serve` and the tasks it is uncounted.
local host, modules = ...
local limits, running, context, loader =
  modules.limits, modules.running, modules.context, modules.loader
local kept, saved, export = modules.kept, modules.saved, modules.export
local resume, yield, pcall, type = coroutine.resume, coroutine.yield, pcall, type
local ctx, event, shapes, refs = context.ctx, context.event, context.shapes, modules.tables.refs
local functions, owners, HAS_ADDRESS = loader.functions, loader.owners, modules.order.HAS_ADDRESS
local cap, short_of_memory = limits.cap, limits.short_of_memory

local SECONDS_PER_REQUEST, LISTS = host.seconds_per_request, host.hook_lists

local runner = {}

-- A frame is one running script. Its `head` is the frame that answers for file-level state: the
-- outermost, or else one that an event has set off, since an event must run again without those.
local frames, command = {}, 0
runner.frames = frames

-- Each task gives one result.
local TASKS = {}
runner.TASKS = TASKS

function TASKS.file(mod, path, source) modules.files.run(mod, path, source) end

function TASKS.call(number, argument) return not not functions[number](argument) end

function TASKS.finish() limits.uncounted(loader.finish) end

function TASKS.run(number, data) functions[number](ctx, data) end

TASKS.play = TASKS.run

-- Answers with nil for yes, or with the reason for no.
function TASKS.refusal(number)
  local answer, reason = functions[number](ctx)
  if type(answer) == "string" then return answer end
  if answer == false or answer == nil and reason then
    return type(reason) == "string" and reason or ""
  end
end

-- Answers with the type of what the hook has returned, if it has.
function TASKS.hook(number, hook)
  local result, list = functions[number](ctx, event), LISTS[hook]
  if list then event[list] = event[list] end -- it may have been changed in place
  if result ~= nil then return type(result) end
end

local function serve()
  local result
  while true do
    local task, first, second, third = yield(nil, result)
    result = task(first, second, third)
  end
end

local function failure(problem)
  limits.lift()
  local limit = limits.stopped or limits.behind(problem)
  if type(problem) == "number" then problem = modules.arguments.text(problem) end
  if type(problem) ~= "string" then problem = "the script raised a " .. type(problem) end
  local name = string.match(problem, "a nil value %(%a+ '<?([%w_]+)'%)$")
  local missed = name and (running.scope().missed[name] or running.load_scope.missed[name])
  return "error", export.readable(limits.tidy(problem)), limit, missed, name
end

-- A bad write is found only once its script has ended or waits, perhaps far from its line.
local function late_failure(problem) return "bad write", select(2, failure(problem)) end

local function finish(frame)
  if frame.opened then saved.close(frame) end
  if frame.variables or frame.changes then kept.check(frame) end
end

local function plain(value, name_function)
  if not HAS_ADDRESS[type(value)] then return value end
  return refs[value] or export.value(value, name_function)
end

local function exported(request, a, b, c, d)
  local namer = running.loading and loader.NAMING[request] and loader.name_function
  a, b = a and plain(a, namer), b and plain(b, namer)
  return request, a, b, c and plain(c, namer), d and plain(d, namer)
end

local function unless_failed(ok, request, a, b, c, d)
  if ok then return request, a, b, c, d end
  return failure(request)
end

-- Goes on until there is something for Python: a request, the script's result or its error.
local function proceed(frame, ok, request, a, b, c, d)
  while request and ok and type(request) == "function" do
    ok, request = pcall(request, a, b, c, d)
    if ok then
      ok, request, a, b, c, d = resume(frame.thread, request)
    end
  end
  if not ok then return failure(request) end
  if short_of_memory() then return failure("not enough memory") end
  if request == nil then
    if frame.opened or frame.variables or frame.changes then
      ok, request = pcall(finish, frame)
      if not ok then return late_failure(request) end
    end
    return nil, a, nil, nil, nil
  end
  frame.shape = shapes[request]
  a, b = refs[a] or a, refs[b] or b
  if a and HAS_ADDRESS[type(a)] or b and HAS_ADDRESS[type(b)] or c ~= nil or d ~= nil then
    return unless_failed(pcall(exported, request, a, b, c, d))
  end
  return request, a, b, nil, nil
end

local function new_frame(depth)
  local frame = { home = coroutine.create(serve) }
  resume(frame.home) -- so that its first script takes as many steps as any later one
  frames[depth] = frame
  return frame
end

-- `slack` is given for the first script of a command. A script of the game's comes with what its
-- ctx stands for, and a hook with its event's fields too.
function runner.start(depth, slack, task, first, second, third, kind, id, user, target, entity, ...)
  if slack then
    command = command + 1
    limits.renew(slack)
  end
  local frame, outer = frames[depth] or new_frame(depth), frames[depth - 1]
  -- Setting the hook restarts its count, so that a limit is met at the same step in every replay.
  if frame.command ~= command then
    frame.command = command
    limits.count(frame.home)
  end
  local head = outer and outer.task ~= "play" and outer.head or frame
  frame.head, frame.thread, frame.task, frame.mod = head, frame.home, task, owners[first] or first
  -- A field that is false keeps its place in the table, which makes the next write quicker.
  frame.scope, frame.event_scope, frame.changes = false, false, false
  frame.states, frame.opened, frame.query = false, false, false
  frame.variables = head == frame and kept.snapshot() or false
  if task == "play" then
    frame.lent, frame.altered_at = nil, nil
  end
  if outer and head == frame then
    frame.event_scope = outer.scope
    if running.event_slips then running.event_slips.hook_starts(outer) end
  end
  local hook = task == "hook" and second or nil
  local ok, problem = pcall(context.enter, frame, kind, id, user, target, entity, hook, ...)
  if not ok then return failure(problem) end
  cap()
  return proceed(frame, resume(frame.home, TASKS[task], first, second, third))
end

function runner.resume(depth, answer, ...)
  local frame = frames[depth]
  if running.frame ~= frame then
    context.switch(frame)
    if running.event_slips and frame.lent then running.event_slips.hooks_ended(frame) end
  end
  if frame.shape then answer = frame.shape(answer, ...) end
  limits.allowance = limits.allowance + SECONDS_PER_REQUEST
  cap()
  return proceed(frame, resume(frame.thread, answer))
end

-- Drops a script that waits or has failed.
function runner.abandon(depth)
  frames[depth], limits.stopped = nil, nil
end

-- What Python may call between requests.
local CALLS = {
  event_waits = function(depth)
    context.switch(frames[depth])
    kept.check(frames[depth])
    if running.event_slips then running.event_slips.event_waits(frames[depth]) end
  end,
  commit = saved.commit,
  discard = saved.discard,
  new_copy = saved.new,
  open = saved.open,
  refresh = saved.refresh,
}

-- Gives nil and two results, or else an error as `start` does.
function runner.call(name, a, b)
  local ok, first, second = pcall(CALLS[name], a, b)
  if ok then return nil, first, second, nil, nil end
  return late_failure(first)
end

-- The calls at this depth, innermost first: "file:line", a tab, the function's name.
function runner.trace(depth, most)
  local lines = {}
  for i, call in ipairs(running.calls(frames[depth], most)) do
    lines[i] = export.readable(call.at .. "\t" .. (call.name or ""))
  end
  return table.concat(lines, "\n")
end

runner.lift = limits.lift
return runner
