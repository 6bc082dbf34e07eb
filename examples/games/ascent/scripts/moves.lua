-- A move is a card, or what a foe intends. One formula tells it and does it, so intents are true.
local moves = {}

function moves.damage(ctx, move, user, target)
  if (move.damage or 0) == 0 then return 0 end
  return ctx:fire("blow", { amount = move.damage, target = target and target.id }, user).amount
end

function moves.describe(ctx, move, user, target)
  local parts = {}
  if (move.damage or 0) > 0 then
    local times = (move.hits or 1) > 1 and " x" .. move.hits or ""
    table.insert(parts, "hit " .. moves.damage(ctx, move, user, target) .. times)
  end
  if (move.block or 0) > 0 then table.insert(parts, "block " .. move.block) end
  if (move.draw or 0) > 0 then table.insert(parts, "draw " .. move.draw) end
  for name, n in pairs(move.gains or {}) do table.insert(parts, "gain " .. name .. " " .. n) end
  for name, n in pairs(move.gives or {}) do table.insert(parts, "give " .. name .. " " .. n) end
  if move.once then table.insert(parts, "once a fight") end
  if move.description then table.insert(parts, move.description) end
  return table.concat(parts, ", ")
end

function moves.hurt(ctx, target, amount)
  target.body.hp = math.max(target.body.hp - amount, 0)
  ctx:say(target.body.name .. " loses " .. amount .. " HP.")
end

local function stack(ctx, bearer, effects)
  for name, amount in pairs(effects or {}) do
    ctx:add(bearer, name, { amount = amount + (bearer[name] and bearer[name].amount or 0) })
  end
end

function moves.make(ctx, move, user, target)
  local damage = moves.damage(ctx, move, user, target) * (move.hits or 1)
  if damage > 0 then
    local blocked = math.min(damage, target.body.block)
    target.body.block = target.body.block - blocked
    moves.hurt(ctx, target, damage - blocked)
  end
  user.body.block = user.body.block + (move.block or 0)
  stack(ctx, user, move.gains)
  stack(ctx, target, move.gives)
end

return moves
