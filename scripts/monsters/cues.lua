-- How monsters time their set pieces, and warn the player of them.
local grid = require "lib.grid"
local skills = require "lib.skills"

local cues = {}

-- A `plan` hook: the monster opens with its `set_piece` skill, and comes back to it every `rhythm`
-- rounds. In other rounds it follows its tactics. Where intents are not shown, it starts a round
-- later. A set piece that takes a foe is aimed at a random one, whom the intent names.
function cues.on_the_beat(ctx, e)
  local monster, round = ctx.owner, e.round
  local since = round - (e.shown and 1 or 2)
  local due = since >= 0 and since % ctx.self.rhythm == 0
  monster.state.shown = e.shown -- for its skills, which ask for more where a step is free
  if due and monster.state.last_beat ~= round and not monster:has("winding_up") then
    monster.state.last_beat = round -- a quick monster plans more than once a round
    local skill = content("skill", ctx.self.set_piece)
    local victim = skill.target == "enemy" and ctx:pick(ctx:enemies(), "victim") or nil
    cues.intend(ctx, { skill = skill.id, target = victim })
  end
end

-- Announces a plan of the owner's, unless a scenario or a mod has taken that skill from it.
function cues.intend(ctx, plan)
  if ctx.owner:knows(plan.skill) then ctx:intend(ctx.owner, plan) end
end

function cues.below(unit, percent)
  return unit.hp * 100 <= unit.max_hp * percent
end

-- Whether a status, such as Root, keeps a unit from moving by itself.
function cues.is_rooted(unit)
  for _, status in ipairs(unit.statuses) do
    if status.bans and status.bans.move then return true end
  end
  return false
end

-- The living allies on the tiles next to a unit's.
function cues.neighbours(ctx, unit)
  local found = {}
  for _, ally in ipairs(ctx:allies(unit)) do
    if grid.are_neighbours(unit, ally) then found[#found + 1] = ally end
  end
  return found
end

-- The foe with the highest `score(foe)`. Of equals, it is the one on the lowest tile.
function cues.foe_with_most(ctx, score)
  local found
  for _, foe in ipairs(ctx:enemies()) do
    if not found or score(foe) > score(found) then found = foe end
  end
  return found
end

-- As `skills.foretold`, at `percent` of the skill's power.
function cues.foretold_at(ctx, target, percent)
  return ctx:attack(target, { power = ctx.skill.power * percent / 100, sure = true, crit = false })
end

-- A `use` that lands an announced blow on every target.
function cues.strike(ctx)
  if not ctx.targets[1] then ctx:say("Nobody is there.") end
  for _, target in ipairs(ctx.targets) do skills.foretold(ctx, target) end
end

-- A `usable` for what cannot be done from the back.
function cues.in_front(ctx)
  return ctx.user.row == "front" or "That takes the front row."
end

-- Ends a status as if its time had run out.
function cues.finish(ctx, status)
  if status then ctx:adjust(status, { level = 0 }) end
end

-- The living monsters of one kind on the user's side.
function cues.minions(ctx, monster)
  local found = {}
  for _, ally in ipairs(ctx:allies()) do
    if ally.monster == monster then found[#found + 1] = ally end
  end
  return found
end

-- Summons on `tile` if that is free, or else anywhere. Fallen summons give up their tiles first.
function cues.call(ctx, monster, tile)
  for _, body in ipairs(ctx:fallen()) do
    if body.summoned then ctx:dismiss(body) end
  end
  for _, group in ipairs { ctx:allies(), ctx:fallen() } do
    for _, ally in ipairs(group) do
      if ally.tile == tile then tile = nil end
    end
  end
  return ctx:summon(monster, { tile = tile })
end

-- Says `tell`, and keeps it in view until it is taken off.
function cues.warn(ctx, tell)
  ctx:say(tell)
  ctx:warn(ctx.user, tell)
end

-- Takes a unit's warning off. This is for a status's `ended`, which may come outside battle.
function cues.all_clear(ctx, unit)
  if ctx.in_battle and unit then ctx:warn(unit) end
end

local function mark_tiles(ctx, blow, warning)
  local side = ctx.user.side == "heroes" and "monsters" or "heroes"
  for _, tile in ipairs(blow.marked and blow.tiles or {}) do ctx:mark(side, tile, warning) end
end

local function set_aim(ctx, blow, skill, target, tiles)
  mark_tiles(ctx, blow, nil)
  blow.skill, blow.target, blow.tiles = skill, target and target.id, tiles
  mark_tiles(ctx, blow, content("skill", skill).name .. " will fall here")
end

local function announce(ctx, blow)
  local target = blow.target and ctx:unit(blow.target)
  cues.intend(ctx, { skill = blow.skill, target = target, tiles = blow.tiles })
end

local function commit(ctx, tell, skill, target, tiles, marked)
  local status = ctx:inflict(ctx.user, "winding_up")
  if not status then return end
  cues.warn(ctx, tell)
  status.state.marked = marked
  set_aim(ctx, status.state, skill, target, tiles)
  return status
end

-- Warns with `tell`, and commits the user to `skill` once its foes have had a turn to answer: at a
-- `target`, or at a list of `tiles`, which it marks. Returns the status.
function cues.wind_up(ctx, tell, skill, target, tiles)
  return commit(ctx, tell, skill, target, tiles, true)
end

-- Turns the blow that the owner is winding up to a new `{ tell, skill?, target?, tiles? }`.
function cues.re_aim(ctx, aim)
  local status = ctx.owner:status("winding_up")
  if not (status and status.state.skill) then return end
  local blow = status.state
  cues.warn(ctx, aim.tell)
  set_aim(ctx, blow, aim.skill or blow.skill, aim.target, aim.tiles)
  if blow.on_card then announce(ctx, blow) end
end

-- Counting turns rather than rounds keeps the warning fair whatever happens to anyone's speed.
local function all_warned(ctx, e, earlier)
  local in_time = {}
  for _, id in ipairs(e.warned) do in_time[id] = true end
  for _, foe in ipairs(ctx:enemies()) do
    if not (foe.summoned or in_time[foe.id] or earlier[foe.id]) then return false end
  end
  return true
end

local function strike_or_wait(ctx, e, blow)
  if not all_warned(ctx, e, blow.warned) then return ctx:intend(ctx.owner, { action = "wait" }) end
  blow.on_card = e.shown
  if blow.skill then announce(ctx, blow) end
end

-- Makes a `plan` hook for a `set_piece` that is itself the blow, every `rhythm` rounds. `aim(ctx)`
-- returns `{ tell, target?, tiles? }`, or nothing to put it off. With intents the card is the
-- warning, so the blow comes with the first action before which every foe has a turn. Without them
-- the monster spends a turn on winding up, and marks the tiles.
function cues.foretell(aim)
  return function(ctx, e)
    local monster, skill, round = ctx.owner, ctx.self.set_piece, e.round
    if round < (monster.state.next_beat or 1) or not monster:knows(skill) then return end
    if monster:has("winding_up") or monster:has("silence") or not ctx:enemies()[1] then return end
    if e.shown and not all_warned(ctx, e, {}) then return end
    local blow = aim(ctx)
    local status = blow and commit(ctx, blow.tell, skill, blow.target, blow.tiles, not e.shown)
    if not status then return end
    monster.state.next_beat = round + ctx.self.rhythm + (e.shown and 0 or 1)
    strike_or_wait(ctx, e, status.state)
  end
end

status "winding_up" {
  name = "Winding Up",
  description = "A great blow is coming. Defend halves it; hard control or silence spoils it.",
  glyph = "!!!",
  priority = 1, -- spent even if confusion then wastes the action
  on = {
    applied = function(ctx) ctx.status.state.warned = {} end,
    any_turn_end = function(ctx, e) ctx.status.state.warned[e.unit.id] = true end,
    plan = function(ctx, e) strike_or_wait(ctx, e, ctx.status.state) end,
    ended = function(ctx)
      if not ctx.in_battle then return end
      mark_tiles(ctx, ctx.status.state, nil)
      ctx:warn(ctx.owner)
      ctx:intend(ctx.owner)
    end,
    before_action = function(ctx, e)
      if e.action ~= "wait" then cues.finish(ctx, ctx.status) end
    end,
    status_added = function(ctx, e)
      local skill = ctx.status.state.skill
      local is_pinned = skill and content("skill", skill).rushes and cues.is_rooted(ctx.owner)
      if is_pinned or content("status", e.status).hard or e.status == "silence" then
        ctx:say(ctx.owner.name .. " loses the moment.")
        cues.finish(ctx, ctx.status)
      end
    end,
  },
}

return cues
