-- How semi-bosses and bosses time their set pieces, and warn the player of them.
local cues = {}

-- A `plan` hook: the monster opens with its `set_piece` skill, and comes back to it every `rhythm`
-- rounds. In other rounds it follows its tactics. Where intents are not shown, it starts a round
-- later.
function cues.on_the_beat(ctx, e)
  local monster, since = ctx.owner, e.round - (e.shown and 1 or 2)
  local due = since >= 0 and since % ctx.self.rhythm == 0
  if due and monster.state.last_beat ~= e.round and not monster:has("winding_up") then
    monster.state.last_beat = e.round -- a quick monster plans more than once a round
    cues.intend(ctx, { skill = ctx.self.set_piece })
  end
end

-- Announces a plan of the owner's, unless a scenario or a mod has taken that skill from it.
function cues.intend(ctx, plan)
  if ctx.owner:knows(plan.skill) then ctx:intend(ctx.owner, plan) end
end

function cues.below(unit, percent)
  return unit.hp * 100 <= unit.max_hp * percent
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

-- Says `tell`, and keeps it in view until `ctx:warn(ctx.user)` takes it off.
function cues.warn(ctx, tell)
  ctx:say(tell)
  ctx:warn(ctx.user, tell)
end

-- Warns with `tell`, and commits the user to `skill` once its foes have had a turn to answer: at a
-- `target`, or at a list of `tiles`. Returns the status.
function cues.wind_up(ctx, tell, skill, target, tiles)
  cues.warn(ctx, tell)
  local status = ctx:inflict(ctx.user, "winding_up")
  if status then
    status.state.skill, status.state.target, status.state.tiles = skill, target and target.id, tiles
  end
  return status
end

-- Counting turns rather than rounds keeps the warning fair whatever happens to anyone's speed.
local function all_warned(ctx, e)
  local in_time = {}
  for _, id in ipairs(e.warned) do in_time[id] = true end
  for _, foe in ipairs(ctx:enemies()) do
    if not (foe.summoned or in_time[foe.id] or ctx.status.state.warned[foe.id]) then return false end
  end
  return true
end

status "winding_up" {
  name = "Winding Up",
  description = "A great blow is coming. Defend halves it; hard control or silence spoils it.",
  glyph = "!!!",
  priority = 1, -- spent even if confusion then wastes the action
  on = {
    applied = function(ctx) ctx.status.state.warned = {} end,
    any_turn_end = function(ctx, e) ctx.status.state.warned[e.unit.id] = true end,
    plan = function(ctx, e)
      local plan = ctx.status.state
      if not all_warned(ctx, e) then return ctx:intend(ctx.owner, { action = "wait" }) end
      if not plan.skill then return end
      local target = plan.target and ctx:unit(plan.target)
      cues.intend(ctx, { skill = plan.skill, target = target, tiles = plan.tiles })
    end,
    ended = function(ctx)
      ctx:warn(ctx.owner)
      ctx:intend(ctx.owner)
    end,
    before_action = function(ctx, e)
      if e.action ~= "wait" then cues.finish(ctx, ctx.status) end
    end,
    status_added = function(ctx, e)
      if content("status", e.status).hard or e.status == "silence" then
        ctx:say(ctx.owner.name .. " loses the moment.")
        cues.finish(ctx, ctx.status)
      end
    end,
  },
}

return cues
