local loot = require "base:lib.loot"
local seq = require "seq" -- vendor/seq.lua

local ENOUGH_FOR_A_TALE = 2

rule "tally" {
  on = {
    died = function(ctx, e)
      if e.unit.side ~= "monsters" or not e.unit.monster then return end
      ctx.state.felled = ctx.state.felled or {}
      local felled, name = ctx.state.felled, content("monster", e.unit.monster).name
      felled[name] = (felled[name] or 0) + 1
    end,
  },
}

-- The three commonest foes, as { key = name, value = how many }.
local function true_tales(felled)
  return seq.entries(felled)
    :filter(function(tale) return tale.value >= ENOUGH_FOR_A_TALE end)
    :sorted(function(a, b) return a.value > b.value end)
    :take(3)
    :list()
end

event "chronicler" {
  name = "The Chronicler",
  kind = "quest", weight = 60,
  play = function(ctx)
    ctx:say("A chronicler licks her pen. She pays by the body, and has room for one tale.")
    local felled = ctx.state.felled or {}
    local tales = true_tales(felled)
    table.insert(tales, { key = "Dragon (honestly)", value = 1 })
    local titles = seq.values(tales):map(function(tale) return tale.key .. " x" .. tale.value end)
    local tale = tales[ctx:choose(titles:list())]
    felled[tale.key] = nil
    ctx:give { gold = loot.gold(ctx, tale.value / 2) }
  end,
}
