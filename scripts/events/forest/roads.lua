-- What waits on Thornwood's paths. Those of kind "story" are what comes of it.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"
local quests = require "lib.quests"
local relics = require "lib.relics"

-- Battles.

event "crab_apple_boars" {
  name = "Windfalls",
  kind = "battle", biomes = { "forest" },
  play = function(ctx)
    local harm, wage = 10, loot.gold(ctx, 3)
    ctx:say("Wild boar have found a drift of crab apples, some weeks past their best. They are "
      .. "at the stage of wanting to know what you are looking at.")
    local answer = ctx:choose {
      text = "The only path goes through the apples. A cider-maker is watching from a tree.",
      ("Come at them through the briars (lose %d%% HP; speed +1)"):format(harm),
      "Let them finish the heap (they start Asleep, but wake Mighty)",
      { ("Save his whole crop (one more boar; +%d gold)"):format(wage), risky = true },
    }
    local sounder = encounters.several(ctx, "boar", answer == 3 and 1 or 0)
    if answer == 1 then
      ctx:say("They are still glaring at where you were.")
      party.hurt(ctx, harm)
      party.stage(ctx, "speed", 1)
    elseif answer == 2 then
      ctx:say("They go down one by one, across the path. It will be a terrible morning.")
      encounters.afflict(sounder, { "sleep", "mighty" })
    else
      ctx:say("He points out the big one, asleep in the press.")
    end
    ctx:battle(sounder)
    if answer == 3 then
      ctx:say("He climbs down, pays, and asks you not to wipe your boots. It all goes in.")
      ctx:give { gold = wage }
    end
  end,
}

event "half_felled_elm" {
  name = "Three Strokes Short",
  kind = "battle", biomes = { "forest" },
  play = function(ctx)
    local hero, turns, heal = party.anyone(ctx), 3, 25
    ctx:say("An elm stands cut almost through, with the axe still in it and the woodcutter's "
      .. "lunch beside it. Whatever interrupted him is coming back.")
    local answer = ctx:choose {
      ("Set your backs to it (DEF +1; Rooted for %d turns)"):format(turns),
      { ("Have %s drop it on them (they are Brittle; a Curse)"):format(hero.name), risky = true },
      ("Eat the lunch (heal %d%%; DEF -1)"):format(heal),
      { "Knock out the wedge, so that it is an accident (they are Brittle)",
        talent = "trap_disarming" },
    }
    local pack = encounters.pack(ctx)
    if answer == 1 then
      ctx:say("The elm takes a firm hold of your belt. It has had a bad morning.")
      party.stage(ctx, "def", 1)
      party.inflict(ctx, "root", { turns = turns })
    elseif answer == 2 then
      ctx:say("It takes three strokes. On the way down, the elm says " .. hero.name .. "'s name.")
      ctx:inflict(hero, "curse")
      encounters.afflict(pack, "brittle")
    elseif answer == 3 then
      ctx:say("It is cold bacon. You meet them with one hand full.")
      party.heal(ctx, heal)
      party.stage(ctx, "def", -1)
    else
      ctx:say("You are looking the other way at the time. The other elms can prove nothing.")
      encounters.afflict(pack, "brittle")
    end
    ctx:battle(pack)
  end,
}

-- Each clause binds both sides, so the best is the one that the party can most easily spare.
local CLAUSES = {
  { text = "No words (both sides start Silenced)", status = "silence",
    sealed = "He folds your voices into the contract, and keeps it under his arm." },
  { text = "No plain blows (both sides start Disarmed)", status = "disarm",
    sealed = "He ties a grass stem round every wrist. It weighs as much as a calf." },
  { text = "No quarter (both sides Brittle; no way out; +%d gold)", status = "brittle", purse = 3,
    sealed = "He brightens, and sends for some friends to watch." },
}

event "articles_of_affray" {
  name = "Articles of Affray",
  kind = "battle", biomes = { "forest" }, min_level = 10,
  play = function(ctx)
    ctx:say("A herald in a coat of moths regrets that you are about to be ambushed. The fair folk "
      .. "do nothing without a contract, and the injured party may choose one clause.")
    local question = { text = "The ambush waits behind him, in plain view." }
    for i, clause in ipairs(CLAUSES) do
      question[i] = clause.text:format(loot.gold(ctx, clause.purse or 0))
    end
    local clause = CLAUSES[ctx:choose(question)]
    ctx:say(clause.sealed)
    party.inflict(ctx, clause.status)
    ctx:battle(encounters.afflict(encounters.pack(ctx), clause.status), { flee = not clause.purse })
    ctx:say("He has you initial the fallen.")
    if clause.purse then ctx:give { gold = loot.gold(ctx, clause.purse) } end
  end,
}

-- Treasures.

event "ingrown_strongbox" {
  name = "Safe Keeping",
  kind = "treasure", biomes = { "forest" },
  play = function(ctx)
    local hero, harm = party.anyone(ctx), 25
    local handful, whole = loot.gold(ctx, 1.5), loot.gold(ctx, 3)
    ctx:say("An outlaw once asked this hornbeam to mind his strongbox, and was hanged. The tree "
      .. "has grown round it, all but the keyhole and one rusted corner.")
    local answer = chests.choose(ctx, {
      text = "It gave its word.",
      { ("%s reaches in at the corner (loses %d%% HP; +%d gold)"):format(hero.name, harm, handful),
        risky = true },
      { ("Open it, as its owner would (+%d gold)"):format(whole), lock = true },
      { ("Cut it out (a fight with the wood; +%d gold, and gear)"):format(whole), risky = true },
      "Let it go on waiting",
    })
    if answer == 1 then
      ctx:say("The trunk closes a little, as it might in a year or two, but all at once.")
      party.hurt(ctx, harm, hero)
      ctx:give { gold = handful }
    elseif answer == 2 then
      ctx:say("At the click the whole tree lets go, and drops every leaf that it has.")
      ctx:give { gold = whole }
    elseif answer == 3 then
      ctx:say("It has friends, and they have all heard the axe.")
      local wood = encounters.pack(ctx)
      wood[1] = { "treant", level = ctx.level + 2, name = "Hornbeam" }
      ctx:battle(wood)
      ctx:say("The box comes away with sixty rings of timber still holding on.")
      ctx:give { gold = whole, item = loot.item(ctx, "gear") }
    end
  end,
}

local RAGS = {
  { colour = "red", status = "bleed", worth = 1, story = "It was a slip with a billhook." },
  { colour = "green", status = "poison", worth = 1.25, story = "It was the wrong mushroom." },
  { colour = "black", status = "curse", worth = 1.75, story = "It was something about a will." },
}

local function untie_rags(ctx)
  local untied = {}
  while true do
    local hero, question = party.anyone(ctx), {}
    for i, rag in ipairs(RAGS) do
      local ailment = content("status", rag.status).name
      question[i] = {
        ("The %s rag (+%d gold; %s on %s)")
          :format(rag.colour, loot.gold(ctx, rag.worth), ailment, hero.name),
        refuse = untied[i] and "You have that already.",
      }
    end
    question[#question + 1] = "Leave the rest"
    local answer = ctx:choose(question)
    local rag = RAGS[answer]
    if not rag then return end
    untied[answer] = true
    ctx:say(rag.story)
    ctx:inflict(hero, rag.status)
    ctx:give { gold = loot.gold(ctx, rag.worth) }
  end
end

event "rag_thorn" {
  name = "The Rag Thorn",
  kind = "treasure", biomes = { "forest" },
  play = function(ctx)
    local heal, unclaimed = 30, loot.gold(ctx, 2.5)
    ctx:say("The sick knot their troubles to this hawthorn, each in a rag with a coin. The coin "
      .. "is for whoever takes the trouble on.")
    local answer = ctx:choose {
      "Look over the rags (gold, with an ailment apiece)",
      { ("Tie on your own (cure everyone, and heal %d%%)"):format(heal), gold = loot.gold(ctx, 2) },
      { ("Find troubles that outlived their owners (+%d gold)"):format(unclaimed),
        talent = "search" },
    }
    if answer == 1 then return untie_rags(ctx) end
    if answer == 2 then
      ctx:say("You walk on lighter. At the next bend you pass a thin man, going to the tree.")
      party.cure(ctx)
      party.heal(ctx, heal)
    else
      ctx:say("They are high up, and bleached white. You get a faint ache in somebody's hip.")
      ctx:give { gold = unclaimed }
    end
  end,
}

-- Trades.

local function ripest_first(ctx)
  local weapons = loot.items(ctx, 6, "weapon")
  table.sort(weapons, function(a, b) return content("item", a).price > content("item", b).price end)
  return weapons
end

event "hafters_orchard" {
  name = "The Hafter's Orchard",
  kind = "trade", biomes = { "forest" },
  play = function(ctx)
    local hero, harm = party.anyone(ctx), 10
    local held, crop, question = hero:wears("weapon"), {}, {}
    local share = ctx:talented("appraise") and 25 or 50 -- percent of the list price
    ctx:say("An old woman grafts weapons on to ash stools, and they seldom come up true. She will "
      .. "let you pick one if you leave her a cutting, and something for the manure.")
    if share < 50 then ctx:say("You point out some canker, and her price comes down by half.") end
    for _, id in ipairs(ripest_first(ctx)) do
      if id ~= held and #crop < 2 then
        local weapon = content("item", id)
        crop[#crop + 1] = id
        question[#crop] = {
          ("Pick the %s (%s's weapon stays here)"):format(weapon.name, hero.name),
          offers = id, gold = weapon.price * share // 100,
          refuse = not held and hero.name .. " has no weapon to leave.",
        }
      end
    end
    question[#crop + 1] = ("Do her pruning (lose %d%% HP; a Throwing Knife)"):format(harm)
    question[#crop + 2] = "Keep what you have"
    local answer = ctx:choose(question)
    if crop[answer] then
      ctx:say("It comes away with a twist. She is already binding the old one in with wet clay.")
      ctx:unequip(hero, "weapon", { keep = false })
      ctx:equip(hero, crop[answer])
    elseif answer == #crop + 1 then
      ctx:say("You may keep one of the thinnings, she says, once you have got it out.")
      party.hurt(ctx, harm)
      ctx:give { item = "throwing_knife" }
    end
  end,
}

event "fair_lords_scar" {
  name = "A Conveyance",
  kind = "trade", biomes = { "forest" }, min_level = 6,
  available = relics.any_left,
  play = function(ctx)
    local prize, scar = relics.one(ctx), relics.scar(ctx)
    local hero, fee, harm = party.anyone(ctx), loot.gold(ctx, 3), 40
    ctx:say("A lord of the fair folk has trodden on a nail, and cannot be seen at court with the "
      .. "mark. His notary is looking for somebody to take it over.")
    local answer = ctx:choose {
      { ("Have %s wear it during the ball (loses %d%% HP; +%d gold)"):format(hero.name, harm, fee),
        risky = true },
      { "Take the freehold (a relic, and the scar for good)", relic = scar, prize = prize,
        risky = true, refuse = not (prize and scar) and "The notary has nothing to convey." },
      "Recommend boots",
    }
    if answer == 1 then
      ctx:say("He dances until dawn. " .. hero.name .. " can tell you every step.")
      party.hurt(ctx, harm, hero)
      ctx:give { gold = fee }
    elseif answer == 2 then
      ctx:say("The notary lifts it off him with tongs. It settles in as though it had grown up "
        .. "with you.")
      ctx:give { relic = prize }
      memoir.note(ctx, "Each midsummer a notary called, to see that you kept the scar up.")
    end
  end,
}

-- Choices.

event "navy_mark" {
  name = "The Navy's Mark",
  kind = "choice", biomes = { "forest" },
  available = function(ctx) return not ctx.state.navy_mark_bought end,
  play = function(ctx)
    local wage, harm = loot.gold(ctx, 2.5), 20
    ctx:say("The navy's surveyor has chalked an oak for a keel, and gone to fetch the saw. The "
      .. "dryad who lives in it cannot touch chalk. She asks if you are busy.")
    local answer = ctx:choose {
      text = "The only other oak of the size holds up a charcoal burner's roof.",
      { "Buy the tree from the navy (she will repay you down the road)", gold = loot.gold(ctx, 2) },
      "Move the mark (Ironbark Sap; he throws things: DEF -1 next battle)",
      { ("Take one end of the saw (+%d gold; lose %d%% HP)"):format(wage, harm), risky = true },
    }
    if answer == 1 then
      ctx:say("She has you put an acorn in your pocket, and tells you not to sit down hard.")
      ctx.state.navy_mark_bought = true
      ctx:queue("dryads_acorn", { after = 4 })
      memoir.note(ctx, "You owned one oak in Thornwood, and its tenant never forgot it.")
    elseif answer == 2 then
      ctx:say("She fills you a flask from her own wrist. The burner comes home early.")
      ctx:give { item = "ironbark_sap", identified = true }
      party.stage(ctx, "def", -1)
      memoir.note(ctx, "A charcoal burner's roof went to sea, and he wintered in a ditch.")
    else
      ctx:say("She drops everything that she has on you, a branch at a time, and goes with it.")
      party.hurt(ctx, harm)
      ctx:give { gold = wage }
      memoir.note(ctx, "The navy's new flagship wept sap, and always steered for land.")
    end
  end,
}

event "dryads_acorn" {
  name = "The Acorn Wakes",
  kind = "story",
  play = function(ctx)
    local heal, shield, price = 60, 50, loot.gold(ctx, 4)
    ctx.state.navy_mark_bought = nil
    ctx:say("The dryad's acorn kicks its way out of your pocket, and is thirty feet high by the "
      .. "time you have stepped back. It has its mother's knots. It can spare you one thing.")
    local answer = ctx:choose {
      ("Its shade (heal %d%%, and cure everyone)"):format(heal),
      ("Its bark (a %d%% shield next battle)"):format(shield),
      ("Whatever its roots have turned up (+%d gold)"):format(price),
    }
    if answer == 1 then
      ctx:say("For an hour it is June in Thornwood, to the edge of the leaves.")
      party.cure(ctx)
      party.heal(ctx, heal)
    elseif answer == 2 then
      ctx:say("It shrugs the stuff off in plates, having outgrown it.")
      quests.ward(ctx, shield)
    else
      ctx:say("It hands up a crock, and after a moment the arm that was holding it.")
      ctx:give { gold = price }
    end
  end,
}

event "blank_pardon" {
  name = "One Pardon, Blank",
  kind = "choice", biomes = { "forest" },
  play = function(ctx)
    local bid, keepsake = loot.gold(ctx, 3.5), loot.item(ctx, "gear")
    ctx:say("A king's messenger has been killed by a falling shard, with a pardon in his bag and "
      .. "the name left blank. Two outlaws step out of the trees.")
    ctx:say("Widow Teasel took a deer, nineteen years ago. Red Anselm burned a farm with the "
      .. "doors barred, and has brought money and friends.")
    local answer = ctx:choose {
      { ("Write her name (a fight; her %s)"):format(content("item", keepsake).name),
        offers = keepsake, risky = true },
      { ("Write his (+%d gold; the farm's dead Curse %s)"):format(bid, ctx.user.name),
        risky = true },
      { ("Write hers, and his on top in ink that fades (+%d gold)"):format(bid),
        talent = "alchemy" },
      "Put it back in the bag, and leave them to it",
    }
    if answer == 1 then
      ctx:battle(encounters.several(ctx, "bandit"))
      ctx:say("She asks which way the village is now.")
      ctx:give { item = keepsake, identified = true }
      memoir.note(ctx, "Widow Teasel died indoors, complaining of the ceiling.")
    elseif answer == 3 then
      ctx:say("It will last him as far as the sheriff's desk. She follows, at a stroll.")
      ctx:give { gold = bid }
      memoir.note(ctx, "Red Anselm hanged, holding a pardon made out to a widow.")
    else
      if answer == 2 then
        ctx:give { gold = bid }
        ctx:inflict(ctx.user, "curse")
      end
      ctx:say("He blows on the ink. The widow has already gone back into the trees.")
      memoir.note(ctx, "Red Anselm was pardoned, bought land, and became a magistrate.")
    end
  end,
}

-- A misadventure and a quest.

event "careless_thanks" {
  name = "Manners",
  kind = "misadventure", biomes = { "forest" },
  available = function(ctx) return not ctx.state.careless_thanks_owed end,
  play = function(ctx)
    local share, harm = math.max(loot.gold(ctx, 1), ctx.gold // 6), 15
    ctx:say("A small person in green holds a bramble out of your way, and you say that you are "
      .. 'much obliged. The birds stop. "How much?" he says, and takes out a book.')
    local answer = ctx:choose {
      ("Hold back every bramble on his way home (lose %d%% HP)"):format(harm),
      { "Name a sum", gold = share },
      { "Stand him a drink", item = "potion" },
      { "Leave it open (nothing now; twice as bad later)", risky = true },
    }
    if answer == 1 then
      ctx:say("He lives eleven miles away, and not by the path.")
      party.hurt(ctx, harm)
    elseif answer == 4 then
      ctx:say('"That is how we like it," he says, and leaves the rest of the page clear.')
      ctx.state.careless_thanks_owed = { gold = 2 * share, harm = 2 * harm }
      ctx:queue("obligation_called_in", { after = 6, unavoidable = true })
    else
      ctx:say("He strikes out the entry, and waits a moment in case you thank him.")
    end
  end,
}

event "obligation_called_in" {
  name = "Much Obliged",
  kind = "story",
  play = function(ctx)
    local owed = ctx.state.careless_thanks_owed or { gold = loot.gold(ctx, 2), harm = 30 }
    local gold, harm = owed.gold, owed.harm
    ctx.state.careless_thanks_owed = nil
    ctx:say("A bramble lies across the road, where none was a moment ago. The small person "
      .. "in green is sitting on it with his book. He is moving house, and being sued.")
    local answer = ctx:choose {
      { "Pay his costs", gold = gold },
      { ("Carry the house (lose %d%% HP)"):format(harm), risky = true },
      { "Meet the other side's lawyers (a hard fight, no way out)", risky = true },
    }
    if answer == 2 then
      ctx:say("It is a small hill. His wife stays inside, and objects to the tilt.")
      party.hurt(ctx, harm)
    elseif answer == 3 then
      local counsel = { "wisp", level = ctx.level + 3, name = "Learned Friend" }
      ctx:battle(encounters.several(ctx, counsel), { flee = false })
    end
    ctx:say("He tears out the page, and holds the bramble aside. You go round.")
  end,
}

event "maples_message" {
  name = "What the Maple Said",
  kind = "quest", biomes = { "forest" },
  available = function(ctx) return not ctx.state.maples_message_carried end,
  play = function(ctx)
    local hero, drain, harm = party.anyone(ctx), 40, 25
    ctx:say("A maple stands beside a stump. Her sister was taken for a fiddle, and she has spent "
      .. "thirty years saying one thing to her. She would like it delivered.")
    local answer = ctx:choose {
      text = "The fiddler is somewhere ahead. The fiddle has something hidden in it.",
      ("Learn it by heart (lose %d%% mana; a reward down the road)"):format(drain),
      { ("Have it scratched on %s's arm (loses %d%% HP; the same)"):format(hero.name, harm),
        risky = true },
      "Tell her that you are not going that way",
    }
    if answer == 3 then return ctx:say("She starts again, from the beginning.") end
    if answer == 1 then
      ctx:say("It is one long creak, and it takes up the room of several spells.")
      party.mana(ctx, -drain)
    else
      ctx:say("She has a small, neat twig, and a great deal to say.")
      party.hurt(ctx, harm, hero)
    end
    ctx.state.maples_message_carried = true
    ctx:queue("maples_sister", { after = 4 })
  end,
}

event "maples_sister" {
  name = "The Maple's Sister",
  kind = "story",
  play = function(ctx)
    local hoard, half, heal = loot.gold(ctx, 4), loot.gold(ctx, 2), 50
    ctx.state.maples_message_carried = nil
    ctx:say("A blind man is playing by the road, on a maple fiddle that is all he owns. It falters "
      .. "as you come near. You have carried the maple's message long enough to understand it. "
      .. "It says to come home.")
    local answer = ctx:choose {
      ("Deliver it, and he loses his living (+%d gold)"):format(hoard),
      ("Deliver it, and go halves with him (+%d gold, and his Ether)"):format(half),
      ("Say that all is well at home, and hear her play (heal %d%%)"):format(heal),
    }
    if answer == 3 then
      ctx:say("She plays the wind in a particular tree. He says that he does not know this one.")
      party.heal(ctx, heal)
      return memoir.note(ctx, "A maple in Thornwood went on asking travellers the same favour.")
    end
    ctx:say("The pegs come into bud. She will never hold a note again, and the back lifts off to "
      .. "show where her maker kept his savings.")
    if answer == 1 then
      ctx:give { gold = hoard }
      memoir.note(ctx, "A fiddle took root in Thornwood. Its fiddler took to begging.")
    else
      ctx:say("He says that he will walk her there. He has been meaning to take up the drum.")
      ctx:give { gold = half, item = "ether", identified = true }
      memoir.note(ctx, "Two maples stood in Thornwood, and a blind man drummed under them.")
    end
  end,
}
