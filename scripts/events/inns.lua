-- Inns. Every one of them heals in full and for free, whatever else it costs.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"
local stay = require "lodging"

local STAMPS_FOR_A_GIFT = 3

local BREAKFAST = {
  meadow = "mutton", forest = "boar", desert = "lizard",
  tundra = "seal", swamp = "eel", volcano = "something that arrived already cooked",
}

event "halfway_house" {
  name = "The Halfway House",
  kind = "inn",
  play = function(ctx)
    ctx:say("There is a Halfway House on every road, and a Garrity sister behind every bar.")
    stay(ctx, "This one stamps your road book and confiscates your socks.")
    if ctx.state.inn_stamps >= STAMPS_FOR_A_GIFT then
      ctx.state.inn_stamps = 0
      ctx:say("\"Three inns and still alive. We like to encourage that.\"")
      ctx:give { item = "revive" }
    else
      ctx:say("\"Stay at any three inns, then show one of us the stamps. There's a present.\"")
    end
    local morning = ctx:choose {
      text = "The morning is yours.",
      "Eat the full breakfast (ATK up for the next battle)",
      "Have your straps mended (DEF up for the next battle)",
      "Lie in until a Long Rest is free again",
    }
    if morning == 1 then
      ctx:say("It is eggs and " .. (BREAKFAST[ctx.biome] or "more eggs") .. ". She watches.")
      party.stage(ctx, "atk", 1)
    elseif morning == 2 then
      ctx:say("She sews like a woman settling a score.")
      party.stage(ctx, "def", 1)
    else
      ctx:say("She makes the bed with you in it.")
      ctx:delay(content("tuning", "recovery").rest_cooldown)
    end
  end,
}

event "long_slate" {
  name = "The Long Slate",
  kind = "inn", weight = 6,
  available = party.has_room,
  play = function(ctx)
    local class, slate = assert(party.candidate(ctx)), loot.gold(ctx, 3)
    stay(ctx, "The beds are free here. The wine, as somebody in the scullery has learnt, is not.")
    ctx:say(("%s the %s is elbow-deep in pots. %s"):format(class.hero, class.name,
      class.description))
    local answer = ctx:choose {
      text = "\"Get me out of here and I'll follow you anywhere that has no gravy.\"",
      { "Pay off the slate", gold = slate },
      { "Leave together by the window, and owe double", risky = true },
      "Hand over your plate and go",
    }
    if answer == 3 then return ctx:say("It is taken from you in a marked manner.") end
    if answer == 1 then
      ctx:say("The landlord wipes the slate. It takes both sleeves.")
    else
      ctx:say("You land in the cabbages. Behind you, someone calmly asks how to spell your name.")
      ctx.state.debt = (ctx.state.debt or 0) + 2 * slate
      ctx:queue("bailiffs", { after = 5, unavoidable = true })
    end
    party.welcome(ctx, class)
  end,
}

event "magpie_inn" {
  name = "The Magpie",
  kind = "inn",
  play = function(ctx)
    ctx:say("The landlord wears nine rings, all of different sizes. Your door bolts from outside.")
    local at_stake = ctx.gold // 3
    local answer = ctx:choose {
      text = "A third of your gold will not fit under the pillow.",
      { "Turn the trick floorboard against him", talent = "trap_disarming" },
      { "Rent his strongbox", gold = math.max(1, at_stake // 3) },
      { "Wait up for whoever comes", risky = true },
      { "Sleep, and chance it at even odds", risky = true },
      "Sleep on top of it (slower in the next battle)",
    }
    if answer == 1 then
      ctx:say("At two there is a snap and a whimper. He pays to be let out.")
      ctx:give { gold = loot.gold(ctx, 3) }
    elseif answer == 2 then
      ctx:say("It is robbery, but it comes with a receipt.")
    elseif answer == 3 then
      ctx:say("The wardrobe opens. It has stairs in it, and a nephew on the stairs.")
      local nephews = encounters.several(ctx, "bandit")
      nephews.on_loss = "continue"
      if ctx:battle(nephews) == "win" then
        ctx:say("Up the stairs is everything that the last guest thought was safe.")
        ctx:give { item = loot.item(ctx) }
      else
        ctx:say("The family helps itself, and tucks you in.")
        ctx:take { gold = at_stake }
      end
    elseif answer == 5 then
      ctx:say("You wake with the king's head printed on your hip, eleven times.")
      party.stage(ctx, "speed", -1)
    elseif ctx:chance(50) then
      ctx:say("You doze off to the sound of somebody counting.")
      ctx:take { gold = at_stake }
    else
      ctx:say("A wool merchant checks in next door. You are beneath notice.")
    end
    stay(ctx, "The mattress, it must be said, is superb. It has somebody else's initials on it.")
  end,
}

-- The highest face that loses each throw of Goose. The pot doubles with every throw won.
local GOOSE = { 2, 3, 4 }

local function play_goose(ctx, pot)
  for throw, losing in ipairs(GOOSE) do
    local face = ctx:roll(6)
    if face <= losing then
      return ctx:say(("A %d. The whole room honks."):format(face))
    end
    pot = pot * 2
    ctx:say(("A %d. There is %d gold on the table."):format(face, pot))
    if throw == #GOOSE then
      ctx:say("A full Goose! The drover pays, and then has to start on his luggage.")
      ctx:give { item = loot.item(ctx, "gear") }
    elseif ctx:choose {
      "Take the pot",
      { ("Throw again: %d or better"):format(GOOSE[throw + 1] + 1), risky = true },
    } == 1 then
      break
    end
  end
  ctx:give { gold = pot }
end

event "loaded_goose" {
  name = "The Loaded Goose",
  kind = "inn",
  play = function(ctx)
    stay(ctx, "You sleep through two brawls and a wedding.")
    ctx:say("Downstairs a drover runs a game of Goose. Each throw doubles the pot or loses it, "
      .. "and whoever wins three may pick from his pack as well.")
    local stake = loot.gold(ctx, 2)
    local answer = ctx:choose {
      { "Ask about the second die in his cuff", talent = "search" },
      { "Throw: 3 or better", gold = stake, risky = true },
      "Keep your hands in your pockets",
    }
    if answer == 1 then
      ctx:say("He finds that you have already won, and need not speak so loudly.")
      ctx:give { gold = stake }
    elseif answer == 2 then
      play_goose(ctx, stake)
    else
      ctx:say("You meet somebody else's hand in there. It apologises.")
    end
  end,
}

event "kettle_inn" {
  name = "The Kettle",
  kind = "inn", biomes = { "tundra", "volcano", "desert" }, weight = 15,
  play = function(ctx)
    ctx:say("A shard came down here and has been boiling the spring ever since. "
      .. "Somebody put a roof over it.")
    stay(ctx, "You soak until your scars go soft.")
    local answer = ctx:choose {
      text = "There is time for one more thing before you set like jelly.",
      { "Bottle the water nearest the shard", talent = "alchemy" },
      "Wallow in the grey mud (a shield for the next battle)",
      "Take the cold plunge (speed up for the next battle)",
      "Do business with the pedlar in the next tub",
    }
    if answer == 1 then
      ctx:say("It goes on simmering in your pack.")
      ctx:give { item = { "ether", "hi_potion" }, identified = true }
    elseif answer == 2 then
      ctx:say("It dries as hard as a roof tile, and about as becoming.")
      for _, hero in ipairs(ctx.party) do ctx:shield(hero, hero.max_hp // 4) end
    elseif answer == 3 then
      ctx:say("You are out of the water slightly before you are in it.")
      party.stage(ctx, "speed", 1)
    else
      ctx:shop { text = "\"Damp, but reduced.\"", items = loot.items(ctx, 2), markup = -20 }
    end
  end,
}

local FIGHTERS = { "Knuckles", "Soft Harry", "The Vicar", "Other Harry", "Mother", "Stump" }

event "broken_nose" {
  name = "The Broken Nose",
  kind = "inn", min_level = 6,
  play = function(ctx)
    stay(ctx, "The taproom is roped off, and its sawdust is a worrying colour. The beds are fine.")
    local fee, wins = loot.gold(ctx, 2), ctx.state.prizefights or 0
    if wins > 0 then
      ctx:say("Your portrait hangs over the bar. The house fighters have been training against it.")
    end
    local answer = ctx:choose {
      text = "\"Fight night. Win or lose, our surgeon puts you back as he found you.\"",
      { "Take on the regulars, for three times the fee", gold = fee, risky = true },
      { "Take on one more, for that and the prize on the wall", gold = fee, risky = true },
      "Stay this side of the rope",
    }
    if answer == 3 then return ctx:say("A tooth lands in your beer.") end
    local outnumbered = answer == 2
    local bout = { on_loss = "continue" }
    for i, monster in ipairs(encounters.several(ctx, "guard", outnumbered and 1 or 0)) do
      bout[i] = { monster, name = FIGHTERS[i], level = ctx.level + 2 * wins }
    end
    if ctx:battle(bout) == "win" then
      ctx.state.prizefights = wins + 1
      ctx:say("They carry you twice round the room and once into a beam.")
      ctx:give { gold = 3 * fee }
      if outnumbered then ctx:give { item = loot.item(ctx, "gear") } end
    else
      ctx:say("The landlady thanks you for your contribution to the sport.")
    end
    ctx:rest()
  end,
}

event "late_arms" {
  name = "The Late Arms",
  kind = "inn", biomes = { "forest", "swamp", "meadow" }, min_level = 8, weight = 15,
  available = function(ctx) return not ctx.state.late_arms_closed end,
  play = function(ctx)
    ctx:say("The landlady shows you up by way of the wall. There is a shard-hole in the roof, "
      .. "directly over her chair, and she complains that trade has been slow.")
    local answer = ctx:choose {
      text = "She does not seem to know.",
      "Tell her, gently. She will close the inn for good",
      "Praise the soup, and accept a flask of it",
      { "Empty the till, since she cannot spend it", risky = true },
    }
    if answer == 1 then
      ctx.state.late_arms_closed = true
      ctx:say("\"Oh,\" she says. \"That's why my feet stopped hurting.\" She leaves you "
        .. "her keepsake and instructions about the cat.")
      ctx:give { item = loot.item(ctx, "charm") }
    elseif answer == 2 then
      ctx:say("She glows. You can read by it.")
      ctx:give { item = "ether", count = 2, identified = true }
    else
      ctx.state.late_arms_closed = true
      ctx:say("The till rings. Every regular in the churchyard takes it for last orders.")
      local regulars = encounters.several(ctx, "ghost", 1)
      regulars.on_loss = "continue"
      if ctx:battle(regulars) == "win" then
        ctx:give { gold = loot.gold(ctx, 6) }
      else
        ctx:say("They put the money back, and add yours.")
        ctx:take { gold = loot.gold(ctx, 3) }
      end
    end
    stay(ctx, "You have never known a quieter night.")
  end,
}
