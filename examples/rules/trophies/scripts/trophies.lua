local renown = require "renown:lib.renown"

local WORTH = { semi_boss = 1, boss = 3 }

rule "trophies" {
  on = {
    died = function(ctx, e)
      local worth = e.unit.side == "monsters" and WORTH[e.unit.rank]
      if worth then renown.earn(ctx, "the fall of the " .. e.unit.name, worth) end
    end,
  },
}

relic "tusk" {
  name = "Mounted Tusk", description = "Heroes deal a fifth more damage to bosses.",
  on = {
    before_attack = function(_, e)
      if e.source.class and WORTH[e.target.rank] then e.scale = 1.2 end
    end,
  },
}

relic "pelt" {
  name = "Great Pelt", description = "Heroes enter each battle with a small shield.",
  on = {
    entered = function(ctx, e)
      if e.unit.class then ctx:shield(e.unit, e.unit.max_hp / 20) end
    end,
  },
}

-- A step with nothing to choose from is left out, so a newcomer never sees this one.
command "heirloom" {
  prompt = "creation", name = "Choose an heirloom",
  options = function(ctx) return renown.at_least(ctx, "known") and { "tusk", "pelt" } or {} end,
  label = function(_, relic) return content("relic", relic).name end,
  detail = function(_, relic) return content("relic", relic).description end,
  run = function(ctx, relic) ctx:give { relic = relic } end,
}
