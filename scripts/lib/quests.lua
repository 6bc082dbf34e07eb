local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"
local skills = require "lib.skills"

---What the main quests share. A run has one, and keeps its story in `ctx.state.quest`, which
---`quests.open` makes. A step whose battle is lost or fled is played again from the top. So a step
---pays rewards and changes the story only after its last battle.
local quests = {}

-- The sections that the steps of a quest bar. Monsters are near level 38 by the last.
local SECTIONS = { 1, 3, 6, 9, 12 }

---A quest's `steps`, from the ids of up to five events. They bar sections 1, 3, 6, 9 and 12.
---@param events EventId[]
---@return Step[]
function quests.steps(events)
  local steps = {}
  for i, event in ipairs(events) do steps[i] = { event = event, section = SECTIONS[i] } end
  return steps
end

---For a quest's `begin`: opens the story, and returns it. It has the quest's `id`, and under each
---key of `rolled` a random value of that key's list.
---@param ctx Ctx
---@param rolled table<string, any[]>
---@return table
function quests.open(ctx, rolled)
  local story = { id = ctx.self.id }
  for key, values in pairs(rolled) do story[key] = ctx:pick(values, key) end
  ctx.state.quest = story
  return ctx.state.quest
end

---Makes a step's `available`, which is true only in the story of this quest. A mod gives the id in
---full, as `"my_mod:my_quest"`.
---@param id string
---@return fun(ctx: Ctx): boolean
function quests.during(id)
  return function(ctx)
    return ctx.state.quest ~= nil and ctx.state.quest.id == id
  end
end

---Adds `by` to a number that the story already has. It counts things, so it stops at 0.
---@param ctx Ctx
---@param key string
---@param by number
function quests.tally(ctx, key, by)
  local story = ctx.state.quest
  story[key] = math.max(0, story[key] + by)
end

---Replaces each `{key}` in a text by that value of the story. A key is letters and digits, without
---`_`. One that the story lacks is an error.
---@param ctx Ctx
---@param text string
---@return string
function quests.fill(ctx, text)
  local story = ctx.state.quest
  return (text:gsub("{(%w+)}", function(key)
    return assert(story[key], "the story has no " .. key)
  end))
end

---Says one line, given in as many pieces as suit the page. They are joined by spaces, and filled in
---as by `quests.fill`.
---@param ctx Ctx
---@param ... string
function quests.say(ctx, ...)
  ctx:say(quests.fill(ctx, table.concat({ ... }, " ")))
end

---Sets the line that the map shows for the main quest, filled in as by `quests.fill`.
---@param ctx Ctx
---@param text string
function quests.goal(ctx, text)
  ctx:goal(quests.fill(ctx, text))
end

---If a hero could join, says the offer as `quests.say` does, and asks whether to take them along.
---It sets the story's `companion`, so `{companion}` is their name and class.
---@param ctx Ctx
---@param ... string
function quests.offer_companion(ctx, ...)
  local class = party.candidate(ctx)
  if not class then return end
  ctx.state.quest.companion = class.hero .. " the " .. class.name:lower()
  quests.say(ctx, ...)
  if ctx:choose { "Take " .. class.hero .. " along", "Part ways" } == 1 then
    party.welcome(ctx, class)
  end
end

---Fights the battle that `encounters.several` makes.
---@param ctx Ctx
---@param monster MonsterId|Foe
---@param extra? integer
function quests.fight(ctx, monster, extra)
  ctx:battle(encounters.several(ctx, monster, extra))
end

---Gives a random item of a `kind`, as in `loot.available`, or up to `count` different ones.
---@param ctx Ctx
---@param kind? string
---@param count? integer
function quests.give_loot(ctx, kind, count)
  if count then
    ctx:give { item = loot.items(ctx, count, kind) }
  else
    ctx:give { item = loot.item(ctx, kind) }
  end
end

---Fights the last battle, from which the party cannot flee: the boss front and centre, with `count`
---of its `follower`, at most 5.
---@param ctx Ctx
---@param boss MonsterId
---@param follower MonsterId|Foe
---@param count integer
function quests.showdown(ctx, boss, follower, count)
  local foes = { flee = false }
  foes[1] = { boss, tile = 2 }
  for i = 1, math.min(count, 5) do foes[i + 1] = follower end
  ctx:battle(foes)
end

---Makes a quest's `entered` hook, which calls `prepare` as this monster enters a battle, to bring
---the story to bear on it. The boss then needs to know nothing of the quest, and can be fought
---anywhere. A mod gives the id of its own monster in full, as `"my_mod:my_boss"`.
---@param monster string
---@param prepare fun(ctx: Ctx, boss: Unit, story: table)
---@return fun(ctx: Ctx, e: EnteredEvent)
function quests.on_meeting(monster, prepare)
  return function(ctx, e)
    if e.unit.monster == monster then prepare(ctx, e.unit, ctx.state.quest) end
  end
end

---For `prepare`: takes `percent` of the boss's maximum HP. It never kills, so a fight remains.
---@param ctx Ctx
---@param boss Unit
---@param percent number
function quests.opening_blow(ctx, boss, percent)
  ctx:damage(boss, skills.share(boss, percent), { lethal = false })
end

---Shields every living hero for `percent` of their maximum HP. In a monster's script, it shields
---the monsters.
---@param ctx Ctx
---@param percent number
function quests.ward(ctx, percent)
  for _, hero in ipairs(ctx:allies()) do ctx:shield(hero, hero.max_hp * percent / 100) end
end

---Whether the round's number is a multiple of the running definition's `period`: for what a boss
---does every so many rounds.
---@param ctx Ctx
---@return boolean
function quests.is_due(ctx)
  return ctx.round % ctx.self.period == 0
end

---A blow that was announced. It never misses and never crits, so the player can plan for it. `type`
---is by default the running definition's.
---@param ctx Ctx
---@param target Unit
---@param power number
---@param type? TypeId
function quests.foretold_blow(ctx, target, power, type)
  ctx:attack(target, { power = power, type = type or ctx.self.type, sure = true, crit = false })
end

return quests
