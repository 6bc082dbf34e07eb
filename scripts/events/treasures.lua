-- Treasure, and what stands between it and the party.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

local LYING = {
  meadow = "in a hedge",
  forest = "in the fork of an oak",
  desert = "half out of a dune",
  tundra = "in a drift",
  swamp = "on the only dry tussock for miles",
  volcano = "up to its handles in ash",
}

local function lying(ctx)
  return LYING[ctx.biome] or "by the road"
end

event "taxmans_strongbox" {
  name = "The Taxman's Strongbox",
  kind = "treasure",
  play = function(ctx)
    ctx:say(("A locked strongbox lies %s, with a handcuff on the handle. Its owner seems to have "
      .. "left in several directions."):format(lying(ctx)))
    local opened = chests.unlock(ctx)
    if opened then
      chests.empty(ctx, 2, opened == "picked")
    else
      ctx:say("You leave it to accrue interest.")
    end
  end,
}

event "generous_chest" {
  name = "Help Yourself",
  kind = "treasure",
  play = function(ctx)
    local trap = chests.trap(ctx)
    ctx:say(("A chest sits %s, unlocked, with HELP YOURSELF on the lid. "
      .. "Through the crack you can see %s."):format(lying(ctx), trap.sign))
    local answer = ctx:choose {
      { "Take the trap apart", talent = "trap_disarming" },
      { "Open it, and take what comes", risky = true },
      "Tip it over with a long pole, and pick up the coins that roll your way",
    }
    if answer == 3 then
      ctx:say("It snaps shut on the pole, and goes on chewing for some time.")
      return ctx:give { gold = loot.gold(ctx, 1.5) }
    end
    if answer == 1 and ctx:check "trap_disarming" then
      ctx:say("It is lovely work. You keep the part that goes bang.")
      ctx:give { item = "bomb" }
    else
      chests.spring(ctx, trap)
    end
    chests.empty(ctx, 1, true)
  end,
}

event "regimental_pay_chest" {
  name = "The Regiment's Pay",
  kind = "treasure", min_level = 6,
  play = function(ctx)
    local trap = chests.trap(ctx)
    ctx:say("A whole regiment deserted rather than carry this chest any further. "
      .. "The paymaster trusted them with a lock, and behind the lock, " .. trap.sign .. ".")
    local opened = chests.unlock(ctx)
    if not opened then return ctx:say("You begin to understand the regiment.") end
    if opened == "blasted" then
      ctx:say("The trap goes off at nobody, in mid-air.")
    elseif ctx:check "trap_disarming" then
      ctx:say("One wire, one snip.")
    elseif ctx:choose {
      text = "The lock is beaten, but the trap is still set.",
      { "Lift the lid anyway", risky = true },
      "Fish what you can through the gap",
    } == 1 then
      chests.spring(ctx, trap)
    else
      ctx:say("You draw a private's wages.")
      return ctx:give { gold = loot.gold(ctx, 2) }
    end
    chests.empty(ctx, 6, opened == "picked")
  end,
}

local HIDING_PLACES = {
  { "Under the hearthstone", "Nothing else in the ruin has been swept." },
  { "Up the chimney", "There is firewood stacked to the eaves, and not a speck of ash." },
  { "Down the well", "The well has been dry for years, but its rope is new." },
}

event "misers_ruin" {
  name = "The Miser's Ruin",
  kind = "treasure",
  play = function(ctx)
    local place = ctx:roll(#HIDING_PLACES)
    ctx:say("A shard took the roof off this cottage and the miser with it. "
      .. "His heirs have dug up the garden and gone home.")
    ctx:say(HIDING_PLACES[place][2])
    local noticed = ctx:check "search"
    if noticed then
      ctx:say("There are two hoards: the one for thieves to find, and the one behind it.")
      if ctx:choose {
        text = "The one behind is holding up the gable.",
        { "Take both, and be under it (a fifth of your HP)", risky = true },
        "Take the one for thieves",
      } == 1 then
        ctx:say("You are nearly at the door when the door arrives.")
        party.hurt(ctx, 20)
        ctx:give { item = loot.item(ctx, "charm") }
      end
    else
      local answers = { text = "The walls will stand one search, if that." }
      for i, spot in ipairs(HIDING_PLACES) do answers[i] = { spot[1], risky = true } end
      answers[#answers + 1] = "Leave while it is still a building"
      local guess = ctx:choose(answers)
      if guess > #HIDING_PLACES then return end
      if guess ~= place then
        ctx:say("You find a note that says NO, and then the gable finds you.")
        return party.hurt(ctx, 20)
      end
    end
    ctx:say("It is all in socks, and every sock is darned.")
    memoir.note(ctx, "The miser's heirs dug for twenty years, and grew prize leeks by accident.")
    ctx:give { gold = loot.gold(ctx, 4) }
  end,
}

-- One detail gives the chest away, to a player who reads it.
local TELLS = {
  mimic = {
    "Everything here is dusty but the chest.",
    "The keyhole is slightly wet.",
    "Several sets of footprints lead up to it. You count them twice.",
  },
  chest = {
    "A spider has webbed the lid to the ground, and grown fat there.",
    "A mouse has gnawed one corner, and lived to gnaw another.",
  },
}

event "unattended_chest" {
  name = "An Unattended Chest",
  kind = "treasure", min_level = 3,
  play = function(ctx)
    local truth = ctx:weighted { mimic = 3, chest = 2 }
    ctx:say("In a wayside shrine stands a handsome chest, with no lock and no trap. "
      .. ctx:pick(TELLS[truth]))
    local answers = {
      { "Hit it first, and never mind the bottles", risky = true },
      { "Open it", risky = true },
      "Wish it good day and walk on",
    }
    if ctx:talented "appraise" then
      answers.text = truth == "mimic" and "To an appraiser's eye, that is not wood."
        or "An appraiser knows honest oak."
    end
    local answer = ctx:choose(answers)
    if answer == 3 then
      return ctx:say(truth == "mimic" and "\"Good day,\" it says, bitterly." or "It says nothing.")
    end
    if truth == "chest" then
      ctx:say(answer == 1 and "You defeat a piece of furniture." or "It is a chest. Some are.")
      return chests.empty(ctx, 2, answer == 2)
    end
    if answer == 1 then
      ctx:say("It yelps. You have the better of the opening.")
      party.stage(ctx, "atk", 1)
    else
      ctx:say("The lid opens for you, rather further than a lid should.")
      party.hurt(ctx, 20, party.anyone(ctx))
    end
    ctx:battle(encounters.led_by(ctx, { "mimic", level = ctx.level + 2 }, "cave_bat"))
    ctx:say("It has kept the indigestible parts of its visitors.")
    ctx:give { gold = loot.gold(ctx, 3), item = loot.item(ctx, "gear") }
  end,
}

-- Up to `count` items that come unidentified, or plain potions if there are none at this level.
local function mysteries(ctx, count)
  local disguised, picked = {}, {}
  for _, item in ipairs(loot.available(ctx)) do
    if content("item", item).disguise ~= "" then disguised[#disguised + 1] = item end
  end
  for i = 1, count do picked[i] = ctx:pick(disguised, "item") or "potion" end
  return picked
end

event "dead_letters" {
  name = "Dead Letters",
  kind = "treasure",
  play = function(ctx)
    ctx:say(("A carrier's satchel lies %s. The weather has had the labels off four parcels, "
      .. "and one of the four is ticking."):format(lying(ctx)))
    local answer = ctx:choose {
      { "Know each by its shape, and take the three", talent = "item_identification" },
      { "Sniff out the powder, and damp it down", talent = "alchemy" },
      "Take the one parcel that is certainly quiet",
      { "Take the lot, and sort them out at arm's length (even odds)", risky = true },
    }
    if answer == 3 then
      ctx:say("You are well down the road when the others are delivered, over a wide area.")
      return ctx:give { item = mysteries(ctx, 1) }
    end
    if answer == 1 then
      ctx:say("You leave the fourth for whoever it was that somebody disliked.")
    elseif answer == 2 or ctx:chance(50) then
      ctx:say("The ticking slows, thinks about it, and stops.")
      ctx:give { item = "bomb" }
    else
      ctx:say("Your arms turn out to be the wrong length. One parcel survives.")
      party.hurt(ctx, 30)
      return ctx:give { item = mysteries(ctx, 1) }
    end
    ctx:give { item = mysteries(ctx, 3) }
  end,
}

local TOMBS = {
  desert = { "The wind has uncovered a king", "mummy" },
  tundra = { "The glacier has let go of a king", "frozen_knight" },
  swamp = { "The bog has brought up a king", "drowned" },
  volcano = { "The ash has slid off a king", "skeleton" },
}

event "kings_bequest" {
  name = "The King's Bequest",
  kind = "treasure", biomes = { "desert", "tundra", "swamp", "volcano" }, min_level = 8,
  play = function(ctx)
    local tomb = TOMBS[ctx.biome] or TOMBS.volcano
    ctx:say(tomb[1] .. ", with his household standing round him. The slab reads: "
      .. "ONE IS A GIFT. TWO IS A DISCOURTESY. THREE IS WAR.")
    local goods = {
      { "the weapon on his knees", { item = loot.item(ctx, "weapon") } },
      { "the coins on his eyes, and elsewhere", { gold = loot.gold(ctx, 4) } },
      { "the flask that he never got round to", { item = "revive" } },
    }
    for taken = 1, #goods do
      local answers = { taken > 1 and { "Bow and withdraw" } or nil }
      local first = #answers
      for i, good in ipairs(goods) do
        answers[first + i] = { "Take " .. good[1], risky = taken > 1 }
      end
      local choice = ctx:choose(answers) - first
      if choice == 0 then return ctx:say("You could swear that he nods.") end
      if taken == 2 then
        ctx:say("The king's expression, such as it is, hardens.")
        ctx:inflict(party.anyone(ctx), "curse")
      elseif taken == 3 then
        ctx:say("The household has waited nine hundred years for somebody like you.")
        local household = encounters.several(ctx, tomb[2], 1)
        household.flee = false
        ctx:battle(household)
        memoir.note(ctx, "The dead king you robbed of everything stayed at war with your heirs.")
      end
      ctx:give(table.remove(goods, choice)[2])
    end
  end,
}
