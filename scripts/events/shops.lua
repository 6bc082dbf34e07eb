-- Shops. Each has one to five wares; the engine sees to buying, selling and identifying.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"

-- The given wares, then one item of each of `kinds` that is not on the shelf already.
local function shelf(ctx, wares, kinds)
  local stocked = {}
  for _, item in ipairs(wares) do stocked[item] = true end
  for _, kind in ipairs(kinds) do
    for _, item in ipairs(loot.items(ctx, #wares + 1, kind)) do
      if not stocked[item] then
        stocked[item], wares[#wares + 1] = true, item
        break
      end
    end
  end
  return wares
end

local function names(items)
  local list = {}
  for i, item in ipairs(items) do list[i] = content("item", item).name end
  return table.concat(list, ", ")
end

local PREMISES = {
  meadow = "in half a windmill",
  forest = "up a tree, with a basket for the change",
  desert = "in the shade of its own camel",
  tundra = "at the bottom of a shovelled hole",
  swamp = "on stilts, and slightly shorter than last year",
  volcano = "on wheels, for reasons that soon go past",
}

-- How many of each of these items the party has, in the bag or worn.
local function stock_take(ctx, items)
  local counts = {}
  for i, item in ipairs(items) do
    local slot = content("item", item).slot
    counts[i] = ctx:count(item)
    for _, hero in ipairs(slot and ctx.party or {}) do
      if hero:wears(slot) == item then counts[i] = counts[i] + 1 end
    end
  end
  return counts
end

event "pennywhistles" {
  name = "Pennywhistle's Stores",
  kind = "shop", weight = 20,
  play = function(ctx)
    local visits = ctx.state.pennywhistle_visits or 0
    ctx:say("This branch of Pennywhistle's is " .. (PREMISES[ctx.biome] or "open") .. ".")
    if visits == 0 then
      ctx:say("\"Spend anything at all and you go in the book. It's cheaper, in the book.\"")
    else
      ctx:say("The clerk finds you in the book, and turns the price tags over.")
    end
    local items = shelf(ctx, { "potion", "revive" }, { "cure", "weapon", "armour" })
    local purse, before = ctx.gold, stock_take(ctx, items)
    ctx:shop {
      text = "\"Everything for the journey, and one thing for when it ends badly.\"",
      items = items,
      markup = -10 * math.min(visits, 3),
    }
    local has_spent = ctx.gold < purse
    for i, count in ipairs(stock_take(ctx, items)) do has_spent = has_spent or count > before[i] end
    if has_spent then
      ctx.state.pennywhistle_visits = visits + 1
      ctx:say("The clerk licks his pencil and gives you a tick.")
    end
  end,
}

local function try_sample(ctx)
  local taster, brew = party.anyone(ctx), ctx:roll(4)
  if brew <= 2 then
    ctx:say("It tastes of summer, with a hint of drain.")
    ctx:heal(taster, taster.max_hp // 2)
  elseif brew == 3 then
    ctx:say(taster.name .. " bends the spoon without noticing.")
    ctx:stage(taster, "atk", 2)
  else
    ctx:say("\"Ah. Not ready. Luckily I sell something for that.\"")
    ctx:inflict(taster, "poison")
  end
end

event "apothecary" {
  name = "Mother Sallow's Physic",
  kind = "shop",
  play = function(ctx)
    ctx:say("Mother Sallow has no eyebrows and a spoon held out at mouth height.")
    local answer = ctx:choose {
      text = "\"New recipe. Three out of four are glad they did.\"",
      { "Tell her what it is missing", talent = "alchemy" },
      { "Open wide", risky = true },
      "Just the shelves, thank you",
    }
    if answer == 1 then
      ctx:say("She adds it, and the spoon stops smoking. You are on trade prices now.")
    elseif answer == 2 then
      try_sample(ctx)
    end
    ctx:shop {
      text = "\"Red for in, green for out.\"",
      items = shelf(ctx, { "antidote", "ether" }, { "potion", "potion", "cure" }),
      markup = answer == 1 and -30 or 0,
    }
  end,
}

event "short_handed_forge" {
  name = "The Short-Handed Forge",
  kind = "shop", biomes = { "meadow", "desert", "tundra", "volcano" }, weight = 15,
  play = function(ctx)
    ctx:say("The smith's apprentice has run off to be a hero. She looks at you without warmth.")
    local rack = ctx:choose {
      text = "\"I've heat for one job today.\"",
      "Weapons",
      "Armour",
      "Only an edge on what you carry, for nothing (ATK up for the next battle)",
    }
    if rack == 3 then
      ctx:say("She hands it back sharp enough to make a point of its own.")
      return party.stage(ctx, "atk", 1)
    end
    local wares = loot.items(ctx, 4, rack == 1 and "weapon" or "armour")
    ctx:say("She lays out the blanks: " .. names(wares) .. ".")
    local helped = ctx:choose {
      "Stand well back and pay full price",
      { "Work the bellows, for a quarter off", risky = true },
    } == 2
    if helped then
      ctx:say("You begin to see the apprentice's side of it.")
      party.hurt(ctx, ctx.biome == "volcano" and 35 or 20, party.anyone(ctx))
    end
    ctx:shop { text = "\"Mind. Hot.\"", items = wares, markup = helped and -25 or 0 }
  end,
}

event "skyfall_dealer" {
  name = "Pieces of the Sky",
  kind = "shop", min_level = 7, weight = 15,
  play = function(ctx)
    ctx:say("A woman in a dented helmet follows the shardfall with a handcart. "
      .. "She keeps glancing up.")
    local jobs, crystals = {}, {}
    for i, job in ipairs(all "job") do jobs[i] = job.id end
    for i = 1, math.min(3, #jobs) do crystals[i] = table.remove(jobs, ctx:roll(#jobs, "job")) end
    local answer = ctx:choose {
      text = "\"Something followed the glow here. I've added it to the prices.\"",
      "Pay her danger money (a fifth more)",
      { "See it off first (a fifth less)", risky = true },
      { "Point out the chips and flaws, one by one", talent = "appraise" },
    }
    local markup = 20
    if answer == 2 then
      ctx:battle(encounters.pack(ctx))
      markup = -20
    elseif answer == 3 then
      ctx:say("\"They fell out of the sky,\" she says, but the surcharge goes.")
      markup = 0
    end
    ctx:shop {
      text = "\"Hold one to your ear. That's a whole trade in there.\"",
      items = { "ether" }, crystals = crystals, markup = markup,
    }
  end,
}

event "closing_down" {
  name = "Closing Down",
  kind = "shop",
  play = function(ctx)
    ctx:say("A shard hangs in the sky directly over this shop, and it is bigger than it was "
      .. "at breakfast. The prices are coming down to meet it.")
    local wares = shelf(ctx, { "revive" }, { "potion", "gear", "gear", "charm" })
    local discount = 10
    while discount < 30 and #wares > 2 and ctx:choose {
      text = "On the counter: " .. names(wares) .. ".",
      ("Buy now, at %d%% off"):format(discount),
      ("Hold out for %d%%, while the crowd takes two things"):format(discount + 10),
    } == 2 do
      local first = table.remove(wares, ctx:roll(#wares))
      local second = table.remove(wares, ctx:roll(#wares))
      ctx:say("Elbows fly. Gone: " .. names { first, second } .. ".")
      discount = discount + 10
    end
    ctx:shop { text = "\"No refunds. No premises.\"", items = wares, markup = -discount }
    ctx:say("You are a mile down the road when it lands, on the shop next door.")
  end,
}

local function open_casket(ctx, price)
  ctx:say("It holds a smaller casket, which holds a turnip. The Doctor is harnessing his horse.")
  if ctx:choose { { "Ask his large friends for a refund", risky = true }, "Call it a lesson" } == 1
  then
    ctx:battle(encounters.several(ctx, "bandit"))
    ctx:say("He refunds you twice, to be on the safe side.")
    ctx:give { gold = 2 * price }
  else
    ctx:give { exp = 15 }
  end
end

event "doctor_mirabilis" {
  name = "Doctor Mirabilis",
  kind = "shop", min_level = 3,
  play = function(ctx)
    local price = loot.gold(ctx, 3)
    if ctx.state.met_mirabilis then
      ctx:say("It is the same painted wagon and the same doctor, in a different moustache.")
    else
      ctx:say("A painted wagon promises PRICES SLASHED. The higher prices are still wet. "
        .. "A man cured of lameness is limping back round for the next show.")
    end
    ctx.state.met_mirabilis = true
    local answer = ctx:choose {
      text = "\"And for one customer only, the Casket of Kings, contents beyond valuing!\"",
      { "Value them, aloud", talent = "appraise" },
      { "Read the real labels under his", talent = "item_identification" },
      "Look over the bottles",
      { "Buy the Casket of Kings", gold = price, risky = true },
    }
    if answer == 4 then return open_casket(ctx, price) end
    local exposed = answer < 3
    if exposed then ctx:say("He steers you behind the wagon, where things cost what he paid.") end
    ctx:shop {
      text = exposed and "\"Quietly, please.\"" or "\"Half price! Formerly four times as much!\"",
      items = shelf(ctx, { "potion", "panacea" }, { "charm" }),
      markup = exposed and -30 or 100,
    }
  end,
}

-- The sister of the man under the table, in houses.lua.
event "shop_with_no_sign" {
  name = "The Shop With No Sign",
  kind = "shop", weight = 25,
  available = function(ctx) return ctx.state.smuggler ~= nil or ctx.level >= 15 end,
  play = function(ctx)
    ctx:say("A hatch opens in a blank wall. Behind it is the best stock you have seen in weeks, "
      .. "much of it monogrammed.")
    local markup = 25
    if ctx.state.smuggler == "saved" then
      ctx:say("\"You had tea over my brother. Family rates.\"")
      markup = -30
    elseif ctx.state.smuggler == "sold" then
      ctx:say("\"My brother draws you a lot, in his letters. You pay double.\"")
      markup = 100
      if ctx:choose { "Pay double", { "Put up his bail", gold = loot.gold(ctx, 4) } } == 2 then
        ctx:say("She counts it twice. \"That makes you nobody. Keep it that way.\"")
        ctx.state.smuggler, markup = "bailed", 25
      end
    end
    ctx:shop {
      text = "\"You weren't here, and it was like that when you bought it.\"",
      items = shelf(ctx, { "revive", "hi_potion" }, { "charm", "gear" }),
      crystals = { loot.job(ctx) }, markup = markup,
    }
  end,
}
