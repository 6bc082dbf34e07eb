-- Acts. Each ends in a boss that is named as the run begins, and whose land the road leads to.
-- Any event of kind "boss" with the tag "lair" and a biome may be that boss.

local function is_lair(event)
  for _, tag in ipairs(event.tags) do
    if tag == "lair" then return event.kind == "boss" and event.biomes[1] ~= nil end
  end
  return false
end

-- In a land that is open by then, and in which no other act ends.
local function draw_lair(ctx, section, acts)
  local taken, lairs = {}, {}
  for _, act in pairs(acts) do taken[act.biome] = true end
  for _, event in ipairs(all "event") do
    local biome = is_lair(event) and content("biome", event.biomes[1])
    if biome and biome.min_section <= section and not taken[biome.id] then
      lairs[#lairs + 1] = event
    end
  end
  return ctx:pick(lairs, "act")
end

local function plan_acts(ctx)
  if ctx.state.acts then return end
  local acts = {} -- by the section that they end with
  for _, section in ipairs(ctx.self.sections) do
    local lair = section > ctx.section and draw_lair(ctx, section, acts)
    if lair then
      acts[section] = { event = lair.id, biome = lair.biomes[1] }
      ctx:queue(lair.id, { section = section })
    end
  end
  ctx.state.acts = acts
end

rule "acts" {
  sections = { 4, 8 },
  on = {
    run_start = plan_acts,
    event_end = plan_acts, -- for a run that began without acts
    destinations = function(ctx, e)
      local act = (ctx.state.acts or {})[e.section]
      if act and content("biome", act.biome) then e.biomes = { act.biome } end
    end,
    -- An act's boss is not to be met by chance before its time.
    event_weight = function(ctx, e)
      for section, act in pairs(ctx.state.acts or {}) do
        if act.event == e.event and ctx.section <= section then e.value = 0 end
      end
    end,
  },
}
