-- Side quests. Each opens with an event of kind "quest", which leaves a note in ctx.state and
-- queues the next part. Later parts are of kind "story", so that they are never drawn by chance.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

-- For `available`: a quest is not offered again while its note is there.
local function unless_open(key)
  return function(ctx) return ctx.state[key] == nil end
end

local function follow_up(ctx, key, note, event, after)
  ctx.state[key] = note
  ctx:queue(event, { after = after })
end

-- Reads a note and clears it at once, since a lost battle would end the event early.
local function take_note(ctx, key)
  local note = ctx.state[key]
  ctx.state[key] = nil
  return note
end

event "ticking_parcel" {
  name = "The Ticking Parcel",
  kind = "quest",
  available = unless_open "parcel",
  play = function(ctx)
    ctx:say('A courier with no eyebrows hands you a parcel. "Clockmaker, up the road. Pays '
      .. 'double if the seal is whole." He leaves at a run.')
    local answer = ctx:choose {
      { "Lift the seal, skim the contents, and close it", talent = "trap_disarming" },
      "Carry it as it is",
      { "Tear it open and help yourself", risky = true },
    }
    if answer == 3 then
      ctx:say("So that is where the eyebrows went.")
      party.hurt(ctx, 20, party.anyone(ctx))
    end
    if answer ~= 2 then
      ctx:say("Under the clockwork is something that is certainly not a clock.")
      ctx:give { item = loot.item(ctx, "charm") }
    end
    follow_up(ctx, "parcel", answer == 3 and "torn" or "sealed", "clockmakers_door", 2)
  end,
}

local function salvage(ctx)
  if ctx:choose {
    text = '"Not all of them went off, over the years. Keep any that you bring up."',
    "Leave the family's letters where they are",
    { "Go down the well (a third of someone's HP, for two bombs)", risky = true },
  } == 1 then return end
  ctx:say("You find three that never went off. It turns out to be two.")
  party.hurt(ctx, 33, party.anyone(ctx))
  ctx:give { item = "bomb", count = 2 }
end

event "clockmakers_door" {
  name = "The Clockmaker",
  kind = "story",
  play = function(ctx)
    ctx:say("The clockmaker receives the parcel with tongs, and examines the seal.")
    if take_note(ctx, "parcel") ~= "torn" then
      ctx:say('"From my sister. She tries every year." He drops it down the well, which booms.')
      memoir.note(ctx, "The clockmaker died in bed at ninety. His sister was inconsolable.")
      ctx:give { gold = loot.gold(ctx, 5) }
      salvage(ctx)
    elseif ctx:choose { "Own up", { "Blame moths, and insist on the fee", risky = true } } == 1 then
      ctx:say('"Well, it was meant for my face, so I suppose that is a service."')
      ctx:give { gold = loot.gold(ctx, 1) }
    else
      ctx:say("He sighs, and winds up the doorman.")
      ctx:battle(encounters.several(ctx, "living_armour"))
      ctx:give { gold = loot.gold(ctx, 2.5) }
    end
  end,
}

local LANDMARKS = {
  { name = "the dead tree", riddle = "one who stands all day, and dressed only in summer" },
  { name = "the dry well", riddle = "one who is all throat, and has not drunk in years" },
  { name = "the milestone", riddle = "one who knows how far it is, and has never been" },
}

event "pirates_riddle" {
  name = "The Landlocked Pirate",
  kind = "quest",
  available = unless_open "pirate_spot",
  play = function(ctx)
    ctx:say("An old pirate buried his savings inland, for safety, and is now too stiff to dig. "
      .. "He will sell you the clue.")
    local answer = ctx:choose {
      { "Pay him", gold = loot.gold(ctx, 1.5) },
      { "Drink with him until it slips out", risky = true },
      "Leave him his pension",
    }
    if answer == 3 then return end
    if answer == 2 then
      ctx:say("He makes it himself, out of boots.")
      party.hurt(ctx, 15)
    end
    local spot = ctx:roll(#LANDMARKS)
    ctx:say(('"I left it with %s. Remember that!"'):format(LANDMARKS[spot].riddle))
    follow_up(ctx, "pirate_spot", spot, "pirates_field", 3)
  end,
}

event "pirates_field" {
  name = "The Pirate's Field",
  kind = "story",
  play = function(ctx)
    local spot = take_note(ctx, "pirate_spot") or ctx:roll(#LANDMARKS)
    ctx:say("This is the place. He buried his savings in one spot, and his crew in the others.")
    if ctx:check("search") then
      ctx:say("There is a peg-leg print beside " .. LANDMARKS[spot].name .. ".")
    end
    local question = {}
    for i, mark in ipairs(LANDMARKS) do question[i] = { "Dig at " .. mark.name, risky = true } end
    question[#question + 1] = "Give it up"
    local answer = ctx:choose(question)
    if answer == spot then
      ctx:say("The spade knocks on wood. It is the best sound there is.")
      ctx:give { gold = loot.gold(ctx, 6), item = loot.item(ctx, "gear") }
    elseif LANDMARKS[answer] then
      ctx:say("The spade knocks on bone. The bone knocks back.")
      ctx:battle(encounters.several(ctx, "skeleton"))
    end
  end,
}

event "beast_bounty" {
  name = "Old Mischief",
  kind = "quest",
  available = unless_open "bounty",
  play = function(ctx)
    local beast = ctx:pick(encounters.natives(ctx), "monster")
    ctx:say(("The parish has a price on one %s, known as Old Mischief. It has seen off three "
      .. "hunters and a bishop."):format(content("monster", beast).name:lower()))
    local answer = ctx:choose { "Take the full price afterwards", "Settle for a third, in advance" }
    if answer == 2 then
      ctx:say("They count it out with the faces of people who have done this before.")
      ctx:give { gold = loot.gold(ctx, 2) }
    end
    follow_up(ctx, "bounty", { beast = beast, paid = answer == 2 }, "mischiefs_trail", 1)
  end,
}

event "mischiefs_trail" {
  name = "The Trail of Old Mischief",
  kind = "story",
  play = function(ctx)
    local hunt = take_note(ctx, "bounty") or {}
    ctx:say("You find its drinking place, and the bishop's hat. It will be back.")
    local answer = ctx:choose {
      { "Rebuild the last hunter's deadfall so that it works", talent = "trap_disarming" },
      { "Leave it a potion, doctored with nightshade", item = "potion" },
      "Study its tracks, and meet it at full strength",
      "Drop the hunt",
    }
    if answer == 4 then return end
    if answer == 3 then
      ctx:say("It leads with the left. It is also much larger than you were told.")
      ctx:say("The bishop kept a flask in that hat, and has no use for it just now.")
      ctx:give { item = "holy_water", identified = true }
    else
      ctx:say("In the night you hear it fall for that. A limping trail leads on.")
    end
    local note = { beast = hunt.beast, paid = hunt.paid, lame = answer < 3 }
    follow_up(ctx, "bounty", note, "mischiefs_lair", 1)
  end,
}

event "mischiefs_lair" {
  name = "The Lair of Old Mischief",
  kind = "story",
  play = function(ctx)
    local hunt = take_note(ctx, "bounty") or {}
    ctx:say("Old Mischief waits among its trophies. It has cleared a space for yours.")
    if ctx:choose { { "Finish it", risky = true }, "Back away" } == 2 then return end
    local beast = hunt.beast or ctx:pick(encounters.natives(ctx), "monster")
    local level = hunt.lame and ctx.level + 1 or ctx.level * 3 // 2 + 2
    ctx:battle(encounters.led_by(ctx, { beast, level = level, name = "Old Mischief" }))
    ctx:say("The hunters have no more use for their kit. The bishop is at the back, and fine.")
    memoir.note(ctx, "The bishop you freed preached on it every week for thirty years.")
    ctx:give { gold = hunt.paid and 0 or loot.gold(ctx, 6), item = loot.item(ctx, "weapon") }
  end,
}

event "homesick_knight" {
  name = "The Homesick Knight",
  kind = "quest",
  min_level = 4,
  available = unless_open "knights_bones",
  play = function(ctx)
    ctx:say('A ghost sits on his own ribcage. "I was nearly home," he says. "Would you? The '
      .. 'armour too, if you can bear it. She always liked the armour."')
    local answer = ctx:choose {
      "Carry him, armour and all (slower in the next battle)",
      "Carry only the skull",
      { "Take the armour, and leave him", risky = true },
    }
    if answer == 3 then
      ctx:battle(encounters.several(ctx, "ghost"))
      ctx:give { item = loot.item(ctx, "armour") }
      return
    end
    ctx:say("He gives directions from inside the sack, all of them to inns that have closed.")
    if answer == 1 then
      party.stage(ctx, "speed", -1)
    end
    follow_up(ctx, "knights_bones", answer == 1 and "armoured" or "skull", "knights_home", 2)
  end,
}

event "knights_home" {
  name = "The Knight's Gate",
  kind = "story",
  play = function(ctx)
    ctx:say("The house is four walls and a rowan. A second ghost stands at the gate, arms folded.")
    memoir.note(ctx, "The dead knight you carried home was kept in for the next ninety years.")
    if take_note(ctx, "knights_bones") == "armoured" then
      ctx:say('"Ninety years," she says, and then, "You kept it polished." They go in together, '
        .. "and leave the steel on the step.")
      ctx:give { item = loot.item(ctx, "armour") }
    else
      ctx:say('"Is that all of him?" she says. "Well, it is the part I wanted a word with."')
    end
    local answer = ctx:choose {
      text = "She puts her head back through the wall. He wants burying, and it is all flint.",
      "Dig the grave, for her locket (weaker and slower in the next battle)",
      "Take the price of his carriage, and leave him under the rowan",
    }
    if answer == 1 then
      ctx:say("It takes two days. She has you move it once, for the view.")
      party.stage(ctx, "atk", -1)
      party.stage(ctx, "speed", -1)
      ctx:give { item = loot.item(ctx, "charm") }
    else
      ctx:say("It is under the hearth, in the coin of three kings ago.")
      ctx:give { gold = loot.gold(ctx, 2) }
    end
  end,
}

event "warm_egg" {
  name = "The Warm Egg",
  kind = "quest",
  biomes = { "desert", "tundra", "swamp", "volcano" },
  available = unless_open "drake_egg",
  play = function(ctx)
    ctx:say("An egg lies in the wreck of a poacher's cart. It gives off sparks, more and more "
      .. "slowly.")
    local answer = ctx:choose { "Keep it alive on your mana, and carry it", "Make an omelette" }
    if answer == 1 then
      ctx:say("It takes what you offer and knocks twice, from inside.")
      party.mana(ctx, -40)
    else
      ctx:say("It is the best meal of your life. Far off, something is calling, over and over.")
      party.heal(ctx, 100)
    end
    ctx.state.drake_egg = answer == 1 and "kept" or "eaten"
    ctx:queue("eggs_mother", { after = 3, unavoidable = true })
  end,
}

event "eggs_mother" {
  name = "The Egg's Mother",
  kind = "story",
  play = function(ctx)
    local eaten = take_note(ctx, "drake_egg") == "eaten"
    ctx:say("A thunder drake lands across the road, and sniffs you from boots to breath.")
    local answer = ctx:choose {
      { "Give her the egg", refuse = eaten and "You ate it." },
      { "Throw gold, and run while she counts it", gold = loot.gold(ctx, 4) },
      { "Stand your ground", risky = true },
    }
    if answer == 1 then
      ctx:say("It hatches in her jaws. She scratches loose something that was stuck in her scales.")
      memoir.note(ctx, "A young drake, hatched from your pack, never ate anyone of your height.")
      ctx:say("The wind of her going stays at your back.")
      ctx:give { item = loot.item(ctx, "charm"), gold = loot.gold(ctx, 3) }
      party.stage(ctx, "speed", 1)
      return
    end
    if answer == 3 then
      ctx:battle(encounters.led_by(ctx, { "thunder_drake", level = ctx.level + 3 }))
    end
    if not eaten then
      ctx:say("A collector gives you a fortune for the egg. You do not sleep well on it.")
      memoir.note(ctx, "The drake's egg that you sold hatched in the collector's best room.")
      ctx:give { gold = loot.gold(ctx, 10) }
    end
  end,
}

event "cheese_venture" {
  name = "A Future in Cheese",
  kind = "quest",
  min_level = 3,
  available = unless_open "cheese_stake",
  play = function(ctx)
    ctx:say("A carter is taking one enormous cheese to a town that has none. She offers to "
      .. "double any stake, provided that it gets past the bandits.")
    local stakes = { loot.gold(ctx, 2), loot.gold(ctx, 6) }
    local stake = stakes[ctx:choose {
      { "Buy a wedge of the venture", gold = stakes[1] },
      { "Buy half", gold = stakes[2] },
      "Accept a sample, and wish her luck",
    }]
    if stake then
      ctx:say("She carves your name in the rind, and rolls on ahead.")
      follow_up(ctx, "cheese_stake", stake, "cheese_at_bay", 3)
    else
      party.heal(ctx, 10)
    end
  end,
}

event "cheese_at_bay" {
  name = "The Cheese at Bay",
  kind = "story",
  play = function(ctx)
    local stake = take_note(ctx, "cheese_stake") or loot.gold(ctx, 1)
    ctx:say("You smell your investment before you see it. It stands at the top of the last "
      .. "hill, with bandits between it and the town.")
    local answer = ctx:choose {
      { "Clear the road, and double your stake", risky = true },
      "Kick out the chocks (even odds: treble, or nothing)",
      "Sell to the bandits at cost",
    }
    if answer == 1 then
      ctx:battle(encounters.several(ctx, "bandit"))
      ctx:say("The town turns out with bread already buttered.")
      ctx:give { gold = 2 * stake, exp = 20 }
    elseif answer == 3 then
      ctx:say("They have never bought anything before, and are shy about it.")
      ctx:give { gold = stake }
    elseif ctx:chance(50) then
      ctx:say("It goes through the bandits and stops in the market square, already famous.")
      ctx:give { gold = 3 * stake }
    else
      ctx:say("It goes through the bandits, through the town, and on. It may be going still.")
      memoir.note(ctx, "Your runaway cheese was sighted for years, always heading downhill.")
    end
  end,
}

event "crystal_cutter" {
  name = "Half a Crystal",
  kind = "quest",
  min_level = 8,
  available = unless_open "half_crystal",
  play = function(ctx)
    ctx:say('A gem cutter shows you half a crystal. "My old partner has the rest, and sooner '
      .. 'than speak to him I will give you this. They knit, if you hold them together."')
    if ctx:choose { "Go after the other half", "Sell this half to the next pedlar" } == 1 then
      ctx:say("It tugs in your pocket like a dog that knows the way.")
      follow_up(ctx, "half_crystal", true, "other_cutter", 2)
    else
      ctx:give { gold = loot.gold(ctx, 3) }
    end
  end,
}

event "other_cutter" {
  name = "The Other Half",
  kind = "story",
  play = function(ctx)
    take_note(ctx, "half_crystal")
    ctx:say('The partner has done well, and has guards. "Did she mention me?" he asks, and '
      .. "then names a spiteful price.")
    local answer = ctx:choose {
      { "Tell him, truthfully, that her half is better cut", talent = "appraise" },
      { "Pay it", gold = loot.gold(ctx, 6) },
      { "Take it", risky = true },
      "Give him her half, and say that she sent it",
    }
    if answer == 4 then
      ctx:say("He is quiet for a while. Then he leaves you the till, and goes to find his hat.")
      memoir.note(ctx, "The two gem cutters shared a bench again, and bickered to the end.")
      ctx:give { gold = loot.gold(ctx, 5) }
      return
    elseif answer == 1 then
      ctx:say("He throws his at your head.")
    elseif answer == 3 then
      ctx:battle(encounters.several(ctx, "guard", 1))
    end
    ctx:say("The halves meet with a click, and bear no grudge at all.")
    ctx:give { crystal = loot.job(ctx) }
  end,
}
