-- A quest is a chain of events. Each leaves a note in ctx.state, and queues the next.
local loot = require "base:lib.loot"

-- Of kind "quest", so that it may be behind any random icon.
event "golden_loan" {
  name = "The Golden Loan",
  kind = "quest", weight = 40,
  available = function(ctx) return ctx.state.loan == nil end,
  play = function(ctx)
    ctx:say("A goose in a small waistcoat offers you a loan. The terms are hissed.")
    if ctx:choose { "Sign", "Back away slowly" } == 2 then return end
    local sum = loot.gold(ctx, 6)
    ctx:give { gold = sum }
    ctx.state.loan = { owed = sum, insulted = false }
    ctx:queue("polite_reminder", { after = 2, unavoidable = true })
  end,
}

local function loan_is_open(ctx)
  return ctx.state.loan ~= nil
end

-- The later parts are of kind "story", which is never drawn by chance.
event "polite_reminder" {
  name = "A Polite Reminder",
  kind = "story",
  available = loan_is_open,
  play = function(ctx)
    local loan = ctx.state.loan
    ctx:say("A gosling hands you a statement. You owe " .. loan.owed .. " gold.")
    if ctx:choose { "Promise to pay", { "Say boo", risky = true } } == 2 then
      ctx:say("The gosling writes that down.")
      loan.owed, loan.insulted = loan.owed * 2, true
    end
    ctx:queue("day_of_reckoning", { after = 2, unavoidable = true })
  end,
}

event "day_of_reckoning" {
  name = "The Day of Reckoning",
  kind = "story",
  available = loan_is_open,
  play = function(ctx)
    local loan = ctx.state.loan
    ctx.state.loan = nil -- now, since a lost battle would end the event early
    ctx:say("The goose is standing in the road. It has taken off the waistcoat.")
    if ctx:choose { { "Pay up", gold = loan.owed }, { "Default", risky = true } } == 2 then
      ctx:battle { { "bailiff_goose", level = ctx.level + (loan.insulted and 3 or 0) } }
    else
      ctx:say("It counts the coins twice, and lays you a receipt.")
      ctx:give { item = loot.item(ctx, "charm") }
    end
  end,
}

monster "bailiff_goose" {
  name = "Bailiff Goose",
  description = "Entitled by law to one arm.",
  glyph = "G", type = "physical", rank = "semi_boss",
  stats = { max_hp = 36, atk = 8, def = 3, speed = 11 },
  tactics = { attack = 1 },
}
