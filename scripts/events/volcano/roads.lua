-- Cinder Reach: what is met on its roads. Those of kind "story" are what comes of it.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

-- Battles.

event "casting_floor" {
  name = "The Casting Floor",
  kind = "battle", biomes = { "volcano" },
  play = function(ctx)
    local hero, splash = party.anyone(ctx), 15
    ctx:say("The road runs through a foundry, and something is coming the other way across the "
      .. "moulds. Overhead hang a full ladle and the quenching tank. The tapper is on his break.")
    local answer = ctx:choose {
      ("Tip the ladle (every foe is burnt; %s loses %d%% HP)"):format(hero.name, splash),
      "Drop the tank (steam: basic attacks on both sides are Dazzled)",
      { "Buy the tapper's break (every foe is burnt)", gold = loot.gold(ctx, 1) },
      { "Rig the chain to tip it for you (every foe is burnt)", talent = "trap_disarming" },
    }
    if answer == 2 then
      ctx:say("The foundry disappears. Somewhere in it, the tapper turns a page.")
      party.inflict(ctx, "dazzled")
      return ctx:battle(encounters.afflict(encounters.pack(ctx), "dazzled"))
    end
    if answer == 1 then party.hurt(ctx, splash, hero) end
    ctx:say("Forty railings' worth of iron goes across the floor, at ankle height.")
    ctx:battle(encounters.afflict(encounters.pack(ctx), "burn"))
  end,
}

event "stokers_strike" {
  name = "The Stokers Are Out",
  kind = "battle", biomes = { "volcano" },
  play = function(ctx)
    local wage, edge = loot.gold(ctx, 2), 2
    ctx:say("The imps who stoke the smelter are on strike, and have a brazier going out of habit. "
      .. "The company's guards advance. You are in between, and both sides want an answer.")
    local answer = ctx:choose {
      ("Join the picket (guards, %d levels up; a Bomb from the strike fund)"):format(edge),
      ("Clear the gate (imps, with no way out; +%d gold)"):format(wage),
      { "Call for calm (one foe more, from both sides; both rewards)", risky = true },
    }
    if answer == 1 then
      ctx:battle(encounters.several(ctx, { "guard", level = ctx.level + edge }))
      ctx:say("The imps make you a life member, and warn you that they mean it.")
      memoir.note(ctx, "The imps of the smelter won a day off, and spent it at the smelter.")
    elseif answer == 2 then
      ctx:battle(encounters.several(ctx, "imp"), { flee = false })
      ctx:say("The chimney is smoking again before you have been paid.")
      memoir.note(ctx, "No fire that you lit in Cinder Reach would ever draw again.")
    else
      local mob = encounters.several(ctx, "imp", 1)
      for i = 1, #mob, 2 do mob[i] = "guard" end
      ctx:say("It is the first thing that they have agreed on in nine weeks.")
      ctx:battle(mob)
    end
    if answer ~= 2 then ctx:give { item = "bomb", identified = true } end
    if answer ~= 1 then ctx:give { gold = wage } end
  end,
}

event "cinder_quorum" {
  name = "A Motion from the Floor",
  kind = "battle", biomes = { "volcano" }, min_level = 13,
  play = function(ctx)
    local drain, plate = 40, loot.gold(ctx, 2)
    ctx:say("You have walked into a meeting of the Friends of the Eruption. It is proposed and "
      .. "seconded that you be killed. The chair asks if anybody wishes to speak against.")
    local answer = ctx:choose {
      ("Speak against, at length (costs %d%% mana; they start asleep)"):format(drain),
      "Rush the chair before the vote (ATK +1 and DEF -1)",
      { ("Insist on a full turnout (one foe more; the collection, %d gold)"):format(plate),
        risky = true },
    }
    local members = encounters.pack(ctx, answer == 3 and 1 or 0)
    members[#members] = "cultist"
    if answer == 1 then
      ctx:say("You begin with some remarks about your childhood.")
      party.mana(ctx, -drain)
      for i, member in ipairs(members) do members[i] = { member, statuses = "sleep" } end
    elseif answer == 2 then
      ctx:say("You are ruled out of order, from all sides.")
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "def", -1)
    else
      ctx:say("The treasurer is fetched from his bath. It is carried unanimously.")
    end
    ctx:battle(members)
    if answer == 3 then ctx:give { gold = plate } end
  end,
}

-- Treasures.

event "pumice_raft" {
  name = "The Pumice Raft",
  kind = "treasure", biomes = { "volcano" },
  play = function(ctx)
    local hero, purse, sting = ctx.user, loot.gold(ctx, 3), 30
    local armour, weapon = loot.item(ctx, "armour"), hero:wears("weapon")
    ctx:say("A prospector's kit drifts on a raft of pumice, in a lake of a lovely green. His purse "
      .. "is at the near end and his armour at the far. A stick that you dip comes back shorter.")
    local answer = ctx:choose {
      { ("Wade for the purse (%s loses %d%% HP; +%d gold)"):format(hero.name, sting, purse),
        risky = true },
      { ("Wade, then hook the armour (%d%% HP, and %s's weapon)"):format(sting, hero.name),
        offers = armour, risky = true, refuse = not weapon and "That takes a weapon to lose." },
      { ("Sweeten the shallows with lime (+%d gold)"):format(purse), talent = "alchemy" },
      "Let it drift",
    }
    if answer == 4 then return end
    if answer ~= 3 then party.hurt(ctx, sting, hero) end
    if answer == 2 then
      ctx:say("The raft tips, and the purse goes in. You come ashore with armour and a handle.")
      ctx:unequip(hero, "weapon", { keep = false })
      return ctx:give { item = armour, identified = true }
    end
    ctx:say("The coins have never been so clean. Of the prospector there is a gold tooth.")
    ctx:give { gold = purse }
  end,
}

event "fireproof_safe" {
  name = "Guaranteed Fireproof",
  kind = "treasure", biomes = { "volcano" }, min_level = 16,
  play = function(ctx)
    local prize, tip, singe = loot.gold(ctx, 3), loot.gold(ctx, 1.5), 10
    local charm = loot.item(ctx, "charm")
    ctx:say(("A safemaker has stood his best model at the edge of a lava flow, with %d gold in it "
      .. "for whoever gets it open. Salamanders have nested underneath."):format(prize))
    local answer = chests.choose(ctx, {
      ("Fail loudly, for the crowd (costs %d%% HP; he slips you %d gold)"):format(singe, tip),
      { "Pick it, in wet gloves", lock = true },
      { "Blow it open (the gold)", item = "bomb" },
      { "Tip it over (a hard fight; no gold, but this from the nest)", offers = charm,
        risky = true },
      "Take a leaflet",
    })
    if answer == 1 then
      ctx:say("You wrench, howl and fall over. He sells three.")
      party.hurt(ctx, singe)
      ctx:give { gold = tip }
    elseif answer == 4 then
      ctx:battle(encounters.several(ctx, "salamander", 1))
      ctx:say("The safe sails off downhill, still shut. He runs alongside, pointing this out.")
      ctx:give { item = charm, identified = true }
    elseif answer ~= 5 then
      ctx:say('"Fireproof," he tells the crowd. "I only ever said fireproof."')
      ctx:give { gold = prize }
    end
  end,
}

-- Trades.

-- The most that a policy pays, as a size for loot.gold.
local SUM_ASSURED = 5

event "cinder_mutual" {
  name = "The Cinder Mutual",
  kind = "trade", biomes = { "volcano" },
  available = function(ctx) return not ctx.state.cinder_mutual_cover end,
  play = function(ctx)
    local cover, advance = loot.gold(ctx, SUM_ASSURED), loot.gold(ctx, 3)
    ctx:say('An agent sits under a tin umbrella, which rings now and then. "Our assessor waits '
      .. 'a few stops on. See him when you like. He pays by the worst wound in the party."')
    local answer = ctx:choose {
      { ("Take out a policy (later, up to %d gold or a surgeon)"):format(cover),
        gold = loot.gold(ctx, 1.5) },
      { ("Sell him %s's ashes in advance (+%d gold, and a curse)"):format(ctx.user.name, advance),
        risky = true },
      "Go on at your own risk",
    }
    if answer == 1 then
      ctx:say("He hopes that you will never need it. He says so twice.")
      ctx.state.cinder_mutual_cover = cover
      ctx:queue("cinder_mutual_claim", { after = 3 })
    elseif answer == 2 then
      ctx:say("He writes out a label, and ties it to a jar. You feel the knot go tight.")
      ctx:give { gold = advance }
      ctx:inflict(ctx.user, "curse")
    end
  end,
}

event "cinder_mutual_claim" {
  name = "The Mutual's Assessor",
  kind = "story",
  play = function(ctx)
    local cover = ctx.state.cinder_mutual_cover or loot.gold(ctx, SUM_ASSURED)
    ctx.state.cinder_mutual_cover = nil
    local award, mending = 0, 60
    for _, hero in ipairs(ctx.party) do
      award = math.max(award, cover * (hero.max_hp - hero.hp) // hero.max_hp)
    end
    ctx:say("The man from the Cinder Mutual goes over you with callipers. Behind him a surgeon "
      .. "is finishing a sandwich. The policy runs to one or the other.")
    local answer = ctx:choose {
      ("Take the surgeon (cures, heals %d%%, and raises the fallen)"):format(mending),
      { ("Take the money (+%d gold)"):format(award),
        refuse = award == 0 and "He congratulates you on your health." },
    }
    if answer == 2 then
      ctx:say("He counts it out, and asks you not to drip on the form.")
      return ctx:give { gold = award }
    end
    ctx:say("She restores you to your condition before the loss, less depreciation.")
    for _, hero in ipairs(ctx.party) do
      ctx:cure(hero)
      local hp = hero.max_hp * mending / 100
      if not ctx:revive(hero, hp) then ctx:heal(hero, hp) end
    end
  end,
}

event "undying_furnace" {
  name = "Never Once Gone Out",
  kind = "trade", biomes = { "volcano" },
  play = function(ctx)
    local hero, savings, drain = party.anyone(ctx), loot.gold(ctx, 3), 60
    ctx:say("A plaque says that this furnace has burnt for three hundred years. The night stoker "
      .. "stands in front of it with his coat held open. He only shut his eyes for a moment.")
    local answer = ctx:choose {
      text = '"Day shift is in at six. Anything I have."',
      { ("Light it by magic (%s loses %d%% mana; +%d gold)"):format(hero.name, drain, savings),
        refuse = hero.mana * 100 < hero.max_mana * drain and "That takes more mana." },
      ("Run a coal down from the vent (%s is burnt; his Hi-Potion)"):format(hero.name),
      { "Light it all at once (his Hi-Potion, and an Ether)", item = "bomb" },
      "Wish him a good morning",
    }
    if answer == 4 then return end
    if answer == 1 then
      ctx:mana(hero, -hero.max_mana * drain // 100)
      ctx:give { gold = savings }
    elseif answer == 2 then
      ctx:inflict(hero, "burn")
      ctx:give { item = "hi_potion", identified = true }
    else
      ctx:give { item = { "hi_potion", "ether" }, identified = true }
    end
    ctx:say("By the new flame you can see inside the door. It is scratched with thank-you notes.")
    memoir.note(ctx, "The great furnace marked four hundred years without once going out.")
  end,
}

-- Choices.

event "tremor_bell" {
  name = "The Tremor Bell",
  kind = "choice", biomes = { "volcano" },
  play = function(ctx)
    local reward, fine, hush = loot.gold(ctx, 3), loot.gold(ctx, 1.5), loot.gold(ctx, 2)
    local blows, blast = ctx:chance(50), 30
    ctx:say("The watcher's hut is empty, and her basin of water is shivering. The bell would clear "
      .. "the town below, and stop a casting. The foundry's agent puts an eruption at even odds.")
    if ctx:talented("search") then
      ctx:say(blows and "You search the hut. She has taken the cat, and the good spoons."
        or "You search the hut. Her supper is in the oven, and there is a mouse in the basin.")
    end
    local answer = ctx:choose {
      { ("Ring it (+%d gold if it blows; fined %d if not)"):format(reward, fine), risky = true },
      { ("Sit it out with the agent (+%d gold; %d%% HP if it blows)"):format(hush, blast),
        risky = true },
      "Shout a warning, and run (speed -1 next battle)",
    }
    if answer == 3 then
      ctx:say("You do four miles of clinker without looking round, and never do hear.")
      party.stage(ctx, "speed", -1)
    elseif answer == 1 and blows then
      ctx:say("The town stands on a ridge in its nightshirt, and watches its roofs go under.")
      ctx:give { gold = reward }
      memoir.note(ctx, "Nine hundred people rebuilt their town, and hung the bell first.")
    elseif answer == 1 then
      ctx:say("It is a lovely night. They all file past you on the way back.")
      ctx:take { gold = fine }
    else
      ctx:give { gold = hush }
      if not blows then return ctx:say("The water settles. He lets go of your sleeve.") end
      ctx:say("The first stone to come down rings the bell.")
      party.hurt(ctx, blast)
      memoir.note(ctx, "There was a town under the ash, and you never told anyone its name.")
    end
  end,
}

event "new_lava_land" {
  name = "Beating the Bounds",
  kind = "choice", biomes = { "volcano" },
  play = function(ctx)
    local hero, fee, price = ctx.user, loot.gold(ctx, 1.5), loot.gold(ctx, 3)
    local blisters = 25
    ctx:say("New lava belongs to whoever first walks round it, and this is Tuesday's. A goatherd's "
      .. "pasture is underneath. The Sulphur Company has brought iron shoes, but no volunteer.")
    local answer = ctx:choose {
      { ("Walk for her (%s loses %d%% HP; DEF +2 for all next battle)"):format(hero.name, blisters),
        risky = true },
      ("Walk for the Company, in the shoes (+%d gold; speed -1 next battle)"):format(fee),
      { ("Walk for yourself, and sell (%s loses %d%% HP; +%d gold)"):format(hero.name, blisters,
        price), risky = true },
      "Go round the long way",
    }
    if answer == 4 then return end
    if answer == 2 then
      party.stage(ctx, "speed", -1)
    else
      party.hurt(ctx, blisters, hero)
    end
    if answer == 1 then
      ctx:say("She binds you all in goat felt. There should be grass, she says, in eighty years.")
      party.stage(ctx, "def", 2)
      return memoir.note(ctx, "A goatherd left her heirs nine black acres, and one fern.")
    end
    ctx:say("The Company has a fence up by noon. The goats stand along it, facing the old gate.")
    ctx:give { gold = answer == 2 and fee or price }
  end,
}

-- A misadventure and a quest.

event "melted_soles" {
  name = "Soft Going",
  kind = "misadventure", biomes = { "volcano" },
  play = function(ctx)
    local blisters, turns = 20, 2
    ctx:say("You stop to read a sign, which says DO NOT STOP. Your soles have melted to the road. "
      .. "The cobbler who put it up comes over on stilts, a little ahead of some hounds.")
    local answer = ctx:choose {
      { "Have him cut you loose, and resole you",
        gold = math.max(loot.gold(ctx, 1), ctx.gold // 8) },
      { ("Step out of your boots, and run (costs %d%% HP)"):format(blisters), risky = true },
      { "Grease your way free", item = "goose_grease" },
      { ("Meet the hounds where you stand (a fight, Rooted for %d turns)"):format(turns),
        risky = true },
    }
    if answer == 1 then
      ctx:say("He has your size ready. There is another sign, he mentions, in about a mile.")
    elseif answer == 2 then
      ctx:say("Your boots turn up at his stall that evening, and he has sold them by seven.")
      party.hurt(ctx, blisters)
    elseif answer == 3 then
      ctx:say("You skate off, smelling of dinner. The hounds stop to lick the road.")
    else
      party.inflict(ctx, "root", { turns = turns })
      ctx:battle(encounters.several(ctx, "cinder_hound"))
      ctx:say("The cobbler remarks that he has never seen anybody stand so firm.")
    end
  end,
}

event "crater_apologies" {
  name = "Apologies for Absence",
  kind = "quest", biomes = { "volcano" },
  available = function(ctx) return not ctx.state.crater_apologies_role end,
  play = function(ctx)
    local savings = loot.gold(ctx, 3)
    ctx:say("Brother Tolland missed one meeting, and was elected to be thrown into the crater. "
      .. "The rules let him send apologies, on basalt, to the travelling Secretary. Or a proxy.")
    local answer = ctx:choose {
      "Carry the slab (speed -1 next battle; expenses paid on delivery)",
      { ("Sign as his proxy (+%d gold now; the Secretary will come for you)"):format(savings),
        risky = true },
      "Congratulate him, and go",
    }
    if answer == 3 then return ctx:say("He thanks you. It is, he says, a great honour.") end
    if answer == 1 then
      ctx:say("He has gone into some detail. It takes both arms.")
      party.stage(ctx, "speed", -1)
    else
      ctx:say("When you look up from signing, there is a robe on the ground, still warm.")
      ctx:give { gold = savings }
    end
    ctx.state.crater_apologies_role = answer == 1 and "bearer" or "proxy"
    ctx:queue("crater_secretary", { after = 4, unavoidable = answer == 2 })
  end,
}

event "crater_secretary" {
  name = "Matters Arising",
  kind = "story",
  play = function(ctx)
    local is_proxy = ctx.state.crater_apologies_role == "proxy"
    ctx.state.crater_apologies_role = nil
    local expenses, charm, scorch = loot.gold(ctx, 3), loot.item(ctx, "charm"), 25
    ctx:say("The Secretary of the crater cult has set up her table in the road. Item four is "
      .. "Brother Tolland, who was to be sacrificed. Her stewards have brought a portable crater.")
    local proper_form = {
      ("Present his apologies (+%d gold; the next in line goes)"):format(expenses),
    }
    if is_proxy then
      ctx:say('"By proxy," she reads, and looks at you over her spectacles.')
      proper_form = {
        ("Be sacrificed in principle (costs %d%% HP; all are burnt)"):format(scorch), risky = true,
      }
    end
    local answer = ctx:choose {
      proper_form,
      { "Move to abolish item four (a hard fight, no way out; her badge)", offers = charm,
        risky = true },
    }
    if answer == 2 then
      ctx:battle(encounters.several(ctx, { "cultist", name = "Steward" }, 1), { flee = false })
      ctx:say("She counts the hands still raised, and declares it carried.")
      ctx:give { item = charm, identified = true }
      memoir.note(ctx, "The crater was given a marrow each spring, and seemed not to notice.")
    elseif is_proxy then
      ctx:say("You are lowered in as far as the knee, and minuted as consumed.")
      party.hurt(ctx, scorch)
      party.inflict(ctx, "burn")
    else
      ctx:say("She pays by the mile, and runs her pen down to see who else missed that meeting.")
      ctx:give { gold = expenses }
      memoir.note(ctx, "Brother Tolland grew old. Sister Ume, next for the crater, did not.")
    end
  end,
}
