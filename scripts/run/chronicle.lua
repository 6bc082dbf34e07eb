-- What the profile keeps of a player's runs: the events seen, the monsters felled, and records.

rule "unseen_first" {
  description = "An event that this player has never seen is {times} times as likely.",
  times = 50,
  on = {
    event_start = function(ctx, e)
      local seen = ctx.profile.seen or {}
      if seen[e.event] then return end
      seen[e.event] = true
      ctx.profile.seen = seen
    end,
    event_weight = function(ctx, e)
      local seen = ctx.profile.seen
      local is_shared = ctx.seed:sub(1, 6) == "daily-" -- then it must be the same for everybody
      if is_shared or not (seen and seen[e.event]) then e.value = e.value * ctx.self.times end
    end,
  },
}

local function count(tally, key)
  tally[key] = (tally[key] or 0) + 1
end

local function record_of(ctx)
  local profile, class = ctx.profile, ctx.leader.class
  profile.records = profile.records or {}
  profile.records[class] = profile.records[class] or { runs = 0, quests = 0, section = 1, score = 0 }
  return profile.records[class]
end

local function note_progress(ctx)
  local record = record_of(ctx)
  record.section = math.max(record.section, ctx.section)
  if ctx.quest_complete and not ctx.state.quest_recorded then
    ctx.state.quest_recorded = true
    count(record, "quests")
  end
end

rule "chronicle" {
  on = {
    run_start = function(ctx) count(record_of(ctx), "runs") end,
    event_end = note_progress,
    run_end = function(ctx)
      note_progress(ctx)
      local record = record_of(ctx) -- a defeat lowers the score, so only the last one counts
      record.score = math.max(record.score, ctx.score)
    end,
    before_reward = function(ctx, e)
      ctx.profile.felled = ctx.profile.felled or {}
      for _, monster in ipairs(e.beaten) do count(ctx.profile.felled, monster) end
    end,
  },
}

panel "records" {
  name = "Heroes", prompt = "records",
  draw = function(ctx)
    local rows, records, rungs = {}, ctx.profile.records or {}, ctx.profile.rungs or {}
    for i, class in ipairs(all "class") do
      local own = records[class.id] or { runs = 0, quests = 0, section = 0, score = 0 }
      rows[i] = { class.hero, own.runs, own.quests, own.section, own.score, rungs[class.id] or "-" }
    end
    local events, seen = all "event", 0
    for _, event in ipairs(events) do
      if (ctx.profile.seen or {})[event.id] then seen = seen + 1 end
    end
    return {
      { table = rows, header = { "Hero", "Runs", "Quests", "Furthest", "Best score", "Best rung" } },
      ("Events seen: %d."):format(seen),
    }
  end,
}

panel "bestiary" {
  name = "Bestiary", prompt = "records",
  draw = function(ctx)
    local lines, felled, unknown = {}, ctx.profile.felled or {}, 0
    for _, monster in ipairs(all "monster") do
      if felled[monster.id] then
        local type = monster.type and content("type", monster.type).name or "No type"
        lines[#lines + 1] = ("%s (%s), felled: %d. %s")
          :format(monster.name, type, felled[monster.id], monster.description or "")
      elseif monster.biomes[1] then
        unknown = unknown + 1
      end
    end
    table.sort(lines)
    lines[#lines + 1] = ("Still to be felled in the wild: %d."):format(unknown)
    return lines
  end,
}
