-- Trades: one thing for another, on terms that no shop would offer.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

event "hiring_fair" {
  name = "The Hiring Fair",
  kind = "trade", weight = 6,
  available = party.has_room,
  play = function(ctx)
    ctx:say("Shepherds stand with a crook and maids with a mop. At the far end, given plenty of "
      .. "room, stand the ones with crystals.")
    local classes, answers, seen = {}, { text = "Who catches your eye?" }, {}
    for _ = 1, 3 do
      local class = assert(party.candidate(ctx))
      if not seen[class.id] then
        seen[class.id], classes[#classes + 1] = true, class
        answers[#classes] = ("%s, %s. %s"):format(class.hero, class.name, class.description)
      end
    end
    answers[#classes + 1] = "Nobody"
    local class = classes[ctx:choose(answers)]
    if not class then return ctx:say("You leave before somebody hires you.") end
    local terms = ctx:choose {
      text = class.hero .. " looks you up and down. \"Wages, shares, or show me you're worth it.\"",
      { "Pay wages in advance", gold = loot.gold(ctx, 2) },
      "Hand over half your purse, however thin",
      { "Throw the fair's wrestler", risky = true },
    }
    if terms == 2 then
      ctx:take { gold = ctx.gold // 2 }
    elseif terms == 3 then
      local wrestler = { "guard", name = "Big Aldous", level = ctx.level + 1 }
      ctx:battle(encounters.led_by(ctx, wrestler, "bandit"))
    end
    ctx:say("You shake on it. The clerk of the fair writes you both down as \"sundry\".")
    party.welcome(ctx, class)
  end,
}

-- Up to three swaps for things in the bag. Most favour the party, and some the tinker.
local function tinkers_offers(ctx)
  local bag, offers = {}, {}
  for i, item in ipairs(ctx.items) do bag[i] = item end
  while #bag > 0 and #offers < 3 do
    local yours, matches = content("item", table.remove(bag, ctx:roll(#bag))), {}
    for _, id in ipairs(loot.available(ctx)) do
      local price = content("item", id).price
      if id ~= yours.id and price >= yours.price * 0.75 and price <= yours.price * 2.5 then
        matches[#matches + 1] = id
      end
    end
    if #matches > 0 then
      offers[#offers + 1] = { yours = yours, hers = content("item", ctx:pick(matches, "item")) }
    end
  end
  return offers
end

event "tinker" {
  name = "The Tinker Who Hates Money",
  kind = "trade",
  play = function(ctx)
    ctx:say("A heap of pans comes clanking up the road with a woman inside. "
      .. "She has her head in your pack before you can say good day.")
    local offers, answers = tinkers_offers(ctx), { text = "\"One swap. No coin. Filthy stuff.\"" }
    for i, offer in ipairs(offers) do
      local text = ("Your %s for her %s"):format(offer.yours.name, offer.hers.name)
      if ctx:talented "appraise" then
        text = ("%s (worth %d and %d)"):format(text, offer.yours.price, offer.hers.price)
      end
      answers[i] = { text, item = offer.yours.id, offers = offer.hers.id }
    end
    answers[#offers + 1] = "Swap gossip, and let her name your unidentified things"
    local offer = offers[ctx:choose(answers)]
    if offer then
      ctx:say("She hurries off, plainly afraid that you will come to your senses.")
      ctx:give { item = offer.hers.id, identified = true }
    elseif ctx:identify() > 0 then
      ctx:say("She does it by licking them.")
    else
      ctx:say("\"Not one mystery? What a life.\" She gives you one, out of pity.")
      ctx:give { item = loot.item(ctx, "potion") }
    end
  end,
}

local PINT = 25 -- percent of max HP

event "pale_gentleman" {
  name = "The Pale Gentleman",
  kind = "trade",
  play = function(ctx)
    ctx:say("A carriage waits with its blinds down. The gentleman inside buys blood, "
      .. "for a friend, and pays more for each glass than the last.")
    local donor = party.anyone(ctx)
    local payments = {
      { "a few coins", { gold = loot.gold(ctx, 1.5) }, "\"Young, with notes of ditch.\"" },
      { "a purse", { gold = loot.gold(ctx, 3) }, "\"My friend is enjoying this enormously.\"" },
      { "an heirloom", { item = loot.item(ctx, "gear") }, "He dabs his mouth, for the friend." },
    }
    for _, payment in ipairs(payments) do
      local offer, gift, remark = payment[1], payment[2], payment[3]
      local drained = donor.hp * 100 <= donor.max_hp * PINT
      if ctx:choose {
        { ("Sell a quarter of %s's HP for %s"):format(donor.name, offer), risky = true,
          refuse = drained and "He never finishes a bottle." },
        "Roll down your sleeve",
      } == 2 then
        return ctx:say("\"Do look after yourself. Plenty of red meat.\"")
      end
      party.hurt(ctx, PINT, donor)
      ctx:say(remark)
      ctx:give(gift)
    end
  end,
}

event "caravan_shares" {
  name = "Shares in a Caravan",
  kind = "trade",
  play = function(ctx)
    ctx:say("Captain Oyelle has twelve mules, a buyer and nothing to put on the mules. "
      .. "She will meet her backers a few stops on.")
    local stake = loot.gold(ctx, 3)
    local backed = ctx.state.venture and "Your money is on the road already."
    local answer = ctx:choose {
      { "Back salt: twice your stake, for certain", gold = stake, refuse = backed },
      { "Back shard glass: five times, if you fight off what follows it", gold = stake,
        risky = true, refuse = backed },
      "Load mules for an hour's pay",
    }
    if answer == 3 then
      ctx:say("You load them with optimism and a tent.")
      return ctx:give { gold = loot.gold(ctx, 1) }
    end
    ctx:say("Your receipt is half a playing card.")
    ctx.state.venture = { stake = stake, glass = answer == 2 }
    ctx:queue("caravan_returns", { after = 3 })
  end,
}

local function salt_dividend(ctx, stake)
  ctx:say("Twelve mules, on time. The buyer paid partly in goods, and the Captain would sooner "
    .. "part with those.")
  local goods = loot.item(ctx, "gear")
  if ctx:choose {
    ("Take your %d gold"):format(2 * stake),
    { "Give up the gold, stake and all, for her " .. content("item", goods).name, offers = goods },
  } == 1 then
    ctx:say("She pays up, and throws in the medicine chest.")
    ctx:give { gold = 2 * stake, item = loot.item(ctx, "cure"), identified = true }
  else
    ctx:say("It will taste of salt for as long as you own it.")
    ctx:give { item = goods, identified = true }
  end
end

event "caravan_returns" {
  name = "The Caravan Comes In",
  kind = "story",
  play = function(ctx)
    local venture = ctx.state.venture or { stake = loot.gold(ctx, 0.5) }
    local stake, glass = venture.stake, venture.glass
    ctx.state.venture = nil
    if not glass then return salt_dividend(ctx, stake) end
    ctx:say("Twelve glittering mules come over the hill at a gallop. Then you see why.")
    if ctx:choose {
      { "Defend your investment", risky = true },
      "Shout to cut the load loose, and settle for your stake",
    } == 1 then
      ctx:battle(encounters.pack(ctx, 1))
      ctx:say("The Captain matches the halves of the card, with hands that shake only a little.")
      memoir.note(ctx, "Captain Oyelle rose to four hundred mules, and named the worst for you.")
      ctx:give { gold = 5 * stake }
    else
      ctx:say("It makes the most expensive noise you have ever heard.")
      ctx:give { gold = stake }
    end
  end,
}

event "moneylender" {
  name = "Easy Terms",
  kind = "trade", min_level = 4,
  available = function(ctx) return not ctx.state.debt end,
  play = function(ctx)
    local loan = loot.gold(ctx, 8)
    local debt = loan * 5 // 4
    ctx:say("Mr Tench has set up a desk in the middle of nowhere, where people most need money. "
      .. "His nephew sells the things that they need it for.")
    local answer = ctx:choose {
      text = "\"You needn't find us to repay. We find you, about eight stops on.\"",
      "Browse with your own money",
      { ("Borrow %d gold, and owe %d"):format(loan, debt), risky = true },
    }
    if answer == 2 then
      ctx:say("He takes your name, your description and, discreetly, your measurements.")
      ctx:give { gold = loan }
      ctx.state.debt = debt
      ctx:queue("bailiffs", { after = 8, unavoidable = true })
    end
    ctx:shop { text = "\"Uncle says you deserve it.\"", items = loot.items(ctx, 3, "gear") }
  end,
}

-- Collects `ctx.state.debt`, whoever it is owed to.
event "bailiffs" {
  name = "The Bailiffs",
  kind = "story",
  play = function(ctx)
    local debt = ctx.state.debt
    ctx.state.debt = nil
    if not debt then
      return ctx:say("The bailiffs stop you, check their list twice, and apologise with bad grace.")
    end
    ctx:say("The road is full of bailiff. The smallest part of it reads out your name.")
    local answer = ctx:choose {
      { "Pay in full", gold = debt },
      { "Dispute the figure", risky = true },
      { "Give what you have, and take the rest in bruises", risky = true,
        refuse = ctx.gold >= debt and "They can hear that you have it all." },
    }
    if answer == 1 then
      ctx:say("Nobody has ever done this before. They give you their lunch.")
      party.heal(ctx, 30)
    elseif answer == 2 then
      local bailiffs = { flee = false }
      for i, monster in ipairs(encounters.several(ctx, "guard", 1)) do
        bailiffs[i] = { monster, name = "Bailiff " .. i, level = ctx.level + 1 }
      end
      ctx:battle(bailiffs)
      ctx:say("The debt is written off, shakily.")
    else
      local unpaid = debt - ctx:take { gold = debt }
      ctx:say("They work it out to the penny.")
      party.hurt(ctx, 20 + 60 * unpaid // debt)
    end
  end,
}

-- Under either rule, the labels leave only the second sack that could hold the prize.
local RIDDLES = {
  { rule = "true", labels = { "It is in here", "It is not in here", "It is not in the %s one" } },
  { rule = "a lie", labels = { "It is not in here", "It is in here", "It is in the %s one" } },
}

event "three_sacks" {
  name = "Three Sacks",
  kind = "trade", biomes = { "meadow", "forest", "swamp" },
  play = function(ctx)
    local riddle, colours, prize = ctx:pick(RIDDLES), { "red", "blue", "grey" }, ctx:roll(3)
    ctx:say("A goblin in spectacles has given up robbery for logic. One of his three sacks "
      .. "holds something good, and the other two are buzzing.")
    local price, decoy = loot.gold(ctx, 2), colours[(prize + 1) % 3 + 1]
    local answers = { text = ("\"Exactly one label is %s.\""):format(riddle.rule), { "Walk on" } }
    for sack, colour in ipairs(colours) do
      local label = riddle.labels[(sack - prize + 1) % 3 + 1]:format(decoy)
      answers[sack + 1] = { ("The %s sack: \"%s\""):format(colour, label), gold = price,
        risky = true }
    end
    local sack = ctx:choose(answers) - 1
    if sack == prize then
      ctx:say("He checks your working, and is furious. There is a mark for neatness, in coin.")
      memoir.note(ctx, "The goblin whose riddle you solved gave up logic, and went back to crime.")
      ctx:give { gold = loot.gold(ctx, 0.5), item = loot.item(ctx, "gear") }
    elseif sack > 0 then
      ctx:say(("\"It was the %s one,\" he calls after you, over the wasps."):format(colours[prize]))
      party.hurt(ctx, 15)
    else
      ctx:say("\"Therefore,\" he shouts after you, \"you are a coward.\"")
    end
  end,
}

event "veiled_scales" {
  name = "The Veiled Scales",
  kind = "trade", biomes = { "desert", "tundra", "volcano" }, min_level = 10,
  play = function(ctx)
    local job = content("job", loot.job(ctx))
    ctx:say(("Something veiled sits by a pair of scales, with no tracks leading to it. "
      .. "In one pan lies a crystal: %s."):format(job.name))
    local answer = ctx:choose {
      text = "\"It weighs the same as something you will miss.\"",
      { "Your second chance", item = "revive" },
      { ("Your whole purse, all %d gold"):format(ctx.gold),
        refuse = ctx.gold < job.price // 2 and "The pan does not stir for so little." },
      { "Your luck: all are cursed, and frail for the next battle", risky = true },
      "Nothing",
    }
    if answer == 4 then return ctx:say("\"That is heavier than you think,\" it says.") end
    if answer == 2 then
      ctx:take { gold = ctx.gold }
    elseif answer == 3 then
      ctx:say("It draws something out of your ear, a yard long and shining. Your lace snaps.")
      for _, hero in ipairs(ctx:allies()) do ctx:inflict(hero, "curse") end
      party.stage(ctx, "def", -3)
    end
    ctx:say("The pans come level. When you look up, the veil is hanging on a stick.")
    ctx:give { crystal = job.id }
  end,
}
