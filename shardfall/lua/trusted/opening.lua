-- Gives ctx the verbs and fields of API 2, and the runner their tasks. It and the files that it
-- draws on are loaded only beside a mod that asks for that API.
local host, modules = ...
local running, context, entities = modules.running, modules.context, modules.entities
local ctx, functions, TASKS = context.ctx, modules.loader.functions, modules.runner.TASKS
local yield, uncounted, refuse = coroutine.yield, modules.limits.uncounted, modules.schemas.refuse

local function check_api(name)
  if not host.open_mods[running.frame.mod] then
    refuse("ctx's '%s' is a part of API 2; write api = 2 in mod.toml", name)
  end
end

local HOW_TO_LIST = {
  query = '; list the components in one table: { "heat", "wall" }',
  spawn = "; give the components in one table: { heat = {}, wall = {} }",
}

local function offer(name, verb, is_remote)
  local takes = debug.getinfo(verb, "u")
  context.verbs[name] = function(self, ...)
    if self ~= ctx then error(string.format("use a colon: ctx:%s(...)", name), 0) end
    check_api(name)
    if not takes.isvararg and select(takes.nparams + 1, ...) ~= nil then
      refuse("ctx:%s: too many arguments%s", name, HOW_TO_LIST[name] or "")
    end
    if is_remote and entities.in_event() then return modules.remote.ask(name, ...) end
    return verb(...)
  end
end

for name in pairs(host.later_verbs) do
  offer(name, function(a, b, c, d) return yield(name, a, b, c, d) end)
end
for _, verbs in ipairs { entities.verbs, modules.calls.verbs } do
  for name, verb in pairs(verbs) do
    offer(name, verb, true)
  end
end

local STREAM = {} -- its place among what a script has opened

-- splitmix64, like the game's own dice, which give it its start.
offer("quick_roll", function(sides)
  if math.type(sides) ~= "integer" or sides < 1 or sides > 1 << 31 then
    refuse("ctx:quick_roll: expected 1 to 2^31 sides, got %s", modules.schemas.describe(sides))
  end
  local frame = running.frame
  frame.states = frame.states or {}
  local z = (frame.states[STREAM] or yield("stream")) + 0x9E3779B97F4A7C15
  frame.states[STREAM] = z
  z = (z ~ z >> 30) * 0xBF58476D1CE4E5B9
  z = (z ~ z >> 27) * 0x94D049BB133111EB
  return ((z ~ z >> 31) >> 1) % sides + 1
end)

function context.fields.world()
  check_api("world")
  return entities.world()
end

function context.fields.profile()
  check_api("profile")
  return context.saved_table(host.profile)
end

context.fields.owner, context.fields.user = entities.bearer, entities.bearer

function TASKS.sweep(number, query) modules.sweeps.run(number, query[1], query[2]) end

function TASKS.relay(number) return modules.calls.receive(functions[number]) end

function TASKS.remote(_, job) return modules.remote.serve(job[1], job[2]) end

local function arguments_in(given)
  if given.entity then return uncounted(entities.by_id, given.entity) end
  return table.unpack(given)
end

function TASKS.apply(number, given) functions[number](ctx, arguments_in(given)) end

function TASKS.evaluate(number, given)
  local value, more = functions[number](ctx, arguments_in(given))
  if not value and more ~= nil then refuse("return one value here, not two") end
  yield("answer", value)
end
