-- Mirefen's inns, houses, shops and high ground, such as it is.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"
local stay = require "lodging"

-- Inns.

event "tidal_tavern" {
  name = "The Tidal Tavern",
  kind = "inn", biomes = { "swamp" },
  play = function(ctx)
    local wage, shield = loot.gold(ctx, 2), 20
    ctx:say("Twice a day the fen comes into the taproom, and the furniture goes up on ropes. "
      .. "Some of the regulars would not be hurried, years ago, and are still ringing for service.")
    local answer = ctx:choose {
      { ("Take the dry room (a %d%% shield in the next battle)"):format(shield),
        gold = loot.gold(ctx, 1) },
      ("Work the pump till midnight (+%d gold; ATK down next battle)"):format(wage),
      { "Go down and call time (a fight with speed down; a Hi-Potion)", risky = true },
      "Take a hammock, and keep your feet in it",
    }
    if answer == 2 then
      ctx:say("You gain an inch on the fen. The landlord marks it on the wall, with the date.")
      ctx:give { gold = wage }
      party.stage(ctx, "atk", -1)
    elseif answer == 3 then
      party.stage(ctx, "speed", -1)
      local regulars = encounters.several(ctx, { "drowned", name = "Regular" })
      if ctx:battle(regulars, { on_loss = "continue" }) == "win" then
        ctx:say("The bell stops. The top shelf has kept beautifully.")
        ctx:give { item = "hi_potion" }
      else
        ctx:say("The landlord fetches you up with the hook that he keeps for it.")
      end
    end
    stay(ctx, "In the morning there is an eel in your boot, and it is on the bill.")
    if answer == 1 then party.shield(ctx, shield) end
  end,
}

-- For each cup, the odds that it is one too many.
local POPPY_ODDS = { 10, 30, 50 }

event "poppy_head" {
  name = "The Poppy Head",
  kind = "inn", biomes = { "swamp" }, min_level = 9,
  play = function(ctx)
    local shield, cups = 15, 0
    ctx:say("Nobody in this village has felt the ague for years, or anything else. The landlady "
      .. "finishes saying good evening, and brings the teapot.")
    for cup, odds in ipairs(POPPY_ODDS) do
      local answer = ctx:choose {
        text = "One cup too many, and you start the next battle with speed down and no shield.",
        { ("Drink (a %d%% shield next battle; %d%% risk of too many)"):format(cup * shield,
          odds), risky = true },
        { ("Steep it yourself, and go to bed (a %d%% shield)"):format(2 * shield),
          talent = "alchemy" },
        cups == 0 and "Go to bed without" or ("Go to bed (a %d%% shield)"):format(cups * shield),
      }
      if answer == 2 then cups = 2 end
      if answer > 1 then break end
      if ctx:chance(odds) then
        stay(ctx, "You put the cup down. It takes until Thursday.")
        return party.stage(ctx, "speed", -1)
      end
      cups = cup
      ctx:say(({ "Your feet stop hurting.", "Your feet stop.", "The pot is empty." })[cup])
    end
    stay(ctx, cups == 0 and "You are the only one in the house who notices the fleas."
      or "At breakfast you shut your hand in the door, and are told about it.")
    if cups > 0 then party.shield(ctx, cups * shield) end
  end,
}

-- Houses.

event "ague_wife" {
  name = "The Ague Wife",
  kind = "house", biomes = { "swamp" },
  available = function(ctx) return not ctx.state.ague_wife_sent end,
  play = function(ctx)
    local hero, fee, relief = party.anyone(ctx), loot.gold(ctx, 3), 40
    ctx:say('"I don\'t cure anything," says the ague wife. "I move it." She has a ball of red '
      .. "wool, a coop of haggard hens, and a reed-cutter's boy shaking on the settle.")
    local answer = ctx:choose {
      { ("Have your ills put in a hen (heals %d%%, and cures)"):format(relief),
        gold = loot.gold(ctx, 1.5) },
      { "Have them sent to a stranger (heals all, and cures; he will call)", risky = true },
      { ("Let %s take the boy's fever (poison; +%d gold)"):format(hero.name, fee),
        refuse = hero:has("poison") and "There is no room for another." },
      "Keep what you came with",
    }
    if answer == 1 then
      ctx:say("She ties the wool to its leg. It walks off with your limp.")
      party.cure(ctx)
      party.heal(ctx, relief)
    elseif answer == 2 then
      ctx:say("She pays the wool out of the window. A long way off, someone falls off a roof.")
      party.cure(ctx)
      party.heal(ctx, 100)
      ctx.state.ague_wife_sent = true
      ctx:queue("end_of_the_wool", { after = 5, unavoidable = true })
    elseif answer == 3 then
      ctx:say("It comes along the wool like cold water up a sleeve. The boy asks what is for tea.")
      ctx:inflict(hero, "poison")
      ctx:give { gold = fee }
      memoir.note(ctx, "The reed-cutter's boy grew to six feet, and was never ill again.")
    end
  end,
}

event "end_of_the_wool" {
  name = "The Other End of the Wool",
  kind = "story",
  play = function(ctx)
    local harm = 40
    ctx.state.ague_wife_sent = nil
    ctx:say("A thatcher is wheeled up in a barrow, winding red wool. He has every wound that you "
      .. "had in the fen, and several brothers.")
    local answer = ctx:choose {
      { "Pay him for the lost season", gold = loot.gold(ctx, 3) },
      { ("Take it all back (%d%% HP each)"):format(harm), risky = true },
      { "Cut the wool (a hard fight, with no way out)", risky = true },
    }
    if answer == 1 then
      ctx:say("He pockets it, and asks how you got the one in the shoulder. People want to know.")
      memoir.note(ctx, "A thatcher drank free for thirty years on the story of your scars.")
    elseif answer == 2 then
      ctx:say("He has kept them clean. He gets out of the barrow, and offers it to you.")
      party.hurt(ctx, harm)
    else
      ctx:battle(encounters.several(ctx, { "guard", name = "Brother" }, 1), { flee = false })
      ctx:say("There is nobody left to push the barrow.")
      memoir.note(ctx, "A thatcher you met once had your bad leg for the rest of his life.")
    end
  end,
}

event "toadman" {
  name = "The Toadman",
  kind = "house", biomes = { "swamp" }, min_level = 12,
  available = relics.any_left,
  play = function(ctx)
    local prize, scar, drain = relics.one(ctx), relics.scar(ctx), 50
    ctx:say("The toadman can stop a horse with a look, and has not been warm since he was twenty. "
      .. "Float a toad's bones at midnight, he says, and catch the one that swims upstream.")
    local answer = ctx:choose {
      { ("Only hold the lantern (%d%% mana each, for a Hex Doll)"):format(drain),
        offers = "hex_doll", refuse = party.short_of_mana(ctx, drain) },
      { "Catch the bone (a relic, and a scar for good)", relic = scar, prize = prize, risky = true,
        refuse = not (prize and scar) and "The water has no more business with you." },
      "Be elsewhere at midnight",
    }
    if answer == 1 then
      ctx:say("Something on the far bank is holding a lantern too. It lowers it when you do not.")
      party.mana(ctx, -drain)
      ctx:give { item = "hex_doll" }
    elseif answer == 2 then
      ctx:say("It is not a bone by the time that you open your hand. The toadman moves up on "
        .. "his bench to make room.")
      ctx:give { relic = prize }
      memoir.note(ctx, "After the toad's bone, no dog would stay in a room with you.")
    end
  end,
}

-- Shops.

event "eel_money" {
  name = "Eel Money",
  kind = "shop", biomes = { "swamp" },
  play = function(ctx)
    local hero, surcharge, discount = party.anyone(ctx), 15, 30
    local wares = { "hi_potion", "ether", "antidote", "jar_of_leeches", loot.item(ctx, "gear") }
    ctx:say("Everything on the raft is priced in eels, and the till has a brick on it. You see "
      .. "potions, leeches, and a fen-stained " .. content("item", wares[5]).name .. ".")
    local answer = ctx:choose {
      text = '"Coin sinks," says the shopkeeper. "There\'s money in that bank, if you\'ve an arm."',
      ("Pay in coin (prices %d%% higher)"):format(surcharge),
      ("Have %s feel in the bank (bleeding; %d%% off)"):format(hero.name, discount),
      { ("Bait the ditch with a Potion (%d%% off)"):format(discount), item = "potion" },
      { ("Unpick a poacher's eel trap (%d%% off)"):format(discount), talent = "trap_disarming" },
    }
    if answer == 1 then
      ctx:say("She holds a gold piece for a while, waiting for it to move.")
    elseif answer == 2 then
      ctx:say(hero.name .. " draws out a deposit, one on each finger.")
      ctx:inflict(hero, "bleed")
    else
      ctx:say("You come back with a hatful, and lose some of it on the way to the counter.")
    end
    ctx:shop {
      text = '"Count your change before it leaves."',
      items = wares, markup = answer == 1 and surcharge or -discount,
    }
  end,
}

-- What can be on the end of a rope. The dredger's saying tells them apart.
local DRAGS = {
  {
    sign = "the rope that bubbles",
    land = function(ctx)
      ctx:say("It is a physician's bag. The physician lets go at the surface.")
      ctx:give { item = loot.items(ctx, 2, "potion") }
    end,
  },
  {
    sign = "the rope that will hardly shift",
    land = function(ctx)
      ctx:say("It is a money belt, buckled to the last hole. He could have undone it.")
      ctx:give { gold = loot.gold(ctx, 2.5) }
    end,
  },
  {
    sign = "the rope that comes easily", is_fight = true,
    land = function(ctx)
      ctx:say("The last few feet coil themselves.")
      ctx:battle(encounters.several(ctx, "drowned"))
      ctx:give { item = loot.item(ctx, "gear") }
    end,
  },
}

event "dredgers_barge" {
  name = "The Dredger's Barge",
  kind = "shop", biomes = { "swamp" },
  play = function(ctx)
    local strain = 20
    ctx:say("The dredger moors where the short cut ends, and has never had to order stock.")
    ctx:shop {
      text = '"One owner. It dries out."',
      items = { "potion", "holy_water", loot.item(ctx, "armour"), loot.item(ctx, "charm") },
      relics = { relics.one(ctx) },
    }
    local question = {
      text = '"Haul one for me and keep what\'s on it. Bubbles is bottles, dead weight is money, '
        .. 'and if it comes easy, it\'s climbing."',
    }
    for i, drag in ipairs(DRAGS) do
      question[i] = { ("Haul %s (%s%d%% HP each)"):format(drag.sign,
        drag.is_fight and "a fight, for gear; " or "", strain), risky = true }
    end
    question[#question + 1] = "Spare your back"
    local drag = DRAGS[ctx:choose(question)]
    if drag then
      party.hurt(ctx, strain)
      drag.land(ctx)
    end
  end,
}

-- Mountains.

event "great_tump" {
  name = "Great Tump",
  kind = "mountain", biomes = { "swamp" },
  play = function(ctx)
    local chill, relief = 20, 30
    ctx:say("The highest peak in Mirefen is eleven feet tall, and tonight's flood will be nine. "
      .. "A shepherd and his ewes have the south face. Everything with teeth has the north.")
    local answer = ctx:choose {
      { ("Buy out a ewe, and her place (mutton: heals %d%%)"):format(relief),
        gold = loot.gold(ctx, 2) },
      { "Take the north face (a fight, uphill: DEF down)", risky = true },
      { ("Stand in the water and hold up lambs (%d%% HP each; Troll Tea)"):format(chill),
        offers = "troll_tea", risky = true },
    }
    if answer == 1 then
      ctx:say("You sleep where she stood. The others watch you eat.")
      party.heal(ctx, relief)
    elseif answer == 2 then
      party.stage(ctx, "def", -1)
      ctx:battle(encounters.pack(ctx))
      ctx:say("You make the summit in four strides. An earlier expedition has left supplies.")
      ctx:give { item = "ether" }
    else
      ctx:say("The water stops at your chin. At dawn he counts them, and gives you his flask.")
      party.hurt(ctx, chill)
      ctx:give { item = "troll_tea", identified = true }
      memoir.note(ctx, "The flood mark on Great Tump was cut at the height of your chin.")
    end
  end,
}

event "swollen_moss" {
  name = "The Swollen Moss",
  kind = "mountain", biomes = { "swamp" }, min_level = 16,
  play = function(ctx)
    local pay, drain, harm, odds = loot.gold(ctx, 3), 50, 35, 50
    ctx:say("Last week this hill was a bog. It has drunk six days of rain, it wobbles when a "
      .. "snipe lands, and the village of Nether Slub is directly underneath.")
    local answer = ctx:choose {
      { ("Draw the water off by magic (%d%% mana each; +%d gold)"):format(drain, pay),
        refuse = party.short_of_mana(ctx, drain) },
      { ("Lance the far side (+%d gold; %d%% risk of %d%% HP each)"):format(pay, odds, harm),
        risky = true },
      { ("Lance it from a distance (+%d gold)"):format(pay), item = "bomb" },
      "Wait, and pick over the mud (two potions; one of you is cursed)",
    }
    if answer == 4 then
      ctx:say("It goes at walking pace, with the villagers walking in front. The apothecary "
        .. "turns round in time to see you at his shelves.")
      ctx:give { item = loot.items(ctx, 2, "potion") }
      ctx:inflict(party.anyone(ctx), "curse")
      return memoir.note(ctx, "Nether Slub lay under the peat for good, with its tables laid.")
    end
    if answer == 1 then party.mana(ctx, -drain) end
    if answer == 2 and ctx:chance(odds) then
      ctx:say("The spade goes in, and the hill comes out. The village finds you two miles off, "
        .. "and pays the part that is showing.")
      party.hurt(ctx, harm)
    else
      ctx:say("The hill lets out a long breath, and lies down. Nether Slub passes a hat round.")
    end
    ctx:give { gold = pay }
    memoir.note(ctx, "Nether Slub lasted ninety years more, and sank in the ordinary way.")
  end,
}

-- A cave and a castle.

event "gas_hole" {
  name = "The Gas Hole",
  kind = "cave", biomes = { "swamp" },
  play = function(ctx)
    local find, drain, odds, harm = loot.gold(ctx, 3), 40, 40, 25
    ctx:say("Marsh gas has lifted the turf like a blister, with a wildfowler's whole camp inside. "
      .. "It is pitch dark, it stinks of eggs, and he kept his traps set.")
    local answer = ctx:choose {
      { ("Search by witch-light (%d%% mana each; +%d gold)"):format(drain, find),
        refuse = party.short_of_mana(ctx, drain) },
      ("Search by touch (one of you bleeds; +%d gold)"):format(find // 2),
      { ("Light a torch (+%d gold; or, at %d%%, burns and %d%% HP each)"):format(find, odds, harm),
        risky = true },
      { "Bottle the air (a Bomb)", talent = "alchemy", offers = "bomb" },
      "Let the flap down gently",
    }
    if answer == 2 then
      local hero = party.anyone(ctx)
      ctx:say(hero.name .. " finds a kettle, half the savings, and an otter trap.")
      ctx:inflict(hero, "bleed")
      ctx:give { gold = find // 2 }
    elseif answer == 3 and ctx:chance(odds) then
      ctx:say("For a moment you can see everything.")
      party.hurt(ctx, harm)
      party.inflict(ctx, "burn")
    elseif answer == 4 then
      ctx:say("The roof settles a foot as you cork it.")
      ctx:give { item = "bomb" }
    elseif answer < 4 then
      if answer == 1 then party.mana(ctx, -drain) end
      ctx:say("His savings are in the kettle. He is beside it, holding an unlit pipe.")
      ctx:give { gold = find }
    end
  end,
}

local function clear_the_culvert(ctx, fee)
  ctx:say("The usher shows you the fee, and locks the grating behind you.")
  if ctx:battle(encounters.pack(ctx, 1), { flee = false, on_loss = "continue" }) == "win" then
    ctx:say("There is a noise like the end of a bath. The Court is found to have legs.")
    ctx:give { relic = fee }
    memoir.note(ctx, "The Court of Sewers named a culvert after you, its highest honour.")
  else
    ctx:say("The usher recovers you with a rake.")
  end
end

event "court_of_sewers" {
  name = "The Court of Sewers",
  kind = "castle", biomes = { "swamp" },
  available = relics.any_left,
  play = function(ctx)
    local fee, wage = relics.one(ctx), loot.gold(ctx, 2.5)
    ctx:say("The Court that governs every drain in Mirefen sits in its great hall, up to the "
      .. "waist. Something is living in the castle culvert, and has ignored three summonses.")
    local answer = chests.choose(ctx, {
      { "Serve the fourth (a hard fight, no way out)", prize = fee, risky = true,
        refuse = not fee and "The Court has nothing left to pay with." },
      ("Bail out the archives (everyone is poisoned; +%d gold)"):format(wage),
      { ("Unlock the old overflow, for %d gold"):format(wage), lock = true },
      "Ask to be excused",
    })
    if answer == 1 then
      clear_the_culvert(ctx, fee)
    elseif answer == 2 then
      ctx:say("It is four centuries of case law, and some of it goes in your mouth.")
      party.inflict(ctx, "poison")
      ctx:give { gold = wage }
    elseif answer == 3 then
      ctx:say("The water drops to the knee. The matter is referred to the next parish.")
      ctx:give { gold = wage }
    end
  end,
}
