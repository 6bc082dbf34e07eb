local loot = require "lib.loot"
local party = require "lib.party"

---Locks, traps and what lies behind them, for an event's `play`.
local chests = {}

---Gives gold worth `size` monsters, a piece of gear and, if they are `intact`, two potions.
---Otherwise it says that the bottles broke.
---@param ctx Ctx
---@param size number
---@param intact? boolean
function chests.empty(ctx, size, intact)
  ctx:give { gold = loot.gold(ctx, size), item = loot.item(ctx, "gear") }
  if intact then
    ctx:give { item = loot.items(ctx, 2, "potion") }
  else
    ctx:say("The rest was bottles. It is now a smell.")
  end
end

---Asks how to get past a lock, and returns how it was opened, or nil if the party gives up. Picking
---takes a `lockpicking` check, and can be tried only once. Forcing takes 30% of one hero's maximum
---HP, and blasting takes a bomb.
---@param ctx Ctx
---@return "picked"|"forced"|"blasted"|nil
function chests.unlock(ctx)
  local jammed = false
  while true do
    local answer = ctx:choose {
      { "Pick the lock", refuse = jammed and "Half your pick is still in it." },
      { "Force it, at some cost to you and to anything fragile", risky = true },
      { "Blow it open from a distance", item = "bomb" },
      "Leave it",
    }
    if answer == 4 then return nil end
    if answer == 3 then
      ctx:say("The lid comes down some time later.")
      return "blasted"
    elseif answer == 2 then
      ctx:say("The hinges give shortly after your shoulder does.")
      party.hurt(ctx, 30, party.anyone(ctx))
      return "forced"
    elseif ctx:check "lockpicking" then
      return "picked"
    end
    ctx:say("Something in the lock goes tink.")
    jammed = true
  end
end

-- An answer with `lock`, as `ctx:choose` takes it.
local function with_odds(ctx, answer)
  local shown = { answer[1], offers = answer.offers, prize = answer.prize, risky = answer.risky }
  if ctx:talented "lockpicking" then
    shown.talent = "lockpicking"
  else
    shown[1] = ("%s (%d in 6)"):format(answer[1], content("talent", "lockpicking").untrained)
  end
  return shown
end

---As `ctx:choose`, for a question in which the answers with `lock = true` take a `lockpicking`
---check. Without the talent they show its odds, and one that fails is shut when the question comes
---again.
---@param ctx Ctx
---@param question table
---@return integer
function chests.choose(ctx, question)
  local asked, is_lock = { text = question.text }, {}
  for i, answer in ipairs(question) do
    asked[i], is_lock[i] = answer, type(answer) == "table" and answer.lock
    if is_lock[i] then asked[i] = with_odds(ctx, answer) end
  end
  while true do
    local answer = ctx:choose(asked)
    if not is_lock[answer] or ctx:check "lockpicking" then return answer end
    ctx:say("Something in the lock goes tink.")
    asked[answer].refuse = "Half your pick is still in it."
  end
end

local TRAPS = {
  { sign = "a row of green-tipped needles", harm = 15, status = "poison" },
  { sign = "a flint, a wick and a smell of lamp oil", harm = 20, status = "burn" },
  { sign = "a scythe blade on a cart spring", harm = 25, status = "bleed" },
  { sign = "a rune that watches you back", harm = 10, status = "curse" },
}

---One of four traps, at random. Its `sign` is what a careful eye sees of it.
---@param ctx Ctx
---@return { sign: string, harm: number, status: StatusId }
function chests.trap(ctx)
  return ctx:pick(TRAPS, "trap")
end

---Springs a trap on a random hero, who loses its `harm` percent of maximum HP, though never the
---last point, and gets its `status`.
---@param ctx Ctx
---@param trap { harm: number, status: StatusId }
function chests.spring(ctx, trap)
  local victim = party.anyone(ctx)
  ctx:say(("There is a click. %s has just time to say so."):format(victim.name))
  party.hurt(ctx, trap.harm, victim)
  ctx:inflict(victim, trap.status)
end

return chests
