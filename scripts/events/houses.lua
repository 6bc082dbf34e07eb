-- Houses. Whoever lives in one tells the party something true.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

local INSIGHTS = {
  battle = {
    "Be twice as quick as the quickest of them and you act twice a round.",
    "No blade reaches the back row while somebody stands in front. Arrows and spells do.",
    "A blade reaches its own column and the next. From the middle, that is all three.",
    "A critical hit ignores whatever has been done to the target's DEF, good or bad.",
    "Defending halves every hit until your next turn. It does nothing for poison.",
    "Out of mana? Hit something. A weapon gives a little back when a plain blow lands.",
  },
  ailments = {
    "Poison, burns and curses only bite in battle. You can walk with them all day.",
    "Nobody under a curse can be healed by potion or spell. Lift the curse first.",
    "Any hit wakes a sleeper, but poison does not. Poison first, then the lullaby.",
    "Paralysis never wears off. Cure it, or sleep at an inn.",
    "A hit of fire thaws the frozen, so mind what you follow your ice with.",
  },
  crystals = {
    "Use a crystal in battle and it opens up. It only learns so much from one fight, mind.",
    "What a crystal has learnt stays in the crystal. Pass it to a friend and see.",
    "Any two crystals in one hand ring together, even twins. Three make three pairs.",
    "A crystal's abilities take no room in your loadout.",
  },
  road = {
    "A free Long Rest comes round again in ten stops. An inn's bed doesn't use it up.",
    "A boss that beats you will be waiting at the end of the next section.",
    "When your great errand is done, only a Revive already in the bag will save you.",
    "Monsters grow with every stop you make, whether you fought there or had tea.",
  },
}

-- A topic starts at a random line and goes on from there, so that nothing is said twice running.
local function insight(ctx, speaker, topic)
  local lines, key = INSIGHTS[topic], "insight_" .. topic
  ctx.state[key] = (ctx.state[key] or ctx:roll(#lines)) % #lines + 1
  ctx:say(("%s: \"%s\""):format(speaker, lines[ctx.state[key]]))
end

-- Read from the type chart, so it stays true when a mod changes that.
local function weakness(monster)
  local strong = {}
  for _, attack in ipairs(all "type") do
    if (attack.against[monster.type] or 1) > 1 then strong[#strong + 1] = attack.name end
  end
  local advice = #strong > 0 and "use " .. table.concat(strong, " or ") or "no type helps"
  return ("\"The %s: %s.\""):format(monster.name, advice)
end

event "two_sergeants" {
  name = "The Two Sergeants",
  kind = "house",
  play = function(ctx)
    ctx:say("Hob and Dunnock fought on opposite sides of a war, and now share a stove and "
      .. "three legs. Each wants you to ignore the other.")
    insight(ctx, "Hob", "battle")
    insight(ctx, "Dunnock", "battle")
    local answer = ctx:choose {
      text = "\"Well? Which of us is right?\"",
      { "Hob, who teaches with a broom handle (bruises, and ATK up for the next battle)",
        risky = true },
      "Dunnock, who teaches with salt cellars (a quarter of your mana, for DEF next battle)",
      { "Both, and here is something to drink to it", item = "potion" },
    }
    if answer == 1 then
      ctx:say("You learn a great deal, most of it from the floor.")
      party.hurt(ctx, 20)
      party.stage(ctx, "atk", 1)
    elseif answer == 2 then
      ctx:say("You hold the butter dish until dawn against heavy mustard.")
      party.mana(ctx, -25)
      party.stage(ctx, "def", 1)
    else
      ctx:say("They weep, sing two anthems at once, and give you what they kept for each other.")
      memoir.note(ctx, "Two old sergeants were buried in one grave, each under the wrong flag.")
      ctx:give { item = "bomb", count = 2 }
    end
  end,
}

event "lodger_in_the_loft" {
  name = "The Lodger in the Loft",
  kind = "house", weight = 6,
  available = party.has_room,
  play = function(ctx)
    local class = assert(party.candidate(ctx))
    ctx:say("A midwife has a stranger in her loft, found in a ditch with a fever and a crystal.")
    insight(ctx, "The midwife", "ailments")
    ctx:say(("The name in the boots is %s, %s. %s"):format(class.hero, class.name,
      class.description))
    local answer = ctx:choose {
      text = "\"Whoever gets that one up can keep it. I need the loft for apples.\"",
      { "Brew something from her herb rack", talent = "alchemy" },
      { "Spare a potion", item = "potion" },
      { "Sit up all night with cold cloths (half your mana)", risky = true },
      "Leave it to nature",
    }
    if answer == 4 then return ctx:say("She sighs, and starts stacking apples round the edges.") end
    if answer == 1 then
      ctx:say("The patient gets up to avoid a second dose.")
      ctx:give { item = "potion" }
    elseif answer == 2 then
      ctx:say("One eye opens. \"I owe you a life. Will this one do?\"")
    else
      party.mana(ctx, -50)
      ctx:say("The fever breaks at dawn. You are told that you look terrible.")
    end
    party.welcome(ctx, class)
  end,
}

event "naturalist" {
  name = "The Naturalist",
  kind = "house",
  play = function(ctx)
    ctx:say("Doctor Quill has been bitten by everything that lives here, and has it all indexed.")
    local natives = encounters.natives(ctx)
    for _ = 1, math.min(3, #natives) do
      ctx:say(weakness(content("monster", table.remove(natives, ctx:roll(#natives)))))
    end
    local subject = party.anyone(ctx)
    local answer = ctx:choose {
      text = "\"I could use a pair of hands. Or just the one arm.\"",
      "Hold the ladder, for a small tip",
      { "Fetch her a fresh specimen, for a large one", risky = true },
      { "Lend her " .. subject.name .. "'s arm, for the run of her cabinet", risky = true,
        refuse = subject:has "poison" and "She needs someone who is not poisoned yet." },
    }
    if answer == 1 then
      ctx:say("She comes down with a jar, a wasp sting and your fee.")
      ctx:give { gold = loot.gold(ctx, 1) }
    elseif answer == 2 then
      ctx:battle(encounters.pack(ctx))
      ctx:say("\"I did say fresh, not flat.\" She pays all the same.")
      ctx:give { gold = loot.gold(ctx, 3) }
    else
      ctx:say("\"Fascinating. It isn't usually that colour.\"")
      party.hurt(ctx, 15, subject)
      ctx:inflict(subject, "poison")
      memoir.note(ctx, "Doctor Quill's great work had a colour plate of an arm that you knew.")
      ctx:give { item = loot.items(ctx, 2, "potion"), identified = true }
    end
  end,
}

event "shard_cutter" {
  name = "The Shard Cutter",
  kind = "house", min_level = 5,
  play = function(ctx)
    ctx:say("An old man splits fallen stones on his doorstep. His granddaughter does the talking, "
      .. "and most of the counting of fingers.")
    insight(ctx, "The girl", "crystals")
    local price = math.max(80, loot.gold(ctx, 3))
    local answer = ctx:choose {
      text = "\"One stone in three has a crystal in. You pay before he splits it.\"",
      { "Weigh each in your hand, and buy the right one", talent = "appraise", gold = 2 * price },
      { "Buy a stone", gold = price, risky = true },
      "Sweep the yard, and breathe the dust (restores mana)",
    }
    if answer == 3 then
      ctx:say("You sneeze sparks for an hour, and feel ready for anything.")
      party.mana(ctx, 50)
    elseif answer == 1 or ctx:roll(3) == 3 then
      ctx:say("It falls open like an egg, and the yard turns blue.")
      ctx:give { crystal = loot.job(ctx) }
    else
      ctx:say("It is stone all the way through. She gives you the sweepings, in water.")
      ctx:give { item = "ether", identified = true }
    end
  end,
}

event "mapmaker" {
  name = "The Mapmaker",
  kind = "house",
  play = function(ctx)
    ctx:say("Ansa Vell redraws her maps after every shardfall, and has not been outdoors in years.")
    local elsewhere = {}
    for _, biome in ipairs(all "biome") do
      if biome.id ~= ctx.biome then elsewhere[#elsewhere + 1] = biome end
    end
    local biome = ctx:pick(elsewhere) or content("biome", ctx.biome)
    ctx:say(("She taps %s. \"%s\""):format(biome.name,
      biome.rule ~= "" and biome.rule or biome.description))
    insight(ctx, "Her parrot", "road")
    local pending = ctx.state.treasure_map and "You have one cross to find already."
    local answer = ctx:choose {
      text = "One sheet has a cross on it, two stops up the road.",
      { "Buy the map", gold = loot.gold(ctx, 2), refuse = pending },
      { "Memorise it while she feeds the parrot, all but the small print", refuse = pending },
      "Sell her news of the road behind you",
    }
    if answer == 3 then
      ctx:say("\"A lake? Since when?\" She reaches wearily for the blue.")
      ctx:give { gold = loot.gold(ctx, 1.5) }
    else
      ctx.state.treasure_map = answer == 1 and "bought" or "memorised"
      ctx:queue("cross_on_the_map", { after = 1 })
    end
  end,
}

event "cross_on_the_map" {
  name = "The Cross on the Map",
  kind = "story",
  play = function(ctx)
    local map = ctx.state.treasure_map
    ctx.state.treasure_map = nil
    ctx:say("The cross turns out to mark two mounds, side by side.")
    if map == "bought" then
      ctx:say("The small print says: \"Left one is the gold. Right one is the owner.\"")
      if ctx:choose {
        text = "Smaller print adds that he was buried in his jewellery.",
        "Dig the left one, and let him lie",
        { "Dig both", risky = true },
      } == 2 then
        ctx:say("He has been expecting somebody like you, and has had friends in.")
        ctx:battle(encounters.several(ctx, "skeleton", 1))
        ctx:give { item = loot.item(ctx, "charm") }
      end
    elseif ctx:choose { { "Dig one, at even odds", risky = true }, "Let them lie" } == 2 then
      return
    elseif ctx:chance(50) then
      ctx:say("The spade strikes something that says \"Ow.\"")
      ctx:battle(encounters.several(ctx, "skeleton", 1))
    end
    ctx:say("The box is where he left it.")
    ctx:give { gold = loot.gold(ctx, 5), item = loot.item(ctx, "gear") }
  end,
}

event "kind_sisters" {
  name = "The Kind Sisters",
  kind = "house", biomes = { "forest", "swamp" }, min_level = 4, weight = 15,
  play = function(ctx)
    ctx:say("Two sweet old ladies have a stew on. By the door stands a row of boots, "
      .. "none of them their size.")
    insight(ctx, "The elder, fondly", "ailments")
    local answer = ctx:choose {
      text = "\"Eat up, dear. You're all gristle.\"",
      { "Name the third herb, and swap the bowls", talent = "alchemy" },
      "Remember an appointment, and leave a little gold for their trouble",
      { "Ask whose boots those are", risky = true },
      { "Eat. It does smell nourishing", risky = true },
    }
    if answer == 1 then
      ctx:say("They go face down in the dumplings. You see yourself out by way of the pantry.")
      ctx:give { item = loot.items(ctx, 3, "potion"), identified = true }
    elseif answer == 2 then
      ctx:say("The door unlocks itself at the chink of coin.")
      ctx:take { gold = loot.gold(ctx, 1) }
    elseif answer == 3 then
      ctx:say("\"Oh, Agnes. It's one of the clever ones.\"")
      ctx:battle { "witch", #ctx.party > 1 and "witch" or nil }
      ctx:say("The boots' owners left more than boots.")
      memoir.note(ctx, "Travellers past the two sisters' cottage took to arriving, boots and all.")
      ctx:give { gold = loot.gold(ctx, 2), item = loot.item(ctx, "gear") }
    else
      ctx:say("It is delicious, and you have never felt so well or so sleepy.")
      party.heal(ctx, 60)
      ctx:say("You wake being measured, and go out through the shutters with a hex at your back.")
      ctx:inflict(party.anyone(ctx), "curse")
    end
  end,
}

event "man_under_the_table" {
  name = "The Man Under the Table",
  kind = "house", min_level = 3,
  available = function(ctx) return not ctx.state.smuggler end,
  play = function(ctx)
    ctx:say("A weaver pours you tea and talks rather loudly. Her tablecloth is breathing.")
    insight(ctx, "The weaver", "road")
    ctx:say("Fists hit the door: the excise, after a shard smuggler. \"My sister keeps a shop,\" "
      .. "whispers the tablecloth, \"and she never forgets a thing.\"")
    local answer = chests.choose(ctx, {
      { "Swear that you are alone (two times in three, they believe it)", risky = true },
      { "Slip him out by the padlocked coal hatch", lock = true },
      "Lift the cloth, for the reward",
    })
    if answer == 3 then
      ctx.state.smuggler = "sold"
      ctx:say("He is led off, studying your face. The weaver takes back your tea.")
      memoir.note(ctx, "The smuggler you sold served nine years, and drew your face on the wall.")
      return ctx:give { gold = loot.gold(ctx, 4) }
    end
    if answer == 1 and ctx:roll(3) == 1 then
      ctx:say("The table sneezes.")
      ctx:battle(encounters.several(ctx, "guard"))
    end
    ctx.state.smuggler = "saved"
    ctx:say("When the coast is clear he pays you out of his hat. \"Look for a shop with no sign.\"")
    memoir.note(ctx, "The smuggler you hid died rich, and would only ever dine under the table.")
    ctx:give { item = loot.item(ctx, "potion") }
  end,
}
