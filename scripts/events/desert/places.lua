-- The Glass Desert's inns, houses, shops, heights and depths, and what comes of visiting them.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"
local stay = require "lodging"

-- Inns.

event "gnomon_inn" {
  name = "The Gnomon",
  kind = "inn", biomes = { "desert" },
  play = function(ctx)
    local wage, shield = loot.gold(ctx, 2.5), 25
    ctx:say("A spike of glass throws the only shadow for thirty miles. The inn is on runners, and "
      .. "is winched round all day to stay in it.")
    local answer = ctx:choose {
      text = '"Beds are free. We are always short of somebody for the winch."',
      { ("Take the cool cellar berth (a %d%% shield for the next battle)"):format(shield),
        gold = loot.gold(ctx, 1) },
      ("Work a shift (earns %d gold; slower in the next battle)"):format(wage),
      { "Find out why the winch bites people (the cellar berth, free)", talent = "trap_disarming" },
      "Take a hammock, and nothing else",
    }
    if answer == 2 then
      ctx:say("You haul the building from ten o'clock to half past three.")
      party.stage(ctx, "speed", -1)
      ctx:give { gold = wage }
    elseif answer == 3 then
      ctx:say("You reverse the pawl, and hand the landlord a number of rings.")
    end
    stay(ctx, "You wake a quarter of a mile from your boots.")
    if answer == 1 or answer == 3 then
      ctx:say("The chill of the cellar comes with you.")
      party.shield(ctx, shield)
    end
  end,
}

event "remembered_serai" {
  name = "The Remembered Serai",
  kind = "inn", biomes = { "desert" },
  play = function(ctx)
    local savings = loot.gold(ctx, 3)
    ctx:say("The inn burnt down long ago, but each dusk the sand puts it back. Every bed has the "
      .. "dent of its last guest, and whoever sleeps in a dent wakes with the habits.")
    local answer = ctx:choose {
      text = "They will wear off after your next battle.",
      "The wrestler's bed (ATK up, speed down)",
      "The courier's bed (speed well up, DEF down)",
      ("The miser's bed (his %d gold; ATK down)"):format(savings),
      { "Find where the doorkeeper really slept (DEF up)", talent = "search" },
    }
    if answer == 1 then
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "speed", -1)
      stay(ctx, "You wake on a bare dune, with your pack in a headlock.")
    elseif answer == 2 then
      party.stage(ctx, "speed", 2)
      party.stage(ctx, "def", -1)
      stay(ctx, "You wake on a bare dune, some way along it.")
    elseif answer == 3 then
      party.stage(ctx, "atk", -1)
      ctx:give { gold = savings }
      stay(ctx, "You wake on a bare dune. You have already dug it up, and counted it twice.")
    else
      party.stage(ctx, "def", 1)
      stay(ctx, "You wake on a bare dune, upright, and ask a lizard its business.")
    end
  end,
}

-- Houses.

event "grandfathers_well" {
  name = "Grandfather Is Resting",
  kind = "house", biomes = { "desert" },
  play = function(ctx)
    local double, harm, reward = party.anyone(ctx), 25, loot.gold(ctx, 4)
    ctx:say("The well is this family's for as long as Grandfather lives. He is a hundred and "
      .. "forty, and very dry. Today the water inspector is bringing a doctor.")
    local answer = ctx:choose {
      { ("Put %s in his bed (loses %d%% HP; a Hi-Potion)"):format(double.name, harm),
        risky = true, offers = "hi_potion" },
      { "Get some colour into the original (a Hi-Potion)", talent = "alchemy" },
      ("Tell the inspector (%d gold; there are cousins, and they travel)"):format(reward),
      "Pay your respects, and go",
    }
    if answer == 4 then return ctx:say("They say that he took to you.") end
    if answer == 3 then
      ctx:say("He chains the well, and pays you on the lid. The family watches from the door.")
      ctx:give { gold = reward }
      memoir.note(ctx, "The house by the chained well stood empty, and the dunes had it.")
      return ctx:queue("dry_cousins", { after = 5, unavoidable = true })
    end
    if answer == 1 then
      ctx:say("The doctor bleeds the patient twice, and leaves a bottle. He gives it a year.")
      party.hurt(ctx, harm, double)
    else
      ctx:say("The doctor finds him quiet, but much improved, and leaves a bottle.")
    end
    ctx:give { item = "hi_potion", identified = true }
    memoir.note(ctx, "A desert grandfather turned two hundred, and his family kept their well.")
  end,
}

event "dry_cousins" {
  name = "The Dry Cousins",
  kind = "story",
  play = function(ctx)
    local harm = 30
    ctx:say("Some people with cracked lips are standing across the road. They have lost a well, "
      .. "and they have brought Grandfather along in a chair to see this.")
    local answer = ctx:choose {
      { "Pay for the sinking of a new one", gold = loot.gold(ctx, 5) },
      { ("Carry him to his funeral, on no water (all lose %d%% HP)"):format(harm), risky = true },
      { "Stand on the law (a hard fight, and no way out)", risky = true },
    }
    if answer == 1 then
      ctx:say("They put it in the name of the baby.")
    elseif answer == 2 then
      ctx:say("He weighs nothing. The chair is oak.")
      party.hurt(ctx, harm)
    else
      local cousins = encounters.several(ctx, "bandit", 1)
      for i, monster in ipairs(cousins) do cousins[i] = { monster, name = "Cousin " .. i } end
      ctx:battle(cousins, { flee = false })
      ctx:say("You turn the chair to face the view.")
    end
  end,
}

event "boot_sifter" {
  name = "The Boot Sifter",
  kind = "house", biomes = { "desert" },
  play = function(ctx)
    local heal, share, offer = 60, 25, loot.gold(ctx, 2.5)
    local loss = math.max(loot.gold(ctx, 1), ctx.gold * share // 100)
    ctx:say("A woman empties your boots through seven sieves. What is left in the last one "
      .. "remembers you as you were some days ago: in better health, and poorer.")
    local answer = ctx:choose {
      text = '"I can put you back how it says. Or I know people who would like to study it."',
      { ("Be put back (all are cured, and heal %d%%; the fallen rise)"):format(heal), gold = loss },
      ("Sell it (%d gold; all are Marked in the next battle)"):format(offer),
      "Tip it back into your boots",
    }
    if answer == 1 then
      ctx:say("She pours it over your head. Your cuts close, and a blister comes back.")
      party.cure(ctx)
      party.heal(ctx, heal)
      for _, hero in ipairs(ctx:fallen()) do ctx:revive(hero, hero.max_hp * heal / 100) end
    elseif answer == 2 then
      ctx:say('She labels the jar "Dodges left", and sets it in the window. It is gone by noon.')
      ctx:give { gold = offer }
      party.inflict(ctx, "marked")
    else
      ctx:say("It finds its old place under your heel.")
    end
  end,
}

-- Shops.

event "unhalting_caravan" {
  name = "The Caravan That Does Not Stop",
  kind = "shop", biomes = { "desert" },
  play = function(ctx)
    local trot, run, discount = 10, 25, 25
    ctx:say("A caravan pays tax wherever it halts, and this one has not halted for nineteen years. "
      .. "You meet it at the tail. The good camels are at the front.")
    local answer = ctx:choose {
      ("Trot to the middle (all lose %d%% HP; potions and gear)"):format(trot),
      "Walk with the last camel (two kinds of potion)",
      { ("Run to the head (all lose %d%% HP; more wares, at %d%% off)"):format(run, discount),
        risky = true },
    }
    local stock = { "potion", "ether", text = '"Watch where you tread. We get all of it, here."' }
    if answer == 1 then
      party.hurt(ctx, trot)
      stock[3], stock[4] = loot.item(ctx, "weapon"), loot.item(ctx, "armour")
      stock.text = '"Try it on, by all means. Keep up."'
    elseif answer == 3 then
      party.hurt(ctx, run)
      stock[3], stock[4], stock[5] = loot.item(ctx, "weapon"), loot.item(ctx, "armour"), "revive"
      stock.text, stock.markup = '"A customer! Mother, come and look."', -discount
    end
    ctx:shop(stock)
    ctx:say("Your receipt is dropped from the saddle, some way ahead.")
  end,
}

event "sunken_customs" {
  name = "Anything to Declare",
  kind = "shop", biomes = { "desert" }, min_level = 8,
  play = function(ctx)
    local duty, fine, odds, discount = ctx.gold // 10, ctx.gold // 3, 30, 20
    ctx:say("The kingdoms on both sides are under the sand, but the customs post has had no "
      .. "instructions. Seized goods are on sale at the back.")
    local answer = ctx:choose {
      text = ('"Persons who have cleared customs get %d%% off."'):format(discount),
      { "Declare your purse, and pay the duty (cleared)", gold = duty },
      { ("Declare nothing (cleared; %d%% risk of a %d gold fine)"):format(odds, fine),
        risky = true },
      { "Tell him what he has been seizing (cleared)", talent = "item_identification" },
      "Stay on your own side of the line (full price)",
    }
    if answer == 2 and ctx:chance(odds) then
      ctx:say("He asks you to jump up and down.")
      ctx:take { gold = fine }
    elseif answer == 3 then
      ctx:say("He moves the third crate further from the stove, and waves you through.")
    elseif answer ~= 4 then
      ctx:say("He chalks a cross on your back, and welcomes you to a stretch of the same dune.")
    end
    ctx:shop {
      text = '"All of it prohibited. Shall I wrap it?"',
      items = { "hi_potion", "ether", loot.item(ctx, "charm") },
      relics = { relics.one(ctx) },
      markup = answer == 4 and 0 or -discount,
    }
  end,
}

-- Mountains.

event "heliograph_peak" {
  name = "The Heliograph",
  kind = "mountain", biomes = { "desert" },
  play = function(ctx)
    local bribe = loot.gold(ctx, 3)
    ctx:say("The signaller lies sunstruck by his mirror, halfway through warning a caravan off "
      .. "the soft sand. There is light left for one message, and no smoked glass to send it by.")
    local answer = ctx:choose {
      text = "Whatever you send, all will be Dazzled in the next battle.",
      "Finish his warning (the caravan will look for you)",
      ("Send the salt prices, for a broker who is waiting (%d gold)"):format(bribe),
      "Ask the next peak what is on your road (DEF well up for that battle)",
      "Drag him into the shade, and save your eyes",
    }
    if answer == 4 then return ctx:say("His thumb goes on with the message.") end
    party.inflict(ctx, "dazzled")
    if answer == 1 then
      ctx:say("Far out on the plain, a line of specks thinks it over, and bends.")
      memoir.note(ctx, "Ninety camels went round the soft sand, and so has the road ever since.")
      return ctx:queue("warned_caravan", { after = 4 })
    elseif answer == 2 then
      ctx:say("Salt is up two points. When you look for the caravan again, it is shorter.")
      ctx:give { gold = bribe }
      memoir.note(ctx, "A salt broker built a fine house, the year a caravan failed to come in.")
    else
      ctx:say("The reply gives numbers, positions and teeth. The caravan walks on.")
      party.stage(ctx, "def", 2)
    end
  end,
}

event "warned_caravan" {
  name = "Ninety Camels",
  kind = "story",
  play = function(ctx)
    local purse, heal = loot.gold(ctx, 3), 60
    ctx:say("A caravan mistress has been asking along the road for somebody who signals with a "
      .. "stammer. She has ninety camels, and knows why she still has them.")
    local answer = ctx:choose {
      text = '"One gift. Two would be a marriage."',
      ("A night in her tents (all regain %d%% HP and mana)"):format(heal),
      ("A share of the load (%d gold)"):format(purse),
      { "The flask that she keeps for herself (a Second Wind)", offers = "second_wind" },
    }
    if answer == 1 then
      ctx:say("You are fed until you stop resisting.")
      party.heal(ctx, heal)
      party.mana(ctx, heal)
    elseif answer == 2 then
      ctx:say("She pays it out, and corrects your spelling of QUICKSAND.")
      ctx:give { gold = purse }
    else
      ctx:say("Her fingers take a moment to hear about it.")
      ctx:give { item = "second_wind", identified = true }
    end
  end,
}

event "noon_anvil" {
  name = "The Anvil of Noon",
  kind = "mountain", biomes = { "desert" }, min_level = 12,
  available = relics.any_left,
  play = function(ctx)
    local prize, scar = relics.one(ctx), relics.scar(ctx)
    local beads, harm = loot.gold(ctx, 2), 15
    ctx:say("An arch of clear glass spans the summit, and gathers the sun on to one slab. For a "
      .. "minute at noon the slab is soft. There is something in it, an arm's length down.")
    local answer = ctx:choose {
      ("Chip the drips from the edge (%d gold; all lose %d%% HP)"):format(beads, harm),
      "Sit at the rim of the light (full mana; all get Burn)",
      { "Reach in (a relic, and a scar for good)", relic = scar, prize = prize, risky = true,
        refuse = not (prize and scar) and "The slab wants nothing that you have left." },
      "Be somewhere else at noon",
    }
    if answer == 1 then
      ctx:say("They look exactly the same hot as cold.")
      party.hurt(ctx, harm)
      ctx:give { gold = beads }
    elseif answer == 2 then
      ctx:say("Everything becomes extremely clear. You smell toast.")
      party.mana(ctx, 100)
      party.inflict(ctx, "burn")
    elseif answer == 3 then
      ctx:say("It does not hurt until the way down. After that it never quite stops.")
      ctx:give { relic = prize }
      memoir.note(ctx, "Pilgrims climbed to a glass summit to see the hollow left by your arm.")
    else
      ctx:say("From below you hear it set, with a tick.")
    end
  end,
}

-- A cave.

event "qanat_rota" {
  name = "The Water Rota",
  kind = "cave", biomes = { "desert" },
  play = function(ctx)
    local guilds, rota = { "Dyers", "Tanners", "Bakers" }, {}
    local silt, crawl, flood = loot.gold(ctx, 3), 10, 30
    -- The rota is dealt afresh each time. The water goes next to whoever follows the wet tunnel.
    for i = 1, #guilds do table.insert(rota, ctx:roll(i), guilds[i]) end
    local last = ctx:roll(#rota)
    local wet, due = rota[last], rota[last % #rota + 1]
    ctx:say(("An underground canal splits three ways, under a notice: %s, THEN %s, THEN %s, AND "
      .. "ROUND AGAIN."):format(rota[1]:upper(), rota[2]:upper(), rota[3]:upper()))
    ctx:say(("The %s' tunnel is dripping, and swept clean. Coins shine in the silt of the other "
      .. "two. Upstream, a gong sounds for the next turn."):format(wet))
    local dry = {}
    local question = { text = ("The crawl costs all %d%% HP. The flood costs %d%%, and the coins.")
      :format(crawl, flood) }
    for _, guild in ipairs(guilds) do
      if guild ~= wet then
        dry[#dry + 1] = guild
        question[#dry] = { ("Crawl up the %s' tunnel (%d gold)"):format(guild, silt), risky = true }
      end
    end
    question[3] = { ("Open the warden's coin box, for %d gold"):format(silt), lock = true }
    question[4] = "Climb back to the daylight"
    local answer = chests.choose(ctx, question)
    if answer == 4 then return ctx:say("Under your feet, somebody gets what they are owed.") end
    if dry[answer] == due then
      ctx:say(("You are delivered to the %s, who complain of short measure."):format(due))
      return party.hurt(ctx, flood)
    elseif dry[answer] then
      ctx:say("The water goes by on the other side of the wall, like a cart over a bridge.")
      party.hurt(ctx, crawl)
    else
      ctx:say("He has been saving up, by the look of it, to move somewhere wet.")
    end
    ctx:give { gold = silt }
  end,
}

-- A castle.

event "ministry_of_rain" {
  name = "The Ministry of Rain",
  kind = "castle", biomes = { "desert" },
  available = relics.any_left,
  play = function(ctx)
    local prize, relief, claimant = relics.one(ctx), loot.gold(ctx, 3), party.anyone(ctx)
    ctx:say("You get in by the weathervane. Nine floors down, the staff are still at their desks, "
      .. "waiting for something to administer. The Minister has a relic for a paperweight.")
    local answer = chests.choose(ctx, {
      { ("Apply for drought relief (%d gold; takes all %s's mana)"):format(relief, claimant.name),
        refuse = claimant.mana * 2 < claimant.max_mana and "It takes half a store of mana." },
      { "Lift the paperweight (a hard fight, no way out)", prize = prize, risky = true,
        refuse = not prize and "You have one like it." },
      { "Open the cabinet marked SAMPLES, for a Bottled Storm", lock = true },
      "Say that you will call back when it clouds over",
    })
    if answer == 1 then
      ctx:say("The form asks for the date on which it did not rain. There are extra sheets.")
      ctx:mana(claimant, -claimant.mana)
      ctx:give { gold = relief }
    elseif answer == 2 then
      ctx:say("Six centuries of papers slide to the floor. All down the corridor, chairs scrape.")
      local staff = encounters.pack(ctx, 1)
      staff[1] = { "skeleton", name = "Undersecretary" }
      ctx:battle(staff, { flee = false })
      ctx:say("The top paper is an order for rain. It only wanted signing, so you sign it.")
      ctx:give { relic = prize }
      memoir.note(ctx, "It rained on the Glass Desert for one afternoon, six centuries late.")
    elseif answer == 3 then
      ctx:say("There is one jar left, and it is grumbling.")
      ctx:give { item = "bottled_storm", identified = true }
    else
      ctx:say("The porter lends you an umbrella as far as the roof.")
    end
  end,
}
