-- Caves: things kept in the dark, and the talents that get them out.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

event "voice_in_the_shaft" {
  name = "A Voice Down the Shaft",
  kind = "cave",
  weight = 6,
  available = party.has_room,
  play = function(ctx)
    local class = assert(party.candidate(ctx))
    ctx:say(('"Quietly, please," says a hole in the floor. "I am %s the %s, my rope has gone, '
      .. 'and the ceiling down here is made of bats."'):format(class.hero, class.name))
    ctx:say(class.hero .. ": " .. class.description)
    local answer = ctx:choose {
      "Wait for the bats to fly at dusk (a companion, out of mana)",
      { "Jump down and clear them out together (a companion, and the pack)", risky = true },
      "Fetch a rope, and travel on without company",
    }
    if answer == 1 then
      ctx:say(class.hero .. " keeps perfectly still for nine hours, and comes up spent.")
      local companion = assert(party.welcome(ctx, class))
      ctx:mana(companion, -companion.mana)
    elseif answer == 2 then
      ctx:say('"That," says ' .. class.hero .. ', "was not quietly."')
      party.welcome(ctx, class)
      ctx:battle(encounters.several(ctx, "cave_bat"))
      ctx:say("Under the roost lies the pack, in need of a wipe.")
      ctx:give { gold = loot.gold(ctx, 2), item = "potion" }
    else
      ctx:say(class.hero .. " pays for the rope, and goes off to fall down something else.")
      ctx:give { gold = loot.gold(ctx, 3) }
    end
  end,
}

event "smugglers_grotto" {
  name = "The Smugglers' Grotto",
  kind = "cave",
  play = function(ctx)
    ctx:say('Lanterns, crates, and a lookout in the way. "Members only," he says.')
    local entry = ctx:choose {
      { "Buy a membership", gold = loot.gold(ctx, 1) },
      { "Apply by force", risky = true },
      "Leave them to it",
    }
    if entry == 3 then return end
    if entry == 2 then
      ctx:battle(encounters.several(ctx, "bandit"))
      ctx:say("The quartermaster steps over her staff and opens the ledger. Prices have fallen.")
    end
    local stock = loot.items(ctx, 4)
    stock.markup = entry == 2 and -30 or -15
    stock.text = '"All of it fell off a wagon. We had to push quite hard."'
    ctx:shop(stock)

    local job = chests.choose(ctx, {
      text = '"One more thing. We lost the key to a strongbox, and there are excise men outside."',
      { "Open the box for a share", lock = true },
      { "See off the excise men for a wage", risky = true },
      "Leave by the back way",
    })
    if job == 1 then
      ctx:say("Inside, among other things, is the key.")
      ctx:give { gold = loot.gold(ctx, 4) }
    elseif job == 2 then
      ctx:battle(encounters.several(ctx, "guard"))
      ctx:say("She pays on the spot, and asks you to sign nothing.")
      ctx:give { gold = loot.gold(ctx, 3) }
    end
  end,
}

-- What the roof does when it will bear this many more swings: a careful player can read it.
local ROOF_SIGNS = {
  [0] = { "A pit prop groans.", "A crack runs across the roof, and the rats leave." },
  [1] = { "A pit prop groans.", "Dust trickles down your neck." },
}

event "silver_seam" {
  name = "The Silver Seam",
  kind = "cave",
  play = function(ctx)
    ctx:say("The miners left a pick, a seam that widens as it goes, and a sign: DUST, THEN "
      .. "GROANS, THEN RUN.")
    local swings_left = ctx:between(1, 4)
    local is_safe = ctx:talented("trap_disarming") ~= nil
    if is_safe then
      ctx:say("A bad roof is only a trap that nobody meant. You wedge it, and it will hold.")
      swings_left = math.huge
    end
    local ore, sign = 0, "The roof looks sound, for now."
    for depth = 1, 5 do
      local answer = ctx:choose {
        text = sign,
        { "Swing the pick", risky = depth > 1 and not is_safe },
        depth == 1 and "Leave it be" or ("Leave with %d gold in ore"):format(ore),
      }
      if answer == 2 then break end
      if swings_left == 0 then
        ctx:say("The mountain sits down. You get out; the ore does not.")
        party.hurt(ctx, 30)
        return
      end
      ore, swings_left = ore + loot.gold(ctx, 0.5 + 0.4 * depth), swings_left - 1
      sign = ctx:pick(ROOF_SIGNS[swings_left] or { "Silver, and silence overhead." })
    end
    ctx:say("You walk out softly, and shut nothing behind you.")
    ctx:give { gold = ore }
  end,
}

local function true_tomb(ctx)
  ctx:say("But the candle leans. Behind the coffin is a second door, ringed with little holes.")
  if ctx:check("trap_disarming") then
    ctx:say("You plug the holes with candle wax. The door spits, and nothing comes out.")
  elseif ctx:choose { { "Open it and take the darts", risky = true }, "Let her lie" } == 1 then
    party.hurt(ctx, 25, party.anyone(ctx))
  else
    return
  end
  ctx:say("Here lies the locksmith herself, with everything she did not trust to a lock.")
  memoir.note(ctx, "The locksmiths' guild denied for ever that its founder had been burgled.")
  ctx:give { gold = loot.gold(ctx, 4), item = loot.item(ctx, "gear") }
end

event "locksmiths_tomb" {
  name = "The Locksmith's Tomb",
  kind = "cave",
  play = function(ctx)
    ctx:say("A gate closes off the passage, inscribed GO ON, THEN. Beyond it, her apprentices "
      .. "lie in niches round a gilded coffin.")
    local way = ctx:choose {
      text = "The keyhole has a shutter, and the shutter has a slot for coins.",
      { "Pay for one try at the lock", gold = loot.gold(ctx, 1),
        risky = not ctx:talented("lockpicking") },
      "Decline the challenge",
      { "Break the hinges, loudly enough to wake the dead", risky = true },
    }
    if way == 2 then return end
    local is_picked = way == 1 and ctx:check("lockpicking")
    if way == 1 and not is_picked then
      local answer = ctx:choose {
        text = "The shutter drops. That leaves the hinges, and the apprentices.",
        { "Wake them", risky = true },
        "Admit defeat",
      }
      if answer == 2 then return end
    end
    if not is_picked then ctx:battle(encounters.several(ctx, "skeleton")) end
    ctx:say("The coffin holds a consolation prize, and no locksmith.")
    ctx:give { gold = loot.gold(ctx, 2), item = loot.item(ctx, "potion") }
    if ctx:check("search") then
      true_tomb(ctx)
    end
  end,
}

-- The colours are dealt afresh each time; what lives beside a cap tells the truth about it.
local CAPS = {
  {
    clue = "nibbled by a three-legged newt, which is growing a fourth and too sleepy to use it",
    eat = function(ctx)
      ctx:say("It tastes of wet dog. Your cuts close like mouths, and your legs turn to dough.")
      party.heal(ctx, 60)
      party.stage(ctx, "speed", -1)
    end,
  },
  {
    clue = "home to a snail that crosses the cave while you blink, and cannot think why",
    eat = function(ctx)
      ctx:say("The drips from the roof slow down to let you pass. Your wits are left behind.")
      party.stage(ctx, "speed", 2)
      party.mana(ctx, -40)
    end,
  },
  {
    clue = "ringed by moths that lie very still, giving off sparks",
    eat = function(ctx)
      ctx:say("Magic floods in. Lunch leaves to make room.")
      party.mana(ctx, 100)
      party.hurt(ctx, 20)
    end,
  },
}

event "glowcap_garden" {
  name = "The Glowcap Garden",
  kind = "cave",
  biomes = { "meadow", "forest", "swamp" },
  play = function(ctx)
    ctx:say("Three kinds of mushroom light the cave. Even you know better than to mix them.")
    local question = { { "Stew them properly, and bottle it", talent = "alchemy" } }
    local colours = { "blue", "amber", "violet" }
    question.text = "Raw, each takes something for what it gives."
    for i, cap in ipairs(CAPS) do
      local colour = table.remove(colours, ctx:roll(#colours))
      ctx:say(("The %s ones are %s."):format(colour, cap.clue))
      question[i + 1] = { "Eat the " .. colour, risky = true }
    end
    question[#question + 1] = { "Stay hungry" }
    local answer = ctx:choose(question)
    if answer == 1 then
      ctx:say("The pot will glow for a month.")
      ctx:give { item = loot.items(ctx, 3, "potion"), identified = true }
    elseif CAPS[answer - 1] then
      CAPS[answer - 1].eat(ctx)
    end
  end,
}

event "sleeping_hoarder" {
  name = "Something Large, Asleep",
  kind = "cave",
  min_level = 8,
  available = function(ctx) return #encounters.natives(ctx, "semi_boss") > 0 end,
  play = function(ctx)
    local sleeper = ctx:pick(encounters.natives(ctx, "semi_boss"))
    local prize = loot.item(ctx, "gear")
    ctx:say(("The draught in this cave goes in and out. %s lies asleep on a heap of other "
      .. "people's luggage."):format(content("monster", sleeper).name))
    local answer = ctx:choose {
      { "Spot the best piece from here, and hook it out", talent = "item_identification" },
      "Take the coins that have rolled clear",
      { "Ease out the thing it uses for a pillow (even odds)", risky = true },
      { "Strike first, for the whole heap", risky = true },
    }
    if answer == 2 then
      ctx:say("You pick them up one at a time, between snores.")
      ctx:give { gold = loot.gold(ctx, 1.5) }
    elseif answer == 1 or answer == 3 and ctx:chance(50) then
      ctx:say("It mutters, rolls over, and cuddles a saddle instead.")
      ctx:give { item = prize }
    else
      if answer == 3 then
        ctx:say("An eye opens beside your hand. You are lying on your stomach.")
        party.stage(ctx, "def", -1)
      else
        ctx:say("You have time to choose your footing, and even to spit on your hands.")
        party.stage(ctx, "atk", 1)
      end
      ctx:battle(encounters.led_by(ctx, sleeper, "cave_bat"))
      ctx:give { gold = loot.gold(ctx, 4), item = prize }
    end
  end,
}

event "early_echo" {
  name = "The Early Echo",
  kind = "cave",
  min_level = 4,
  play = function(ctx)
    ctx:say('"Hello?" says the cave. "Hello?" you call, before you can stop yourself. A shard '
      .. "in the roof has set the echo running ahead of the voice.")
    local answer = ctx:choose {
      "Strain to hear your next battle (DEF up for it, and a third of your mana)",
      { 'Follow your own voice saying "Found it!", and then "Ow"', risky = true },
      { "Hear what you are about to say, and refuse to say it", risky = true },
    }
    if answer == 1 then
      ctx:say('"Duck!" cries your own voice. "Left! Other left!" You take notes.')
      party.stage(ctx, "def", 2)
      party.mana(ctx, -33)
    elseif answer == 2 then
      ctx:say("It comes from behind a boulder. You look there, and duly say both.")
      party.hurt(ctx, 15, party.anyone(ctx))
      ctx:give { gold = loot.gold(ctx, ctx:check("search") and 5 or 3) }
    else
      ctx:say("The words hang there with nobody to have said them. They grow somebody.")
      local echoes = {}
      for i, hero in ipairs(ctx:allies()) do
        echoes[i] = { "ghost", level = ctx.level + 2, name = "Echo of " .. hero.name }
      end
      ctx:battle(echoes)
      ctx:say("You have the last word. It is good to know that the future can lose.")
      memoir.note(ctx, "The cave that answered first never spoke again until it was spoken to.")
      ctx:give { exp = 50, item = loot.item(ctx, "charm") }
    end
  end,
}
