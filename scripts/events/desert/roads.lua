-- What happens on the way across the Glass Desert, and what catches up with you afterwards.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

-- A `refuse` for an answer that takes mana, so that an empty store does not get it for nothing.
local function lacks_mana(hero, percent)
  return hero.mana < hero.max_mana * percent // 100 and hero.name .. " has too little mana."
end

-- Battles.

event "low_sun" {
  name = "Out of the Sun",
  kind = "battle", biomes = { "desert" },
  play = function(ctx)
    local harm, turns, mana = 10, 2, 40
    ctx:say("They wait on the crest with the low sun behind them. They have done this before, and "
      .. "there is a worn place where they stand.")
    local answer = ctx:choose {
      ("Toil round behind them (all lose %d%% HP; they are Dazzled)"):format(harm),
      ("Go straight up, squinting (you are Dazzled for %d turns)"):format(turns),
      { ("Sit until sunset (all regain %d%% mana; one more foe)"):format(mana), risky = true },
    }
    if answer == 1 then
      ctx:say("They turn round, and find out what it is like.")
      party.hurt(ctx, harm)
      ctx:battle(encounters.afflict(encounters.pack(ctx), "dazzled"))
    elseif answer == 2 then
      ctx:say("You make for the nearest of the green blots.")
      party.inflict(ctx, "dazzled", { turns = turns })
      ctx:battle(encounters.pack(ctx))
    else
      ctx:say("The air cools. The night shift arrives, and the day shift stays to watch.")
      party.mana(ctx, mana)
      ctx:battle(encounters.pack(ctx, 1))
    end
  end,
}

event "glass_crust" {
  name = "The Crust",
  kind = "battle", biomes = { "desert" },
  play = function(ctx)
    ctx:say("A shard glazed this dune, and the wind has since taken the dune away. You are halfway "
      .. "over the shell when something starts across from the other side.")
    local answer = ctx:choose {
      "Meet them where it is thinnest (both sides are Brittle)",
      "Stamp, and fight in the splinters (both sides Bleed; yours lasts)",
      { "Roll a bomb out to meet them (they are Brittle, and Bleed)", item = "bomb" },
      { "Score a line for them to cross (they Bleed; you are slower)", talent = "trap_disarming" },
    }
    if answer == 1 then
      ctx:say("Everybody advances on tiptoe.")
      party.inflict(ctx, "brittle")
      ctx:battle(encounters.afflict(encounters.pack(ctx), "brittle"))
    elseif answer == 2 then
      ctx:say("It rings one pure note, and you all go down together.")
      party.inflict(ctx, "bleed")
      ctx:battle(encounters.afflict(encounters.pack(ctx), "bleed"))
    elseif answer == 3 then
      ctx:say("It rolls beautifully. One of them stops it with a foot.")
      ctx:battle(encounters.afflict(encounters.pack(ctx), { "brittle", "bleed" }))
    else
      ctx:say("Their half comes away clean. You are still getting up off your knees.")
      party.stage(ctx, "speed", -1)
      ctx:battle(encounters.afflict(encounters.pack(ctx), "bleed"))
    end
  end,
}

event "forty_jars" {
  name = "Forty Jars",
  kind = "battle", biomes = { "desert" },
  play = function(ctx)
    local heal, wage = 35, loot.gold(ctx, 2)
    ctx:say("A water seller stands on top of her cart, hitting things with a ladle. She has forty "
      .. 'jars and a village waiting. "Not near the stock," she calls.')
    local answer = ctx:choose {
      ("Draw them off into deep sand (slower; all heal %d%% afterwards)"):format(heal),
      { "Fight from behind the jars, and pay for breakages (DEF up)", gold = loot.gold(ctx, 1.5) },
      { ("Stand in front of the jars (DEF down; %d gold afterwards)"):format(wage), risky = true },
    }
    if answer == 1 then
      party.stage(ctx, "speed", -1)
    else
      party.stage(ctx, "def", answer == 2 and 1 or -1)
    end
    ctx:battle(encounters.pack(ctx))
    if answer == 1 then
      ctx:say("She wipes the ladle, and fills it as often as you like.")
      party.heal(ctx, heal)
    elseif answer == 2 then
      ctx:say("Eleven jars are left. The sand has the rest before she has finished counting.")
      memoir.note(ctx, "One desert village still dates things from the summer of eleven jars.")
    else
      ctx:say("She goes over every jar for chips, and then asks how you are.")
      ctx:give { gold = wage }
      memoir.note(ctx, "Forty jars reached a dry village, and one was always kept full for you.")
    end
  end,
}

-- Treasures.

-- The dearest of a few weapons, other than `own`, so that it is seldom a step down.
local function fine_weapon(ctx, own)
  local weapons = loot.items(ctx, 4, "weapon")
  table.sort(weapons, function(a, b) return ctx:price(a) > ctx:price(b) end)
  return weapons[1] == own and weapons[2] or weapons[1]
end

event "courier_in_glass" {
  name = "The Courier in the Glass",
  kind = "treasure", biomes = { "desert" },
  play = function(ctx)
    local hero, purse, mana, harm = party.anyone(ctx), loot.gold(ctx, 3), 50, 30
    local own = hero:wears("weapon")
    local prize = fine_weapon(ctx, own)
    ctx:say("A wave of glass has caught a courier in mid-stride, with his purse, his flask and his "
      .. "weapon. It will stand one hole before it comes down.")
    local answer = ctx:choose {
      { ("Melt out the flask (a Hi-Potion, for %d%% of %s's mana)"):format(mana, hero.name),
        offers = "hi_potion", refuse = lacks_mana(hero, mana) },
      ("Punch through to the purse (%d gold; %s Bleeds)"):format(purse, hero.name),
      { ("Chisel out his %s (costs %s's weapon, and %d%% HP)")
          :format(content("item", prize).name, hero.name, harm),
        offers = prize, risky = true,
        refuse = not own and hero.name .. " has nothing to chisel with." },
      "Let him get on",
    }
    if answer == 4 then return ctx:say("From the next dune, he looks to be making good time.") end
    if answer == 1 then
      ctx:mana(hero, -(hero.max_mana * mana // 100))
      ctx:give { item = "hi_potion", identified = true }
    elseif answer == 2 then
      ctx:inflict(hero, "bleed")
      ctx:give { gold = purse }
    else
      ctx:unequip(hero, "weapon", { keep = false })
      party.hurt(ctx, harm, hero)
      ctx:give { item = prize, identified = true }
    end
    ctx:say("The wave breaks at last. He completes the stride.")
  end,
}

event "low_sand" {
  name = "Low Sand",
  kind = "treasure", biomes = { "desert" },
  play = function(ctx)
    local harm, coins, haul = 25, loot.gold(ctx, 1.5), {}
    local doors = {
      { name = "the baker's", has = coins .. " gold", gift = { gold = coins }, odds = 15 },
      { name = "the barber's", has = "a Potion", gift = { item = "potion" }, odds = 25 },
      { name = "the doctor's", has = "a Hi-Potion", gift = { item = "hi_potion" }, odds = 45 },
    }
    ctx:say("The dunes have gone out, and left a street. The shops get better as it goes "
      .. "downhill, and the wind is already on the turn.")
    for i, door in ipairs(doors) do
      local answer = ctx:choose {
        text = ("If the sand catches you, all lose %d%% HP, and you drop the haul."):format(harm),
        { ("Try %s (%s; %d%% to be caught)"):format(door.name, door.has, door.odds), risky = true },
        { ("Find the cellar way to %s, and out (%s, safely)"):format(door.name, door.has),
          talent = "search" },
        i == 1 and "Stay on the high ground" or "Climb out with what you have",
      }
      if answer == 3 then break end
      if answer == 1 and ctx:chance(door.odds) then
        ctx:say("The desert comes in at the door. You leave by the chimney, with your hands empty.")
        return party.hurt(ctx, harm)
      end
      haul[i] = door.gift
      if answer == 2 then break end
      ctx:say("The bell over the door still rings. Sand is running down the street.")
    end
    ctx:say("By evening there is only a chimney pot, and then that goes too.")
    for _, gift in ipairs(haul) do ctx:give(gift) end
  end,
}

-- Trades.

event "shade_monger" {
  name = "The Shade Monger",
  kind = "trade", biomes = { "desert" },
  available = function(ctx) return not ctx.state.shade_monger_hired end,
  play = function(ctx)
    local rent, trifle, heal = loot.gold(ctx, 4), loot.gold(ctx, 2), 35
    ctx:say("A man sits in full sun among rolls of shade. He has cypress, garden wall and a "
      .. "remnant of cathedral, and he is looking at the ground beside your feet.")
    local answer = ctx:choose {
      { ("Lie under an hour of cypress (all heal %d%%)"):format(heal), gold = loot.gold(ctx, 1.5) },
      { "Wear a length of alley (all are Blurred in the next battle)", gold = loot.gold(ctx, 1.5) },
      ("Hire out your shadow (%d gold; you answer for it later)"):format(rent),
      { ("Sell him your luggage's, which is a rare shape (%d gold)"):format(trifle),
        talent = "appraise" },
      "Stay hot",
    }
    if answer == 1 then
      ctx:say("It comes with the shadow of a small bird, which hops about.")
      party.heal(ctx, heal)
    elseif answer == 2 then
      ctx:say("He cuts it generously. It smells of cats.")
      party.inflict(ctx, "blurred")
    elseif answer == 3 then
      ctx:say("He starts it at the heel with a thumbnail. It does not look back.")
      ctx:give { gold = rent }
      ctx.state.shade_monger_hired = true
      ctx:queue("shade_returned", { after = 6, unavoidable = true })
    elseif answer == 4 then
      ctx:say("He thinks that he can pass it off as a ruin.")
      ctx:give { gold = trifle }
    end
  end,
}

event "shade_returned" {
  name = "Returned with Wear",
  kind = "story",
  play = function(ctx)
    ctx.state.shade_monger_hired = nil
    ctx:say("Your shadow is waiting at a milestone. It has been sat in by six hundred people, and "
      .. "has fallen in with some others.")
    local answer = ctx:choose {
      { "Have it cleaned and pressed", gold = loot.gold(ctx, 4.5) },
      "Drag it along as it is (ATK and speed down in the next battle)",
      { "Tell its friends to go home (a hard fight, and no way out)", risky = true },
    }
    if answer == 1 then
      ctx:say("It comes back with a crease down each leg.")
    elseif answer == 2 then
      ctx:say("It does everything that you do, a little later and with a sigh.")
      party.stage(ctx, "atk", -1)
      party.stage(ctx, "speed", -1)
    else
      ctx:battle(encounters.several(ctx, { "ghost", name = "Shadow" }, 1), { flee = false })
      ctx:say("It falls in behind you, and keeps to heel.")
    end
  end,
}

event "wet_measure" {
  name = "Wet Measure",
  kind = "trade", biomes = { "desert" },
  play = function(ctx)
    local pay, charm, hero, mana = loot.gold(ctx, 3), loot.item(ctx, "charm"), party.anyone(ctx), 60
    ctx:say("A lens polisher is one rub from finishing nine years' work, and has run out of spit. "
      .. "She will buy anything wet. The finer it is, the more she will pay.")
    local answer = ctx:choose {
      { ("Pour her a Potion (for %d gold)"):format(pay), item = "potion" },
      { ("Wring dew from the air (%d gold; %d%% of %s's mana)"):format(pay // 2, mana, hero.name),
        refuse = lacks_mana(hero, mana) },
      { ("Pour her a Revive (for her %s)"):format(content("item", charm).name),
        item = "revive", offers = charm },
      { ("Point out that her ink is mostly wine (%d gold)"):format(pay),
        talent = "item_identification" },
      "Keep the stoppers in",
    }
    if answer == 5 then return ctx:say("She goes back to thinking about lemons.") end
    if answer == 3 then
      ctx:say("She gives it the last rub. The lens blinks.")
      memoir.note(ctx, "The great desert telescope found eleven stars, and slept in the daytime.")
      return ctx:give { item = charm, identified = true }
    elseif answer == 2 then
      ctx:say("You raise one drop. She pays for it by weight.")
      ctx:mana(hero, -(hero.max_mana * mana // 100))
      return ctx:give { gold = pay // 2 }
    end
    ctx:say("She gives it the last rub, and holds it up. The horizon is slightly pink, and has a "
      .. "fly on it.")
    ctx:give { gold = pay }
  end,
}

-- Choices.

event "mirage_mayor" {
  name = "The Mayor of the Mirage",
  kind = "choice", biomes = { "desert" },
  play = function(ctx)
    local harm, mana, purses = 15, 50, loot.gold(ctx, 3)
    ctx:say('A town wobbles on the horizon, and its mayor wobbles beside you. "We know what we '
      .. 'are," he says. "But we last only while somebody walks towards us, and there is a '
      .. 'wedding at four."')
    local answer = ctx:choose {
      ("Walk till five (all lose %d%% HP; Blurred in the next battle)"):format(harm),
      ("Put up a signpost for others (%d gold; one of you is Cursed)"):format(purses),
      ("See through it (all regain %d%% mana; ATK down in the next battle)"):format(mana),
      "Keep to your road",
    }
    if answer == 1 then
      ctx:say("You get no nearer, but you hear the bells. They make you a citizen, at the edges.")
      party.hurt(ctx, harm)
      party.inflict(ctx, "blurred")
      memoir.note(ctx, "A town that was never there put up a statue of you, seen from afar.")
    elseif answer == 2 then
      ctx:say("You write WATER, 1 MILE. He shows you where the last walkers lay down.")
      ctx:give { gold = purses }
      ctx:inflict(party.anyone(ctx), "curse")
      memoir.note(ctx, "The mirage grew into a city. The bones on the way to it were real.")
    elseif answer == 3 then
      ctx:say("Your head clears wonderfully. The last thing to go is the bunting.")
      party.mana(ctx, mana)
      party.stage(ctx, "atk", -1)
    else
      ctx:say('"Quite understand," he says, from the knees up.')
    end
  end,
}

event "dune_census" {
  name = "The Census",
  kind = "choice", biomes = { "desert" }, min_level = 16,
  play = function(ctx)
    local heal = 50
    ctx:say("A bandaged hand comes up through the sand, holding a pen. The empire below cannot "
      .. "close its census while people keep walking over it. There are three columns.")
    local answer = ctx:choose {
      { "Living (the poll tax; a citizen's Hi-Potion)", gold = loot.gold(ctx, 1),
        offers = "hi_potion" },
      { "Dead (a Revive, as grave goods; all are Cursed)", offers = "revive", risky = true },
      ("Livestock (fodder heals all %d%%; the brand gives Burn)"):format(heal),
      { "Decline to be counted (a fight with the enumerators)", risky = true },
    }
    if answer == 1 then
      ctx:say("Yours is the first entry in that column for some time. The hand has to blow on it.")
      ctx:give { item = "hi_potion", identified = true }
      memoir.note(ctx, "As its only living citizen, you were in time made emperor, by post.")
    elseif answer == 2 then
      ctx:say("The hand pats your foot. The records are never wrong for long.")
      ctx:give { item = "revive" }
      party.inflict(ctx, "curse")
    elseif answer == 3 then
      ctx:say("The oats are excellent. You are still chewing when the iron comes up.")
      party.heal(ctx, heal)
      party.inflict(ctx, "burn")
    else
      ctx:say("The hand goes down, and comes back with colleagues.")
      ctx:battle(encounters.several(ctx, { "mummy", name = "Enumerator" }))
      ctx:say("You go down as weather.")
    end
  end,
}

-- A misadventure.

event "glazed_overnight" {
  name = "Glazed",
  kind = "misadventure", biomes = { "desert" },
  play = function(ctx)
    local harm, shield, fee = 20, 15, loot.gold(ctx, 2)
    ctx:say("You dig into the warm sand for the night, and a shard comes down a mile off. By "
      .. "morning the bed has set. A boy with a small hammer is already sitting beside it.")
    local answer = ctx:choose {
      { "Hire the boy", gold = fee },
      { ("Wrench yourselves out (all lose %d%% HP)"):format(harm), risky = true },
      ("Walk off wearing it (next battle: speed well down, a %d%% shield)"):format(shield),
      { "Talk him through mixing an etch (half his fee)", talent = "alchemy", gold = fee // 2 },
    }
    if answer == 1 then
      ctx:say("He does it in four taps, and tells you of another nice place to camp.")
    elseif answer == 2 then
      ctx:say("Most of you comes out at the first pull.")
      party.hurt(ctx, harm)
    elseif answer == 3 then
      ctx:say("You can be heard a long way off, like a tray being carried.")
      party.stage(ctx, "speed", -2)
      party.shield(ctx, shield)
    else
      ctx:say("It slides off like wet sugar. He asks you to repeat the quantities.")
    end
  end,
}

-- A quest.

event "exhibit_a" {
  name = "Exhibit A",
  kind = "quest", biomes = { "desert" },
  available = function(ctx) return not ctx.state.exhibit_a_carried end,
  play = function(ctx)
    ctx:say("The Water Company has sworn that this village's spring does not exist, and so may be "
      .. "built on. The headwoman fills a cup from it, to the brim. The judge is on circuit, "
      .. "somewhere ahead.")
    local answer = ctx:choose {
      text = '"We can pay when we win. They will try to stop you."',
      "Carry the cup to court (slower in the next battle)",
      { "Carry it, and buy a lid from the Company's shop", gold = loot.gold(ctx, 1) },
      "Stay out of the courts",
    }
    if answer == 3 then return ctx:say("She pours it back, taking care over the last drop.") end
    if answer == 1 then
      ctx:say("You set off with your knees bent. The village watches every step to the skyline.")
      party.stage(ctx, "speed", -1)
    else
      ctx:say("The clerk asks what it is for. You say nothing, and he says that it should fit.")
    end
    ctx.state.exhibit_a_carried = true
    ctx:queue("exhibit_a_assize", { after = 4 })
  end,
}

event "exhibit_a_assize" {
  name = "The Water Assize",
  kind = "story",
  play = function(ctx)
    ctx.state.exhibit_a_carried = nil
    local bribe, heal, fee = loot.gold(ctx, 3), 60, loot.item(ctx, "gear")
    ctx:say("The judge's tent is in sight, and you still have the cup from the village spring. "
      .. "Counsel for the Water Company is in the way, with some broad juniors.")
    local answer = ctx:choose {
      { ("Force a hearing (a fight; the village pays: %s)"):format(content("item", fee).name),
        offers = fee, risky = true },
      ("Let him jog your elbow (%d gold)"):format(bribe),
      ("Drink the evidence (all regain %d%% HP and mana)"):format(heal),
    }
    if answer == 1 then
      ctx:say("You set the cup down on a flat stone.")
      ctx:battle(encounters.several(ctx, { "guard", name = "Junior" }))
      ctx:say("The judge puts a finger in it, and finds for the village.")
      ctx:give { item = fee, identified = true }
      return memoir.note(ctx, "A village spring was found in law to exist, and it still does.")
    elseif answer == 2 then
      ctx:say("He has the sum ready, and a cloth.")
      ctx:give { gold = bribe }
    else
      ctx:say("It is the best water that you have ever had. They had an excellent case.")
      party.heal(ctx, heal)
      party.mana(ctx, heal)
    end
    memoir.note(ctx, "The Water Company built on a village spring. Its cellars never dried.")
  end,
}
