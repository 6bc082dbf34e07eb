-- Ysolde carries a sealed casket under three oaths, which the road sets against each other.
-- `broken` holds the oaths that she has failed. The twist is what the casket holds.
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "three_oaths"

local OATHS = {
  mercy = "to refuse no honest plea",
  seal = "to keep the casket shut",
  courage = "to flee no battle",
}

local function break_oath(ctx, oath)
  local broken = ctx.state.quest.broken
  if broken[oath] then return end
  broken[oath] = true
  ctx:say("A cord snaps on your wrist. You had sworn " .. OATHS[oath] .. ".")
end

local function oaths_kept(story)
  local kept = 0
  for oath in pairs(OATHS) do
    if not story.broken[oath] then kept = kept + 1 end
  end
  return kept
end

quest "three_oaths" {
  class = "paladin",
  name = "Three Oaths",
  description = "Carry a sealed casket to the Prelate, and arrive with your word unbroken.",
  steps = quests.steps {
    "oaths_ford", "oaths_sanctuary", "oaths_voice", "oaths_vigil", "oaths_delivery",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      minster = { "Highcandle", "Saint Orrery", "Whitespire", "Evensong" },
      novice = { "Wren", "Tibby", "Annis", "Clemence" },
      twist = { "novice", "hunger" },
    })
    story.broken = {}
    say(ctx, "The Prelate of {minster} has sent for a lead casket, and for you to carry it.")
    say(ctx, "Three cords are tied on your wrist, one for each oath: keep the casket shut, refuse",
      "no honest plea, and flee no battle.")
    goal(ctx, "Carry the casket to the ford. Flee no battle.")
  end,
  on = {
    -- This oath is tested by every battle of the run, not only by the steps.
    battle_end = function(ctx, e)
      if e.outcome == "fled" and not ctx.quest_complete then
        break_oath(ctx, "courage")
      end
    end,
    entered = quests.on_meeting("gilded_prelate", function(ctx, prelate, story)
      prelate.state.pardons = oaths_kept(story)
      if story.opened and story.twist == "hunger" then
        say(ctx, "What you let out has got here first, and looks at you through his eyes.")
        ctx:stage(prelate, "atk", 1)
      elseif story.opened then
        say(ctx, "{novice} tells the congregation where she has been. His halo slips.")
        ctx:stage(prelate, "def", -1)
      end
    end),
  },
}

event "oaths_ford" {
  kind = "story", name = "The Ford", available = during,
  play = function(ctx)
    say(ctx, "At the ford an old woman begs to be carried across. So, it emerges, do her nine",
      "goats.")
    if ctx:choose { "Carry all ten", "Explain that you are on important business" } == 1 then
      party.hurt(ctx, 10)
      say(ctx, "The last goat bites. The old woman pays you out of her apron.")
      ctx:give { item = "potion", count = 2 }
    else
      break_oath(ctx, "mercy")
    end
    quests.offer_companion(ctx, "{companion} has been minding the casket on the bank. 'Did you",
      "know that it knocks? I should like to see how this ends.'")
    goal(ctx, "Follow the pilgrim road. Keep the casket shut, and flee no battle.")
  end,
}

event "oaths_sanctuary" {
  kind = "story", name = "Sanctuary", available = during,
  play = function(ctx)
    say(ctx, "A gravedigger catches your stirrup and begs for protection. The guards behind him",
      "wear the Prelate's badge.")
    local answer = ctx:choose {
      "Stand between them",
      { "Pay his fine", gold = loot.gold(ctx, 4) },
      "Hand him over, and take the bounty",
    }
    if answer == 3 then
      break_oath(ctx, "mercy")
      ctx:give { gold = loot.gold(ctx, 5) }
    else
      if answer == 1 then
        quests.fight(ctx, "guard", -1)
      end
      ctx.state.quest.warned = true
      say(ctx, "His crime was counting. 'They buried the novice {novice} last spring,' he says,",
        "and gives you what he found by the grave.")
      quests.give_loot(ctx, "charm")
    end
    quests.offer_companion(ctx, "In the guards' cart sits {companion}, arrested for asking what",
      "the Prelate does with all those caskets.")
    goal(ctx, "Carry the casket on. It has started to whisper.")
  end,
}

local function listen_closely(ctx, story)
  if story.twist == "novice" then
    say(ctx, "The gravedigger said that her coffin was empty. And the lead has air holes.")
  else
    say(ctx, "The gravedigger said that he saw her face in the coffin. And this voice never",
      "stops for breath.")
  end
end

event "oaths_voice" {
  kind = "story", name = "The Voice in the Casket", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "At midnight the casket speaks. 'I am {novice}. He folds us up small and eats us, to",
      "keep his shine. Please let me out.'")
    say(ctx, "If that is an honest plea, one of your oaths ends tonight.")
    if story.warned then
      listen_closely(ctx, story)
    end
    local open = ctx:choose { "Keep it shut", { "Break the seal", risky = true } } == 2
    if open and story.twist == "hunger" then
      say(ctx, "It was never a girl. Most of it flies off to {minster}; the rest stays to eat.")
      quests.fight(ctx, "ghost")
    elseif open then
      say(ctx, "A girl unfolds from a box the size of a loaf, and asks if there is any supper.")
    elseif story.twist == "hunger" then
      say(ctx, "It begs, then bargains, then swears in a voice like a drain. It agrees on one",
        "thing: the Prelate means to swallow it.")
    else
      say(ctx, "She cries until dawn, quietly, so as not to be a trouble.")
      break_oath(ctx, "mercy")
    end
    if open then
      story.opened = true
      break_oath(ctx, "seal")
    end
    say(ctx, "In the morning a splinter of the sky lies where the casket stood.")
    ctx:give { crystal = "white_mage" }
    goal(ctx, "Keep vigil at the wayside chapel, and decide what you owe the Prelate.")
  end,
}

event "oaths_vigil" {
  kind = "story", name = "The Vigil", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "The armour of dead paladins lines the chapel. One helmet turns to count your cords.")
    if oaths_kept(story) == 3 then
      say(ctx, "'Three,' it says. 'None of us managed that.' It insists that you take its things.")
      ctx:give { item = { loot.item(ctx, "armour"), loot.item(ctx, "weapon") } }
    else
      say(ctx, "'We can tie one again,' it says. 'But we tie them with swords.'")
      local answers, oaths = {}, {}
      for oath in pairs(story.broken) do
        oaths[#oaths + 1] = oath
        answers[#oaths] = "Fight for the oath " .. OATHS[oath]
      end
      answers[#answers + 1] = "Stand by what you did, and sleep"
      local oath = oaths[ctx:choose(answers)]
      if oath then
        quests.fight(ctx, "living_armour", -1)
        story.broken[oath] = nil
        say(ctx, "A dented gauntlet knots the cord. The knot shows, and it holds.")
        quests.give_loot(ctx, "armour")
      else
        ctx:rest()
      end
    end
    goal(ctx, "Face the Prelate at {minster}. Each oath kept will turn one judgement aside.")
  end,
}

event "oaths_delivery" {
  kind = "story", name = "Delivery", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    ctx:rest()
    say(ctx, "The almoners of {minster} wash your feet and feed you. Then the Prelate holds out a",
      "hand that shines right through its glove.")
    say(ctx, "You swore to carry the casket here. Nobody said anything about handing it over.")
    local guards = 2
    if oaths_kept(story) == 3 then
      say(ctx, "One of his guards sees three whole cords, and lays down his halberd.")
      guards = 1
    end
    quests.showdown(ctx, "gilded_prelate", "guard", guards)

    say(ctx, "The gilding cracks. There has been nobody inside it for years.")
    if story.twist == "novice" and story.opened then
      say(ctx, "{novice} finds forty more caskets in the crypt. You break forty more seals.")
    elseif story.twist == "novice" then
      say(ctx, "Released from your oath, you lift the lid. {novice} thanks you politely, and never",
        "speaks to you again.")
    elseif story.opened then
      say(ctx, "Something thin slips out by the belfry. You tie a new cord, and swear to find it.")
    else
      say(ctx, "You sink the casket under the altar, still shut, still calling you names.")
    end
  end,
}

skill "searing_sermon" {
  name = "Searing Sermon",
  description = "It goes on for some time, and nobody is spared.",
  mana = 0, target = "all_enemies",
  type = "light", power = 1,
  use = skills.strike,
}

local function commandment(ctx)
  local commandments = ctx.self.commandments
  return commandments[(ctx.round - 1) % #commandments + 1]
end

monster "gilded_prelate" {
  name = "The Gilded Prelate",
  description = "Forbids something each round, and smites whoever does it.",
  rank = "boss", type = "light", glyph = "P", reach = "ranged", attack_type = "light",
  portrait = { "  /+\\  ?", " (o o) |", "/$$$$$\\|" },
  stats = { max_hp = 142, atk = 11, def = 6, speed = 9 },
  special = "searing_sermon", tactics = { attack = 1, special = 1 },
  smite_power = 1.75,
  commandments = {
    { forbids = { attack = true }, text = "'Lift no weapon.' This round, he punishes attacks." },
    { forbids = { skill = true }, text = "'Work no wonders.' This round, he punishes skills." },
    {
      forbids = { attack = true, skill = true },
      text = "'Kneel.' This round, he punishes both attacks and skills.",
    },
  },
  on = {
    round_start = function(ctx)
      ctx:say("The Prelate commands: " .. commandment(ctx).text)
      ctx:warn(ctx.owner, commandment(ctx).text)
    end,
    any_acted = function(ctx, e)
      local sinner, memory = e.unit, ctx.owner.state
      if sinner.side == ctx.owner.side or sinner.summoned then return end
      if not commandment(ctx).forbids[e.action] then return end
      if (memory.pardons or 0) > 0 then
        memory.pardons = memory.pardons - 1
        ctx:say(("A kept oath turns his judgement aside. Cords left: %d."):format(memory.pardons))
      else
        ctx:say(sinner.name .. " has disobeyed.")
        quests.foretold_blow(ctx, sinner, ctx.self.smite_power)
      end
    end,
  },
}
