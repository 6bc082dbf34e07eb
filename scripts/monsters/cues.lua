-- How semi-bosses and bosses time their set pieces, and warn the player of them.
local cues = {}

-- A `choose_action` hook: in round 2, and every `rhythm` rounds after, the monster uses its
-- `set_piece` skill. In other rounds it follows its tactics.
function cues.on_the_beat(ctx, e)
  local monster, round = ctx.owner, ctx.round
  local due = round >= 2 and (round - 2) % ctx.self.rhythm == 0
  if due and monster.state.last_beat ~= round and not monster:has("winding_up") then
    monster.state.last_beat = round -- a quick monster chooses more than once a round
    e.skill = ctx.self.set_piece
  end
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

-- Says `tell`, and commits the user to `skill` once its foes have had a turn to answer.
-- Returns the status.
function cues.wind_up(ctx, tell, skill, target)
  ctx:say(tell)
  local status = ctx:inflict(ctx.user, "winding_up")
  if status then
    status.state.skill, status.state.target = skill, target and target.id
  end
  return status
end

-- Counting turns rather than rounds keeps the warning fair whatever happens to anyone's speed.
local function all_warned(ctx)
  for _, foe in ipairs(ctx:enemies()) do
    if not (foe.summoned or ctx.status.state.warned[foe.id]) then return false end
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
    choose_action = function(ctx, e)
      local plan = ctx.status.state
      if not all_warned(ctx) then
        e.action = "wait"
        return
      end
      e.skill = plan.skill
      if plan.target and ctx:unit(plan.target).alive then e.target = ctx:unit(plan.target) end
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
