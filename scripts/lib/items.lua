-- The `use` functions that most items share. Each takes its numbers from the item's own fields.
local effects = require "lib.effects"
local skills = require "lib.skills"

local items = {}

-- Removes the statuses in `cures`. The engine reads that list too, to offer the item to a hero who
-- is about to lose a turn.
function items.cure(ctx)
  ctx:cure(ctx.target, ctx.item.cures)
end

-- A potion: any of `cures`, `converts`, `grants`, `heal` and `restore`. The order lets it lift a
-- curse, or raise a maximum, before it heals. Alchemy makes it stronger and longer.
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

-- A potion that was a mistake: it takes `harm` percent of maximum HP, though never the last point,
-- and `sap` percent of maximum mana, and `inflicts` a status.
function items.regret(ctx)
  local item, drinker = ctx.item, ctx.target
  if item.harm then ctx:damage(drinker, drinker.max_hp * item.harm / 100, { lethal = false }) end
  if item.sap then ctx:mana(drinker, -(drinker.max_mana * item.sap // 100)) end
  skills.afflict(ctx, drinker)
end

-- A thrown item never misses and never crits. With a `power` it hits with the thrower's ATK, so it
-- is as good late in a run as early. What it `inflicts` may take a roll; what it `grants` is sure.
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
