local function scaled(value, percent)
  return value * percent // 100
end

-- The Invoker's summons are monsters too, but they fight for you.
local function is_summon(monster)
  for _, tag in ipairs(monster.tags or {}) do
    if tag == "summon" then return true end
  end
  return false
end

-- `final` waits until every mod has loaded, so `all` has their content too, whatever the order.
final(function()
  for _, monster in ipairs(all "monster") do
    local stats = monster.stats
    -- A patch merges, so the stats that it leaves out stay as they are.
    local tougher = { max_hp = scaled(stats.max_hp, 150), atk = scaled(stats.atk, 120) }
    if not is_summon(monster) then patch("monster", monster.id, { stats = tougher }) end
  end
  for _, item in ipairs(all "item") do
    patch("item", item.id, { price = scaled(item.price, 125) })
  end
end)

patch("tuning", "recovery", { rest_cooldown = 60 })
