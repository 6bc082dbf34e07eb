-- Cinder Reach: its inns, houses, shops and heights. Those of kind "story" are what comes of them.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"
local stay = require "lodging"

-- Inns.

event "foundry_bunkhouse" {
  name = "Bed Forty-One",
  kind = "inn", biomes = { "volcano" },
  play = function(ctx)
    local wage, padding = loot.gold(ctx, 2.5), 30
    ctx:say("The foundry's beds work three shifts, and yours still has a ladleman in it, grey "
      .. "with fever. If nobody answers to forty-one at the whistle, he loses his place.")
    local answer = ctx:choose {
      { ("Hire a stand-in (his leathers: a %d%% shield next battle)"):format(padding),
        gold = loot.gold(ctx, 1.5) },
      ("Work his shift (+%d gold; ATK -1 next battle)"):format(wage),
      { "Dose him, and send him in (his mates' whetstone: ATK +1 next battle)", item = "potion" },
      "Point out that it is your turn (only the bed)",
    }
    if answer == 1 then
      stay(ctx, "A woman who is already twelve and thirty agrees to be forty-one. You sleep.")
      party.shield(ctx, padding)
    elseif answer == 2 then
      ctx:give { gold = wage }
      party.stage(ctx, "atk", -1)
      memoir.note(ctx, "Ladleman forty-one retired without a day's absence on the books.")
      stay(ctx, "You carry iron until dawn, and go to sleep with your arms still out in front.")
    elseif answer == 3 then
      stay(ctx, "He goes out holding the wall. You wake to find an edge on everything you own.")
      party.stage(ctx, "atk", 1)
    else
      memoir.note(ctx, "A ladleman who missed one whistle sold matches at the foundry gate.")
      stay(ctx, "He apologises, and takes his boots. The bed is beautifully warm.")
    end
  end,
}

local function sleep_on_the_ground_floor(ctx, prize)
  ctx:say("The first guests are still at table, and do not care for people who come in late.")
  local guests = encounters.several(ctx, { "skeleton", level = ctx.level + 2, name = "Resident" })
  guests.on_loss = "continue"
  if ctx:battle(guests) == "win" then return ctx:give { item = prize, identified = true } end
  ctx:say("You are hauled up in the laundry basket, and charged by the floor.")
  ctx:take { gold = ctx.gold // 4 }
end

event "ashfall_top_floor" {
  name = "The Ninth Roof",
  kind = "inn", biomes = { "volcano" },
  play = function(ctx)
    local prize, luggage, odds = loot.item(ctx, "gear"), loot.gold(ctx, 2.5), 30
    local digging = ctx.gold // 4
    ctx:say("After every ashfall this inn adds a storey, and the door is moved up. The lower "
      .. "rooms are as their guests left them. Fetching you back up costs a quarter of your purse.")
    local answer = ctx:choose {
      { ("Fifth floor (+%d gold in luggage; %d%% that you need fetching)"):format(luggage, odds),
        risky = true },
      { "Ground floor (fight for this; lose or flee, and you need fetching)",
        offers = prize, risky = true },
      { ("Find the old back stairs to the fifth (+%d gold)"):format(luggage), talent = "search" },
      "Top floor (only a bed)",
    }
    if answer == 2 then
      sleep_on_the_ground_floor(ctx, prize)
    elseif answer ~= 4 then
      ctx:say("The trunk is packed for a wedding. You take only the money.")
      ctx:give { gold = luggage }
      if answer == 1 and ctx:chance(odds) then
        ctx:say("The sixth floor joins you. The boy with the shovel wants paying through the gap.")
        ctx:take { gold = digging }
      end
    end
    stay(ctx, "You sleep to the sound of ash on the slates, and of the landlord sawing joists.")
  end,
}

-- Houses.

event "plaster_widow" {
  name = "Hollows in the Ash",
  kind = "house", biomes = { "volcano" },
  play = function(ctx)
    local takings, supper, strain = loot.gold(ctx, 3), 60, 15
    ctx:say("A widow pours plaster into the hollows under her street, and digs up the neighbours. "
      .. "The sacks are empty, and one hollow is left, at her own door. Coins glint in it.")
    local answer = ctx:choose {
      { ("Buy her a last sack (supper: heals %d%%)"):format(supper), gold = loot.gold(ctx, 1.5) },
      ("Burn and grind more by hand (costs %d%% HP; a Hi-Potion)"):format(strain),
      { ("Dig for the coins, and spoil the shape (+%d gold; one is cursed)"):format(takings),
        risky = true },
      "Walk on, between the neighbours",
    }
    if answer == 4 then return end
    if answer == 3 then
      ctx:say("It takes three strokes of the spade. She says one short thing, quite quietly.")
      ctx:give { gold = takings }
      ctx:inflict(party.anyone(ctx), "curse")
      return memoir.note(ctx, "A widow cast her whole street in plaster, all but one doorway.")
    end
    ctx:say("Her husband comes up white and whole, her coat over his arm. He was going back in.")
    memoir.note(ctx, "A widow of Cinder Reach laid two places at table for twenty years.")
    if answer == 1 then return party.heal(ctx, supper) end
    party.hurt(ctx, strain)
    ctx:give { item = "hi_potion", identified = true }
  end,
}

event "lava_in_the_parlour" {
  name = "A Yard an Hour",
  kind = "house", biomes = { "volcano" },
  available = function(ctx) return not ctx.state.lava_in_the_parlour_fee end,
  play = function(ctx)
    local fee, hero = loot.gold(ctx, 3), party.anyone(ctx)
    ctx:say("The lava has finished the scullery and started on the hall. The owner is insured, "
      .. "and is carrying furniture in. His mother would like to keep the house.")
    local answer = ctx:choose {
      { ("Fetch out the medicine chest (Potion and Ether; %s is burnt)"):format(hero.name) },
      { "Blast the flow a new bed (her Elixir)", item = "bomb" },
      { ("Carry things in, and sign the list (+%d gold; an adjuster will call)"):format(fee),
        risky = true },
      "Leave them to settle it",
    }
    if answer == 1 then
      ctx:say('"Keep it," he says. "I have already put it down as two."')
      ctx:inflict(hero, "burn")
      ctx:give { item = { "potion", "ether" }, identified = true }
    elseif answer == 2 then
      ctx:say("The lava turns off through the beans. He sits down on a hired harpsichord.")
      ctx:give { item = "elixir", identified = true }
    elseif answer == 3 then
      ctx:say("You witness the loss of a harpsichord, six portraits and a stuffed bear.")
      ctx:give { gold = fee }
      ctx.state.lava_in_the_parlour_fee = fee
      ctx:queue("lava_loss_adjuster", { after = 5, unavoidable = true })
    end
  end,
}

event "lava_loss_adjuster" {
  name = "The Loss Adjuster",
  kind = "story",
  play = function(ctx)
    local fee, drain = ctx.state.lava_in_the_parlour_fee or loot.gold(ctx, 3), 70
    ctx.state.lava_in_the_parlour_fee = nil
    ctx:say("A woman in scorched shoes has followed you from Cinder Reach, with a list that you "
      .. 'signed. "This harpsichord," she says, "has now been lost in four houses."')
    local answer = ctx:choose {
      { "Settle, with costs, and name nobody", gold = fee * 3 // 2 },
      ("Testify against the owner, all day (costs %d%% mana; speed -1)"):format(drain),
      { "Stand by the list (a hard fight, with no way out)", risky = true },
      { "Show that the bear alone was worth the claim", talent = "appraise" },
    }
    if answer == 1 then
      ctx:say("She gives you a receipt, and advises you to keep it somewhere cool.")
    elseif answer == 2 then
      ctx:say("She has you go through it again from the scullery.")
      party.mana(ctx, -drain)
      party.stage(ctx, "speed", -1)
      memoir.note(ctx, "A man who fed his house to the lava did six years in the sulphur pits.")
    elseif answer == 3 then
      ctx:battle(encounters.several(ctx, { "guard", name = "Recoverer" }, 1), { flee = false })
      ctx:say("She looks over her men, and writes them down as wear and tear.")
    else
      ctx:say("She checks your figures, and closes the file before anybody else can.")
    end
  end,
}

-- Shops.

event "sulphur_company_store" {
  name = "The Company Store",
  kind = "shop", biomes = { "volcano" },
  play = function(ctx)
    local discount, share = 25, 20
    ctx:say(("The Sulphur Company sells at %d%% off. A smaller notice says that deductions are "
      .. "made at the door, at %d%% of whatever you have left."):format(discount, share))
    ctx:shop {
      text = '"You may as well spend it."',
      items = { "potion", "ether", "goose_grease", "bomb", loot.item(ctx, "armour") },
      markup = -discount,
    }
    local deductions = ctx.gold * share // 100
    local answer = ctx:choose {
      text = '"Lamp oil, wear to the floor, use of the bell, air."',
      { "Pay the deductions", gold = deductions },
      { "Work them off at the melting pans (all are poisoned)", risky = true },
      { "Take it up with the doormen (a fight, with no way out)", risky = true },
      { "Go through the bill, line by line (pay nothing)", talent = "appraise" },
    }
    if answer == 1 then
      ctx:say("The receipt is on it too.")
    elseif answer == 2 then
      ctx:say("By evening you owe nothing, and your buttons have turned black.")
      party.inflict(ctx, "poison")
    elseif answer == 3 then
      local doorman = { "guard", level = ctx.level + 2, name = "Doorman" }
      ctx:battle(encounters.several(ctx, doorman), { flee = false })
      ctx:say("The clerk deducts the door from their wages.")
    else
      ctx:say("You have reached the air when a queue starts listening. The clerk lets you out.")
    end
  end,
}

event "returned_offerings" {
  name = "Returned Offerings",
  kind = "shop", biomes = { "volcano" }, min_level = 14,
  play = function(ctx)
    local gear, discount = loot.item(ctx, "gear"), 25
    ctx:say("What the faithful throw into the crater, the mountain sometimes throws back. The "
      .. "Disposals Subcommittee has a stall where it lands, and today's is still glowing.")
    local answer = ctx:choose {
      { "Hire the tongs (all the stock, this too)", gold = loot.gold(ctx, 1), offers = gear },
      { ("Gather it bare-handed (all the stock, %d%% off; all are burnt)"):format(discount),
        risky = true },
      { ("Tell them which lump is what (all the stock, %d%% off)"):format(discount),
        talent = "item_identification" },
      "Wait until it cools (members pick first, and leave only bottles)",
    }
    local stock = { text = '"Declined, we say. Not rejected."', items = { "hi_potion", "ether" } }
    if answer == 4 then
      ctx:say("The treasurer goes home clanking.")
      return ctx:shop(stock)
    end
    if answer == 2 then
      ctx:say("You bring it in a piece at a time, mostly through the air.")
      party.inflict(ctx, "burn")
    elseif answer == 3 then
      ctx:say("One of them is the last chairman's teeth. There is a short silence.")
    end
    table.insert(stock.items, gear)
    stock.relics = { relics.one(ctx) }
    stock.markup = answer == 1 and 0 or -discount
    ctx:shop(stock)
  end,
}

-- Mountains.

-- The odds that the fumes catch each trip. The pay rises with them.
local FUME_ODDS = { 10, 30, 50 }

event "sulphur_stair" {
  name = "The Yellow Stair",
  kind = "mountain", biomes = { "volcano" },
  play = function(ctx)
    local strain = 8
    ctx:say("Sulphur comes out of this crater on people's backs, between gusts. The wind is going "
      .. "round, the carriers have sat down, and the weighman is raising his price.")
    for trip, odds in ipairs(FUME_ODDS) do
      local pay = loot.gold(ctx, 0.5 + 0.4 * trip)
      local answer = ctx:choose {
        { ("Carry a load (%d%% HP for %d gold; %d%% that all are poisoned instead)")
          :format(strain, pay, odds), risky = true },
        { "Scrape the baskets, find charcoal, and stop there (a Bomb)", talent = "alchemy" },
        "Sit down with the carriers",
      }
      if answer == 3 then return ctx:say("They move up. Nobody has the breath to chat.") end
      if answer == 2 then
        ctx:say("You are asked to finish it further off.")
        return ctx:give { item = "bomb", identified = true }
      end
      party.hurt(ctx, strain)
      if ctx:chance(odds) then
        ctx:say("The stair goes white. You come up it on your hands, without the baskets.")
        return party.inflict(ctx, "poison")
      end
      ctx:give { gold = pay }
    end
    ctx:say("The oldest carrier says that you have a future in it. He is twenty-six.")
  end,
}

event "lost_wax_caster" {
  name = "Lost Wax",
  kind = "mountain", biomes = { "volcano" },
  available = relics.any_left,
  play = function(ctx)
    local relic, scar = relics.one(ctx), relics.scar(ctx)
    local drain, plating = 50, 35
    ctx:say("A caster works on the rim, where shards melt. In her trade something goes into the "
      .. "mould and is lost, and the metal takes its place. For good work she does not use wax.")
    local answer = ctx:choose {
      { "Put your arm in the mould (a relic, and a scar)", relic = scar, prize = relic, risky = true,
        refuse = not (relic and scar) and "She finds nothing left that she can use." },
      ("Breathe into a small one (costs %d%% mana; a %d%% shield next battle)")
        :format(drain, plating),
      "Go down with all that you came up with",
    }
    if answer == 1 then
      ctx:say("The arm comes out looking just the same. The casting has your pulse.")
      ctx:give { relic = relic }
      memoir.note(ctx, "Ever after, you felt it in one arm when the mountain stirred.")
    elseif answer == 2 then
      ctx:say("She knocks out a breastplate as thin as a sigh, and good for one afternoon.")
      party.mana(ctx, -drain)
      party.shield(ctx, plating)
    end
  end,
}

-- A cave and a castle.

-- Bad air lies along either the floor or the roof, and the wildlife shows which. `safe` is the
-- number of the answer that keeps out of it.
local BAD_AIR = {
  { safe = 1, sign = "Beetles are busy on the floor, among a good many fallen bats." },
  { safe = 2, sign = "Bats squabble on the roof. The floor is crisp with beetles, legs up." },
}

event "lava_tube_canary" {
  name = "The Canary's Day Off",
  kind = "cave", biomes = { "volcano" },
  play = function(ctx)
    local air, wages, cuts = ctx:pick(BAD_AIR), loot.gold(ctx, 3), 15
    ctx:say(("The paymaster dropped %d gold at the far end of this lava tube, leaving in a hurry. "
      .. "Half of the air in it is poison, and the canary does not work feast days."):format(wages))
    ctx:say(air.sign)
    local answer = ctx:choose {
      { ("Crawl along the floor (costs %d%% HP; poison if you are wrong)"):format(cuts),
        risky = true },
      { ("Climb along the roof (costs %d%% HP; poison if you are wrong)"):format(cuts),
        risky = true },
      { "Pay the canary double time (the gold, in safety)", gold = loot.gold(ctx, 2) },
      { "Hang a sheet, and draw off the gas (the gold)", talent = "trap_disarming" },
      "Keep the feast",
    }
    if answer == 5 then return end
    if answer <= 2 then
      party.hurt(ctx, cuts)
      if answer ~= air.safe then
        ctx:say("Halfway along, a nap seems a fine idea. The miners hook you out by the belt.")
        return party.inflict(ctx, "poison")
      end
      ctx:say("The rock is all edges, but the air holds.")
    elseif answer == 3 then
      ctx:say("It takes you by a side passage, which it has evidently known about for years.")
    else
      ctx:say("The gas files out past you. The canary watches its trade go with it.")
    end
    ctx:give { gold = wages }
  end,
}

event "underwriters_keep" {
  name = "The Underwriters' Keep",
  kind = "castle", biomes = { "volcano" },
  available = relics.any_left,
  play = function(ctx)
    local relic, fee, scorch = relics.one(ctx), loot.gold(ctx, 3), 25
    ctx:say("The underwriters will not insure their own castle until it has been properly "
      .. "attacked. A clerk shows you the strongroom, and turns over an hourglass.")
    local answer = chests.choose(ctx, {
      { ("Test the fire doors, from inside (costs %d%% HP; +%d gold)"):format(scorch, fee),
        risky = true },
      { "Lift the exhibit (a hard fight, no way out)", prize = relic,
        risky = true, refuse = not relic and "The plinth is bare." },
      { ("Test the lock on the petty cash, for %d gold"):format(fee), lock = true },
      "Declare it impregnable, and go",
    })
    if answer == 4 then return ctx:say("The clerk asks if he may quote you.") end
    if answer == 2 then
      local wardens = encounters.pack(ctx, 1)
      wardens[1] = { "living_armour", name = "Precaution" }
      if ctx:battle(wardens, { flee = false, on_loss = "continue" }) ~= "win" then
        return ctx:say("The clerk opens your fingers, one at a time, and notes the hour.")
      end
      ctx:say("The underwriters confer, and refuse themselves cover.")
      return ctx:give { relic = relic }
    end
    if answer == 1 then
      ctx:say("The doors hold for the full hour. Everybody outside is delighted.")
      party.hurt(ctx, scorch)
    else
      ctx:say("The clerk has not finished putting down the hourglass.")
    end
    ctx:give { gold = fee }
  end,
}
