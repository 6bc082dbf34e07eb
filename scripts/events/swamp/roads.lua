-- What happens on Mirefen's causeways, and what follows the party out of the fen.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

-- Battles.

event "duck_decoy" {
  name = "The Duck Decoy",
  kind = "battle", biomes = { "swamp" },
  play = function(ctx)
    local hero, harm = party.anyone(ctx), 15
    ctx:say("A netted ditch curves off the mere, narrowing as it goes. It was built for ducks, who "
      .. "will follow a small dog anywhere. What is on the mere today is not ducks.")
    local answer = ctx:choose {
      ("Let %s be the dog (%d%% HP; the foes start netted)"):format(hero.name, harm),
      { "Hire the decoyman's dog (the foes start netted)", gold = loot.gold(ctx, 1.5) },
      { "Re-rig the net to drop (your speed down; they start netted)", talent = "trap_disarming" },
      "Meet them in the open water (your speed down)",
    }
    local pack = encounters.pack(ctx)
    if answer == 1 then
      ctx:say(hero.name .. " is told to look more interesting, and is caught up with only once.")
      party.hurt(ctx, harm, hero)
    elseif answer == 2 then
      ctx:say("The dog looks at the mere, and then for some time at the decoyman.")
    else
      ctx:say("You wade out. The bottom takes a liking to your boots.")
      party.stage(ctx, "speed", -1)
    end
    ctx:battle(answer == 4 and pack or encounters.afflict(pack, "netted"))
  end,
}

event "cowbane_tub" {
  name = "The Poacher's Tub",
  kind = "battle", biomes = { "swamp" },
  play = function(ctx)
    local turns = 3
    ctx:say("A poacher has left a tub of pounded cowbane on the plank bridge, and left quickly. "
      .. "The ripples are closing in. There is room on the plank for you or for the tub.")
    local answer = ctx:choose {
      ("Hold the plank (DEF up, but no moving for %d turns)"):format(turns),
      { "Tip it in, and follow (both sides start poisoned)", risky = true },
      { "Share an Antidote first (only the foes start poisoned)", item = "antidote" },
    }
    local pack = encounters.pack(ctx)
    if answer == 1 then
      ctx:say("You set the tub on the bank. The plank is nine inches wide, and seven are slime.")
      party.stage(ctx, "def", 1)
      party.inflict(ctx, "root", { turns = turns })
      return ctx:battle(pack)
    end
    ctx:say("The water turns white, and smells of parsnips.")
    if answer == 2 then party.inflict(ctx, "poison") end
    ctx:battle(encounters.afflict(pack, "poison"))
  end,
}

event "coffin_punt" {
  name = "The Coffin Punt",
  kind = "battle", biomes = { "swamp" },
  play = function(ctx)
    local fee, shield = loot.gold(ctx, 3), 25
    ctx:say("You have a lift on a funeral punt when hands come over the side. The deceased fell in "
      .. "the fen eleven times and died in bed, and the drowned feel that he is theirs.")
    local answer = ctx:choose {
      { ("Buy the lid from the widow (a %d%% shield each)"):format(shield),
        gold = loot.gold(ctx, 1) },
      { ("Stand over the coffin (one more foe; she pays %d gold)"):format(fee), risky = true },
      "Tip him in (the foes start asleep; she curses one of you)",
    }
    local claimants = encounters.several(ctx, "drowned", answer == 2 and 1 or 0)
    if answer == 1 then
      ctx:say('"He never liked a stuffy room," she says.')
      party.shield(ctx, shield)
    elseif answer == 3 then
      ctx:say("They gather round him and grow peaceful. The widow does not.")
      ctx:inflict(party.anyone(ctx), "curse")
      encounters.afflict(claimants, "sleep")
      memoir.note(ctx, "A fen widow took flowers to a ditch each Sunday, and spoke of you.")
    end
    ctx:battle(claimants)
    if answer == 2 then
      ctx:say("He is buried at noon, in a grave that has to be bailed.")
      ctx:give { gold = fee }
    end
  end,
}

-- Treasure.

event "bog_butter" {
  name = "Bog Butter",
  kind = "treasure", biomes = { "swamp" },
  play = function(ctx)
    local price, relief, odds = loot.gold(ctx, 3), 50, 30
    ctx:say("The side of a peat cutting has let go of a keg. It holds four stone of butter, put "
      .. "by for the winter nine hundred years ago.")
    local answer = ctx:choose {
      ("Lug it to a dealer (+%d gold; next battle, speed down 2)"):format(price),
      { ("Eat (heals %d%%; each of you risks poison, at %d%%)"):format(relief, odds),
        risky = true },
      "Grease yourselves (next battle: harder to hit, but ATK down)",
      { ("Take only the bronze hoops (+%d gold)"):format(price), talent = "appraise" },
    }
    if answer == 1 then
      ctx:say("He asks whether you have anything older.")
      ctx:give { gold = price }
      party.stage(ctx, "speed", -2)
    elseif answer == 2 then
      ctx:say("It starts as cheese and ends as candle.")
      party.heal(ctx, relief)
      party.inflict(ctx, "poison", { chance = odds })
    elseif answer == 3 then
      ctx:say("Nothing can get a grip on you. You pick up your weapon, and pick it up again.")
      party.inflict(ctx, "blurred")
      party.stage(ctx, "atk", -1)
    else
      ctx:say("The butter stands up perfectly well without them.")
      ctx:give { gold = price }
    end
  end,
}

event "tanned_man" {
  name = "The Tanned Man",
  kind = "treasure", biomes = { "swamp" }, min_level = 10,
  available = function(ctx) return not ctx.state.tanned_man_debt end,
  play = function(ctx)
    local collar, coins, harm = loot.gold(ctx, 5), loot.gold(ctx, 1.5), 15
    ctx:say("The peat has kept his stubble, his frown and his gold collar. Somebody once thought "
      .. "it worth pinning him down with six stakes, and the collar is under the last sound one.")
    local answer = ctx:choose {
      ("Dig round him for offerings (%d%% HP each; +%d gold)"):format(harm, coins),
      { ("Pull the stake (+%d gold; he will come for it)"):format(collar), risky = true },
      "Put the turf back",
    }
    if answer == 1 then
      ctx:say("It takes all day. The coins are in a ring, as far off as people could throw.")
      party.hurt(ctx, harm)
      ctx:give { gold = coins }
    elseif answer == 2 then
      ctx:say("The collar comes away easily. He has lifted his head to help.")
      ctx:give { gold = collar }
      ctx.state.tanned_man_debt = collar
      ctx:queue("tanned_man_calls", { after = 6, unavoidable = true })
    end
  end,
}

event "tanned_man_calls" {
  name = "A Creak of Leather",
  kind = "story",
  play = function(ctx)
    local debt = (ctx.state.tanned_man_debt or loot.gold(ctx, 5)) + loot.gold(ctx, 1)
    local hero, harm = party.anyone(ctx), 50
    ctx.state.tanned_man_debt = nil
    ctx:say("The man from the peat does a quarter of a mile an hour, and does not stop for meals. "
      .. "He stands in your road with one hand at his bare neck.")
    local answer = ctx:choose {
      { "Give him its weight in coin, and something for the walk", gold = debt },
      { "Put him down again (a hard fight, with no way out)", risky = true },
      { ("Let him try %s's neck instead (%d%% HP, and a curse)"):format(hero.name, harm),
        risky = true },
    }
    if answer == 1 then
      ctx:say("He wrings the coins into a hoop, puts it on, and begins to turn round.")
    elseif answer == 2 then
      local dead = encounters.several(ctx, "drowned")
      dead[1] = { "drowned", level = ctx.level + 4, name = "Tanned Man", statuses = "warded" }
      ctx:battle(dead, { flee = false })
      ctx:say("You use seven stakes.")
    else
      ctx:say("He is thorough, but there is no collar there either. He goes to ask someone else.")
      party.hurt(ctx, harm, hero)
      ctx:inflict(hero, "curse")
      memoir.note(ctx, "A leather man walked the roads for ever after, feeling people's necks.")
    end
  end,
}

-- Trades.

event "sword_mere" {
  name = "One In, One Out",
  kind = "trade", biomes = { "swamp" },
  play = function(ctx)
    local hero, raked = party.anyone(ctx), loot.items(ctx, 2, "weapon")
    local own = hero:wears("weapon")
    local is_expert = ctx:talented("item_identification")
    local share = is_expert and 30 or 60
    ctx:say("Dying kings have been throwing weapons into this mere for centuries. A verger with a "
      .. 'rake has two of them out on the bank. "She doesn\'t look at them, but she counts."')
    if is_expert then ctx:say("You tell him which kings, and he halves his fee.") end
    local question = {
      text = own and ("%s's %s would have to go in."):format(hero.name, content("item", own).name),
    }
    for i, weapon in ipairs(raked) do
      local item = content("item", weapon)
      question[i] = {
        ("Swap it for the %s (%d%% of a shop's price)"):format(item.name, share),
        offers = weapon, gold = item.price * share // 100,
        refuse = not own and hero.name .. " has nothing to throw in.",
      }
    end
    question[#question + 1] = "Keep what you carry"
    local weapon = raked[ctx:choose(question)]
    if not weapon then return ctx:say("He slides them back, before she gets to the end.") end
    ctx:say("An arm comes up, catches yours without interest, and goes down.")
    ctx:unequip(hero, "weapon", { keep = false })
    ctx:equip(hero, weapon)
  end,
}

event "quick_peat" {
  name = "A Century by Morning",
  kind = "trade", biomes = { "swamp" },
  play = function(ctx)
    local stake, odds = loot.gold(ctx, 3), ctx:talented("search") and 100 or 65
    ctx:say("There is a shard under this cutting, and whatever spends a night in the peat comes up "
      .. "a hundred years older. The owner lets it by the hole. The holes wander.")
    if odds == 100 then ctx:say("You can see from the moss which way they go.") end
    local answer = ctx:choose {
      { ("Lay down a Potion (%d%% to dig up a Second Wind)"):format(odds),
        item = "potion", offers = "second_wind", risky = odds < 100 },
      { ("Bury new coins (%d%% to dig up %d gold in antiques)"):format(odds, 2 * stake),
        gold = stake, risky = odds < 100 },
      { "Get in up to the neck (next battle: DEF up 2, speed down)", gold = loot.gold(ctx, 1) },
      "Age at the usual rate",
    }
    if answer == 4 then return end
    if answer == 3 then
      ctx:say("You come out the colour of a saddle, with opinions about the young.")
      party.stage(ctx, "def", 2)
      party.stage(ctx, "speed", -1)
    elseif not ctx:chance(odds) then
      ctx:say("You dig where the peg is, and find somebody's sandwich, turned to coal.")
    elseif answer == 1 then
      ctx:say("It has thrown a crust, and gained a great deal in character.")
      ctx:give { item = "second_wind", identified = true }
    else
      ctx:say("A collector is waiting at the gate. He has never seen this king so early.")
      ctx:give { gold = 2 * stake }
    end
  end,
}

-- Choices.

event "floating_widow" {
  name = "Goody Sprake Floats",
  kind = "choice", biomes = { "swamp" },
  play = function(ctx)
    local hero, harm, fee = party.anyone(ctx), 30, loot.gold(ctx, 2)
    ctx:say("The village is swimming a witch, best of three, and she is one down. While they wring "
      .. "out the rope she asks, without moving her lips, whether you have anything heavy.")
    local answer = ctx:choose {
      { "Slip coins into her hem (for a Panacea and a Hex Doll)",
        gold = math.max(loot.gold(ctx, 2), ctx.gold // 5) },
      { ("Have %s pull her under (%d%% HP; for a Panacea)"):format(hero.name, harm), risky = true },
      ("Hold the rope for the parish (+%d gold; next battle, ATK down)"):format(fee),
      "Have no opinion",
    }
    if answer == 3 then
      ctx:say("She bobs like a cork, and looks at your arms. They feel like string.")
      ctx:give { gold = fee }
      party.stage(ctx, "atk", -1)
      memoir.note(ctx, "The village drove out Goody Sprake, and had nobody for the next fever.")
    elseif answer < 3 then
      if answer == 2 then
        ctx:say(hero.name .. " spends a long time among the leeches, holding an ankle.")
        party.hurt(ctx, harm, hero)
      end
      ctx:say("She sinks twice, and is cleared. She pays you behind the church, and walks home "
        .. "across the pond.")
      ctx:give { item = answer == 1 and { "panacea", "hex_doll" } or "panacea" }
      memoir.note(ctx, "Goody Sprake had her innocence framed, and hung it over the cauldron.")
    end
  end,
}

event "well_eel" {
  name = "The Eel from the Well",
  kind = "choice", biomes = { "swamp" },
  play = function(ctx)
    local hero, harm, fee, relief = party.anyone(ctx), 25, loot.gold(ctx, 2), 35
    ctx:say("An eel as thick as your leg is crossing the wet grass, crackling. She has kept the "
      .. "Thurlows' well sweet for eighty years, and tonight she has remembered the sea.")
    local answer = ctx:choose {
      text = "The Thurlows are behind her with a bath, and none of them wants to go first.",
      { ("Have %s carry her to the river (%d%% HP; full mana)"):format(hero.name, harm),
        risky = true },
      { ("Have %s put her back (%d%% HP; +%d gold)"):format(hero.name, harm, fee), risky = true },
      { ("Buy her for the pot (heals everyone %d%%)"):format(relief), gold = loot.gold(ctx, 1) },
      "Step over her",
    }
    if answer <= 2 then party.hurt(ctx, harm, hero) end
    if answer == 1 then
      ctx:say("She goes downstream without a look. " .. hero.name .. " hums for an hour.")
      ctx:mana(hero, hero.max_mana)
      memoir.note(ctx, "The Thurlows' well turned, but one spring it was full of elvers.")
    elseif answer == 2 then
      ctx:say("There is a splash, a long way down. Then she starts going round again.")
      ctx:give { gold = fee }
      memoir.note(ctx, "The Thurlows put a lid on their well, and got used to the knocking.")
    elseif answer == 3 then
      ctx:say("Old Thurlow has known her all his life. He recommends parsley.")
      party.heal(ctx, relief)
    end
  end,
}

-- A misadventure.

event "fen_quartan" {
  name = "The Quartan",
  kind = "misadventure", biomes = { "swamp" },
  play = function(ctx)
    local harm, odds = 25, 50
    ctx:say("Your teeth start at noon. A turf-cutter listens to them and says that it is the "
      .. "quartan, which is no trouble for three days out of four.")
    local answer = ctx:choose {
      { "Buy his willow bark (a cure)", gold = loot.gold(ctx, 2) },
      { ("Sweat it out in his stack (%d%% HP each)"):format(harm), risky = true },
      { ("Swallow a spider in dough (%d%% a cure, or else poison)"):format(odds), risky = true },
      "Walk on (nothing now; it comes back soon, and worse)",
    }
    if answer == 1 then
      ctx:say("It works. He is a little ashamed of it, beside the spider.")
    elseif answer == 2 then
      ctx:say("By morning you have shaken the stack down, and he has you build it up again.")
      party.hurt(ctx, harm)
    elseif answer == 4 then
      ctx:say('Within the hour you feel wonderful. "That\'s it, all right," he calls after you.')
      ctx:queue("quartan_returns", { after = 3, unavoidable = true })
    elseif ctx:chance(odds) then
      ctx:say("You feel it walk down and have a word.")
    else
      ctx:say("The shaking stops. He looks in the jar, and asks if yours had a stripe.")
      party.inflict(ctx, "poison")
    end
  end,
}

event "quartan_returns" {
  name = "The Fourth Day",
  kind = "story",
  play = function(ctx)
    local harm = 40
    ctx:say("The fen ague keeps its appointment to the minute. The road goes soft at the edges, "
      .. "and there are people on it whom you know to be dead.")
    local answer = ctx:choose {
      { ("Lie down until it breaks (%d%% HP each)"):format(harm), risky = true },
      { "Dose it with a Hi-Potion", item = "hi_potion" },
      { "Have it out with them (a fight, with ATK and speed down)", risky = true },
    }
    if answer == 1 then
      ctx:say("You wake in a damp patch of your own shape, cured.")
      party.hurt(ctx, harm)
    elseif answer == 2 then
      ctx:say("They look at the bottle, and say that they only came to see how you were.")
    else
      party.stage(ctx, "atk", -1)
      party.stage(ctx, "speed", -1)
      ctx:battle(encounters.several(ctx, { "ghost", name = "Late Aunt" }), { flee = false })
      ctx:say("The fever breaks. You have done a good deal of damage to a signpost.")
    end
  end,
}

-- A quest.

event "hearth_turf" {
  name = "The Setchells' Fire",
  kind = "quest", biomes = { "swamp" },
  available = function(ctx) return not ctx.state.hearth_turf_carrier end,
  play = function(ctx)
    local hero = party.anyone(ctx)
    ctx:say("The Setchells' turf fire has not been out in three hundred years, and the fen has "
      .. "reached the fender. Old Setchell is staying. He wants the fire taken to his daughter.")
    local answer = ctx:choose {
      text = '"She married dry. She can pay."',
      { "Buy his lidded pot to carry it in", gold = loot.gold(ctx, 1) },
      ("Let %s carry it in a hat (a burn)"):format(hero.name),
      "Tell him that you are not going that way",
    }
    if answer == 3 then return ctx:say("He nods, and moves it up onto a chair.") end
    if answer == 2 then ctx:inflict(hero, "burn") end
    ctx:say("He lifts one turf out with his fingers, and sits back down in the dark. Out on the "
      .. "water, some small green lights turn to follow you.")
    ctx.state.hearth_turf_carrier = hero.name
    ctx:queue("hearth_turf_home", { after = 3 })
  end,
}

event "hearth_turf_home" {
  name = "A Cold Grate",
  kind = "story",
  play = function(ctx)
    local carrier, pay = ctx.state.hearth_turf_carrier or ctx.leader.name, loot.gold(ctx, 3)
    local heirloom = loot.item(ctx, "gear")
    ctx.state.hearth_turf_carrier = nil
    ctx:say(("You are in sight of Setchell's daughter's chimney when the marsh lights close in. "
      .. "They want the old fire, and %s has one red spark of it left."):format(carrier))
    local answer = ctx:choose {
      { ("Keep it alight (a fight with DEF down; her %s)"):format(content("item", heirloom).name),
        offers = heirloom, risky = true },
      ("Let them have it, and light another on the quiet (+%d gold)"):format(pay),
    }
    if answer == 1 then
      party.stage(ctx, "def", -1)
      ctx:battle(encounters.several(ctx, "marsh_light"))
      ctx:say("She lays it in the grate and smells the smoke. She does not ask after her father.")
      ctx:give { item = heirloom }
      memoir.note(ctx, "The Setchells' fire burned on, in a house that stayed where it was put.")
    else
      ctx:say("She says that she would know it anywhere, and calls the children in to look.")
      ctx:give { gold = pay }
      memoir.note(ctx, "Five generations of Setchells sat up nights with a fire that you lit.")
    end
  end,
}
