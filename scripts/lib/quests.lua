-- What the main quests share. A run has one, and keeps its story in ctx.state.quest.
--
-- A step whose battle is lost or fled is played again from the top. So a step pays rewards and
-- changes the story only after its last battle.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"
local skills = require "lib.skills"

local quests = {}

-- The sections that the steps of a quest bar. Monsters are near level 38 by the last.
local SECTIONS = { 1, 3, 6, 9, 12 }

-- A quest's `steps`, from the ids of its five events.
function quests.steps(events)
  local steps = {}
  for i, event in ipairs(events) do steps[i] = { event = event, section = SECTIONS[i] } end
  return steps
end

-- For `begin`: opens the story with one value from each of the lists in `rolled`, and returns it.
function quests.open(ctx, rolled)
  local story = { id = ctx.self.id }
  for key, values in pairs(rolled) do story[key] = ctx:pick(values, key) end
  ctx.state.quest = story
  return ctx.state.quest
end

-- A step's `available`: it makes no sense in another hero's story.
function quests.during(id)
  return function(ctx)
    return ctx.state.quest ~= nil and ctx.state.quest.id == id
  end
end

-- Adds `by` to a number in the story. It counts things, so it stops at 0.
function quests.tally(ctx, key, by)
  local story = ctx.state.quest
  story[key] = math.max(0, story[key] + by)
end

-- Replaces each {key} in a text by that value of the story.
function quests.fill(ctx, text)
  local story = ctx.state.quest
  return (text:gsub("{(%w+)}", function(key)
    return assert(story[key], "the story has no " .. key)
  end))
end

-- Says one line, given in as many pieces as suit the page.
function quests.say(ctx, ...)
  ctx:say(quests.fill(ctx, table.concat({ ... }, " ")))
end

function quests.goal(ctx, text)
  ctx:goal(quests.fill(ctx, text))
end

-- If the party has room, someone makes the offer in `pitch`, where {companion} is their name.
function quests.offer_companion(ctx, ...)
  local class = party.candidate(ctx)
  if not class then return end
  ctx.state.quest.companion = class.hero .. " the " .. class.name:lower()
  quests.say(ctx, ...)
  if ctx:choose { "Take " .. class.hero .. " along", "Part ways" } == 1 then
    party.welcome(ctx, class)
  end
end

-- A fair fight against one kind of monster, with `extra` more or fewer of them.
function quests.fight(ctx, monster, extra)
  ctx:battle(encounters.several(ctx, monster, extra))
end

-- Gives a random item of a `kind`, as in loot.available, or up to `count` different ones.
function quests.give_loot(ctx, kind, count)
  if count then
    ctx:give { item = loot.items(ctx, count, kind) }
  else
    ctx:give { item = loot.item(ctx, kind) }
  end
end

-- The last battle: the boss front and centre, with `count` of its `follower`.
function quests.showdown(ctx, boss, follower, count)
  local foes = { { boss, tile = 2 }, flee = false }
  for i = 1, math.min(count, 5) do foes[i + 1] = follower end
  ctx:battle(foes)
end

-- A quest's `entered` hook, where `prepare(ctx, boss, story)` brings the story to bear on its boss.
-- The boss itself then needs to know nothing of the quest, and can be fought anywhere.
function quests.on_meeting(monster, prepare)
  return function(ctx, e)
    if e.unit.monster == monster then prepare(ctx, e.unit, ctx.state.quest) end
  end
end

-- For `prepare`: takes `percent` of the boss's maximum HP. It never kills, so a fight remains.
function quests.opening_blow(ctx, boss, percent)
  ctx:damage(boss, skills.share(boss, percent), { lethal = false })
end

-- Shields every hero for `percent` of their maximum HP.
function quests.ward(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:shield(hero, hero.max_hp * percent / 100) end
end

-- Whether this is a round for what a boss does every `period` rounds.
function quests.is_due(ctx)
  return ctx.round % ctx.self.period == 0
end

-- A blow that was announced. Luck has no part in it, so the player can plan for it.
function quests.foretold_blow(ctx, target, power, type)
  ctx:attack(target, { power = power, type = type or ctx.self.type, sure = true, crit = false })
end

return quests
