-- Brannoch musters what is left of his company, then spends it on one siege.
-- `shields` counts those who will stand with him. The twist is why the last siege was lost.
local chests = require "lib.chests"
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "the_muster"

-- With this many shields, the wall looks like the winning side.
local STRONG_WALL = 5

local function muster(ctx, shields)
  quests.tally(ctx, "shields", shields)
  say(ctx, "Shields on the muster roll: {shields}.")
end

quest "the_muster" {
  class = "warrior",
  name = "The Muster",
  description = "Find what is left of the old company, and hold one more gate.",
  steps = quests.steps {
    "muster_plough", "muster_bridge", "muster_old_gate", "muster_outriders", "muster_siege",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      town = { "Harrowgate", "Oxley", "Thistledown", "Barleymow" },
      fort = { "Cold Harbour", "Gannet Keep", "Fort Patience" },
      sergeant = { "Dunstan", "Osk", "Wystan", "Hobb" },
      twist = { "sold", "unrelieved" },
    })
    story.shields = 0
    say(ctx, "Twenty years ago your Marshal died holding {fort}. Last week a shard fell on his",
      "grave, and he got up and called for his horse.")
    say(ctx, "He is marching on {town}, which has one gate and no soldiers.")
    goal(ctx, "Find Sergeant {sergeant}, who kept the muster roll.")
  end,
  on = {
    entered = quests.on_meeting("dead_marshal", function(ctx, marshal, story)
      if story.stakes then
        say(ctx, "His horse finds your stakes, one after another.")
        quests.opening_blow(ctx, marshal, 15)
      end
      if story.orders then
        say(ctx, "You read out the order to stand down. His lance dips, but the shard rides on.")
        ctx:stage(marshal, "atk", -1)
      end
    end),
  },
}

event "muster_plough" {
  kind = "story", name = "The Sergeant's Plough", available = during,
  play = function(ctx)
    say(ctx, "Sergeant {sergeant} has been using his shield to feed hens. He hears you out, and",
      "asks what the odds are.")
    local answer = ctx:choose {
      "Tell him the truth",
      { "Discuss it at the alehouse, with his sons", gold = 20 },
    }
    if answer == 1 then
      say(ctx, "'As bad as that,' he says, and tips out the corn.")
      muster(ctx, 1)
    else
      say(ctx, "By the fourth jug the odds are excellent, and the eldest has signed too.")
      muster(ctx, 2)
    end
    quests.offer_companion(ctx, "{companion}, who is sleeping in the barn, has heard every word",
      "and would rather march than pay for the straw.")
    goal(ctx, "Find the old second rank. They are said to have gone into bridges.")
  end,
}

event "muster_bridge" {
  kind = "story", name = "The Second Rank", available = during,
  play = function(ctx)
    say(ctx, "The bandits on this bridge stand in a very straight line. You taught them that.")
    say(ctx, "'Twenty years of back pay,' says their corporal, 'or show us you still can.'")
    local answer = ctx:choose {
      "Show them",
      { "Pay the arrears", gold = loot.gold(ctx, 4) },
      "Ask only for those who want to come",
    }
    if answer == 1 then
      quests.fight(ctx, "bandit", -1)
      say(ctx, "They pick themselves up, delighted, and hand you the best of the takings.")
      quests.give_loot(ctx, "weapon")
      muster(ctx, 2)
    elseif answer == 2 then
      say(ctx, "Nobody has ever paid them before. One has to sit down.")
      muster(ctx, 2)
    else
      say(ctx, "After a long silence, the drummer steps forward. He is fifty.")
      muster(ctx, 1)
    end
    quests.offer_companion(ctx, "They untie {companion}, who has been disputing the toll since",
      "Tuesday and could do with someone to hit.")
    goal(ctx, "Go back to {fort}, and learn why it fell.")
  end,
}

local function judge_the_sergeant(ctx, story)
  say(ctx, "The bar of the gate was never broken. It was lifted, and {sergeant} cannot look at it.")
  say(ctx, "'They offered me a farm,' he says. 'I go with whoever is winning. I always have.'")
  if ctx:choose { "Drum him out", { "Give him the gate again", risky = true } } == 1 then
    say(ctx, "He leaves his shield on the grass. Nobody picks it up.")
    muster(ctx, -1)
  else
    story.trusted = true
    say(ctx, "He weeps. He also counts the shields, and you hear him mutter that five might do.")
  end
end

local function face_the_order(ctx, story)
  say(ctx, "On the wall is scratched HOLDING UNTIL RELIEVED. The order to withdraw is still in",
    "your pack: you were the runner, and you ran the other way.")
  if ctx:choose { "Confess, and carry it to him at last", "Burn it, and make a speech" } == 1 then
    story.orders = true
    say(ctx, "One man spits and goes home. The others had always known.")
    muster(ctx, -1)
  else
    say(ctx, "It is a fine speech. A passing shepherd enlists.")
    muster(ctx, 1)
  end
end

event "muster_old_gate" {
  kind = "story", name = "The Old Gate", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "The front rank is still at {fort}, and still on duty. They want today's password.")
    local answer = ctx:choose {
      "Put them to rest",
      { "Find the duty slate", talent = "search" },
    }
    if answer == 1 then
      quests.fight(ctx, "skeleton")
    else
      say(ctx, "It is 'turnip'. They salute, and fall apart with relief.")
    end
    ctx:give { crystal = "warrior" }
    if story.twist == "sold" then
      judge_the_sergeant(ctx, story)
    else
      face_the_order(ctx, story)
    end
    goal(ctx, "Reach the farms of {town} before the Marshal's outriders do.")
  end,
}

event "muster_outriders" {
  kind = "story", name = "One Afternoon", available = during,
  play = function(ctx)
    say(ctx, "Smoke rises from the farms of {town}. There is daylight left for one job.")
    local answer = chests.choose(ctx, {
      "Drive the outriders from the farms",
      "Plant stakes before the gate",
      { "Open the dead baron's armoury", lock = true },
    })
    if answer == 1 then
      quests.fight(ctx, "living_armour", -1)
      say(ctx, "The farmers follow you home, carrying their doors.")
      quests.give_loot(ctx, "armour")
      muster(ctx, 2)
    elseif answer == 2 then
      ctx.state.quest.stakes = true
      say(ctx, "You dig until dark, with your back to the smoke.")
      party.hurt(ctx, 10)
    else
      say(ctx, "It is all ceremonial, but under the gilt it is steel.")
      quests.give_loot(ctx, "gear", 2)
      muster(ctx, 1)
    end
    goal(ctx, "Hold the gate of {town}. Bring everything you have.")
  end,
}

event "muster_siege" {
  kind = "story", name = "The Gate", available = during,
  play = function(ctx)
    local story, shields, climbers = ctx.state.quest, ctx.state.quest.shields, 2
    local betrayed = story.trusted and shields < STRONG_WALL
    ctx:rest()
    say(ctx, "You sleep well, as you always did before a battle. At dawn the dead are at {town}.")
    if betrayed then
      say(ctx, "The postern is open, and {sergeant} is a dot on the horizon.")
      climbers = climbers + 1
    elseif story.trusted then
      say(ctx, "{sergeant} has nailed the bar down and is sitting on it. He is worth three today.")
      shields = shields + 2
    end
    local post = ctx:choose {
      text = "Where do the shields stand?",
      "On the walls, where every three will stop a climber",
      "Around you, to take the first blows",
    }
    if post == 1 then
      climbers = math.max(0, climbers - shields // 3)
    else
      quests.ward(ctx, 6 * shields)
    end
    quests.showdown(ctx, "dead_marshal", "skeleton", climbers)

    if story.orders then
      say(ctx, "'You are relieved, sir,' you say. 'You took your time,' he says, and is dust.")
    elseif betrayed then
      say(ctx, "The Marshal falls, and half of {town} burns. Somewhere a man is pricing a farm.")
    elseif story.trusted then
      say(ctx, "The Marshal falls. It takes two men to persuade {sergeant} to get off the gate.")
    else
      say(ctx, "The Marshal falls facing the gate, with a question that you do not answer.")
    end
    say(ctx, "You call the roll in the square of {town}. This time you get to the end of it.")
  end,
}

skill "marshals_sweep" {
  name = "Marshal's Sweep",
  description = "Twelve feet of lance, applied sideways.",
  mana = 0, target = "all_enemies",
  type = "physical", power = 1.4,
  use = skills.strike,
}

local COLUMNS = { "left", "middle", "right" }

local function mark_column(ctx, warning)
  local side = ctx.owner.side == "heroes" and "monsters" or "heroes"
  ctx:mark(side, ctx.owner.state.column, warning)
  ctx:mark(side, ctx.owner.state.column + 3, warning)
end

monster "dead_marshal" {
  name = "The Dead Marshal",
  description = "Charges down a column. Step out of it, or Defend in it to break his guard.",
  rank = "boss", type = "physical", glyph = "M",
  portrait = { " _|\\  ^", "[x_x] |", "/|#|\\-|" },
  stats = { max_hp = 125, atk = 12, def = 8, speed = 9 },
  special = "marshals_sweep", tactics = { attack = 1, special = 1 },
  period = 2, charge_power = 5, braced_stages = -1,
  on = {
    round_start = function(ctx)
      if not quests.is_due(ctx) then return end
      local mark = ctx:pick(ctx:enemies(), "mark")
      ctx.owner.state.column = mark.column
      mark_column(ctx, "the Marshal will charge here")
      ctx:say(("The Marshal levels his lance down the %s column, at %s. Step aside, or Defend.")
        :format(COLUMNS[mark.column], mark.name))
      ctx:warn(ctx.owner, ("He charges the %s column as this round ends. Step aside, or Defend.")
        :format(COLUMNS[mark.column]))
    end,
    died = function(ctx)
      if ctx.owner.state.column then mark_column(ctx, nil) end
    end,
    round_end = function(ctx)
      if not quests.is_due(ctx) then return end
      local marshal, braced = ctx.owner, false
      ctx:say("The Marshal charges.")
      ctx:warn(marshal)
      mark_column(ctx, nil)
      for _, hero in ipairs(ctx:enemies()) do
        if hero.column == marshal.state.column then
          braced = braced or hero.guarding
          quests.foretold_blow(ctx, hero, ctx.self.charge_power)
        end
      end
      if braced then
        ctx:say("He meets a planted shield, and pieces of him carry on without the rest.")
        ctx:stage(marshal, "def", ctx.self.braced_stages)
      end
    end,
  },
}
