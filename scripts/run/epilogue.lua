-- What became of it all: told when the main quest is done, and again when the run ends.
local memoir = require "lib.memoir"

local function tell_of_companions(ctx)
  for i, hero in ipairs(ctx.party) do
    local afterwards = i > 1 and content("class", hero.class).afterwards
    if afterwards then ctx:say(afterwards) end
  end
end

event "epilogue" {
  name = "Afterwards", kind = "story", tags = { "aside" },
  play = function(ctx)
    ctx:say("The shards go on falling, and people go on mending their roofs.")
    memoir.recite(ctx)
    tell_of_companions(ctx)
    ctx:choose { text = "That is how they tell it, anyway.", "The road goes on" }
  end,
}

rule "epilogue" {
  on = {
    event_end = function(ctx)
      if not ctx.quest_complete or ctx.state.epilogue_told then return end
      ctx.state.epilogue_told = true
      if content("event", "epilogue") then ctx:queue("epilogue", { at_once = true }) end
    end,
    run_end = function(ctx)
      if ctx.state.memoir then ctx:say("Not all of it was forgotten.") end
      memoir.recite(ctx)
    end,
  },
}
