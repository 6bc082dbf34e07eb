-- Places in Greenmarch Meadows. A run starts here, so each has a way through for one weak hero.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"
local stay = require "lodging"

-- Inns.

event "ale_conner" {
  name = "The Leather Breeches",
  kind = "inn", biomes = { "meadow" },
  play = function(ctx)
    local bribe, fee = loot.gold(ctx, 2), loot.gold(ctx, 3)
    ctx:say("The parish tests its ale by having a stranger sit in a puddle of it for half an "
      .. "hour. If the stranger sticks, the barrel goes in the ditch. You stick.")
    local answer = ctx:choose {
      text = "The landlady is holding a purse. The regulars are holding their stools.",
      ("Pass it, and drink a quart (%d gold; DEF -1 next battle)"):format(bribe),
      { "Quietly mend the barrel (keep the dregs: an Ether)", talent = "alchemy" },
      { ("Condemn it (fight the regulars, for a fee of %d gold)"):format(fee), risky = true },
      "Give no verdict, and go up to bed",
    }
    if answer == 1 then
      ctx:say("It goes down in one piece.")
      ctx:give { gold = bribe }
      party.stage(ctx, "def", -1)
    elseif answer == 2 then
      ctx:say("It takes two eggshells and a hot poker. The regulars say that it has gone off.")
      ctx:give { item = "ether", identified = true }
    elseif answer == 3 then
      local regulars = encounters.several(ctx, { "bandit", name = "Regular" })
      if ctx:battle(regulars, { on_loss = "continue" }) == "win" then
        ctx:say("The barrel is poured into the ditch. It takes until morning.")
        ctx:give { gold = fee }
      else
        ctx:say("The ale is found to be excellent.")
      end
    end
    stay(ctx, "Two potboys carry you up to bed, with the bench.")
  end,
}

event "boundary_arms" {
  name = "The Boundary Arms",
  kind = "inn", biomes = { "meadow" },
  play = function(ctx)
    local share, ward = 10, 25
    local rate = math.max(1, ctx.gold * share // 100)
    ctx:say("A white line runs up the stairs and down the middle of the bed. Upper Tansy rings "
      .. "its bells at four; Nether Tansy has goose down, and a poor rate.")
    local answer = ctx:choose {
      text = '"You belong where you sleep," says the landlord. "Try not to roll."',
      { ("Sleep in Nether (a shield of %d%% HP next battle)"):format(ward), gold = rate },
      "Sleep in Upper (speed +2 and DEF -1 next battle)",
      { "Sleep across the line (shield and speed; two beadles will follow)", risky = true },
    }
    if answer == 2 then party.stage(ctx, "def", -1) end
    if answer == 3 then ctx:queue("tansy_beadles", { after = 4, unavoidable = true }) end
    stay(ctx, ({
      "You sleep like a ratepayer.",
      "You are on the road, dressed, before you know that you have woken.",
      "You sleep wonderfully. Towards dawn, somebody measures you.",
    })[answer])
    if answer ~= 2 then party.shield(ctx, ward) end
    if answer ~= 1 then party.stage(ctx, "speed", 2) end
  end,
}

event "tansy_beadles" {
  name = "Two Beadles",
  kind = "story",
  play = function(ctx)
    local harm = 25
    ctx:say("The beadles of Upper and Nether Tansy have come all this way on opposite sides of "
      .. "the road. Each has a warrant for one half of you.")
    local answer = ctx:choose {
      { "Pay the arrears to both parishes", gold = loot.gold(ctx, 2.5) },
      { ("Let them take an arm each, and settle it (%d%% HP)"):format(harm), risky = true },
      { "Say that you could never tell the two places apart (a fight)", risky = true },
    }
    if answer == 1 then
      ctx:say("Each counts the other's money.")
    elseif answer == 2 then
      ctx:say("It is a draw. Your sleeves are entered in evidence.")
      party.hurt(ctx, harm)
    else
      ctx:say("They look at one another for the first time in years.")
      memoir.note(ctx, "Upper and Nether Tansy made peace, and burnt you in effigy every May.")
      -- There must be two, so a lone hero meets them at a lower level.
      local level = #ctx.party == 1 and math.max(1, ctx.level * 2 // 3) or ctx.level
      local posse = encounters.several(ctx, "guard")
      posse[1] = { "guard", name = "Upper Beadle", level = level }
      posse[2] = { "guard", name = "Nether Beadle", level = level }
      ctx:battle(posse)
    end
  end,
}

-- Houses.

event "telling_the_bees" {
  name = "Telling the Bees",
  kind = "house", biomes = { "meadow" },
  play = function(ctx)
    local stings = 15
    ctx:say("The beekeeper died on Tuesday, and the hives must be told or they will leave. His "
      .. "widow has got as far as the gate three times. She offers a jar of the last honey.")
    local answer = ctx:choose {
      { ("Knock on each hive and tell it (%d%% HP, for a Potion)"):format(stings),
        offers = "potion" },
      { "Break it to them through poppy smoke (a Potion)", talent = "alchemy" },
      "Say that he has gone to market (a Potion; they will find out)",
      "Tell her that it should come from family",
    }
    if answer == 4 then return ctx:say("She nods, and goes as far as the gate.") end
    if answer == 1 then
      ctx:say("The first five hives take it quietly. The sixth was his favourite.")
      party.hurt(ctx, stings)
      memoir.note(ctx, "The widow's bees stayed, and in time she had things to tell them.")
    elseif answer == 2 then
      ctx:say("The hum drops by a tone, and stays there.")
    else
      ctx:say("They go back to work. One settles on the gatepost, facing the road.")
      ctx:queue("bees_find_out", { after = 4, unavoidable = true })
    end
    ctx:give { item = "potion", identified = true }
  end,
}

event "bees_find_out" {
  name = "The Bees Have Been to Market",
  kind = "story",
  play = function(ctx)
    ctx:say("A swarm hangs over the road, in the shape of a stooped man with a hat. The bees "
      .. "have looked everywhere for their keeper, and would like to go over your story.")
    local answer = ctx:choose {
      "Tell them the truth, and stand still (Poison, until cured)",
      { "Tell them, and set down something sweet for the way home", item = "potion" },
      { "Stick to your story (a fight)", risky = true },
    }
    if answer == 1 then
      ctx:say("The shape takes off its hat. Then it comes apart, mostly over you.")
      party.inflict(ctx, "poison")
    elseif answer == 2 then
      ctx:say("They drink, and go off low over the ground, in no shape at all.")
    else
      ctx:say("They have brought cousins.")
      memoir.note(ctx, "A swarm of bees went from market to market for years, looking.")
      ctx:battle(encounters.several(ctx, "hornet"))
    end
  end,
}

event "one_night_cottage" {
  name = "Smoke by Sunrise",
  kind = "house", biomes = { "meadow" },
  play = function(ctx)
    local mana, broth, strain, ward, reward = 40, 45, 15, 35, loot.gold(ctx, 3)
    ctx:say("Whoever builds on the common in one night, and has smoke up by sunrise, may keep "
      .. "the house. The Dabneys have four turf walls, wet kindling and about an hour.")
    local answer = ctx:choose {
      { ("Dry the kindling (%d%% mana; breakfast heals %d%%)"):format(mana, broth),
        refuse = party.short_of_mana(ctx, mana) },
      ("Hold up the roof (%d%% HP; a shield of %d%% HP next battle)"):format(strain, ward),
      ("Wake the steward (%d gold; ill-wished, DEF -2 next battle)"):format(reward),
      "Walk on while it is still dark",
    }
    if answer == 1 then
      ctx:say("The steward rides up to a smell of bacon. He takes off his hat to come in.")
      party.mana(ctx, -mana)
      party.heal(ctx, broth)
    elseif answer == 2 then
      ctx:say("You are a post until six, while they burn the cradle. The grandmother quilts "
        .. "your coat where you stand.")
      party.hurt(ctx, strain)
      party.shield(ctx, ward)
    elseif answer == 3 then
      ctx:say("It takes his men four minutes. The grandmother spends them looking at you.")
      ctx:give { gold = reward }
      party.stage(ctx, "def", -2)
      memoir.note(ctx, "A square of nettles on the common was all that the Dabneys left.")
    end
    if answer <= 2 then
      memoir.note(ctx, "Five generations of Dabneys complained of the house built in a night.")
    end
  end,
}

-- Shops.

event "inch_of_candle" {
  name = "By Inch of Candle",
  kind = "shop", biomes = { "meadow" },
  play = function(ctx)
    local lot, odds = loot.item(ctx, "gear"), 50
    local name, price = content("item", lot).name, content("item", lot).price
    local high, low, forfeit = price * 75 // 100, price * 55 // 100, price * 15 // 100
    ctx:say("A farm is being sold up in its own yard. The last bid before the candle dies takes "
      .. ("the lot, and the lot is one %s, worth %d gold."):format(name, price))
    local answer = ctx:choose {
      "Keep your hands down, and look over the dairy table",
      { "Bid high enough to end it", gold = high, offers = lot },
      { ("Bid %d at the last flicker (%d%%; if too late, fined %d)"):format(low, odds, forfeit),
        offers = lot, risky = true, refuse = ctx.gold < low and "You could not cover the bid." },
      { "Judge the tallow, and bid as it dies", talent = "appraise", gold = low, offers = lot },
    }
    if answer == 3 and not ctx:chance(odds) then
      ctx:say("You bid into the smoke. There is a by-law about that.")
      ctx:take { gold = forfeit }
    elseif answer > 1 then
      ctx:say("The wick falls over. Forty farmers start breathing again.")
      if answer == 3 then ctx:take { gold = low } end
      ctx:give { item = lot, identified = true }
    end
    ctx:shop {
      text = '"The rest is as marked. The dog is not for sale, whatever he tells you."',
      items = { "potion", "ether", loot.item(ctx, "cure") },
    }
  end,
}

event "steeple_jumble" {
  name = "In Aid of the Steeple",
  kind = "shop", biomes = { "meadow" }, min_level = 6,
  play = function(ctx)
    local bruises, surcharge, discount = 15, 20, 30
    local weapon = ctx.leader:wears("weapon")
    ctx:say("The parish has turned out its attics, and one attic was a wizard's. The doors open "
      .. "at two. The women at the front of the queue have taken off their earrings.")
    local answer = ctx:choose {
      ("Go in with the rush (%d%% HP)"):format(bruises),
      ("Go in early, as a Patron (prices %d%% higher)"):format(surcharge),
      { ("Donate %s's weapon, and go in as a helper (%d%% off)"):format(ctx.leader.name, discount),
        refuse = not weapon and "There is none to give." },
      ("Wait for the leavings (only potions, %d%% off)"):format(discount),
    }
    local stock = { items = { "potion", "ether" }, text = '"It all goes to the steeple, dear."' }
    stock.markup = ({ 0, surcharge, -discount, -discount })[answer]
    if answer == 1 then
      ctx:say("You reach the trestles without having touched the floor.")
      party.hurt(ctx, bruises)
    elseif answer == 2 then
      ctx:say("You are given a rosette, and followed about.")
    elseif answer == 3 then
      ctx:say("It is marked at twopence, and gone before you have your apron on.")
      ctx:unequip(ctx.leader, "weapon", { keep = false })
    else
      return ctx:shop(stock)
    end
    stock.items = { "potion", "ether", loot.item(ctx, "weapon"), loot.item(ctx, "charm") }
    stock.relics = { relics.one(ctx) }
    ctx:shop(stock)
  end,
}

-- Mountains, or what passes for them here.

event "chalk_mare" {
  name = "Scouring the Mare",
  kind = "mountain", biomes = { "meadow" },
  play = function(ctx)
    local toil, mana, wage = 15, 40, loot.gold(ctx, 2)
    ctx:say("The village is up on the down, weeding its chalk horse. Since a shard lodged in her "
      .. "eye, whoever recuts a part of her takes after it. The man who did the tail stands apart.")
    local answer = ctx:choose {
      ("Lengthen the legs (%d%% HP; speed +2, DEF +1 next battle)"):format(toil),
      { ("Give her teeth, close by the shard (%d%% mana; ATK +2 next battle)"):format(mana),
        refuse = party.short_of_mana(ctx, mana) },
      ("Do the belly, which nobody wants (%d gold; speed -2 next battle)"):format(wage),
      "Admire her from the road",
    }
    if answer == 1 then
      ctx:say("It is ninety yards of turf. You take the gate at the bottom without opening it.")
      party.hurt(ctx, toil)
      party.stage(ctx, "speed", 2)
      party.stage(ctx, "def", 1)
    elseif answer == 2 then
      ctx:say("The eye watches you do it. On the way down, a dog crosses the lane to avoid you.")
      party.mana(ctx, -mana)
      party.stage(ctx, "atk", 2)
      memoir.note(ctx, "Scholars came to agree that the chalk horse had always been a dragon.")
    elseif answer == 3 then
      ctx:say("They pay you at once. You catch yourself looking at the verge.")
      ctx:give { gold = wage }
      party.stage(ctx, "speed", -2)
    end
  end,
}

-- The chance that the stones catch fire, for each sack in turn.
local MILL_ODDS = { 10, 30, 50 }

event "shard_mill" {
  name = "The Mill on Gallop Hill",
  kind = "mountain", biomes = { "meadow" },
  play = function(ctx)
    local wage, scorch, earned = loot.gold(ctx, 1.2), 15, 0
    ctx:say("The miller has given up wheat and grinds shards, for the glaziers. He pays by the "
      .. "sack, at the end, and gives his instructions from the next field.")
    local is_safe = ctx:talented("trap_disarming") ~= nil
    if is_safe then ctx:say("You reset the brake and ease the stones. The risk is halved.") end
    for sack, usual in ipairs(MILL_ODDS) do
      local odds = is_safe and usual // 2 or usual
      local answer = ctx:choose {
        text = ("A fire would cost you the wages and %d%% HP, and leave a Burn."):format(scorch),
        { ("Grind a sack (%d gold; %d%% chance of fire)"):format(wage, odds), risky = true },
        sack == 1 and "Stay out of the mill" or ("Stop, and collect %d gold"):format(earned),
      }
      if answer == 2 then break end
      if ctx:chance(odds) then
        ctx:say("The sails go on turning for some time, a good way off.")
        local hero = party.anyone(ctx)
        party.hurt(ctx, scorch, hero)
        ctx:inflict(hero, "burn")
        return
      end
      earned = earned + wage
      ctx:say(({ "The flour comes out blue.", "The stones begin to sing.",
        "The wind drops. The sails do not." })[sack])
    end
    if earned == 0 then return ctx:say('"No," he agrees.') end
    ctx:say("He passes the money over the hedge on a shovel.")
    ctx:give { gold = earned }
  end,
}

-- A cave.

event "badgers_barrow" {
  name = "The Badgers' Barrow",
  kind = "cave", biomes = { "meadow" },
  available = relics.any_left,
  play = function(ctx)
    local prize, bite, coins = relics.one(ctx), 15, loot.gold(ctx, 2)
    ctx:say("Badgers have dug into a king's barrow, and are putting him out with the old bedding. "
      .. "Far down the hole, what is left of his bodyguard has fallen back on one last treasure.")
    local answer = ctx:choose {
      ("Dispute the spoil heap with the sow (%d%% HP, for %d gold)"):format(bite, coins),
      { ("Find last year's heap, unguarded (%d gold)"):format(coins), talent = "search" },
      { "Crawl in and seize it (a hard fight)", prize = prize, risky = true,
        refuse = not prize and "The badgers have had it." },
      "Leave them to their housework",
    }
    if answer <= 2 then
      ctx:say(answer == 1 and "She lets go when she is ready. You have most of a king's small "
        .. "change." or "It is under the elders. You put the jaw back where you found it.")
      if answer == 1 then party.hurt(ctx, bite, party.anyone(ctx)) end
      ctx:give { gold = coins }
    elseif answer == 3 then
      ctx:say("They seem glad of an enemy that stands upright.")
      local guards = encounters.several(ctx, "skeleton", 1)
      if ctx:battle(guards, { on_loss = "continue" }) == "win" then
        ctx:say("Behind you, a badger is already measuring the throne.")
        ctx:give { relic = prize }
      else
        ctx:say("They put it back in its place, and close ranks.")
      end
    end
  end,
}

-- A castle.

event "deodand_loft" {
  name = "The Guilty Objects",
  kind = "castle", biomes = { "meadow" },
  play = function(ctx)
    local weapon, cut = loot.item(ctx, "weapon"), 20
    local name, half = content("item", weapon).name, content("item", weapon).price * 55 // 100
    ctx:say("Anything that kills a tenant is forfeit to the manor. The steward shows you round "
      .. ("the cells: two ladders, a cartwheel, a ham, and one %s."):format(name))
    local answer = ctx:choose {
      text = '"Three owners, that one. It may be bailed, or it may have a champion."',
      { "Be its champion (a fight with the manor's men, to win it)", offers = weapon,
        risky = true },
      { ("Stand bail for it (it reoffends: %d%% HP, and Bleed)"):format(cut), gold = half,
        offers = weapon, risky = true },
      { "Show that a loose rivet did it, and pay the costs", talent = "item_identification",
        gold = half, offers = weapon },
      "Let justice take its course",
    }
    if answer == 4 then return ctx:say("The ham, he says, is coming up for sentence at noon.") end
    if answer == 1 then
      ctx:battle(encounters.several(ctx, { "guard", level = ctx.level + ctx.level // 4 }))
      ctx:say("It leaves the court without a stain on its character.")
    elseif answer == 2 then
      ctx:say("It behaves beautifully as far as the stairs.")
      local hero = party.anyone(ctx)
      party.hurt(ctx, cut, hero)
      ctx:inflict(hero, "bleed")
    else
      ctx:say("The rivet is taken down to the cells.")
    end
    ctx:give { item = weapon, identified = true }
  end,
}
