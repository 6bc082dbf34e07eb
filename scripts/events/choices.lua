-- Choices: dilemmas by the roadside. Those of kind "story" are what comes of them.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

event "parting_of_ways" {
  name = "A Parting of Ways",
  kind = "choice",
  weight = 6,
  available = party.has_room,
  play = function(ctx)
    local first, others = assert(party.candidate(ctx)), {}
    for _, class in ipairs(all "class") do
      if class.id ~= first.id and ctx:can_recruit(class) then others[#others + 1] = class end
    end
    local pair = { first, ctx:pick(others, "companion") }
    ctx:say("A partnership is ending at the crossroads, and has got as far as sawing the tent "
      .. "in half. Either side would join you, to spite the other.")
    local question = {}
    for i, class in ipairs(pair) do
      ctx:say(("%s, %s. %s"):format(class.hero, class.name, class.description))
      question[i] = "Side with " .. class.hero
    end
    question[#question + 1] = "Talk them back together (a fee, and what they were fighting over)"
    local chosen = pair[ctx:choose(question)]
    if chosen then
      ctx:say(chosen.hero .. " falls in beside you, with half a tent.")
      party.welcome(ctx, chosen)
    else
      ctx:say("By evening they agree on one thing, which is that you should go away.")
      ctx:give { gold = loot.gold(ctx, 2), item = loot.item(ctx, "potion") }
    end
  end,
}

event "roadside_lender" {
  name = "The Guarantor",
  kind = "choice",
  available = function(ctx) return not ctx.state.lender_debt end,
  play = function(ctx)
    local debt, is_sound = loot.gold(ctx, 9), ctx:chance(50)
    ctx:say("A small, clean man is measuring a mill for someone else. The miller can keep it until "
      .. "harvest if a stranger signs for her, and offers you her grandmother's charm to do it.")
    if ctx:talented("appraise") then
      ctx:say(is_sound and "Her books are dull, and her stones are new. She will pay."
        or "Her books are lovely. The millstream has moved to the next valley.")
    end
    local answer = ctx:choose {
      { ("Sign, and owe %d gold if she fails (even odds)"):format(debt), risky = true },
      { "Pay this month's interest, and sign nothing", gold = loot.gold(ctx, 2) },
      "Hold the other end of his tape, for a tip",
    }
    if answer == 3 then
      ctx:say("It is nineteen feet. The miller watches you the whole way.")
      return ctx:give { gold = loot.gold(ctx, 1) }
    elseif answer == 2 then
      ctx:say("She sends you off with all the bread that you can carry, and some that you cannot.")
      return party.heal(ctx, 40)
    end
    ctx:say("He blots your signature, then sniffs it and passes it to someone behind a tree.")
    ctx:give { item = loot.item(ctx, "charm") }
    if not is_sound then
      ctx.state.lender_debt = debt
      ctx:queue("lenders_associates", { after = 7, unavoidable = true })
    end
    memoir.note(ctx, is_sound and "The miller kept her mill, and named a sack after you."
      or "The miller you signed for lost her mill, and did better in eels.")
  end,
}

event "lenders_associates" {
  name = "The Associates",
  kind = "story",
  play = function(ctx)
    local debt = ctx.state.lender_debt or loot.gold(ctx, 8)
    ctx.state.lender_debt = nil
    ctx:say("The road is full of shoulders. Somewhere behind them is a small, clean man, with a "
      .. "paper that you have signed.")
    local answer = ctx:choose {
      { "Pay in full", gold = debt },
      { "Hand over what you have, and take the rest in bruises", risky = true,
        refuse = ctx.gold >= debt and "He can hear that you have it all." },
      { "Dispute the debt, with no way out", risky = true },
    }
    if answer == 1 then
      ctx:say("He is so seldom paid that he keeps a prize for it.")
      ctx:give { item = loot.item(ctx, "potion") }
    elseif answer == 2 then
      ctx:say("They work out the balance on an abacus, and then with it.")
      local shortfall = debt - ctx:take { gold = debt }
      party.hurt(ctx, 20 + 60 * shortfall // debt)
    else
      local associate = { "guard", level = ctx.level + 3, name = "Associate" }
      local associates = encounters.several(ctx, associate, 1)
      associates.flee = false
      ctx:battle(associates)
      ctx:say("He rules a neat line through your name.")
    end
  end,
}

event "snared_goblin" {
  name = "The Goblin in the Snare",
  kind = "choice",
  available = function(ctx) return not ctx.state.goblin_favour end,
  play = function(ctx)
    ctx:say('A goblin revolves slowly by one ankle, under a notice offering money for goblins. '
      .. '"I have a large and grateful family," he says, each time he comes round.')
    local answer = ctx:choose {
      "Cut him down",
      { "Cut him down, and see to the ankle", item = "potion" },
      "Ring for the warden, and take the bounty now",
    }
    if answer == 3 then
      ctx:say("The warden pays up. The goblin keeps looking at you, once every turn.")
      memoir.note(ctx, "Sixty goblins learnt your description by heart, and taught their young.")
      ctx:give { gold = loot.gold(ctx, 3) }
    else
      ctx:say("He swears eternal friendship, gets your name wrong, and is gone.")
      ctx.state.goblin_favour = answer == 2 and "healed" or "freed"
      ctx:queue("goblin_family", { after = 3 })
    end
  end,
}

local function goblin_feast(ctx)
  ctx:say("You do not ask what is in the pot, and you have thirds.")
  party.heal(ctx, 70)
  party.mana(ctx, 70)
  local toast = ctx:choose {
    text = "The grandmother proposes your health, in something that is eating the cup.",
    { "Drink (ATK up for the next battle, and one of you is poisoned)", risky = true },
    "Water the ditch with it",
  }
  if toast == 2 then return ctx:say("The ditch hisses. They take it for applause.") end
  ctx:say("You could fight a house. One of you has gone the colour of your hosts.")
  party.stage(ctx, "atk", 1)
  ctx:inflict(party.anyone(ctx), "poison")
end

event "goblin_family" {
  name = "A Large and Grateful Family",
  kind = "story",
  play = function(ctx)
    local healed = ctx.state.goblin_favour == "healed"
    ctx.state.goblin_favour = nil
    ctx:say("Sixty goblins rise out of the ditch. One points at his ankle, and they all cheer.")
    memoir.note(ctx, "For generations, goblins were named after you, and none correctly.")
    local wish = not healed and ctx:choose { "Take a present from the heap", "Stay for the feast" }
    if healed then
      ctx:say("Nobody has ever wasted medicine on a goblin. You get a present and a feast.")
    end
    if healed or wish == 1 then
      ctx:say("It has only had one previous owner, they say, and he hardly bled on it.")
      ctx:give { item = loot.item(ctx, "gear") }
    end
    if healed or wish == 2 then goblin_feast(ctx) end
  end,
}

event "honest_scales" {
  name = "The Honest Scales",
  kind = "choice",
  play = function(ctx)
    ctx:say("A stone god holds out a pair of scales. The inscription promises no miracles, "
      .. "only a fair rate.")
    local hero = party.anyone(ctx)
    local answer = ctx:choose {
      { "Weigh gold against wisdom (ATK and DEF up for the next battle)",
        gold = loot.gold(ctx, 3) },
      { ("Weigh %s's blood against gold"):format(hero.name), risky = true,
        refuse = hero.hp * 2 <= hero.max_hp and "There is too little to spare." },
      { ("Weigh %s's mana against everybody's wounds"):format(hero.name),
        refuse = hero.mana * 2 < hero.max_mana and "That takes half a full store." },
      "Keep what you are made of",
    }
    if answer == 1 then
      ctx:say("The coins vanish. You see at once that you overpaid, so it has worked.")
      party.stage(ctx, "atk", 1)
      party.stage(ctx, "def", 1)
    elseif answer == 2 then
      ctx:say("It is a shock to learn the exact figure.")
      party.hurt(ctx, 40, hero)
      ctx:give { gold = loot.gold(ctx, 5) }
    elseif answer == 3 then
      ctx:say("One pan sinks under nothing at all. The other fills with your bruises.")
      ctx:mana(hero, -(hero.max_mana // 2))
      party.heal(ctx, 60)
    end
  end,
}

event "sluice_gate" {
  name = "The Sluice Gate",
  kind = "choice",
  biomes = { "meadow", "forest", "swamp" },
  play = function(ctx)
    ctx:say("The river is over its marks and you are nearest the lever. Left floods the wine "
      .. "merchant's cellars; right floods the herb-wife's garden. Both are shouting offers, "
      .. "and threats.")
    local answer = ctx:choose {
      "Save the garden, for medicine, and be ducked by his porters (slower in the next battle)",
      "Save the cellars, for gold, and be ill-wished by her (weaker in the next battle)",
      { "Hold the gate halfway, by main force, until the water drops", risky = true },
    }
    if answer == 1 then
      ctx:say("The river runs pink for a mile. You see it from underneath. The ducks sing.")
      party.stage(ctx, "speed", -1)
      ctx:give { item = { "potion", loot.item(ctx, "cure") }, identified = true }
      memoir.note(ctx, "The herb-wife's garden outlived her, and the wine merchant too.")
    elseif answer == 2 then
      ctx:say("The merchant pays. The herb-wife watches thirty years of roots float past, and "
        .. "says one short word. It settles in your elbows.")
      party.stage(ctx, "atk", -1)
      ctx:give { gold = loot.gold(ctx, 4) }
    else
      ctx:say("It takes all night and most of your back. Each of them pays half, since it "
        .. "turned out that there was no danger.")
      party.hurt(ctx, 30)
      ctx:give { gold = loot.gold(ctx, 2), item = "potion", count = 2 }
    end
  end,
}

event "shard_struck_stag" {
  name = "The Stag with the Shard",
  kind = "choice",
  min_level = 8,
  play = function(ctx)
    ctx:say("A white stag kneels in the road with a crystal lodged between its ribs. The "
      .. "crystal is all that keeps it alive, and it knows what you are thinking.")
    local answer = ctx:choose {
      { "Draw the crystal, and close the wound as it comes", item = "hi_potion" },
      { "Draw it, and brew a poultice on the spot", talent = "alchemy" },
      "Help it to its feet, crystal and all",
      { "Take the crystal, and the curse that comes with it", risky = true },
    }
    if answer <= 2 then
      ctx:say("The stag stands up an ordinary brown, and bolts like any other deer.")
      ctx:give { crystal = loot.job(ctx) }
    elseif answer == 3 then
      ctx:say("It breathes on you once, like a door opening on spring, and walks off shining.")
      memoir.note(ctx, "A shining stag was seen for a century, always a week ahead of spring.")
      for _, hero in ipairs(ctx:allies()) do ctx:cure(hero) end
      party.heal(ctx, 40)
    else
      ctx:say("It comes out easily. The stag does not stop looking at you, even afterwards.")
      ctx:give { crystal = loot.job(ctx) }
      for _, hero in ipairs(ctx:allies()) do ctx:inflict(hero, "curse") end
      memoir.note(ctx, "No deer was ever seen again on the road where the white stag knelt.")
    end
  end,
}

event "deaths_clerk" {
  name = "A Clerical Matter",
  kind = "choice",
  weight = 40,
  available = function(ctx) return #ctx:fallen() > 0 end,
  play = function(ctx)
    local fallen = ctx:fallen()[1]
    ctx:say(('A grey clerk falls into step with you. "I have %s down as neither one thing nor '
      .. 'the other," he says. "It is making a mess of my columns."'):format(fallen.name))
    local answer = ctx:choose {
      { "Pay the fee for a correction", gold = loot.gold(ctx, 3) },
      { "Make up the difference from the living", risky = true },
      "Take a bribe to keep quiet about his mistake",
    }
    if answer == 1 then
      ctx:say("He scratches something out. " .. fallen.name .. " sits up, asking about lunch.")
      memoir.note(ctx, "Death's books were out by one for ever, and a clerk was spoken to.")
      ctx:revive(fallen, fallen.max_hp)
    elseif answer == 2 then
      ctx:say("He carries the one. You feel him do it.")
      party.hurt(ctx, 25)
      ctx:revive(fallen, fallen.max_hp // 2)
    else
      ctx:say("He pays in pennies, two at a time. You try not to think where they have been.")
      ctx:give { gold = loot.gold(ctx, 2) }
    end
  end,
}
