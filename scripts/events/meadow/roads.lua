-- The lanes and fields of Greenmarch Meadows, and what follows the party out of them.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"

-- Battles.

event "last_of_the_barley" {
  name = "The Last of the Barley",
  kind = "battle", biomes = { "meadow" },
  play = function(ctx)
    local wage, turns = loot.gold(ctx, 1.5), 2
    ctx:say("The reapers have worked inwards all day, and everything that lived in the field is "
      .. "now in the last ten yards of it. They would like you to go first.")
    local answer = ctx:choose {
      ("Wade in (%d gold; chaff leaves you Dazzled for %d turns)"):format(wage, turns),
      { "Buy the crop and set light to it (foes start Burning)", gold = loot.gold(ctx, 1) },
      { "Kneel at the run that they will use (ATK +1, speed -1)", talent = "search" },
    }
    if answer == 1 then
      ctx:say("The barley closes over your head, and something in it treads on your foot.")
      party.inflict(ctx, "dazzled", { turns = turns })
    elseif answer == 2 then
      ctx:say("The farmer counts the money before he lends you his pipe.")
    else
      ctx:say("They come out in single file, looking behind them.")
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "speed", -1)
    end
    ctx:battle(encounters.afflict(encounters.pack(ctx), answer == 2 and { "burn" } or {}))
    if answer == 1 then ctx:give { gold = wage } end
  end,
}

event "drying_green" {
  name = "Washday",
  kind = "battle", biomes = { "meadow" },
  play = function(ctx)
    local stings, share = 10, 15
    local bill = math.max(1, ctx.gold * share // 100)
    ctx:say("They catch up with you on the drying green, among all the sheets in the parish. "
      .. "Six laundresses fold their arms.")
    local answer = ctx:choose {
      ("Take it outside, to the nettles (%d%% HP; a Bandage if you win)"):format(stings),
      { "Fight among the sheets, and pay for them (you are harder to hit)", gold = bill },
      "Tip the copper over the green (foes are Brittle; your DEF -1)",
    }
    if answer == 1 then
      party.hurt(ctx, stings)
      ctx:battle(encounters.pack(ctx))
      ctx:say("The eldest tears you a strip off the vicar's nightshirt.")
      ctx:give { item = "bandage", identified = true }
    elseif answer == 2 then
      party.inflict(ctx, "blurred")
      ctx:battle(encounters.pack(ctx))
      ctx:say("The laundresses walk the lines, naming each stain.")
    else
      party.stage(ctx, "def", -1)
      ctx:battle(encounters.afflict(encounters.pack(ctx), { "brittle" }))
      ctx:say("You have seldom left anyone so clean.")
    end
  end,
}

-- The bull charges whatever he is attending to, which a careful player can read.
local BULL_MOODS = {
  { sign = "He has turned his back on you, and is scraping the ground.", is_ally = true },
  { sign = "One of them has trodden in his trough. He has stopped chewing.", is_ally = true },
  { sign = "He has not noticed them. He is following the flap of your cloak." },
  { sign = "He has come right up to the bars, to breathe on your neck." },
}

event "parish_bull" {
  name = "The Parish Bull",
  kind = "battle", biomes = { "meadow" }, min_level = 6,
  play = function(ctx)
    local mood, toss, turns = ctx:pick(BULL_MOODS), 25, 2
    ctx:say("They corner you against the pen of Alderman, the parish bull. " .. mood.sign)
    local answer = ctx:choose {
      ("Keep your back to the gate (Rooted for %d turns)"):format(turns),
      { ("Draw the bolt (he tramples them, or you for %d%% HP)"):format(toss), risky = true },
      { "Smear the nearest of them with red (he tramples them)", item = "potion" },
    }
    local statuses = {}
    if answer == 1 then
      party.inflict(ctx, "root", { turns = turns })
    elseif answer == 3 or mood.is_ally then
      ctx:say("Alderman goes through them, turns at the hedge, and goes through them again.")
      statuses = { "stun", "brittle" }
    else
      ctx:say("You see a good deal of the county. They are waiting when you come down.")
      party.hurt(ctx, toss)
    end
    ctx:battle(encounters.afflict(encounters.pack(ctx), statuses))
  end,
}

-- Treasures.

event "three_key_chest" {
  name = "The Parish Chest",
  kind = "treasure", biomes = { "meadow" },
  play = function(ctx)
    local haul, fee, funds = 15, loot.gold(ctx, 1.5), loot.gold(ctx, 3)
    ctx:say("The parish chest has three locks, and the three keyholders have not spoken since "
      .. "the business of the hassocks. The clerk has wheeled it into the lane, and is weeping.")
    local answer = chests.choose(ctx, {
      ("Haul it round to all three (%d%% HP, for %d gold)"):format(haul, fee),
      { ("Pick the locks, for his %d gold"):format(funds), lock = true },
      ("Lever it open with your weapon (%d gold; ATK -2 next battle)"):format(funds),
      "Lend him a handkerchief",
    })
    if answer == 1 then
      ctx:say("They live on three different hills. Each asks what the others said.")
      party.hurt(ctx, haul)
      ctx:give { gold = fee }
    elseif answer <= 3 then
      ctx:say("Inside are eleven years of his wages, and the hassocks. He pays you off the top.")
      if answer == 3 then party.stage(ctx, "atk", -2) end
      ctx:give { gold = funds }
      memoir.note(ctx, "The parish clerk took his back pay to the seaside, and never wrote.")
    end
  end,
}

event "in_the_thatch" {
  name = "What Was in the Thatch",
  kind = "treasure", biomes = { "meadow" },
  play = function(ctx)
    local coins, hero = loot.gold(ctx, 3), party.anyone(ctx)
    ctx:say('A thatcher has stripped an old roof, and laid out what he found in it. "Take one. '
      .. "They were put there to catch things, mind, and they've been at it two hundred years.\"")
    local answer = ctx:choose {
      ("The purse, against fire (%d gold, and a Burn until cured)"):format(coins),
      { "The bottle, against ague (an Ether, and Poison until cured)", offers = "ether" },
      { "The crock, against thunder (a Bomb; Paralysis until cured)", offers = "bomb",
        risky = true },
      { "The flask that some thatcher merely lost (a Potion)", talent = "item_identification" },
      "Tell him to put them all back",
    }
    if answer == 1 then
      ctx:say(("%s learns how many times that chimney should have caught."):format(hero.name))
      ctx:give { gold = coins }
      ctx:inflict(hero, "burn")
    elseif answer == 2 then
      ctx:say(("Nine generations never had a day's illness. %s has it now."):format(hero.name))
      ctx:give { item = "ether", identified = true }
      ctx:inflict(hero, "poison")
    elseif answer == 3 then
      ctx:say(("It is very full. Some of it slops over %s."):format(hero.name))
      ctx:give { item = "bomb", identified = true }
      ctx:inflict(hero, "paralyze")
    elseif answer == 4 then
      ctx:say('"That\'ll be Grandad\'s," he says. "He went back up for it twice, and down once."')
      ctx:give { item = "potion", identified = true }
    end
  end,
}

-- Trades.

-- The largest share of HP, from 0 to 1, that any hero on their feet is missing.
local function worst_wound(ctx)
  local worst = 0
  for _, hero in ipairs(ctx:allies()) do worst = math.max(worst, 1 - hero.hp / hero.max_hp) end
  return worst
end

event "sick_club" {
  name = "The Ploughmen's Sick Club",
  kind = "trade", biomes = { "meadow" },
  play = function(ctx)
    local wound, cure, knock = worst_wound(ctx), 50, 30
    local claim, award = loot.gold(ctx, 1 + 2 * wound), loot.gold(ctx, 3)
    local is_well = wound < 0.1 and "Nobody looks ill enough."
    ctx:say("The club meets under an oak, with a cash box and a tape for measuring wounds. "
      .. "Members may have the doctor or the money. Anyone on the money must be seen to limp.")
    local answer = ctx:choose {
      { ("Pay your dues and see the doctor (heals %d%%)"):format(cure), gold = loot.gold(ctx, 1.5),
        refuse = is_well },
      { ("Claim for your wounds (%d gold; speed -2 next battle)"):format(claim), refuse = is_well },
      { ("Step behind the oak with the treasurer (%d%% HP, for %d gold)"):format(knock, award),
        risky = true, refuse = wound > 0.6 and "It is not a burial club." },
      "Keep your health to yourself",
    }
    if answer == 1 then
      ctx:say("He mostly does horses. It is quick, it works, and you are given an apple.")
      party.heal(ctx, cure)
    elseif answer == 2 then
      ctx:say("A member of the committee follows you for six miles, behind the hedge.")
      ctx:give { gold = claim }
      party.stage(ctx, "speed", -2)
    elseif answer == 3 then
      ctx:say("He keeps a mallet there. He writes down FELL OFF A RICK.")
      party.hurt(ctx, knock)
      ctx:give { gold = award }
    end
  end,
}

event "squires_loaf" {
  name = "The Squire's Loaf",
  kind = "trade", biomes = { "meadow" }, min_level = 8,
  available = relics.any_left,
  play = function(ctx)
    local prize, scar, fee = relics.one(ctx), relics.scar(ctx), loot.gold(ctx, 3)
    ctx:say("A loaf has lain all night on the dead squire's chest, and whoever eats it takes on "
      .. "his sins. The usual man has looked at it and gone home. Two footmen carry it out to you.")
    local answer = ctx:choose {
      text = "The worst of him is in the middle.",
      ("Eat the crust (%d gold; ATK -1 and DEF -1 next battle)"):format(fee),
      { "Eat it all (the family heirloom, and a scar for good)", relic = scar, prize = prize,
        risky = true, refuse = not (prize and scar) and "The heirs think better of it." },
      { "Sprinkle the crust first, and eat it for the same fee", item = "holy_water" },
      "Say that you have already eaten",
    }
    if answer == 4 then return ctx:say("They try the ducks.") end
    if answer == 2 then
      ctx:say("Halfway through you come to what happened to his brother. You keep chewing.")
      ctx:give { relic = prize }
      memoir.note(ctx, "A wicked squire rested in peace. You never cared for bread again.")
      return
    end
    ctx:say("It is mostly rents, with a little perjury.")
    ctx:give { gold = fee }
    if answer == 1 then
      party.stage(ctx, "atk", -1)
      party.stage(ctx, "def", -1)
    end
  end,
}

-- Choices.

event "marrow_show" {
  name = "Best Marrow",
  kind = "choice", biomes = { "meadow" },
  play = function(ctx)
    local pelting, tea, odds, purse = 15, 40, 60, loot.gold(ctx, 2.5)
    ctx:say("The show needs a judge who will not have to live here afterwards. Miss Pruett's "
      .. "marrow is the best. The Hall's has a purse under it. The sexton's is humming.")
    local answer = ctx:choose {
      { ("Miss Pruett, and fund the prize yourself (her tea heals %d%%)"):format(tea),
        gold = loot.gold(ctx, 1) },
      ("The Hall (%d gold; the crowd is armed: %d%% HP)"):format(purse, pelting),
      { ("Cut the sexton's open (%d%%: full mana; or else a fight)"):format(odds), risky = true },
      { ("Find a sound reason to prefer the Hall's (%d gold)"):format(purse), talent = "appraise" },
    }
    if answer == 1 then
      ctx:say("The Hall takes its cup home. Miss Pruett gives you tea, and five kinds of marrow.")
      party.heal(ctx, tea)
      memoir.note(ctx, "Miss Pruett won Best Marrow once, and had it put on her headstone.")
    elseif answer == 3 and ctx:chance(odds) then
      ctx:say("He has been mulching with shards. The light goes right through you.")
      party.mana(ctx, 100)
    elseif answer == 3 then
      ctx:say("It was nearly ready to hatch in any case.")
      ctx:battle(encounters.several(ctx, { "slime", name = "Marrow" }))
    else
      ctx:say(answer == 2 and "You had not noticed that the next table was Heaviest Turnip."
        or "You speak for ten minutes on the stalk. Even Miss Pruett looks ashamed.")
      if answer == 2 then party.hurt(ctx, pelting) end
      ctx:give { gold = purse }
    end
  end,
}

event "casting_vote" {
  name = "The Casting Vote",
  kind = "choice", biomes = { "meadow" }, min_level = 10,
  available = function(ctx) return ctx.state.casting_vote == nil end,
  play = function(ctx)
    local bribe, ducking = loot.gold(ctx, 3), 15
    ctx:say("The vestry is tied on whether to fence the common, and by sheltering in the porch "
      .. "you have become a parishioner. The squire's agent has a purse. The drovers have long "
      .. "memories, and go everywhere.")
    local answer = ctx:choose {
      { "Keep it open, and pay the lawyer (the drovers will repay you)", gold = loot.gold(ctx, 2) },
      ("Fence it (%d gold; the drovers will find you)"):format(bribe),
      ("Abstain (both sides put you in the pond: %d%% HP)"):format(ducking),
    }
    if answer == 3 then
      ctx:say("It is carried unanimously, and so are you.")
      return party.hurt(ctx, ducking)
    end
    if answer == 1 then
      ctx:say("Nobody cheers. An old drover looks at you until he has it by heart.")
      memoir.note(ctx, "The common stayed open by one vote, and there are geese on it yet.")
    else
      ctx:say("The posts are outside on a cart, already sharpened.")
      ctx:give { gold = bribe }
      memoir.note(ctx, "The fenced common grew fine wheat, and the village moved to town.")
    end
    ctx.state.casting_vote = answer == 1 and "open" or "fenced"
    ctx:queue("greenmarch_drovers", { after = 4, unavoidable = answer == 2 })
  end,
}

local function face_drovers(ctx)
  local trampling = 30
  ctx:say('"Nowhere to graze them now," says the foremost. "So we keep them moving."')
  local answer = ctx:choose {
    { "Pay for the winter's hay", gold = loot.gold(ctx, 4) },
    { ("Let the herd go over you (%d%% HP)"):format(trampling), risky = true },
    { "Stand your ground (a fight, at DEF -1)", risky = true },
  }
  if answer == 1 then
    ctx:say("He takes it without thanks, and whistles. The herd parts.")
  elseif answer == 2 then
    ctx:say("There are two hundred and six.")
    party.hurt(ctx, trampling)
  else
    party.stage(ctx, "def", -1)
    ctx:battle(encounters.several(ctx, { "bandit", name = "Drover" }))
  end
end

event "greenmarch_drovers" {
  name = "The Drovers",
  kind = "story",
  play = function(ctx)
    local vote, supper, purse = ctx.state.casting_vote, 70, loot.gold(ctx, 4.5)
    ctx.state.casting_vote = nil -- at once, since a lost battle would end the event early
    ctx:say("Greenmarch cattle fill the way from side to side, a long way from any grass.")
    if vote == "fenced" then return face_drovers(ctx) end
    ctx:say('"We hear you\'re a friend to the common," says a drover. "We pay what we owe."')
    if ctx:choose {
      ("Take the price of a calf (%d gold)"):format(purse),
      ("Take a night by their fire (%d%% HP and mana)"):format(supper),
    } == 1 then
      ctx:say("He gets it out of his boot.")
      ctx:give { gold = purse }
    else
      ctx:say("You sleep between two cows, and nothing comes near.")
      party.heal(ctx, supper)
      party.mana(ctx, supper)
    end
  end,
}

-- A misadventure.

event "counted_with_the_flock" {
  name = "Six Hundred and One",
  kind = "misadventure", biomes = { "meadow" },
  play = function(ctx)
    local thorns, turns = 15, 3
    ctx:say("The lane is one cart wide, and six hundred sheep are coming down it. You are now "
      .. "going where they are going. Ahead lie the dip, the shears and the auctioneer.")
    local answer = ctx:choose {
      ("Climb out through the blackthorn (%d%% HP)"):format(thorns),
      ("Go through the dip (Dazzled and Muddled for %d turns next battle)"):format(turns),
      { "Stay dry as far as the ring, and bid for yourself", gold = loot.gold(ctx, 1.5) },
      { "Spring the catch on the sorting gate (speed -1 next battle)", talent = "trap_disarming" },
    }
    if answer == 1 then
      ctx:say("The hedge was laid by a man who took pride in his work.")
      party.hurt(ctx, thorns)
    elseif answer == 2 then
      ctx:say("A crook holds you under for the full count. You will never have ticks.")
      party.inflict(ctx, "dazzled", { turns = turns })
      party.inflict(ctx, "muddled", { turns = turns })
    elseif answer == 3 then
      ctx:say("Nobody bids against you.")
    else
      ctx:say("You are let out with the lame ones, and have to keep it up for a mile.")
      party.stage(ctx, "speed", -1)
    end
  end,
}

-- A quest.

event "gone_for_ribbon" {
  name = "The Third Time of Asking",
  kind = "quest", biomes = { "meadow" },
  available = function(ctx) return ctx.state.gone_for_ribbon == nil end,
  play = function(ctx)
    local advance = loot.gold(ctx, 1.5)
    ctx:say("Wilf Tupper went out for ribbon on his wedding morning, two years ago. The bride "
      .. "would like him to have the cake, all three tiers. Her father would like him to have a "
      .. "writ.")
    local answer = ctx:choose {
      "Carry the cake (speed -2 next battle; he may come quietly)",
      ("Carry the writ (%d gold now; he will not come quietly)"):format(advance),
      "Hold your peace",
    }
    if answer == 3 then return ctx:say("She goes back to dusting the cake.") end
    if answer == 1 then
      ctx:say('"Don\'t say anything," she says. "Just let him see that I kept it."')
      party.stage(ctx, "speed", -2)
    else
      ctx:say('"Tall," says her father. "Stands near doors."')
      ctx:give { gold = advance }
    end
    ctx.state.gone_for_ribbon = answer == 1 and "cake" or "writ"
    ctx:queue("wilf_tupper", { after = 3 })
  end,
}

event "wilf_tupper" {
  name = "The Bridegroom",
  kind = "story",
  play = function(ctx)
    local has_cake, bribe = ctx.state.gone_for_ribbon == "cake", loot.gold(ctx, 1.5)
    local gear = loot.item(ctx, "gear")
    ctx.state.gone_for_ribbon = nil
    ctx:say("Wilf Tupper, who is wanted at a wedding, is cooking for bandits. They had no blue "
      .. "ribbon at the first shop, he says, and after that it got harder and harder to go back.")
    local answer = ctx:choose {
      { "Show him the cake (he goes home, and leaves you a Second Wind)", offers = "second_wind",
        refuse = not has_cake and "You have brought no cake." },
      { ("Take him from his friends (a fight, for their %s)"):format(content("item", gear).name),
        offers = gear, risky = true },
      ("Agree that you found him dead (%d gold)"):format(bribe),
    }
    if answer == 1 then
      ctx:say("He looks at it for a long time. Then he takes a yard of ribbon out of his hat.")
      ctx:give { item = "second_wind", identified = true }
      memoir.note(ctx, "Wilf Tupper married two years late, and was never sent out again.")
    elseif answer == 2 then
      ctx:battle(encounters.several(ctx, "bandit"))
      ctx:say("You send him home by carrier, with a label on.")
      ctx:give { item = gear, identified = true }
      memoir.note(ctx, "Wilf Tupper was fetched to his wedding, where the bride said no.")
    else
      ctx:say("He would like it to have been wolves, and for there to have been a lot of them.")
      ctx:give { gold = bribe }
      memoir.note(ctx, "Wilf Tupper's bride mourned for a week, and married the carrier.")
    end
  end,
}
