-- Maren's quest is triage: three `doses` of a cure, and five places to spend them. Each place
-- `saved` shields her in the last battle, and each dose kept is a weapon there. The twist is how
-- the fever spreads.
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "three_doses"

-- An answer that is shut once the doses are gone.
local function with_dose(ctx, text)
  return { text, refuse = ctx.state.quest.doses == 0 and "No dose is left." }
end

local function spend_dose(ctx)
  quests.tally(ctx, "doses", -1)
  say(ctx, "Doses left: {doses}.")
end

local function save(ctx, who)
  table.insert(ctx.state.quest.saved, quests.fill(ctx, who))
end

quest "three_doses" {
  class = "cleric",
  name = "Three Doses",
  description = "Follow the grey fever to its source, with too little of the cure.",
  steps = quests.steps {
    "doses_first_case", "doses_village", "doses_cause", "doses_city", "doses_hospice",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      abbess = { "Mother Hilde", "Mother Perpetua", "Mother Oswin" },
      village = { "Sallow End", "Dimmock", "Aspen Cross", "Marl" },
      city = { "Caravel", "Kingsweir", "Tolchester" },
      twist = { "carrier", "water" },
    })
    story.doses, story.saved = 3, {}
    say(ctx, "{abbess}, who taught you all you know, went to nurse the grey fever and has stopped",
      "writing. Her last parcel held three doses of a cure.")
    say(ctx, "The label says: 'Keep what you can for the source. You will not want to.'")
    goal(ctx, "Follow the fever to the ferry house.")
  end,
  on = {
    entered = quests.on_meeting("grey_abbess", function(ctx, abbess, story)
      if story.doses > 0 then
        say(ctx, "You throw what is left of her own cure, and the grey comes off her in sheets.")
        quests.opening_blow(ctx, abbess, 8 * story.doses)
      end
      if story.twist == "carrier" and not story.stopped then
        say(ctx, "The fever in your blood knows its mother.")
        ctx:inflict(ctx.leader, "grey_fever")
      end
    end),
  },
}

event "doses_first_case" {
  kind = "story", name = "The First Case", available = during,
  play = function(ctx)
    say(ctx, "The ferryman's boy is the colour of a slate. It is early: hard nursing might do it.")
    local answer = ctx:choose {
      "Sit up with him for three nights",
      with_dose(ctx, "Give him a dose"),
    }
    if answer == 1 then
      say(ctx, "On the third morning he asks for bacon. You can barely stand.")
      party.hurt(ctx, 20)
      party.mana(ctx, -50)
    else
      say(ctx, "He is pink within the hour. His mother gives you the bed, and all she has.")
      spend_dose(ctx)
      ctx:rest()
      ctx:give { item = "potion", count = 2 }
    end
    save(ctx, "the ferryman's boy")
    quests.offer_companion(ctx, "{companion}, the only passenger who did not run, is still holding",
      "the basin. 'Where do you want this next?'")
    goal(ctx, "Reach {village} before they burn it.")
  end,
}

event "doses_village" {
  kind = "story", name = "The Cordon", available = during,
  play = function(ctx)
    say(ctx, "Soldiers with torches ring {village}. One dose in the well would clear it; so would",
      "a week of nursing, if they would give you a week.")
    local answer = ctx:choose {
      "Take their torches away",
      with_dose(ctx, "Pour a dose into the well"),
      { "Stretch the smear on a cork into a cure", talent = "alchemy" },
      "Walk on",
    }
    if answer == 1 then
      quests.fight(ctx, "guard", -1)
      party.mana(ctx, -50)
    elseif answer == 2 then
      spend_dose(ctx)
    end
    if answer == 4 then
      say(ctx, "You can see your way by it for most of the night.")
    else
      say(ctx, "The shutters of {village} open one by one. They take up a collection.")
      save(ctx, "all {village}")
      quests.give_loot(ctx, "gear")
    end
    quests.offer_companion(ctx, "{companion} was hired to carry a torch, has dropped it in a",
      "ditch, and would like a different job.")
    goal(ctx, "Mark the cases on a map, and find how the fever travels.")
  end,
}

local function cure_yourself(ctx)
  say(ctx, "The pins on your map make a line. It is the road that you have walked, a week behind",
    "you. You look at your fingernails.")
  local answer = ctx:choose {
    with_dose(ctx, "Take a dose yourself"),
    { "Burn it out with prayer and a hot iron", risky = true },
    "Wear gloves, and tell nobody",
  }
  if answer == 1 then
    spend_dose(ctx)
  elseif answer == 2 then
    say(ctx, "It works. You would not prescribe it.")
    party.hurt(ctx, 70, ctx.leader)
  end
  return answer ~= 3
end

local function stop_the_water(ctx)
  say(ctx, "The pins on your map are all shrines. The fever is in your own order's holy water,",
    "and here comes this month's cart.")
  local answer = ctx:choose {
    "Smash the barrels, over the brothers' objections",
    with_dose(ctx, "Slip a dose into the barrels"),
    "Write a strong letter",
  }
  if answer == 1 then
    quests.fight(ctx, "cultist")
  elseif answer == 2 then
    spend_dose(ctx)
  end
  return answer ~= 3
end

event "doses_cause" {
  kind = "story", name = "Pins in a Map", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    local remedy = story.twist == "carrier" and cure_yourself or stop_the_water
    story.stopped = remedy(ctx)
    if story.stopped then
      say(ctx, "For the first time since spring, a day brings no new case.")
      save(ctx, "pilgrims who never met you")
    else
      say(ctx, "You send out for more pins.")
    end
    say(ctx, "The very first pin is the hospice of {abbess}. You unpick her old gift from your",
      "hem, where you had been keeping it for an emergency.")
    ctx:give { crystal = "white_mage" }
    goal(ctx, "The way to her hospice lies through {city}.")
  end,
}

event "doses_city" {
  kind = "story", name = "The Duke's Cough", available = during,
  play = function(ctx)
    say(ctx, "In {city} the tanners' quarter is dying, and its dead will not lie down. The Duke",
      "has a slight cough, and has heard about your bottles.")
    local answer = ctx:choose {
      "Go into the quarter with your sleeves rolled up",
      with_dose(ctx, "Pour a dose into the quarter's cistern"),
      with_dose(ctx, "Sell the Duke a dose"),
      "Keep your hood up, and pass through",
    }
    if answer == 1 then
      quests.fight(ctx, "skeleton", ctx.state.quest.stopped and 0 or 1)
    elseif answer ~= 4 then
      spend_dose(ctx)
    end
    if answer <= 2 then
      say(ctx, "The tanners live, and stitch you the best thing that they have ever made.")
      save(ctx, "the tanners of {city}")
      quests.give_loot(ctx, "armour")
    elseif answer == 3 then
      say(ctx, "It was a crumb. He is grateful all the same.")
      ctx:give { gold = loot.gold(ctx, 15), item = loot.item(ctx, "charm") }
    end
    goal(ctx, "Find {abbess} at her hospice. Bring every means of healing that you can.")
  end,
}

event "doses_hospice" {
  kind = "story", name = "The Hospice", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    ctx:rest()
    say(ctx, "You rest, and wash to the elbows. Inside, {abbess} has a shard in her breast, and",
      "has found that patients who never recover never leave her.")
    if #story.saved > 0 then
      say(ctx, "Far off, candles are lit for you by", table.concat(story.saved, ", and by ") .. ".")
      quests.ward(ctx, 6 * #story.saved)
    end
    quests.showdown(ctx, "grey_abbess", "ghost", story.stopped and 2 or 3)

    if story.doses > 0 then
      say(ctx, "There is a drop left in the bottle, and it is enough. 'Your bandaging is still",
        "untidy,' she whispers, and lives.")
    else
      say(ctx, "You show her the empty bottles. 'All on other people? Good girl,' she says, and",
        "dies.")
    end
    if story.stopped then
      say(ctx, "By harvest, grey is only a colour.")
    else
      say(ctx, "The fever lingers along the roads for years. So do you, with your bag.")
    end
  end,
}

skill "grey_breath" {
  name = "Grey Breath",
  description = "She leans over the bed, and sighs.",
  mana = 0, target = "all_enemies",
  type = "poison", power = 1.3,
  use = skills.strike,
}

status "grey_fever" {
  name = "Grey Fever",
  description = "Feeds the Abbess each round. A cure, or healing from a skill or an item, turns it "
    .. "on her for {backlash_percent}% of her max HP.",
  glyph = "FVR", harmful = true,
  backlash_percent = 5,
  priority = -1, -- after a curse, which stops the healing
  on = {
    -- Not `healed`, which a hero at full HP would never hear.
    before_heal = function(ctx, e)
      if e.cause == "skill" or e.cause == "item" then ctx:cure(ctx.owner, ctx.status) end
    end,
    ended = function(ctx, e)
      if e.reason ~= "cured" then return end
      local percent = ctx.self.backlash_percent
      for _, foe in ipairs(ctx:enemies()) do
        if foe.monster == "grey_abbess" then
          ctx:say("The fever breaks, and the Abbess feels it go.")
          ctx:damage(foe, skills.share(foe, percent))
        end
      end
    end,
  },
}

local function warn_of_fever(ctx, e)
  if e.status ~= "grey_fever" then return end
  for _, hero in ipairs(ctx:enemies()) do
    if hero:has("grey_fever") then
      return ctx:warn(ctx.owner, "She feeds on fever as the round ends. Any healing breaks it.")
    end
  end
  ctx:warn(ctx.owner)
end

monster "grey_abbess" {
  name = "The Grey Abbess",
  description = "Spreads a fever, and feeds on it. Heal the sick to hurt her.",
  rank = "boss", type = "poison", glyph = "A", reach = "ranged", attack_type = "poison",
  portrait = { " /\"+\"\\ ", "((- -))", "/|_+_|\\" },
  stats = { max_hp = 146, atk = 15, def = 7, speed = 9 },
  special = "grey_breath", tactics = { attack = 1, special = 1 },
  feed_percent = 12,
  on = {
    any_status_added = warn_of_fever,
    any_status_removed = warn_of_fever,
    round_start = function(ctx)
      local healthy = {}
      for _, hero in ipairs(ctx:enemies()) do
        if not hero:has("grey_fever") then healthy[#healthy + 1] = hero end
      end
      local patient = ctx:pick(healthy, "mark")
      if not patient then return end
      ctx:say("The Abbess feels " .. patient.name .. "'s brow. Any healing will break the fever.")
      ctx:inflict(patient, "grey_fever")
    end,
    round_end = function(ctx)
      for _, hero in ipairs(ctx:enemies()) do
        if hero:has("grey_fever") then
          ctx:say("The Abbess feeds on " .. hero.name .. "'s fever.")
          ctx:heal(ctx.owner, ctx:damage(hero, skills.share(hero, ctx.self.feed_percent)))
        end
      end
    end,
  },
}
