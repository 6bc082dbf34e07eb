-- Rimefell Tundra's roads: herders, lost expeditions, and what lies under the ice.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"

event "two_inches_of_lake" {
  name = "Two Inches of Lake",
  kind = "battle", biomes = { "tundra" },
  play = function(ctx)
    ctx:say("They catch up with you at the edge of a tarn. The bank is waist-deep in snow, and the "
      .. "ice is black, and ticks.")
    local harm = 25
    local answer = ctx:choose {
      "Meet them on the ice (both sides take more damage)",
      "Dig into the drift (DEF up, speed down)",
      { ("Wade the outflow, so that they must (%d%% HP; they start frozen)"):format(harm),
        risky = true },
      { "Stand where the ice is sound (they take more damage)", talent = "trap_disarming" },
    }
    if answer == 2 then
      ctx:say("Nothing can get at your legs, and neither can you.")
      party.stage(ctx, "def", 1)
      party.stage(ctx, "speed", -1)
      ctx:battle(encounters.pack(ctx))
    elseif answer == 3 then
      ctx:say("You come out first, and have time to stamp your feet. Theirs have set.")
      party.hurt(ctx, harm)
      ctx:battle(encounters.afflict(encounters.pack(ctx), "freeze"))
    else
      ctx:say("They follow you out, and the ticking quickens.")
      if answer == 1 then party.inflict(ctx, "brittle") end
      ctx:battle(encounters.afflict(encounters.pack(ctx), "brittle"))
    end
  end,
}

event "musk_ox_ring" {
  name = "A Place in the Ring",
  kind = "battle", biomes = { "tundra" },
  play = function(ctx)
    local shield, bounty = 40, loot.gold(ctx, 3)
    ctx:say("The musk oxen have made their ring, horns out, with the calves and the herd-boy in "
      .. "the middle. Two of them shuffle apart for you. One calf is still out on the snow.")
    local answer = ctx:choose {
      ("Squeeze into the ring (shields of %d%% HP; ATK down)"):format(shield),
      { ("Stand over the calf (one more wolf, no way out; %d gold)"):format(bounty), risky = true },
      { "Dose the calf, so that it can run (the shields, at full ATK)", item = "potion" },
    }
    if answer == 2 then
      ctx:say("The wolf that was seeing to the calf comes to see to you.")
      ctx:battle(encounters.several(ctx, "frost_wolf", 1), { flee = false })
      ctx:say("The boy pays you in combed wool, which is worth more than the calf.")
      return ctx:give { gold = bounty }
    end
    if answer == 1 then
      ctx:say("It is like being a book on a full shelf. The boy does not look at the calf.")
      party.stage(ctx, "atk", -1)
    else
      ctx:say("It goes in between its mother's legs, and she gives you room to swing.")
    end
    for _, hero in ipairs(ctx:allies()) do ctx:shield(hero, hero.max_hp * shield // 100) end
    ctx:battle(encounters.several(ctx, "frost_wolf"))
  end,
}

event "pint_of_seal_oil" {
  name = "The Last Pint of Oil",
  kind = "battle", biomes = { "tundra" }, min_level = 10,
  play = function(ctx)
    local harm, heal = 15, 25
    ctx:say("The sun set on Tuesday and is not expected back. You have one pint of seal oil, and "
      .. "something is walking round the tent.")
    local answer = ctx:choose {
      ("Throw it, lit (they burn; the cold takes %d%% HP)"):format(harm),
      "Fill the lamp (you hit more often, and are easier to hit)",
      ("Drink it, and fight in the dark (heals %d%%; you miss more often)"):format(heal),
      { "Cut it with spirit, and throw half (they burn)", talent = "alchemy" },
    }
    if answer == 2 then
      ctx:say("You can see every one of them. You are the brightest thing for ninety miles.")
      for _, status in ipairs { "keen", "poised", "lucid", "marked" } do
        party.inflict(ctx, status)
      end
      ctx:battle(encounters.pack(ctx))
    elseif answer == 3 then
      ctx:say("It goes down in one piece. You feel about for the way out.")
      party.heal(ctx, heal)
      for _, status in ipairs { "dazzled", "clumsy", "muddled" } do party.inflict(ctx, status) end
      ctx:battle(encounters.pack(ctx))
    else
      ctx:say("For a moment it is day, and there they all are.")
      if answer == 1 then party.hurt(ctx, harm) end
      ctx:battle(encounters.afflict(encounters.pack(ctx), "burn"))
    end
  end,
}

-- What is to be seen at the depot. It tells a careful reader whether its owners are alive.
local DEPOT_SIGNS = {
  alive = {
    "The flag over it is still red.",
    "The dogs that left it have left other things too, and the foxes have not found them yet.",
  },
  dead = {
    "The flag over it has worn down to the hem.",
    "The tins wish long life to a king whom you have seen on very smooth coins.",
  },
}

event "depot_nine" {
  name = "Depot Nine",
  kind = "treasure", biomes = { "tundra" },
  play = function(ctx)
    local is_expected, heal = ctx:chance(50), 15
    ctx:say("A cairn of crates is marked FOR THE RETURNING PARTY. WE SHALL HAVE NOTHING ELSE. "
      .. ctx:pick(is_expected and DEPOT_SIGNS.alive or DEPOT_SIGNS.dead))
    if ctx:talented("search") then
      ctx:say(is_expected and "Far to the north, you make out four dots and a sledge."
        or "You find the returning party, two hundred yards off, under a smooth drift.")
    end
    local answer = ctx:choose {
      ("Take one meal, as any traveller may (heals %d%%)"):format(heal),
      { "Take it all (gold, a Potion; if they are alive, they will come)", risky = true },
    }
    if answer == 1 then
      ctx:say("You eat a biscuit with the help of a stone, and sign for it.")
      return party.heal(ctx, heal)
    end
    ctx:say("You build the empty crates up again, so that it looks the same from a distance.")
    ctx:give { gold = loot.gold(ctx, 2), item = "potion", identified = true }
    if is_expected then ctx:queue("returning_party", { after = 4, unavoidable = true }) end
  end,
}

event "returning_party" {
  name = "The Returning Party",
  kind = "story",
  play = function(ctx)
    local harm = 35
    ctx:say("Four men come up the road in harness, pulling a sledge. They do not seem to notice "
      .. "what it runs on, and their breath does not show.")
    local answer = ctx:choose {
      text = '"We reached Depot Nine," says the first. "It looked so well from a distance."',
      { "Pay for the stores, and for four widows", gold = loot.gold(ctx, 5) },
      { ("Take the harness, and pull them home (%d%% HP)"):format(harm), risky = true },
      { "Send them back (a fight, with no way out; they curse one of you)", risky = true },
    }
    if answer == 1 then
      ctx:say("He enters it in the log, and rules off the page. The harness drops, empty.")
      memoir.note(ctx, "Four explorers' widows drew a pension, and never learnt why.")
    elseif answer == 2 then
      ctx:say("They climb on, and weigh what they did when they set out. At the first lit window "
        .. "the sledge goes light.")
      party.hurt(ctx, harm)
      memoir.note(ctx, "The Northern Expedition came home, late, with you in the harness.")
    else
      ctx:inflict(party.anyone(ctx), "curse")
      local explorer = { "ghost", level = ctx.level + 2, name = "Explorer" }
      ctx:battle(encounters.several(ctx, explorer), { flee = false })
      ctx:say("They turn the sledge round, and start again for Depot Ten.")
    end
  end,
}

event "glaciers_bridegroom" {
  name = "Due in Nine Years",
  kind = "treasure", biomes = { "tundra" }, min_level = 12,
  play = function(ctx)
    local digging, tunnelling, dowry = 25, 10, loot.gold(ctx, 3)
    ctx:say("An old woman has a chair at the foot of the glacier. Her bridegroom fell in at the "
      .. "top with the wedding silver, and is coming down at a yard a year. You can see his hat.")
    local answer = ctx:choose {
      text = '"Nine years more," she says, and coughs. "I only want him. Keep the silver."',
      { ("Dig him out (%d%% HP; %d gold, and a Potion)"):format(digging, dowry), risky = true },
      { ("Blast a way in (%d gold, and a Potion)"):format(dowry), item = "bomb" },
      ("Tunnel to the silver, and leave him (%d%% HP; %d gold)"):format(tunnelling, dowry),
      "Leave him to come in his own time",
    }
    if answer <= 2 then
      ctx:say('He is twenty-two. She looks for a long while. "I had remembered him taller."')
      if answer == 1 then party.hurt(ctx, digging) end
      ctx:give { gold = dowry, item = "potion", identified = true }
      memoir.note(ctx, "The glacier's bride buried her groom, sold the chair and went south.")
    elseif answer == 3 then
      ctx:say("The sack has travelled ahead of him. She moves her chair to let you by.")
      party.hurt(ctx, tunnelling)
      ctx:give { gold = dowry }
      memoir.note(ctx, "A bridegroom came out of the glacier at last, to an empty chair.")
    else
      ctx:say("She nods, and pulls up her blanket.")
    end
  end,
}

event "silver_for_twelve" {
  name = "Silver for Twelve",
  kind = "trade", biomes = { "tundra" },
  play = function(ctx)
    local knives, charm = loot.gold(ctx, 3), loot.item(ctx, "charm")
    local strain, chill = 20, 35
    ctx:say("Lord Averil's expedition has a piano, a hip bath and a dinner service. It has no "
      .. "furs, and the labels have come off the medicines. He wonders if you might care to swap.")
    local answer = ctx:choose {
      { ("Swap a Potion for the fish knives (%d gold)"):format(knives), item = "potion" },
      { ("Swap your furs for his %s (%d%% HP; everyone is frozen)")
        :format(content("item", charm).name, chill), offers = charm, risky = true },
      { ("Haul the piano over the ridge (%d%% HP; an Ether)"):format(strain), risky = true },
      { "Label his medicines (a Hi-Potion)", talent = "item_identification" },
      "Point out which way is south",
    }
    if answer == 1 then
      ctx:say("He gives it to the cook, who is worst, and apologises for the want of a tray.")
      ctx:give { gold = knives }
    elseif answer == 2 then
      ctx:say("He has them on before you have let go. He had not liked to mention the cold.")
      party.hurt(ctx, chill)
      party.inflict(ctx, "freeze")
      ctx:give { item = charm, identified = true }
    elseif answer == 3 then
      ctx:say("From the top you can see six more ridges. He plays something while you rest.")
      party.hurt(ctx, strain)
      ctx:give { item = "ether", identified = true }
    elseif answer == 4 then
      ctx:say("They have been taking the piano polish, twice a day.")
      ctx:give { item = "hi_potion", identified = true }
    else
      ctx:say("He thanks you, and makes a note of it for afterwards.")
    end
  end,
}

event "owed_to_the_frost" {
  name = "Owed to the Frost",
  kind = "trade", biomes = { "tundra" }, min_level = 16,
  play = function(ctx)
    local scar, gear = relics.scar(ctx), loot.item(ctx, "gear")
    local savings, fee = loot.gold(ctx, 6), loot.gold(ctx, 2)
    ctx:say("Ten years ago the frost let a herder walk out of a blizzard, on a promise of his "
      .. "hands. It collects tonight, and is not particular whose. He has laid out all he owns.")
    local answer = ctx:choose {
      { ("Stand in his door (a fight, at DEF down; %d gold)"):format(fee), risky = true },
      { ("Take on the debt (a scar; %s, %d gold)"):format(content("item", gear).name, savings),
        relic = scar, offers = gear, risky = true,
        refuse = not scar and "The frost would find nothing left to take." },
      { ("Sell him something for afterwards (%d gold)"):format(fee), item = "potion" },
      "Leave him to pay what he owes",
    }
    if answer == 1 then
      ctx:say("The collectors come at moonrise. Your buckles crack as they look at you.")
      party.stage(ctx, "def", -1)
      ctx:battle(encounters.several(ctx, { "ice_wraith", name = "Collector" }))
      ctx:say('"That is another year," he says, and pays for one.')
      ctx:give { gold = fee }
    elseif answer == 2 then
      ctx:say("It does not hurt. It looks you over, and takes something else of the same value.")
      ctx:give { gold = savings, item = gear, identified = true }
    elseif answer == 3 then
      ctx:say("He asks you to draw the cork now.")
      ctx:give { gold = fee }
    else
      ctx:say("When you look back he is plaiting his daughter's hair, and taking his time.")
    end
  end,
}

event "marker_poles" {
  name = "The Marker Poles",
  kind = "choice", biomes = { "tundra" },
  play = function(ctx)
    local bounty, heal = loot.gold(ctx, 2), 45
    ctx:say("The road across the plateau is a line of poles, and here it stops. A widow is sawing "
      .. "up the last one. Her chimney is smoking, and there are four small faces at the window.")
    local answer = ctx:choose {
      { "Buy her a winter's peat (she gives you her Troll Tea)", gold = loot.gold(ctx, 1.5) },
      ("Share her fire, and go on unguided (heals %d%%; speed down next battle)"):format(heal),
      ("Name her to the road warden (%d gold; she curses one of you)"):format(bounty),
      "Take the poles back, and set them up (ATK down, speed up next battle)",
    }
    if answer == 1 then
      ctx:say("The children put the poles back. They are knee-high now, but they are in a line.")
      ctx:give { item = "troll_tea", identified = true }
      memoir.note(ctx, "A widow's four children grew up to keep the plateau road.")
    elseif answer == 2 then
      ctx:say("It is a good fire, with numbers on it. Next day you cross your own tracks twice.")
      party.heal(ctx, heal)
      party.stage(ctx, "speed", -1)
      memoir.note(ctx, "The winter mail went astray on the plateau, and was found in June.")
    elseif answer == 3 then
      ctx:say("He takes her saw. She says something short, and it follows you out of the yard.")
      ctx:give { gold = bounty }
      ctx:inflict(party.anyone(ctx), "curse")
    else
      ctx:say("It is a day's hammering, but the road runs straight. The chimney has stopped.")
      party.stage(ctx, "atk", -1)
      party.stage(ctx, "speed", 1)
      memoir.note(ctx, "Nobody was lost on the plateau that winter, except at one house.")
    end
  end,
}

event "knock_under_the_ice" {
  name = "A Knock at the Floor",
  kind = "choice", biomes = { "tundra" }, min_level = 9,
  available = relics.any_left,
  play = function(ctx)
    local relic = relics.one(ctx)
    ctx:say("You are camped on the sea ice when somebody knocks, from below. In Rimefell no knock "
      .. "may go unanswered. A grey hand is holding a guest-gift flat against the underside.")
    local answer = ctx:choose {
      text = "Behind the hand there are a good many other hands.",
      { "Bore a small hole, and pass down a drink (pearls)", item = "potion" },
      { "Let them in (a relic, if you win a hard fight; no way out)", prize = relic, risky = true,
        refuse = not relic and "The gift is a stone." },
      "Lie still until morning (no sleep: DEF down next battle)",
    }
    if answer == 1 then
      ctx:say("The bottle comes back rinsed, with pearls in it.")
      return ctx:give { gold = loot.gold(ctx, 3) }
    elseif answer == 3 then
      ctx:say("It knocks every few minutes, all night, and never any louder.")
      return party.stage(ctx, "def", -1)
    end
    ctx:say("They put the gift on the sledge, wring out their hair, and ask who is for supper.")
    local guests = encounters.several(ctx, "seal_hag", 1)
    if ctx:battle(guests, { flee = false, on_loss = "continue" }) == "win" then
      ctx:say("You see them to the hole, as a host should.")
      ctx:give { relic = relic }
    else
      ctx:say("They take the gift home with them, for the next house.")
    end
  end,
}

event "seven_year_seal" {
  name = "The Seven-Year Seal",
  kind = "misadventure", biomes = { "tundra" },
  play = function(ctx)
    local hero, harm = party.anyone(ctx), 12
    ctx:say("You only stopped to ask the way. Now the whole camp has turned out, and they are "
      .. "digging up a seal that was buried seven years ago against the coming of a guest.")
    local answer = ctx:choose {
      text = "It is carried in by two men, with their heads turned aside.",
      { "Plead a vow of fasting, and pay for the seal", gold = loot.gold(ctx, 2) },
      ("Let %s eat for all (poisoned; ATK up next battle)"):format(hero.name),
      ("Take a very small piece each (%d%% HP)"):format(harm),
      { "Refuse it (a fight with the uncles)", risky = true },
      { "Pick out the one part that has cured (ATK up next battle)", talent = "alchemy" },
    }
    if answer == 1 then
      ctx:say("They bury it again, with some relief.")
    elseif answer == 2 then
      ctx:say("There is a hush. Nobody has ever been known to swallow.")
      ctx:inflict(hero, "poison")
      ctx:stage(hero, "atk", 1)
    elseif answer == 3 then
      ctx:say("It stays with you for two days, and then it does not.")
      party.hurt(ctx, harm)
    elseif answer == 4 then
      ctx:battle(encounters.several(ctx, { "guard", name = "Uncle" }))
      ctx:say("Honour is satisfied. They tell you the way.")
    else
      ctx:say("It is the left flipper. You can see for miles.")
      party.stage(ctx, "atk", 1)
    end
  end,
}

local WORDS_CRACK = 50 -- percent, in a box

event "frozen_proposal" {
  name = "A Proposal, Frozen",
  kind = "quest", biomes = { "tundra" },
  play = function(ctx)
    local hero = party.anyone(ctx)
    ctx:say("It is so cold that a trapper's words have frozen as he spoke them. He has been "
      .. "practising a proposal, got it right for once, and wants it taken to the toll house.")
    local answer = ctx:choose {
      text = '"She will pay the carriage. Mind the end, it is where I ask."',
      { ("Buy a box for it (%d%% that it cracks)"):format(WORDS_CRACK), gold = loot.gold(ctx, 0.5),
        risky = true },
      ("Have %s carry it in bare hands (Clumsy; it stays whole)"):format(hero.name),
      { "Pack it in saltpetre and moss (it stays whole)", talent = "alchemy" },
      "Say that he should go himself",
    }
    if answer == 4 then return ctx:say("His reply drops in the snow. You leave it there.") end
    if answer == 2 then
      ctx:say("For a warm speech, it takes the skin off.")
      ctx:inflict(hero, "clumsy")
    else
      ctx:say("It goes in with the subordinate clauses folded under.")
    end
    ctx.state.frozen_proposal_safe = answer > 1
    ctx:queue("toll_house_stove", { after = 3 })
  end,
}

local function broken_proposal(ctx, fee)
  local odds, heal = 60, 20
  ctx:say("At the gate the box rattles. It is in eleven pieces, and one of them is NOT.")
  local answer = ctx:choose {
    ("Own up (a cold supper, which heals %d%%)"):format(heal),
    { ("Guess the order (%d%% for %d gold; or else a curse)"):format(odds, fee), risky = true },
  }
  if answer == 1 then
    ctx:say("She stirs the pieces with a finger. Then she goes for her snowshoes.")
    party.heal(ctx, heal)
    memoir.note(ctx, "A toll-keeper walked nine miles to make a trapper say it again.")
  elseif ctx:chance(odds) then
    ctx:say('"I never knew that he had it in him," she says. Nor did he.')
    ctx:give { gold = fee }
    memoir.note(ctx, "A trapper spent forty years living up to a speech that you had arranged.")
  else
    ctx:say("It thaws into something about her and a walrus. She looks at the carrier.")
    ctx:inflict(party.anyone(ctx), "curse")
  end
end

event "toll_house_stove" {
  name = "The Toll House Stove",
  kind = "story",
  play = function(ctx)
    local is_safe, fee, heal = ctx.state.frozen_proposal_safe, loot.gold(ctx, 4), 70
    ctx.state.frozen_proposal_safe = nil
    ctx:say("The toll-keeper knows whom the parcel is from. She has had a pan on the stove for "
      .. "six winters, in case he should say anything.")
    if not is_safe and ctx:chance(WORDS_CRACK) then return broken_proposal(ctx, fee) end
    ctx:say("It thaws in his own voice, coughs and all. She says yes to the pan.")
    local answer = ctx:choose {
      ("Take the carriage (%d gold)"):format(fee),
      ("Stay for the feast instead (cures all; heals %d%%)"):format(heal),
    }
    if answer == 1 then
      ctx:say("She counts it out of the toll box, and puts you down as a herd.")
      ctx:give { gold = fee }
    else
      ctx:say("She cooks everything in the house.")
      party.cure(ctx)
      party.heal(ctx, heal)
    end
  end,
}
