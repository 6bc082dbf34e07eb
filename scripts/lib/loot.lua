---Rewards and prices that keep pace with the run.
local loot = {}

---Gold worth `size` ordinary monsters at this level: 1 is small change, and 8 a hoard. It returns
---the amount, and gives nothing.
---@param ctx Ctx
---@param size number
---@return integer
function loot.gold(ctx, size)
  local rewards = content("tuning", "rewards")
  return math.floor((rewards.gold_base + rewards.gold_per_level * ctx.level) * size)
end

local function has_tag(item, tag)
  for _, own in ipairs(item.tags) do
    if own == tag then return true end
  end
  return false
end

-- Gear that the party has outgrown by this many levels stops turning up.
local GEAR_LIFE = 14

---The ids of the items that can turn up: those with a `price`, whose `min_level` has been reached,
---and that lack the tag `"unique"`. `kind` is a slot, a tag such as `"potion"` or `"cure"`,
---`"gear"` for any slot, or nil for anything. Gear drops out 14 levels after its `min_level`,
---or a starter's after 7, unless nothing else fits. Levels above 40 count as 40 for that.
---@param ctx Ctx
---@param kind? string
---@return ItemId[]
function loot.available(ctx, kind)
  local fitting, current, level = {}, {}, ctx.level
  for _, item in ipairs(all "item") do
    local fits = not kind or item.slot == kind or kind == "gear" and item.slot or has_tag(item, kind)
    if fits and item.price > 0 and item.min_level <= level and not has_tag(item, "unique") then
      fitting[#fitting + 1] = item.id
      local life = item.starter and GEAR_LIFE // 2 or GEAR_LIFE
      if not item.slot or item.min_level + life > math.min(level, 40) then
        current[#current + 1] = item.id
      end
    end
  end
  return #current > 0 and current or fitting
end

---A random id of `loot.available`. It is nil if nothing is of that `kind`.
---@param ctx Ctx
---@param kind? string
---@return ItemId
function loot.item(ctx, kind)
  return ctx:pick(loot.available(ctx, kind), "item")
end

---Up to `count` different ids of `loot.available`, as a list for `ctx:shop` or a gift's `item`.
---@param ctx Ctx
---@param count integer
---@param kind? string
---@return ItemId[]|table
function loot.items(ctx, count, kind)
  local left, picked = loot.available(ctx, kind), {}
  for i = 1, math.min(count, #left) do picked[i] = table.remove(left, ctx:roll(#left, "item")) end
  return picked
end

---A random job's id, for a crystal.
---@param ctx Ctx
---@return JobId
function loot.job(ctx)
  return ctx:pick(all "job", "job").id
end

return loot
