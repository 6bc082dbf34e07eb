-- Castles: locks, traps, hidden rooms, and the people who pay for them.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

local CRIMES = { "winning at cards against the baron", "correcting a herald", "loitering uphill" }

event "gatehouse_cell" {
  name = "The Gatehouse Cell",
  kind = "castle",
  weight = 6,
  available = party.has_room,
  play = function(ctx)
    local class = assert(party.candidate(ctx))
    ctx:say(('A hand waves from a grating. "%s, %s. Thirty years, for %s. Get me out and I am '
      .. 'yours."'):format(class.hero, class.name, ctx:pick(CRIMES)))
    ctx:say(class.hero .. ": " .. class.description)
    local answer = ctx:choose {
      { "Pay the fine", gold = loot.gold(ctx, 3) },
      { "Pick the lock under the guards' noses", risky = not ctx:talented("lockpicking") },
      "Work it off in the laundry (weaker in the next battle)",
      "Respect the verdict",
    }
    if answer == 4 then return end
    if answer == 1 then
      ctx:say("The clerk gives you a prisoner and a receipt.")
    elseif answer == 3 then
      ctx:say("The garrison owns four hundred socks. You can barely lift your arms.")
      party.stage(ctx, "atk", -1)
    elseif ctx:check("lockpicking") then
      ctx:say("On the way out, you do the box where they keep the fines.")
      ctx:give { gold = loot.gold(ctx, 2) }
    else
      ctx:say('"You want to jiggle it more," says a guard, who has the key on his belt.')
      ctx:battle(encounters.several(ctx, "guard"))
    end
    party.welcome(ctx, class)
  end,
}

-- A battle that leaves everybody with the HP that they brought to it.
local function spar(ctx, level)
  local heroes, hp_before, squad = ctx:allies(), {}, { on_loss = "continue" }
  for i, hero in ipairs(heroes) do
    hp_before[i], squad[i] = hero.hp, { "guard", level = level }
  end
  local outcome = ctx:battle(squad)
  for i, hero in ipairs(heroes) do
    if not hero.alive then
      ctx:revive(hero, hp_before[i])
    elseif hero.hp < hp_before[i] then
      ctx:heal(hero, hp_before[i] - hero.hp)
    end
  end
  return outcome
end

event "tiltyard" {
  name = "The Tiltyard",
  kind = "castle",
  play = function(ctx)
    ctx:say('"Blunt steel, and the surgeon puts back whatever we knock off," says the '
      .. 'master-at-arms. "Your mana is your own affair."')
    local stake = loot.gold(ctx, 2)
    local bout = ctx:choose {
      { "Spar with the recruits, for practice", risky = true },
      { "Take on the veterans, at three to one", gold = stake, risky = true },
      "Watch from the fence, and keep whatever flies over it",
    }
    if bout == 3 then
      ctx:say("You learn several things not to do. One of them lands in the post by your ear.")
      ctx:give { item = "throwing_knife" }
      return
    end
    local outcome = spar(ctx, bout == 1 and ctx.level or ctx.level * 5 // 4 + 3)
    if outcome == "loss" then
      ctx:say("A bucket of water brings you round. She lists your mistakes, with a pointer.")
      ctx:give { exp = 20 }
    elseif outcome ~= "win" then
      ctx:say('"Also a tactic," she says, and calls the next pair.')
    elseif bout == 1 then
      ctx:say("She has you do it again slowly, for the class. You leave nicely warmed up.")
      party.stage(ctx, "atk", 1)
    else
      ctx:say("The yard goes quiet. She counts out your winnings as if each were a tooth.")
      ctx:give { gold = 4 * stake }
    end
  end,
}

local function strongroom(ctx)
  if ctx:check("lockpicking") then
    ctx:say("They left in too much of a hurry to pay the servants.")
    ctx:give { gold = loot.gold(ctx, 5) }
  else
    ctx:say("The lock wins. You fish under the door with a ruler.")
    ctx:give { gold = loot.gold(ctx, 0.5) }
  end
end

local function library(ctx)
  ctx:say("Damp has had the poetry, but the fencing manuals survive. You try a few lunges.")
  party.stage(ctx, "atk", 1)
  if not ctx:check("search") then return end
  ctx:say("Nobody owns nine volumes on turnips. The shelf is a door, with a wire across it.")
  if not ctx:check("trap_disarming") then
    if ctx:choose { { "Pull, and duck", risky = true }, "Leave it shut" } == 2 then return end
    ctx:say("The builder expected you to duck.")
    party.hurt(ctx, 20)
  end
  ctx:give { gold = loot.gold(ctx, 3), item = loot.item(ctx, "charm") }
end

local function armoury(ctx)
  ctx:say("One rack is still full, and what stands beside it turns its helmet.")
  ctx:battle(encounters.several(ctx, "living_armour"))
  ctx:give { item = loot.item(ctx, ctx:pick { "weapon", "armour" }) }
end

local function stillroom(ctx)
  ctx:say("Mice have eaten the labels. You take whatever you can put a name to.")
  local potions = loot.items(ctx, ctx:talented("alchemy") and 3 or 1, "potion")
  ctx:give { item = potions, identified = true }
end

local KEEP_ROOMS = {
  { enter = stillroom, answer = "The stillroom (an alchemist would find more)" },
  { enter = library, answer = "The library, which is shorter inside than out" },
  { enter = strongroom, answer = "The strongroom, locked" },
  { enter = armoury, answer = "The armoury, where something is pacing", risky = true },
}

event "sinking_keep" {
  name = "The Sinking Keep",
  kind = "castle",
  play = function(ctx)
    ctx:say("This keep is going into the ground at a hand's breadth a minute. You have time "
      .. "for two rooms before the door does.")
    local visited
    for _ = 1, 2 do
      local question = {}
      for i, room in ipairs(KEEP_ROOMS) do
        question[i] = { room.answer, risky = room.risky, refuse = i == visited and "Done." }
      end
      question[#question + 1] = "Get out"
      visited = ctx:choose(question)
      if not KEEP_ROOMS[visited] then break end
      KEEP_ROOMS[visited].enter(ctx)
    end
    ctx:say("You leave by what used to be an upstairs window.")
  end,
}

event "bailiffs_sale" {
  name = "The Bailiff's Sale",
  kind = "castle",
  play = function(ctx)
    ctx:say("The baron is bankrupt, and his last chest is going unopened. He collected two "
      .. "things: treasure, and mimics.")
    local contents = ctx:weighted { treasure = 3, mimic = 2, bills = 1 }
    local expert = ctx:talented("appraise") or ctx:talented("item_identification")
    if expert then
      ctx:say(("%s raps on the lid and murmurs one word: %s."):format(expert.name, contents))
    elseif ctx:chance(contents == "mimic" and 75 or 20) then
      ctx:say("The bailiff's dog will not go near it.")
    else
      ctx:say("The bailiff's dog is asleep against it.")
    end
    local answer = ctx:choose {
      "Browse the lots that you can see",
      { "Buy the chest", gold = loot.gold(ctx, 3), risky = not expert or contents == "mimic" },
    }
    if answer == 1 then
      local lots = loot.items(ctx, 3, "gear")
      lots.markup, lots.text = -20, "The baron follows you round, saying what each one cost."
      ctx:shop(lots)
    elseif contents == "treasure" then
      ctx:say("The baron makes a small noise as you lift the lid.")
      ctx:give { gold = loot.gold(ctx, 5), item = loot.item(ctx, "gear") }
    elseif contents == "mimic" then
      ctx:say('"Sold as seen," calls the bailiff, from the top of a wardrobe.')
      ctx:battle { "mimic" }
    else
      ctx:say("Unpaid bills, to the brim. One is for mimic food.")
    end
  end,
}

event "late_banquet" {
  name = "The Late Banquet",
  kind = "castle",
  min_level = 5,
  play = function(ctx)
    ctx:say("Dinner has been going on here for two centuries. Nobody may rise before the "
      .. "duchess, and death has not made her finish her story.")
    local answer = ctx:choose {
      "Sit down, and praise the empty plates",
      { "Stand up, and say that you have heard it", risky = true },
    }
    if answer == 1 then
      ctx:say("Eleven courses of cold air. Oddly, some part of you is fed.")
      party.mana(ctx, 40)
    else
      ctx:battle(encounters.several(ctx, "ghost"))
      ctx:say('"Is that the time?" says the duchess, and rises. "Steward, sell everything."')
      memoir.note(ctx, "The duchess took up haunting properly, and was thought very good at it.")
    end
    local cellar = loot.items(ctx, 3, "potion")
    cellar.markup, cellar.text = answer == 1 and 0 or -30, "The steward unlocks the cellar."
    ctx:shop(cellar)
    local parting = ctx:choose {
      text = "At the door, the duchess offers her hand. The ring on it is perfectly solid.",
      "Kiss the hand",
      { "Palm the ring, and chance her curse", risky = true },
    }
    if parting == 1 then
      ctx:say("It is like kissing a keyhole in winter. The chill settles on you like mail.")
      party.stage(ctx, "def", 1)
    else
      ctx:say('"Oh," she says, "how very like the living."')
      ctx:give { item = loot.item(ctx, "charm") }
      ctx:inflict(party.anyone(ctx), "curse", { chance = 50 })
    end
  end,
}

local VAULT_DOORS = {
  { talent = "lockpicking", harm = 15, gold = 1,
    sight = "The first door has a lock that bites whatever it does not like.",
    forced = "It opens in the end, having had some of everybody." },
  { talent = "search", harm = 25, gold = 2,
    sight = "The second door is one of forty. The rest are painted on, over furnaces.",
    forced = "It is the nineteenth." },
  { talent = "trap_disarming", harm = 35, gold = 3,
    sight = "The third stands open, beyond a corridor of swinging blades.",
    forced = "There is a rhythm to them. You get most of it." },
}

event "kings_vault" {
  name = "The Mad King's Vault",
  kind = "castle",
  min_level = 10,
  weight = 7,
  play = function(ctx)
    ctx:say("The old king put his crystal behind three doors, each crueller than the last, "
      .. "and a sentry who would never need relieving.")
    for _, door in ipairs(VAULT_DOORS) do
      local skill = content("talent", door.talent).name
      local answer = ctx:choose {
        text = door.sight,
        { ("Go through (%s, or %d%% of your HP)"):format(skill, door.harm),
          risky = not ctx:talented(door.talent) },
        "Turn back with what you have",
      }
      if answer == 2 then return end
      if not ctx:check(door.talent) then
        ctx:say(door.forced)
        party.hurt(ctx, door.harm)
      end
      ctx:give { gold = loot.gold(ctx, door.gold) }
    end
    local answer = ctx:choose {
      text = "The crystal shines behind a suit of armour. It salutes, and draws.",
      { "Return the salute, and draw", risky = true },
      "Turn back with what you have",
    }
    if answer == 2 then return end
    local sentry = { "living_armour", level = ctx.level * 5 // 4, name = "The Last Sentry" }
    ctx:battle(encounters.led_by(ctx, sentry, "skeleton"))
    ctx:give { crystal = loot.job(ctx) }
    memoir.note(ctx, "The mad king's vault, its sentry relieved, was let to a mushroom grower.")
  end,
}

event "comfortable_siege" {
  name = "The Eleven-Year Siege",
  kind = "castle",
  biomes = { "meadow", "forest", "desert", "tundra" },
  play = function(ctx)
    ctx:say("The besiegers have planted an orchard. Both sides would love to stop, if only "
      .. "somebody else would make the first move.")
    local answer = ctx:choose {
      { "Find the postern that they sneak out by, and arrange a dinner", talent = "search" },
      { "Run medicine to the walls, under token arrows", item = "potion", risky = true },
      { "Lead the assault, for a share of the plunder", risky = true },
      "Pick some apples",
    }
    if answer == 1 then
      ctx:say("Peace is signed over the cheese. Each side pays you to say that it won.")
      memoir.note(ctx, "The eleven-year siege ended in cheese, and both sides put up a statue.")
      ctx:give { gold = loot.gold(ctx, 5) }
    elseif answer == 2 then
      ctx:say("One archer is new, and aims. The castle has no coin left, but plenty of steel.")
      party.hurt(ctx, 15, party.anyone(ctx))
      ctx:give { item = loot.item(ctx, "armour") }
    elseif answer == 3 then
      ctx:say("At the top of the ladder you look back. They are all holding it steady.")
      ctx:battle(encounters.several(ctx, "guard", 1))
      ctx:give { gold = loot.gold(ctx, 7) }
      memoir.note(ctx, "The besieged castle fell at last, and nobody pruned the orchard again.")
    else
      ctx:say("They are very good apples. It would be a shame if anybody won.")
      party.heal(ctx, 15)
    end
  end,
}
