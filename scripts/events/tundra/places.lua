-- Rimefell Tundra's roofs and heights, where fuel is counted and a guest has rights.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local relics = require "lib.relics"
local stay = require "lodging"

local function name_of(item)
  return content("item", item).name
end

event "fire_left_laid" {
  name = "A Fire Left Laid",
  kind = "inn", biomes = { "tundra" },
  play = function(ctx)
    ctx:say("The hut has no keeper and no lock. Somebody has laid the fire, and left one match "
      .. "sticking out of the box, for a hand that can no longer open it.")
    local answer = ctx:choose {
      text = "The law is that you leave it as you found it. The nearest wood is on the beach.",
      { "Put the price of a load in the carter's tin", gold = loot.gold(ctx, 1.5) },
      { "Make fuel of moss and lamp scrapings (DEF up next battle)", talent = "alchemy" },
      "Drag driftwood up from the beach (ATK down next battle)",
      { "Burn it all (ATK, DEF up next battle; the next guest will find you)", risky = true },
    }
    if answer == 1 then
      stay(ctx, "You sleep warm, and leave the next match sticking out.")
    elseif answer == 2 then
      stay(ctx, "It burns green until morning, and the woodpile is not touched.")
      party.stage(ctx, "def", 1)
    elseif answer == 3 then
      party.stage(ctx, "atk", -1)
      stay(ctx, "It is three miles each way. You sleep with your arms where they fell.")
    else
      ctx:queue("next_at_the_hut", { after = 5, unavoidable = true })
      stay(ctx, "For the first time in weeks you take off your coat. By dawn it is snowing hard.")
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "def", 1)
    end
  end,
}

event "next_at_the_hut" {
  name = "The Next Guest",
  kind = "story",
  play = function(ctx)
    ctx:say("A trapper has followed you all the way from a cold hut, with her brothers. She "
      .. "takes off a mitten, and lets you count.")
    local scar = relics.scar(ctx)
    local answer = ctx:choose {
      text = '"The law has a price for fingers. It takes money, or it takes kind."',
      { "Pay for all three", gold = loot.gold(ctx, 5) },
      { "Refuse the law (a hard fight, with no way out)", risky = true },
      { "Pay in kind (a scar)", relic = scar, risky = true,
        refuse = not scar and "She can find no room for another." },
    }
    if answer == 1 then
      ctx:say("She has a brother count it.")
      memoir.note(ctx, "A seven-fingered trapper stocked every hut in Rimefell on your money.")
    elseif answer == 2 then
      local kin = encounters.several(ctx, { "bandit", name = "Trapper" }, 1)
      ctx:battle(kin, { flee = false })
      ctx:say("They go home. They will be stopping at every hut on the way, and talking.")
      memoir.note(ctx, "In Rimefell, a cold hearth was called by your name.")
    else
      ctx:say("She is quick about it, and afterwards she lights you a fire.")
    end
  end,
}

-- A fight at an inn cannot end the event, because the night's rest must follow.
local function settle_feud(ctx, statuses, purse)
  local reivers = encounters.several(ctx, { "bandit", name = "Reiver", statuses = statuses })
  if ctx:battle(reivers, { on_loss = "continue" }) ~= "win" then
    return ctx:say("The household carries you to a bench. You are still a guest.")
  end
  ctx:say("Their packs are full of other people's winter.")
  ctx:give { gold = purse }
end

event "roof_peace" {
  name = "The Roof-Peace",
  kind = "inn", biomes = { "tundra" }, min_level = 6,
  play = function(ctx)
    ctx:say("The reivers who have trailed you since noon reach the longhouse first, and move up "
      .. "to make room. No blade may be drawn under this roof. The roof ends at the porch.")
    local purse, fine = loot.gold(ctx, 2), ctx.gold // 5
    local answer = ctx:choose {
      { ("Ask them outside now, as you are (a fight, for %d gold)"):format(purse), risky = true },
      { "Stand them drinks until they cannot get up to follow", gold = loot.gold(ctx, 1) },
      { ("Fall on them asleep (a fight, for %d gold; a fine of %d)"):format(purse, fine),
        risky = true },
      "Leave before they wake, with your straps undone (DEF down next battle)",
    }
    if answer == 1 then
      ctx:say("The host puts your suppers by the fire to keep.")
      settle_feud(ctx, nil, purse)
    elseif answer == 2 then
      ctx:say("By midnight their chief has told you the whole plan, and wept.")
    elseif answer == 3 then
      ctx:take { gold = fine }
      settle_feud(ctx, "sleep", purse)
    else
      party.stage(ctx, "def", -1)
    end
    stay(ctx, "Forty people and a calf sleep round one fire, and nobody is cold.")
  end,
}

event "careful_guest" {
  name = "The Careful Guest",
  kind = "house", biomes = { "tundra" },
  play = function(ctx)
    local armour, weapon = loot.item(ctx, "armour"), ctx.leader:wears("weapon")
    local half, heal = ctx.gold // 2, 60
    ctx:say("In a herder's tent, whatever the guest admires must be given. Then it is the host's "
      .. "turn. She has been looking you over since you came in.")
    local answer = ctx:choose {
      { ("Admire the soup (heals %d%%; she admires a Potion)"):format(heal), item = "potion" },
      { ("Admire her %s (she admires %d gold)"):format(name_of(armour), half), offers = armour,
        refuse = half < loot.gold(ctx, 4) and "Half of your purse would be an insult." },
      { ("Admire her %s (she admires %s's weapon)"):format(name_of(armour), ctx.leader.name),
        offers = armour, refuse = not weapon and "There is no weapon to admire." },
      { "Admire the lump that weights the door flap (gold)", talent = "appraise" },
      "Admire the weather",
    }
    if answer == 1 then
      ctx:say("You are given the soup. The family watches you finish it.")
      party.heal(ctx, heal)
    elseif answer <= 3 then
      ctx:say('"It is yours," she says, and lets a decent moment pass. "Now, that is handsome."')
      if answer == 2 then
        ctx:take { gold = half }
      else
        ctx:unequip(ctx.leader, "weapon", { keep = false })
      end
      ctx:give { item = armour, identified = true }
    elseif answer == 4 then
      ctx:say("It is amber. She admires your eye, and for a bad moment nobody speaks.")
      ctx:give { gold = loot.gold(ctx, 3) }
    else
      ctx:say('"It is yours," she says, and holds the flap open.')
    end
  end,
}

event "wintering_family" {
  name = "Not to Be Thawed Till May",
  kind = "house", biomes = { "tundra" },
  play = function(ctx)
    local mana, heal = 30, 50
    ctx:say("To save on food, this family freezes itself for the winter. They are stacked in the "
      .. "porch, in straw, with labels. Sun is coming through a hole in the roof, and "
      .. "Grandfather has begun to drip.")
    local answer = ctx:choose {
      text = "One label says CARETAKER'S FEE UNDER MY HAT. Another says BONESETTER.",
      { ("Glaze the hole with ice, and take the fee (%d%% mana)"):format(mana),
        refuse = party.short_of_mana(ctx, mana) },
      { "Thaw the bonesetter, and pay her keep (all healed, cured and raised)",
        gold = loot.gold(ctx, 4) },
      ("Eat their May breakfast (heals %d%%; a curse on one of you)"):format(heal),
      "Turn Grandfather over, and go",
    }
    if answer == 1 then
      ctx:say("The dripping slows, and stops. You put the hat back as it was.")
      party.mana(ctx, -mana)
      ctx:give { gold = loot.gold(ctx, 2.5) }
    elseif answer == 2 then
      ctx:say("She asks the date, swears, and has your shirt off before her own has thawed.")
      for _, hero in ipairs(ctx:fallen()) do ctx:revive(hero, 1) end
      party.cure(ctx)
      party.heal(ctx, 100)
    elseif answer == 3 then
      ctx:say("On the way out you notice that they freeze with their eyes open.")
      party.heal(ctx, heal)
      ctx:inflict(party.anyone(ctx), "curse")
      memoir.note(ctx, "A Rimefell family woke to a bare shelf, and could all describe you.")
    else
      ctx:say("He will at least be even.")
    end
  end,
}

event "stock_in_the_ice" {
  name = "Thawed to Order",
  kind = "shop", biomes = { "tundra" },
  play = function(ctx)
    local deep, mana, harm, discount = loot.items(ctx, 2, "gear"), 35, 20, 25
    ctx:say("The shop flooded in autumn and is now one block, with the stock hanging in it. The "
      .. "owner has got as far as the potions, with a candle.")
    ctx:say(("A yard further in: %s and %s."):format(name_of(deep[1]), name_of(deep[2])))
    local answer = ctx:choose {
      "Buy from what he has reached (potions only, at full price)",
      { ("Melt a way in (%d%% mana; everything %d%% off)"):format(mana, discount),
        refuse = party.short_of_mana(ctx, mana) },
      { ("Chip a way in (%d%% HP; everything %d%% off)"):format(harm, discount), risky = true },
    }
    local wares = { "potion", "ether", "goose_grease" }
    if answer == 2 then
      ctx:say("He follows you up the tunnel with a mop.")
      party.mana(ctx, -mana)
    elseif answer == 3 then
      ctx:say("You leave a good deal of knuckle in the ice. He finds his other boot.")
      party.hurt(ctx, harm)
    end
    if answer > 1 then
      wares[4], wares[5], wares.markup = deep[1], deep[2], -discount
    end
    wares.text = '"Nothing here has ever gone off."'
    ctx:shop(wares)
  end,
}

event "hide_on_the_floe" {
  name = "The Hide on the Floe",
  kind = "shop", biomes = { "tundra" },
  play = function(ctx)
    ctx:say("Goods lie on a walrus hide, each with its price beside it in pebbles. There is a bowl "
      .. "for the money. The only footprints are wet, and lead to a hole in the ice.")
    ctx:shop {
      text = "When you pick something up, the water in the hole rises a little.",
      items = { "potion", "ether", loot.item(ctx, "thrown"), loot.item(ctx, "charm") },
      relics = { relics.one(ctx) },
    }
    local takings, shield = loot.gold(ctx, 3), 35
    local answer = ctx:choose {
      text = "Nobody has emptied the bowl for some time.",
      "Walk away without looking back, as is polite",
      { ("Leave a gift (shields of %d%% HP next battle)"):format(shield), item = "potion" },
      { ("Empty the bowl (%d gold; everyone is cursed)"):format(takings), risky = true },
    }
    if answer == 1 then
      ctx:say("Behind you, something rearranges the pebbles.")
    elseif answer == 2 then
      ctx:say("A long arm lays a coat of clear ice on your shoulders, and pats it.")
      for _, hero in ipairs(ctx:allies()) do ctx:shield(hero, hero.max_hp * shield // 100) end
    else
      ctx:say("Nothing stops you. All the way to the shore, something keeps pace under your feet.")
      ctx:give { gold = takings }
      party.inflict(ctx, "curse")
    end
  end,
}

event "forty_feet_short" {
  name = "Forty Feet Short",
  kind = "mountain", biomes = { "tundra" },
  play = function(ctx)
    local prize, harm, hero = loot.gold(ctx, 3), 25, party.anyone(ctx)
    ctx:say("Dame Orla Fenwick sat down forty feet below the summit, nineteen years ago, with the "
      .. "flag across her knees. The Society's prize is still unclaimed. The rest is glass ice.")
    local answer = ctx:choose {
      { ("Send %s up, for the prize (%d%% HP; %d gold)"):format(hero.name, harm, prize),
        risky = true },
      { ("Carry her up (%d%% HP from all; ATK and DEF up next battle)"):format(harm),
        risky = true },
      "Break her grip on her flask (an Ether; ATK down next battle)",
      { "Find the line that she was looking at (the prize, unhurt)", talent = "search" },
    }
    if answer == 2 then
      ctx:say("You sit her on top, facing south, and kick out your own steps on the way down.")
      party.hurt(ctx, harm)
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "def", 1)
      memoir.note(ctx, "Dame Orla was found on the summit, and the mountain took her name.")
    elseif answer == 3 then
      ctx:say("It takes an hour with your mittens off. She was a determined woman.")
      party.stage(ctx, "atk", -1)
      ctx:give { item = "ether", identified = true }
    else
      if answer == 1 then party.hurt(ctx, harm, hero) end
      ctx:say("From the top you can see a slightly higher one. The Society's man in the valley "
        .. "does not ask.")
      ctx:give { gold = prize }
    end
  end,
}

-- The stages of the chute: the percent who come off on each, and the wage at the foot of it.
local CUTS = {
  { name = "the wool", stir = 10, wage = 1 },
  { name = "a tusk", stir = 25, wage = 2 },
  { name = "the other tusk", stir = 35, wage = 4 },
}

event "glacier_mammoth" {
  name = "The Mammoth in the Glacier",
  kind = "mountain", biomes = { "tundra" }, min_level = 8,
  play = function(ctx)
    ctx:say("The glacier has brought down a mammoth, and has let go of the front half. A dealer "
      .. "will buy whatever comes off it. He stands well back. Its breath is showing.")
    local earned, harm, care = 0, 30, 1
    if ctx:talented("trap_disarming") then
      ctx:say("You tie its trunk to a boulder, with a knot that it will have to think about.")
      care = 3
    end
    for _, cut in ipairs(CUTS) do
      local wage, stir = loot.gold(ctx, cut.wage), cut.stir // care
      local answer = ctx:choose {
        text = ("If it wakes, that costs %d%% HP, and the dealer is gone."):format(harm),
        { ("Take %s (%d gold in all; %d%% to wake it)"):format(cut.name, wage, stir), risky = true },
        earned > 0 and ("Stop here, for %d gold"):format(earned) or "Let it lie",
      }
      if answer == 2 then break end
      if ctx:chance(stir) then
        ctx:say("It finishes a sneeze that it began ten thousand years ago.")
        return party.hurt(ctx, harm)
      end
      ctx:say(("You hand down %s. Under the frost, an eyelid has moved."):format(cut.name))
      earned = wage
    end
    ctx:say("You leave on tiptoe, which on a glacier is not easy.")
    ctx:give { gold = earned }
  end,
}

event "lake_from_below" {
  name = "The Lake from Below",
  kind = "cave", biomes = { "tundra" },
  available = relics.any_left,
  play = function(ctx)
    local relic, mana, heal = relics.one(ctx), 30, 25
    ctx:say("The lake froze, and then it drained. You walk on its bed, under a green ceiling from "
      .. "which hang pike, a purse, and the legs of a whole patrol.")
    local answer = ctx:choose {
      text = "Something shines on the captain's belt. His boots are slowly treading water.",
      ("Snap off a pike, and cook it (heals %d%%)"):format(heal),
      { ("Melt the purse out (%d%% mana; gold)"):format(mana),
        refuse = party.short_of_mana(ctx, mana) },
      { "Pull on the belt (a relic, if you win a hard fight; no way out)", prize = relic,
        risky = true, refuse = not relic and "It is only a buckle." },
    }
    if answer == 1 then
      ctx:say("You keep the fire small, and well away from the legs.")
      return party.heal(ctx, heal)
    elseif answer == 2 then
      ctx:say("It drops into your hand. Overhead, the boots have all stopped.")
      party.mana(ctx, -mana)
      return ctx:give { gold = loot.gold(ctx, 3) }
    end
    ctx:say("The belt comes down, then the captain, and then everybody roped to him.")
    local patrol = encounters.several(ctx, { "skeleton", name = "Lake Patrol" }, 1)
    if ctx:battle(patrol, { flee = false, on_loss = "continue" }) == "win" then
      ctx:say("Daylight comes in through a row of holes.")
      ctx:give { relic = relic }
    else
      ctx:say("The captain does up his belt.")
    end
  end,
}

event "last_of_the_furniture" {
  name = "The Last of the Furniture",
  kind = "castle", biomes = { "tundra" },
  play = function(ctx)
    local mana, gear = 40, loot.item(ctx, "gear")
    ctx:say("The Margravine has burnt the beds, the stairs and the family portraits. There remain "
      .. "the library, and one oak door with something breathing behind it. A guest may choose.")
    local answer = chests.choose(ctx, {
      { ("Burn the door (a fight, for the %s behind it)"):format(name_of(gear)), offers = gear,
        risky = true },
      ("Burn the library, and let its spells loose (restores %d%% mana)"):format(mana),
      { ("Keep the hearth lit yourself (%d%% mana; she pays)"):format(mana),
        refuse = party.short_of_mana(ctx, mana) },
      { "Open the coal hole, whose key was lost", lock = true },
    })
    if answer == 1 then
      ctx:say('"We used to call it the armoury," she says, from the top of the mantelpiece.')
      ctx:battle(encounters.pack(ctx))
      ctx:say("The door burns for four days.")
      ctx:give { item = gear, identified = true }
    elseif answer == 2 then
      ctx:say("She reads each last page aloud before it goes in. The smoke makes your teeth hum.")
      party.mana(ctx, mana)
      memoir.note(ctx, "The only history of Rimefell kept you warm for about an hour.")
    elseif answer == 3 then
      ctx:say("She sleeps nine hours, and pays you in the handles of things.")
      party.mana(ctx, -mana)
      ctx:give { gold = loot.gold(ctx, 3) }
    else
      ctx:say("Eleven tons. She looks at it for some time, and then at where the stairs were.")
      ctx:give { gold = loot.gold(ctx, 3) }
      memoir.note(ctx, "The Margravine of Rimefell died at ninety, warm, on the ground floor.")
    end
  end,
}
