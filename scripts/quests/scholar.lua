-- Orrin's quest is a whodunnit. The culprit is rolled, two clues pick them out of four, and the
-- player makes the accusation. The twist is the motive, which decides what argument will tell.
local chests = require "lib.chests"
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "errata"

local SUSPECTS = {
  { title = "the Dean", hand = "left", ink = "green" },
  { title = "the Bursar", hand = "right", ink = "green" },
  { title = "the Librarian", hand = "left", ink = "violet" },
  { title = "the Astronomer", hand = "right", ink = "violet" },
}

local function describe(suspect)
  return ("%s, who writes %s-handed in %s"):format(suspect.title, suspect.hand, suspect.ink)
end

local function find_hand(ctx)
  ctx.state.quest.knows_hand = true
  say(ctx, "You study the slope of the strokes. The culprit is {hand}-handed.")
end

local function find_ink(ctx)
  ctx.state.quest.knows_ink = true
  say(ctx, "Held to the light, the blots are not black. The culprit's ink is {ink}.")
end

quest "errata" {
  class = "scholar",
  name = "Errata",
  description = "Someone is crossing things out of the world. Find out who.",
  steps = quests.steps {
    "errata_signpost", "errata_bridge", "errata_archive", "errata_senate", "errata_last_word",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      college = { "Quillminster", "All Doubts", "Saint Ibid's" },
      village = { "Nether Wallop", "Little Sorrel", "Pudding Norton" },
      twist = { "grief", "pride" },
    })
    local culprit = ctx:pick(SUSPECTS, "culprit")
    story.culprit, story.hand, story.ink = culprit.title, culprit.hand, culprit.ink
    say(ctx, "A pen with a shard for a nib is missing from {college}. Whatever it crosses out has",
      "never existed.")
    say(ctx, "Four Fellows had keys to the case. You are fairly sure that there used to be five.")
    goal(ctx, "Visit {village}, which has stopped being on the map.")
  end,
  on = {
    entered = quests.on_meeting("the_redactor", function(ctx, redactor, story)
      if story.solved then
        say(ctx, "You call {culprit} by name, and the ink runs thin enough to see through.")
        quests.opening_blow(ctx, redactor, 15)
      end
      if story.argument == story.twist then
        say(ctx, "The pen trembles. You have found the sore place.")
        ctx:stage(redactor, "atk", -1)
      end
    end),
  },
}

event "errata_signpost" {
  kind = "story", name = "A Blank Signpost", available = during,
  play = function(ctx)
    say(ctx, "Where {village} stood there is a long wet line, and a smell of ink. You sit on the",
      "signpost and list your suspects.")
    for _, suspect in ipairs(SUSPECTS) do ctx:say("There is " .. describe(suspect) .. ".") end
    local answer = ctx:choose {
      "Rescue what is left of the apothecary's",
      { "Comb the edges of the line", talent = "search" },
    }
    if answer == 1 then
      say(ctx, "It is one shelf, hanging on nothing.")
      ctx:give { item = "potion", count = 2 }
    else
      find_ink(ctx)
    end
    quests.offer_companion(ctx, "{companion} had just stepped out of the inn, and had paid in",
      "advance. 'I want a word with whoever did this. While there still are some.'")
    goal(ctx, "Examine the half-deleted bridge while the ink is wet.")
  end,
}

event "errata_bridge" {
  kind = "story", name = "Half a Bridge", available = during,
  play = function(ctx)
    say(ctx, "The bridge stops in mid-air, under a fresh scribble. The blots that fell from it",
      "have begun to crawl about.")
    local answer = ctx:choose {
      "Clear the blots, and examine the scribble",
      { "Climb out underneath for a look", risky = true },
      "Interview the toll keeper's strongbox instead",
    }
    if answer == 1 then
      quests.fight(ctx, "slime")
      quests.give_loot(ctx, "charm")
      find_hand(ctx)
    elseif answer == 2 then
      find_hand(ctx)
      say(ctx, "You then step back to admire your reasoning.")
      party.hurt(ctx, 35, ctx.leader)
    else
      say(ctx, "Its owner has never existed, so it is hardly theft. Rain takes the evidence.")
      ctx:give { gold = loot.gold(ctx, 6) }
    end
    quests.offer_companion(ctx, "{companion} is hanging from the last plank, and offers lifelong",
      "service in return for an arm.")
    goal(ctx, "Search the county archive for what {village} had done to deserve it.")
  end,
}

event "errata_archive" {
  kind = "story", name = "The County Archive", available = during,
  play = function(ctx)
    say(ctx, "The culprit has been here. The half-erased clerks still guard the locked stacks.")
    local answer = chests.choose(ctx, {
      "Go in past the clerks",
      { "Let yourself in at the back", lock = true },
      "Make do with the public index",
    })
    if answer == 1 then
      quests.fight(ctx, "ghost")
    end
    if answer ~= 3 then
      find_ink(ctx)
      ctx:give { crystal = loot.job(ctx) }
    end
    if ctx.state.quest.twist == "grief" then
      say(ctx, "It is not vandalism. A child of {village} drowned at that bridge, and someone is",
        "removing everything that remembers it. Rivers are next.")
    else
      say(ctx, "It is not vandalism. The village and the bridge each disproved a line of one",
        "gazetteer, and its author is correcting the world. The coast is next.")
    end
    goal(ctx, "Name the culprit before the Senate of {college}.")
  end,
}

local function accuse(ctx, story)
  local answers = { text = "Whom do you accuse?" }
  say(ctx, "The Senate of {college} is awake, in part. You consult your notes.")
  if story.knows_hand then
    say(ctx, "They say: '{hand} hand'.")
  end
  if story.knows_ink then
    say(ctx, "They say: '{ink} ink', underlined twice.")
  end
  for i, suspect in ipairs(SUSPECTS) do answers[i] = "Accuse " .. describe(suspect) end
  return SUSPECTS[ctx:choose(answers)].title
end

event "errata_senate" {
  kind = "story", name = "The Accusation", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    -- The first accusation stands, or fleeing the porters would buy a second with the answer known.
    story.accused = story.accused or accuse(ctx, story)
    story.solved = story.accused == story.culprit
    if story.solved then
      say(ctx, "The minutes show that you named {accused}, who leaves by the window, crossing out",
        "the drop. The Senate votes you a prize.")
      quests.give_loot(ctx, "gear", 2)
    else
      say(ctx, "The minutes show that you named {accused}, who is at once struck out from behind.",
        "In the uproar {culprit} strolls away, and the porters make for you.")
      quests.fight(ctx, "guard")
    end
    goal(ctx, "Stop {culprit}, who has climbed the tower with the only full dictionary.")
  end,
}

event "errata_last_word" {
  kind = "story", name = "The Last Word", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    ctx:rest()
    say(ctx, "You sleep on the stairs, and reach the top of the tower by dawn. What is left of",
      "{culprit} is mostly ink, and has got as far as the letter M.")
    local argument = ctx:choose {
      text = "There is time for one sentence.",
      "'If you finish, nobody will remember her at all.'",
      "'There is a mistake on your first page.'",
    }
    story.argument = argument == 1 and "grief" or "pride"
    quests.showdown(ctx, "the_redactor", "slime", story.solved and 1 or 2)

    say(ctx, "You take the pen, and write 'stet' in the margin of the world. Bells ring in",
      "{village}.")
    if not story.solved then
      say(ctx, "Everything comes back but one Fellow, whose name you cannot now recall.")
    elseif story.twist == "grief" then
      say(ctx, "The small grave comes back too. You walk {culprit} there, and wait by the gate.")
    else
      say(ctx, "You review the gazetteer at length. It is agreed that hanging would have been",
        "kinder.")
    end
  end,
}

skill "ink_flood" {
  name = "Ink Flood",
  description = "The whole bottle, over the whole page.",
  mana = 0, target = "all_enemies",
  type = "water", power = 0.8,
  use = skills.strike,
}

status "struck_out" {
  name = "Struck Out",
  description = "Cannot repeat the skills that were crossed out, one a level. Defend ends it.",
  glyph = "DEL", harmful = true, max_level = 9,
  on = {
    can_act = function(ctx, e)
      if e.skill and ctx.status.state[e.skill] then
        e.value = "That skill is crossed out. Defend to remember it."
      end
    end,
    acted = function(ctx, e)
      if e.action == "defend" then ctx:cure(ctx.owner, ctx.status) end
    end,
  },
}

monster "the_redactor" {
  name = "The Redactor",
  description = "Crosses out each skill that it sees. Its Full Stop grows with every one.",
  rank = "boss", type = "water", glyph = "R", reach = "ranged", attack_type = "water",
  portrait = { "[#####] ", "(XX XX)/", " ~~~~ v " },
  stats = { max_hp = 105, atk = 10, def = 6, speed = 10 },
  special = "ink_flood", tactics = { attack = 1, special = 1 },
  period = 3, stop_power = 0.5, power_per_skill = 0.5,
  on = {
    any_acted = function(ctx, e)
      local hero = e.unit
      if not e.skill or hero.side == ctx.owner.side or hero.summoned then return end
      local struck = ctx:inflict(hero, "struck_out")
      if struck then
        struck.state[e.skill] = true
        ctx:say("The pen crosses out " .. content("skill", e.skill).name .. ".")
      end
    end,
    round_start = function(ctx)
      if not quests.is_due(ctx) then return end
      ctx:say("The pen rises for a Full Stop, heavier for each skill that you have lost. Defend to "
        .. "remember them.")
      ctx:warn(ctx.owner, "A Full Stop ends this round, heavier for each lost skill. Defend.")
    end,
    round_end = function(ctx)
      if not quests.is_due(ctx) then return end
      ctx:warn(ctx.owner)
      ctx:say("The pen comes down.")
      for _, hero in ipairs(ctx:enemies()) do
        local struck = hero:status("struck_out")
        local extra = ctx.self.power_per_skill * (struck and struck.level or 0)
        quests.foretold_blow(ctx, hero, ctx.self.stop_power + extra)
      end
    end,
  },
}
