-- Thornwood's inns, houses, shops and heights. Those of kind "story" are what comes of them.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local quests = require "lib.quests"
local relics = require "lib.relics"
local stay = require "lodging"

-- Inns.

event "oak_and_ear" {
  name = "The Oak and Ear",
  kind = "inn", biomes = { "forest" },
  play = function(ctx)
    local fee = loot.gold(ctx, 3)
    ctx:say("An oak grows up through every bedroom of this inn. It hears what the guests say in "
      .. "their sleep, and the landlady sells it by the glass.")
    local answer = ctx:choose {
      text = '"Buying or selling? I have some ambushers in, from Tuesday."',
      { "Buy the ambushers (ATK +1 next battle)", gold = loot.gold(ctx, 1.5) },
      ("Sleep by the trunk, and be sold (+%d gold; DEF -1 next battle)"):format(fee),
      { "Find where the tap drips (ATK +1 next battle)", talent = "search" },
      "Sleep in the brick wash-house",
    }
    if answer == 4 then return stay(ctx, "Towards dawn, a twig tries the window.") end
    if answer == 2 then
      party.stage(ctx, "def", -1)
      ctx:give { gold = fee }
      return stay(ctx, "At breakfast a stranger asks after your bad shoulder, and which it is.")
    end
    stay(ctx, "It is cloudy, and mostly about their mothers. The plan is in the dregs.")
    party.stage(ctx, "atk", 1)
  end,
}

local function defend_purse(ctx, forfeit)
  local diners = encounters.several(ctx, { "goblin_archer", name = "Leveller" })
  if ctx:battle(diners, { on_loss = "continue" }) == "win" then
    ctx:say("The company finds that you were poor after all, and makes it up to you.")
    ctx:give { gold = loot.gold(ctx, 2) }
  else
    ctx:say("They take the forfeit, and give you a note of whom it will go to.")
    ctx:take { gold = forfeit }
  end
end

event "levellers_table" {
  name = "The Levellers' Table",
  kind = "inn", biomes = { "forest" },
  play = function(ctx)
    local line, odds, shield = loot.gold(ctx, 5), 60, 30
    local is_rich, due, alms = ctx.gold > line, (ctx.gold - line + 3) // 4, loot.gold(ctx, 1.5)
    local forfeit = is_rich and 2 * due or ctx.gold // 2
    ctx:say(("Outlaws invite you to supper, with bows. They rob the rich and give to the poor, "
      .. "and after long debate the line has been drawn at %d gold."):format(line))
    local answer = ctx:choose {
      text = "The scales come round with the venison.",
      is_rich and { ("Be rich (a %d%% shield next battle)"):format(shield), gold = due }
        or ("Be poor, and split their logs (+%d gold; speed -1 next battle)"):format(alms),
      { ("Sit on your purse (%d%% unnoticed, or lose %d gold)"):format(odds, forfeit),
        risky = true },
      { ("Dispute the line (a fight; %d gold forfeit unless you win)"):format(forfeit),
        risky = true },
    }
    if answer == 3 then
      defend_purse(ctx, forfeit)
    elseif answer == 2 and ctx:chance(odds) then
      ctx:say("You stay seated through four toasts, and are thought very radical.")
    elseif answer == 2 then
      ctx:say("You are asked to stand for the song.")
      ctx:take { gold = forfeit }
    elseif is_rich then
      ctx:say("They have so few regular rich that they pad your coat, to make you last.")
    else
      ctx:say("Poverty is honoured here, and given plenty to do.")
      ctx:give { gold = alms }
      party.stage(ctx, "speed", -1)
    end
    stay(ctx, "Everybody gets the same amount of blanket.")
    if answer == 1 and is_rich then quests.ward(ctx, shield) end
  end,
}

-- Houses.

event "colliers_clamp" {
  name = "The Fifth Night of the Burn",
  kind = "house", biomes = { "forest" },
  play = function(ctx)
    local hero, wage, drain, heal = party.anyone(ctx), loot.gold(ctx, 2.5), 35, 15
    ctx:say("A charcoal burner sits outside his hut on a one-legged stool, so that he will fall "
      .. "if he sleeps. He is asleep. Behind him, flame shows at the crown of a year's work.")
    local answer = ctx:choose {
      ("Wake him, and haul turf all night (lose %d%% mana; +%d gold)"):format(drain, wage),
      { ("Send %s up to stamp it shut (Burn; a Bomb)"):format(hero.name),
        offers = "bomb", risky = true },
      { "Choke it with wet ash, from the ground (a Bomb)",
        talent = "alchemy", offers = "bomb" },
      ("Let it burn, and warm yourselves (heal %d%%)"):format(heal),
    }
    if answer == 1 then
      ctx:say("By dawn the smoke runs thin and blue. He pays in coins that come off on your hand.")
      party.mana(ctx, -drain)
      ctx:give { gold = wage }
    elseif answer == 4 then
      ctx:say("It is a very good fire. You leave before he wakes.")
      party.heal(ctx, heal)
      memoir.note(ctx, "The charcoal burner lost a year's wood, and went down the mines.")
    else
      if answer == 2 then
        ctx:say(hero.name .. " goes through the crust to the knee, which plugs it.")
        ctx:inflict(hero, "burn")
      end
      ctx:say("The burner wakes, looks at the crown, and gives you what he was saving for a "
        .. "stump.")
      ctx:give { item = "bomb" }
    end
  end,
}

event "changelings_term" {
  name = "Seven Years and a Day",
  kind = "house", biomes = { "forest" }, min_level = 8,
  play = function(ctx)
    local hero, fee, charm = party.anyone(ctx), loot.gold(ctx, 3), loot.item(ctx, "charm")
    local slot = hero:wears("armour") and "armour" or "weapon"
    local worn = hero:wears(slot)
    local decoy = worn and content("item", worn).name
    ctx:say("The fair folk left a changeling here seven years ago, and tonight they come to swap "
      .. "back. The hurdle-maker has laid two small beds. She does not mean to give up either.")
    local answer = ctx:choose {
      text = "The boy sits on the ceiling, holding his boots.",
      { ("Stand in the doorway (a fight, no way out; his %s)"):format(content("item", charm).name),
        offers = charm, risky = true },
      { ("Swaddle a decoy (%s loses the %s; the same)"):format(hero.name, decoy or slot),
        offers = charm, refuse = not decoy and hero.name .. " has nothing of the right weight." },
      { ("Hand him out of the window (+%d gold; %s is Cursed)"):format(fee, ctx.user.name),
        risky = true },
      "Say that it is a family matter",
    }
    if answer == 4 then return ctx:say("Behind you, she starts moving the dresser.") end
    if answer == 3 then
      ctx:say("A well-spoken stranger of seven is passed in. His mother looks past him, at you, "
        .. "and says something short.")
      ctx:give { gold = fee }
      ctx:inflict(ctx.user, "curse")
      return memoir.note(ctx, "The hurdle-maker left a window open every night of her life.")
    end
    if answer == 1 then
      ctx:say("They set down the child that they have brought, to have their hands free.")
      ctx:battle(encounters.several(ctx, { "dryad", name = "Fair Nurse" }), { flee = false })
    else
      ctx:say("They remark on how he has grown, and how much better behaved he is.")
      ctx:unequip(hero, slot, { keep = false })
    end
    ctx:say("By morning both beds have been slept in, one of them from underneath.")
    ctx:give { item = charm, identified = true }
    memoir.note(ctx, "The hurdle-maker raised two sons, and never said which was hers.")
  end,
}

-- Shops.

event "leaf_money" {
  name = "Good Until Sunset",
  kind = "shop", biomes = { "forest" },
  available = function(ctx) return not ctx.state.leaf_money_owed end,
  play = function(ctx)
    local leaves, discount = loot.gold(ctx, 6), 20
    ctx:say("A beech is dropping gold coins, a little brown at the edges. They will be leaves "
      .. "again by sunset. Round the bend, a short-sighted pedlar is setting out her tray.")
    local answer = ctx:choose {
      "Shop with your own money",
      ("Gather %d to spend here (later, you owe 3 for every 2 spent)"):format(leaves),
      { ("Teach her to feel for the stalk (%d%% off)"):format(discount), talent = "appraise" },
    }
    if answer == 3 then ctx:say("She goes through her takings, and has to sit down.") end
    if answer == 2 then ctx:give { gold = leaves } end
    local purse = ctx.gold
    ctx:shop {
      text = '"Such a busy morning, and nobody haggles."',
      items = { "potion", "ether", loot.item(ctx, "cure"), loot.item(ctx, "gear") },
      markup = answer == 3 and -discount or 0,
    }
    if answer ~= 2 then return end
    -- The leaves are spent before real coin, and only those that she took come back as a debt.
    local passed = math.max(0, math.min(leaves, purse - ctx.gold))
    ctx:say("Towards evening, your purse begins to rustle.")
    ctx:take { gold = leaves - passed }
    if passed > 0 then
      ctx.state.leaf_money_owed = passed * 3 // 2
      ctx:queue("sack_of_leaves", { after = 6, unavoidable = true })
    end
  end,
}

event "sack_of_leaves" {
  name = "A Sack of Leaves",
  kind = "story",
  play = function(ctx)
    local owed, harm = ctx.state.leaf_money_owed or loot.gold(ctx, 4), 35
    ctx.state.leaf_money_owed = nil
    ctx:say("The pedlar from Thornwood has bought spectacles, and hired help. She empties a sack "
      .. "of beech leaves on the road, and counts out yours.")
    local answer = ctx:choose {
      { "Buy them back", gold = owed },
      { ("Carry her stock to market (lose %d%% HP; speed -1 next battle)"):format(harm),
        risky = true },
      { "Say that they were good when she took them (a hard fight)", risky = true },
    }
    if answer == 3 then
      ctx:battle(encounters.several(ctx, { "guard", name = "Hired Help" }, 1), { flee = false })
      ctx:say("She puts the leaves back in the sack. They are all the capital that she has.")
      return memoir.note(ctx, "The Thornwood pedlar sold her tray, and then her spectacles.")
    elseif answer == 2 then
      ctx:say("She has gone into grindstones.")
      party.hurt(ctx, harm)
      party.stage(ctx, "speed", -1)
    else
      ctx:say("She holds each coin up to the light, then sniffs it, then waits until sunset.")
    end
    memoir.note(ctx, "The Thornwood pedlar got a shop, and would trade only after dark.")
  end,
}

event "shrikes_larder" {
  name = "The Shrike's Larder",
  kind = "shop", biomes = { "forest" },
  play = function(ctx)
    local hero, harm, fetching, discount = party.anyone(ctx), 20, 15, 25
    local wares = { "potion", loot.item(ctx, "thrown"), loot.item(ctx, "charm"), "bandage" }
    ctx:say("A butcher-bird swallowed a splinter of sky, and came out of it with a head for "
      .. "retail. Its stock hangs deep in a blackthorn, one item to a spike, among the voles.")
    local answer = ctx:choose {
      text = '"Fetching is extra."',
      ("Have things fetched (prices up %d%%)"):format(fetching),
      { ("%s reaches in (%d%% off; loses %d%% HP, and Bleeds)"):format(hero.name, discount, harm),
        risky = true },
      { ("Tie back the thorns (%d%% off)"):format(discount), talent = "trap_disarming" },
    }
    if answer == 2 then
      ctx:say("The bird watches the arm go in, and quietly moves the bandages to the front.")
      party.hurt(ctx, harm, hero)
      ctx:inflict(hero, "bleed")
    elseif answer == 3 then
      ctx:say("It takes eleven bootlaces. The bird says that it preferred the old layout.")
    end
    ctx:shop {
      text = '"The voles are not for sale."',
      items = wares, relics = { relics.one(ctx) },
      markup = answer == 1 and fetching or -discount,
    }
  end,
}

-- Mountains.

-- `worth` is what the log fetches at the foot of each stretch.
local SLIDE = {
  { buyer = "the cooper", odds = 90, worth = 1, sight = "It starts gently." },
  { buyer = "the sawmill", odds = 75, worth = 2, sight = "The next stretch is on stilts." },
  { buyer = "the boatyard", odds = 60, worth = 4, sight = "The last has a piece missing." },
}

event "timber_slide" {
  name = "The Timber Slide",
  kind = "mountain", biomes = { "forest" },
  play = function(ctx)
    local pay, harm = 0, 30
    ctx:say("A wet wooden trough runs down the ridge. By custom a log belongs to whoever arrives "
      .. "on it, and the price goes up as the hill goes down.")
    for _, stretch in ipairs(SLIDE) do
      local price = loot.gold(ctx, stretch.worth)
      local answer = ctx:choose {
        text = stretch.sight,
        { ("Ride to %s (%d%%: +%d gold; or lose the log and %d%% HP)")
          :format(stretch.buyer, stretch.odds, price, harm), risky = true },
        pay == 0 and "Walk down" or ("Sell here (+%d gold)"):format(pay),
      }
      if answer == 2 then break end
      if not ctx:chance(stretch.odds) then
        ctx:say("The log takes the bend. You carry straight on, into a holly.")
        return party.hurt(ctx, harm)
      end
      pay = price
    end
    if pay == 0 then return ctx:say("It takes four hours. A woman passes you twice, on logs.") end
    ctx:say("The buyer measures the log while his boy works your fingers out of it.")
    ctx:give { gold = pay }
  end,
}

event "deaf_knap" {
  name = "Deaf Knap",
  kind = "mountain", biomes = { "forest" }, min_level = 14,
  play = function(ctx)
    local hero, collection, shield = party.anyone(ctx), loot.gold(ctx, 3), 40
    local harm, mana = 15, 50
    ctx:say("This is the one bald hill in Thornwood, and people climb it to say things. Today "
      .. "they stand about in silence. A birch has come up at the summit, four inches high.")
    local answer = ctx:choose {
      text = "A hat is going round, for whoever dares. The whole wood has stopped rustling.",
      { ("Water it (the trees give a %d%% shield next battle)"):format(shield), item = "potion" },
      { ("Have %s pull it up (Cursed; +%d gold)"):format(hero.name, collection), risky = true },
      ("Carry it down, sod and all (lose %d%% HP; regain %d%% mana)"):format(harm, mana),
      "Keep your thoughts to yourself",
    }
    if answer == 1 then
      ctx:say("It grows a foot. The people file down without looking at you. At the bottom "
        .. "the birches have laid out bark, cut to your size.")
      quests.ward(ctx, shield)
      memoir.note(ctx, "Birches covered Deaf Knap, and Thornwood folk learned to mime.")
    elseif answer == 2 then
      ctx:say("It makes a very small noise. Forty miles of timber hear it. Then everybody starts "
        .. "talking at once.")
      ctx:inflict(hero, "curse")
      ctx:give { gold = collection }
      memoir.note(ctx, "Deaf Knap stayed bald, and three risings were planned on it.")
    elseif answer == 3 then
      ctx:say("The root is nine feet long, with a boulder on the end. On the way down it tells "
        .. "you what a wizard said.")
      party.hurt(ctx, harm)
      party.mana(ctx, mana)
    end
  end,
}

-- A cave and a castle.

event "overheard_pools" {
  name = "Where It All Drains",
  kind = "cave", biomes = { "forest" },
  play = function(ctx)
    local hero, heal, mana = party.anyone(ctx), 50, 50
    ctx:say("Roots hang through the roof, dripping. Everything that the trees have overheard "
      .. "comes down here in the end, and settles into pools by weight.")
    local answer = ctx:choose {
      ("Drink the lullabies (heal %d%%; %s starts next battle Asleep)"):format(heal, hero.name),
      ("Drink the woodcutters' oaths (ATK +1 next battle; lose %d%% mana)"):format(mana),
      ("Drink the directions (regain %d%% mana; %s is Confused)"):format(mana, hero.name),
      { "Skim off the spells, and bottle them (an Owl Tonic)",
        talent = "item_identification", offers = "owl_tonic" },
      "Go out without a word",
    }
    if answer == 1 then
      ctx:say("It is warm, and most of it is about falling out of trees.")
      party.heal(ctx, heal)
      ctx:inflict(hero, "sleep", { turns = 2 })
    elseif answer == 2 then
      ctx:say("For some time afterwards you know only words of one syllable.")
      party.stage(ctx, "atk", 1)
      party.mana(ctx, -mana)
    elseif answer == 3 then
      ctx:say("Left at the big oak, say six hundred voices. You cannot miss it.")
      party.mana(ctx, mana)
      ctx:inflict(hero, "confusion", { turns = 3 })
    elseif answer == 4 then
      ctx:say("They float, just above the promises.")
      ctx:give { item = "owl_tonic", identified = true }
    end
  end,
}

local function trial_by_combat(ctx, accused)
  ctx:say("You stand before the dock. The Crown calls its witnesses out of the wood.")
  if ctx:battle(encounters.pack(ctx, 1), { flee = false, on_loss = "continue" }) == "win" then
    ctx:say("It is found innocent, and released into your care.")
    ctx:give { relic = accused }
    memoir.note(ctx, "The verderers' court never again tried anything without a pulse.")
  else
    ctx:say("It is found guilty. You are not made to watch.")
  end
end

event "verderers_court" {
  name = "The Verderers' Court",
  kind = "castle", biomes = { "forest" },
  available = relics.any_left,
  play = function(ctx)
    local accused, fee, harm = relics.one(ctx), loot.gold(ctx, 2), 20
    ctx:say("Under forest law, whatever startles the king's deer must answer for it. The dock of "
      .. "this hunting keep holds a small object on a cushion. It has declined to plead.")
    local answer = chests.choose(ctx, {
      text = "The sentence is the sledgehammer, unless it finds a champion.",
      { ("Swing the hammer (+%d gold; everyone loses %d%% HP)"):format(fee, harm), risky = true },
      { "Champion it (a hard fight, no way out; yours if you win)",
        prize = accused, risky = true, refuse = not accused and "The verdict is already in." },
      { "Free a lesser offender from the cells (an item)", lock = true },
      "Slip out of the gallery",
    })
    if answer == 1 then
      ctx:say("It goes off like a struck bell. Every deer for a mile bolts, and the clerk starts "
        .. "a file on the hammer.")
      party.hurt(ctx, harm)
      ctx:give { gold = fee }
    elseif answer == 2 then
      trial_by_combat(ctx, accused)
    elseif answer == 3 then
      ctx:say("It has served two years for rattling.")
      ctx:give { item = loot.item(ctx, "thrown") }
    end
  end,
}
