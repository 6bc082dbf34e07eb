local effects = require "lib.effects"
local skills = require "lib.skills"

---The `use` functions that most items share. Each takes its numbers from the item's own fields.
local items = {}

---Removes the statuses in `cures` from the one target. The engine reads that list too, to offer the
---item to a hero who is about to lose a turn.
---@param ctx Ctx
function items.cure(ctx)
  ctx:cure(ctx.target, ctx.item.cures)
end

---A potion for one target, with any of these, in this order: `converts` as in `effects.convert`, or
---else `cures`; `grants` and `turns`; `heal` and `restore`. So it can lift a curse, or raise a
---maximum, before it heals. `ctx:potency`, which Alchemy raises, makes it stronger and longer.
---@param ctx Ctx
function items.drink(ctx)
  local item, drinker = ctx.item, ctx.target
  local strength = ctx:potency(drinker)
  if item.converts then
    effects.convert(ctx, drinker, strength)
  elseif #item.cures > 0 then
    items.cure(ctx)
  end
  effects.grant(ctx, drinker, strength)
  effects.replenish(ctx, drinker, strength)
end

---A potion that was a mistake. From the one target it takes `harm` percent of maximum HP, though
---never the last point, and `sap` percent of maximum mana. It `inflicts` a status as in
---`skills.afflict`. Each field may be left out.
---@param ctx Ctx
function items.regret(ctx)
  local item, drinker = ctx.item, ctx.target
  if item.harm then ctx:damage(drinker, drinker.max_hp * item.harm / 100, { lethal = false }) end
  if item.sap then ctx:mana(drinker, -(drinker.max_mana * item.sap // 100)) end
  skills.afflict(ctx, drinker)
end

---Throws the item at every target. With a `power` it hits with that, its `type` and the thrower's
---ATK, so it is as good late in a run as early. It never misses and never crits. Unless a hook
---blocks the hit, the target then gets what the item `inflicts`, as in `skills.afflict`, and what
---it `grants`, as in `effects.grant`.
---@param ctx Ctx
function items.throw(ctx)
  local item = ctx.item
  local blow = { power = item.power, type = item.type, sure = true, crit = false }
  for _, target in ipairs(ctx.targets) do
    if not item.power or ctx:attack(target, blow).hit then
      skills.afflict(ctx, target)
      effects.grant(ctx, target)
    end
  end
end

return items
