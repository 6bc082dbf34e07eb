-- Tamsin writes a ballad, a line a step, and each line comes true. At the end she sings what the
-- player wrote, to a house with a rolled `taste`. The twist is what became of her teacher.
local cues = require "monsters.cues"
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "unfinished_ballad"

local MOODS = { "bold", "sad", "comic" }

-- Any choice of lines rhymes.
local LINES = {
  {
    bold = "I set out with my head held high, and fortune paid my way",
    sad = "I set out in the falling rain, and no one bade me stay",
    comic = "I set out with a stolen goose, who had a lot to say",
  },
  {
    bold = "I met the wolves upon the road, and I did win the day",
    sad = "The wolves recalled their mothers, and they wept and crept away",
    comic = "The wolves had gone in trade by then, and offered me a tray",
  },
  {
    bold = "I broke the ice that held the truth, and did not count the cost",
    sad = "I laid my cheek against the ice, and mourned for what I'd lost",
    comic = "I licked the ice, as one does not, and stuck fast to the frost",
  },
  {
    bold = "And none could bar the bridge to me, for I had come, and crossed",
    sad = "And even sentries stand aside for one so tempest-tossed",
    comic = "And all the guards were in the pub, and comfortably sauced",
  },
}

-- Asks for the ballad's nth line, and returns its mood. A second try overwrites the first.
local function compose(ctx, nth)
  local answers = { text = "How does the line go?" }
  for i, mood in ipairs(MOODS) do answers[i] = ("'%s' (%s)"):format(LINES[nth][mood], mood) end
  local mood = MOODS[ctx:choose(answers)]
  ctx.state.quest.ballad[nth] = mood
  return mood
end

local function lines_in(story, mood)
  local count = 0
  for _, written in pairs(story.ballad) do
    if written == mood then count = count + 1 end
  end
  return count
end

quest "unfinished_ballad" {
  class = "bard",
  name = "The Unfinished Ballad",
  description = "Write four lines that come true, and sing them against the Maestro.",
  steps = quests.steps {
    "ballad_first_line", "ballad_wolves", "ballad_ice", "ballad_bridge", "ballad_contest",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      teacher = { "Old Fennimore", "Blind Corrie", "Jack Madrigal" },
      hall = { "the Winter Opera", "the Glass Odeon", "Icicle Hall" },
      taste = MOODS,
      twist = { "captive", "maestro" },
    })
    story.ballad = {}
    say(ctx, "{teacher}, your teacher, went to sing against the Maestro at {hall}, and never came",
      "back. Nobody does.")
    say(ctx, "He left you a string spun from a shard, a tune with no words, and a note: 'Careful.",
      "It comes true.'")
    goal(ctx, "Try a first line at the crossroads.")
  end,
  on = {
    entered = quests.on_meeting("the_maestro", function(ctx, maestro, story)
      maestro.state.cheers = lines_in(story, story.taste)
      if story.twist == "captive" and lines_in(story, "bold") >= 2 then
        say(ctx, "Your bold lines crack the ice in the pit, and {teacher} strikes up behind you.")
        ctx:stage(ctx.leader, "atk", 2)
      elseif story.twist == "maestro" and lines_in(story, "sad") >= 2 then
        say(ctx, "Your sad lines get under the mask. His baton wavers.")
        ctx:stage(maestro, "atk", -1)
      end
    end),
  },
}

event "ballad_first_line" {
  kind = "story", name = "The First Line", available = during,
  play = function(ctx)
    say(ctx, "At the crossroads you fit the new string. The whole landscape leans in.")
    local mood = compose(ctx, 1)
    if mood == "bold" then
      say(ctx, "With your head held high, you trip over a purse.")
      ctx:give { gold = loot.gold(ctx, 3) }
    elseif mood == "sad" then
      say(ctx, "It rains on you alone. You have a good cry, and feel wonderful.")
      ctx:rest()
    else
      say(ctx, "There is a goose under your arm. It lays two bottles, swears, and leaves.")
      ctx:give { item = "potion", count = 2 }
    end
    quests.offer_companion(ctx, "{companion} was going the other way, but now has your tune stuck",
      "fast and must hear how it ends.")
    goal(ctx, "Take the north road, and think of a rhyme.")
  end,
}

event "ballad_wolves" {
  kind = "story", name = "The Second Line", available = during,
  play = function(ctx)
    say(ctx, "Wolves sit round a tree, looking up. They turn to you, and wait for their cue.")
    local mood = compose(ctx, 2)
    if mood == "bold" then
      say(ctx, "The string expects you to do your share.")
      quests.fight(ctx, "wolf", -1)
      quests.give_loot(ctx, "weapon")
    elseif mood == "sad" then
      say(ctx, "They go, sniffing. It takes a good deal out of you too.")
      party.mana(ctx, -30)
    else
      ctx:shop { items = loot.items(ctx, 4), markup = -20, text = "The wolves have a tray." }
    end
    say(ctx, "A torn playbill hangs on the tree. The house at {hall}, it says, likes its songs",
      "{taste}.")
    quests.offer_companion(ctx, "{companion} climbs down, and asks to be left out of the song but",
      "not out of the party.")
    goal(ctx, "Find the frozen inn where {teacher} last played.")
  end,
}

event "ballad_ice" {
  kind = "story", name = "The Third Line", available = during,
  play = function(ctx)
    say(ctx, "The inn is one block of ice, with the drinkers still clapping. A letter to you lies",
      "on the bar, a yard in.")
    local mood = compose(ctx, 3)
    if mood == "bold" then
      quests.fight(ctx, "ice_wraith")
      quests.give_loot(ctx, "armour")
    elseif mood == "sad" then
      say(ctx, "Tears get through it in the end. You are chilled to the bone.")
      party.hurt(ctx, 15)
    else
      say(ctx, "When you are pulled free, the wall comes too.")
      party.hurt(ctx, 30, ctx.leader)
    end
    if ctx.state.quest.twist == "captive" then
      say(ctx, "'He keeps the losers frozen in his orchestra,' it reads. 'Two bold lines would",
        "crack me out. Do not come.'")
    else
      say(ctx, "'I won,' it reads. 'The winner gets the mask, and it does not come off. Two sad",
        "lines might reach me. Do not come.'")
    end
    ctx:give { crystal = "bard" }
    goal(ctx, "Go to {hall} anyway. The house likes its songs {taste}.")
  end,
}

event "ballad_bridge" {
  kind = "story", name = "The Last Line", available = during,
  play = function(ctx)
    say(ctx, "Frozen ushers hold the bridge to {hall}. You are not on the list.")
    local mood = compose(ctx, 4)
    if mood == "bold" then
      quests.fight(ctx, "frozen_knight", -1)
      quests.give_loot(ctx, "gear", 2)
    elseif mood == "sad" then
      say(ctx, "The tempest arrives first. They do stand aside, and one lends you his scarf.")
      party.hurt(ctx, 25)
      quests.give_loot(ctx, "charm")
    else
      say(ctx, "So they are. The song has put it all on your slate.")
      ctx:take { gold = loot.gold(ctx, 3) }
    end
    if ctx:talented("search") then
      say(ctx, "Behind the box office you find what the losers left in the cloakroom.")
      quests.give_loot(ctx, "potion", 2)
    end
    goal(ctx, "Sing against the Maestro. Bring a wide repertoire.")
  end,
}

event "ballad_contest" {
  kind = "story", name = "The Contest", available = during,
  play = function(ctx)
    local story, ushers = ctx.state.quest, 2
    ctx:rest()
    say(ctx, "You have a dressing room, an hour's sleep and a lemon. Then you walk out before the",
      "Maestro and a thousand frosted faces, and sing.")
    for nth, mood in pairs(story.ballad) do ctx:say("'" .. LINES[nth][mood] .. ".'") end
    if lines_in(story, "comic") >= 2 then
      say(ctx, "One of the ushers laughs until he has to be swept up.")
      ushers = 1
    end
    quests.showdown(ctx, "the_maestro", "ice_wraith", ushers)

    if story.twist == "captive" then
      say(ctx, "The orchestra thaws. {teacher} wrings out his hat, and says that you were flat.")
    elseif lines_in(story, "sad") >= 2 then
      say(ctx, "The mask slides off, wet on the inside. 'Who taught you that?' asks {teacher}.")
    else
      say(ctx, "The mask breaks, and {teacher} melts with it, still beating time.")
    end
    if lines_in(story, story.taste) >= 2 then
      say(ctx, "The house stands. By spring every ploughboy has your ballad, slightly wrong.")
    else
      say(ctx, "The reviews are mixed. You unwind the string before you say what you think.")
    end
  end,
}

skill "cold_reception" {
  name = "Cold Reception",
  description = "One raised eyebrow, and the temperature follows it down.",
  mana = 0, target = "all_enemies",
  type = "ice", power = 1.2,
  use = skills.strike,
}

local function cheers_needed(ctx)
  local performers = 0
  for _, hero in ipairs(ctx:enemies()) do
    if not hero.summoned then performers = performers + 1 end
  end
  return performers * ctx.self.cheers_per_hero
end

local function tally(ctx)
  return ("The house cheers whatever is new. Cheers: %d of %d. Rounds left: %d.")
    :format(ctx.owner.state.cheers or 0, cheers_needed(ctx), -ctx.round % ctx.self.period + 1)
end

monster "the_maestro" {
  name = "The Maestro",
  description = "The house cheers each action, skill or item that is new to the set, then votes.",
  rank = "boss", type = "ice", glyph = "M", reach = "ranged", attack_type = "ice",
  portrait = { "~(oo)~ /", "/|><|\\/ ", " /__\\   " },
  stats = { max_hp = 132, atk = 12, def = 7, speed = 11 },
  special = "cold_reception", tactics = { attack = 1, special = 1 },
  period = 3, cheers_per_hero = 2, encore_power = 3.5, upstaged_stages = -1,
  on = {
    round_start = function(ctx) cues.warn(ctx, tally(ctx)) end,
    any_acted = function(ctx, e)
      if e.unit.side == ctx.owner.side or e.action == "wait" then return end
      local set, number = ctx.owner.state, e.skill or e.item or e.action
      set.heard = set.heard or {}
      if set.heard[number] then return end
      set.heard[number], set.cheers = true, (set.cheers or 0) + 1
      ctx:say("A cheer for " .. e.unit.name .. ".")
      ctx:warn(ctx.owner, tally(ctx))
    end,
    round_end = function(ctx)
      if not quests.is_due(ctx) then return end
      local set = ctx.owner.state
      local upstaged = (set.cheers or 0) >= cheers_needed(ctx)
      set.cheers, set.heard = nil, nil
      ctx:warn(ctx.owner)
      if upstaged then
        ctx:say("The house is yours. Someone hits the Maestro with a frozen cabbage.")
        ctx:stage(ctx.owner, "def", ctx.self.upstaged_stages)
      else
        ctx:say("The house calls for the Maestro, and he obliges with an encore.")
        for _, hero in ipairs(ctx:enemies()) do
          quests.foretold_blow(ctx, hero, ctx.self.encore_power)
        end
      end
    end,
  },
}
