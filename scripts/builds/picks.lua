-- One of three: after each semi-boss and boss, and every few levels.
local loot = require "lib.loot"
local relics = require "lib.relics"

-- Each is of another build. The first goes with a relic that the party has, so that a build can grow.
local function draw(ctx, count)
  local begun, drawn, builds = {}, {}, {}
  for _, id in ipairs(ctx.relics) do begun[#begun + 1] = content("relic", id).build end
  drawn[1] = begun[1] and relics.one(ctx, ctx:pick(begun, "build"))
  local left = relics.findable(ctx)
  if drawn[1] then builds[content("relic", drawn[1]).build] = true end
  while #drawn < count and #left > 0 do
    local relic = content("relic", table.remove(left, ctx:roll(#left, "relic")))
    if not builds[relic.build] then
      drawn[#drawn + 1], builds[relic.build] = relic.id, true
    end
  end
  return drawn
end

local function pick(ctx)
  local asks, gold = ctx.event.asks, loot.gold(ctx, 3)
  local question = { text = asks[#ctx.relics % #asks + 1] } -- by turns, as the relics pile up
  for i, relic in ipairs(draw(ctx, ctx.event.relics)) do
    question[i] = { content("relic", relic).name, relic = relic }
  end
  if ctx.event.crystal then
    local job = content("job", loot.job(ctx))
    question[#question + 1] = { job.name .. " crystal", crystal = job.id }
  end
  question[#question + 1] = ("None of them (%d gold)"):format(gold)
  if ctx:choose(question) == #question then ctx:give { gold = gold } end
end

event "champions_spoils" {
  name = "Spoils", kind = "story", tags = { "aside" }, relics = 3, play = pick,
  asks = {
    "It had been collecting things from people like you. You can carry one.",
    "The last party to try this came well equipped. One thing still works.",
    "The neighbours come out to divide its effects. You have first pick.",
    "Three things lie in the wreckage, and crows are already at two of them.",
    "There was a price on its head. The parish can pay only in lost property.",
  },
}

event "great_hoard" {
  name = "The Hoard", kind = "story", tags = { "aside" }, relics = 2, crystal = true, play = pick,
  asks = {
    "Its hoard is turning to dust without it. There is time to snatch one thing.",
    "Its heirs are on the road, with lawyers. They will not miss one thing.",
    "The Crown claims all treasure. The Crown's clerk looks away, once.",
  },
}

event "renown" {
  name = "Word Gets Round", kind = "story", tags = { "aside" }, relics = 3, play = pick,
  asks = {
    "A carrier has three parcels from admirers, and the postage for one.",
    "Three shopkeepers would like you to be seen with their goods. Pick one.",
    "A stranger has remembered you in her will, and misspelt you. One bequest.",
    "A child who knows all your battles by heart offers you a swap. For nothing.",
  },
}

-- A mod may have removed it.
local function offer(ctx, event)
  if content("event", event) then ctx:queue(event, { at_once = true }) end
end

rule "picks" {
  levels = { 3, 9, 15, 21, 27, 33 }, -- the leader's
  spoils = { semi_boss = "champions_spoils", boss = "great_hoard" },
  priority = -1, -- so that an epilogue follows the finale, and the spoils follow that
  on = {
    before_reward = function(ctx, e)
      local ranks = {}
      for _, monster in ipairs(e.beaten) do ranks[content("monster", monster).rank] = true end
      local spoils = ctx.self.spoils[ranks.boss and "boss" or ranks.semi_boss and "semi_boss" or ""]
      if not spoils then return end
      ctx.state.spoils_due = ctx.state.spoils_due or {}
      table.insert(ctx.state.spoils_due, spoils)
    end,

    -- Only levels that are earned in an event count. A run that began without picks has no note of
    -- its level, and so gets those that it has missed.
    run_start = function(ctx) ctx.state.level_before = ctx.leader.level end,
    event_start = function(ctx)
      ctx.state.level_before = ctx.state.level_before and ctx.leader.level
    end,
    event_end = function(ctx)
      for _, spoils in ipairs(ctx.state.spoils_due or {}) do offer(ctx, spoils) end
      ctx.state.spoils_due = nil
      local before, now = ctx.state.level_before or 1, ctx.leader.level
      for _, level in ipairs(ctx.self.levels) do
        if before < level and level <= now then offer(ctx, "renown") end
      end
      ctx.state.level_before = now
    end,
  },
}
