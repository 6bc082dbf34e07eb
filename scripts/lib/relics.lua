---Drawing relics. One with a `build`, such as `"venom"`, can be found. If it also `favours` a list
---of skills, it is found only by a party that has one of them, or will learn one. One with
---`scar = true` is a lasting harm.
local relics = {}

-- The skills that the party has or will learn, as a set.
local function prospects(ctx)
  local skills, classes = {}, {}
  for _, hero in ipairs(ctx.party) do
    classes[hero.class] = true
    for _, skill in ipairs(hero.known) do skills[skill] = true end
    for _, crystal in ipairs(hero.crystals) do
      for _, skill in ipairs(content("job", crystal.job).abilities) do skills[skill] = true end
    end
  end
  return function(skill)
    local known = content("skill", skill)
    for _, lesson in ipairs(known and known.learn or {}) do
      if classes[lesson.class] then return true end
    end
    return known ~= nil and skills[known.id] == true
  end
end

local function held(ctx)
  local set = {}
  for _, relic in ipairs(ctx.relics) do set[relic] = true end
  return set
end

---The ids of the relics that this party could find, or only those of one `build`.
---@param ctx Ctx
---@param build? string
---@return RelicId[]
function relics.findable(ctx, build)
  local found, has, may_use = {}, held(ctx), prospects(ctx)
  for _, relic in ipairs(all "relic") do
    if relic.build and relic.build == (build or relic.build) and not has[relic.id] then
      local is_of_use = not relic.favours
      for _, skill in ipairs(relic.favours or {}) do is_of_use = is_of_use or may_use(skill) end
      if is_of_use then found[#found + 1] = relic.id end
    end
  end
  return found
end

---Whether there is a relic left to find. It suits an event's `available`.
---@param ctx Ctx
---@return boolean
function relics.any_left(ctx)
  return #relics.findable(ctx) > 0
end

---A random id of `relics.findable`, or nil.
---@param ctx Ctx
---@param build? string
---@return RelicId?
function relics.one(ctx, build)
  return ctx:pick(relics.findable(ctx, build), "relic")
end

---The id of a random scar that the party lacks, or nil.
---@param ctx Ctx
---@return RelicId?
function relics.scar(ctx)
  local fresh, has = {}, held(ctx)
  for _, relic in ipairs(all "relic") do
    if relic.scar and not has[relic.id] then fresh[#fresh + 1] = relic.id end
  end
  return ctx:pick(fresh, "scar")
end

return relics
