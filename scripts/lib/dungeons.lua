local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"

---A small map of rooms, for an event's `play`.
local dungeons = {}

-- Rooms stand on every second cell of the plan, and doors between them.
local STEPS = { { 0, 2 }, { 2, 0 }, { -2, 0 }, { 0, -2 } }
local DOORS = { ["-"] = "open", ["|"] = "open", ["="] = "locked", [":"] = "hidden" }
local FIXED = { ["@"] = "entrance", G = "guardian", ["$"] = "vault" }
local DECK = { "key", "trap", "cache", "den", "spring", "trap", "den", "cache" }

local SIGNS = {
  key = "something jingles as it paces", den = "something is breathing", spring = "water drips",
  trap = "all is quiet", cache = "all is quiet", vault = "nobody has been in for years",
}
local FORCING, SPRING = 25, 35 -- percent of max HP
local PATIENCE = 3 -- rooms that can be entered before the guardian stirs

-- The panel reads the base mod's state, whichever mod the dungeon is of.
local show = export(function(ctx, rows) ctx.state.dungeon = rows end)

local function cell(plan, row, column)
  return (plan.map[row] or ""):sub(column, column)
end

-- The rooms in reading order, and by "row column" too.
local function lay_out(ctx, plan)
  local rooms, free = {}, {}
  for row = 1, #plan.map, 2 do
    for column = 1, #plan.map[row], 2 do
      local mark = cell(plan, row, column)
      if mark ~= " " then
        local room = { row = row, column = column, holds = FIXED[mark], is_seen = mark == "@" }
        room.name = plan.rooms[#rooms + 1] or error("the plan has more rooms than names", 3)
        rooms[#rooms + 1], rooms[row .. " " .. column] = room, room
        if not room.holds then free[#free + 1] = room end
      end
    end
  end
  for i = 1, #free do
    table.remove(free, ctx:roll(#free, "room")).holds = DECK[(i - 1) % #DECK + 1]
  end
  return rooms
end

-- The doors from the rooms that have been seen to those that have not. Hidden ones take Search.
local function doors_ahead(ctx, plan, rooms)
  local doors, listed, has_search = {}, {}, ctx:talented "search"
  for _, room in ipairs(rooms) do
    for _, step in ipairs(room.is_seen and STEPS or {}) do
      local row, column = room.row + step[1] // 2, room.column + step[2] // 2
      local kind = DOORS[cell(plan, row, column)]
      local to = rooms[room.row + step[1] .. " " .. room.column + step[2]]
      if kind and to and not to.is_seen and not listed[to] and (kind ~= "hidden" or has_search) then
        listed[to] = true
        doors[#doors + 1] = { kind = kind, to = to, row = row, column = column }
      end
    end
  end
  return doors
end

-- What has been seen, with each door's answer number on the room behind it.
local function chart(plan, rooms, doors, here)
  local marks, rows = {}, {}
  local function put(place, mark) marks[place.row .. " " .. place.column] = mark end
  for _, room in ipairs(rooms) do
    if room.is_seen then put(room, room == here and "[@]" or "[ ]") end
    if room.door then put(room.door, room.door.row % 2 == 0 and " | " or "---") end
    if room.holds == "guardian" then put(room, " G ") end
  end
  for i, door in ipairs(doors) do
    put(door, door.kind == "locked" and " # " or door.row % 2 == 0 and " | " or "---")
    put(door.to, ("[%d]"):format(i))
  end
  for row, line in ipairs(plan.map) do
    rows[row] = ""
    for column = 1, #line do rows[row] = rows[row] .. (marks[row .. " " .. column] or "   ") end
  end
  return rows
end

local function answer_for(ctx, trip, door)
  local holds = door.to.holds
  local sign, is_risky = SIGNS[holds], holds == "key" or holds == "den"
  if holds == "guardian" then
    sign, is_risky = content("monster", trip.guardian).name .. " waits", true
  elseif holds == "trap" and ctx:talented "search" then
    sign, is_risky = "a tripwire glints", not ctx:talented "trap_disarming"
  end
  if door.kind ~= "open" then sign = ("%s (a %s door)"):format(sign, door.kind) end
  local is_shut = door.kind == "locked" and not trip.has_key and not ctx:talented "lockpicking"
  return { door.to.name .. ": " .. sign, risky = is_risky or is_shut }
end

local function get_through(ctx, trip, door)
  if door.kind ~= "locked" then return true end
  if trip.has_key then
    ctx:say("The key turns, and stays in the lock.")
    trip.has_key = false
    return true
  end
  if not door.to.is_jammed and ctx:check "lockpicking" then return true end
  door.to.is_jammed = true
  if ctx:choose {
    text = "The lock will not be picked. Somebody in here must have the key.",
    { ("Break it down (%d%% of one hero's HP, and a room's noise)"):format(FORCING), risky = true },
    "Leave it for now",
  } == 2 then
    return false
  end
  party.hurt(ctx, FORCING, party.anyone(ctx))
  trip.noise = trip.noise + 1
  return true
end

local function rest_price(ctx)
  local recovery = content("tuning", "recovery")
  return recovery.rest_price + recovery.rest_price_per_level * ctx.leader.level
end

local function offer_rescue(ctx)
  if ctx.permadeath or ctx.quest_complete then return end
  ctx:say("A lantern bobs nearer. It belongs to a firm that follows adventurers in, with a cart.")
  if ctx:choose {
    { "Be carted out and patched up (it is no defeat)", gold = rest_price(ctx) },
    "Lie where you are (a defeat)",
  } == 1 then
    ctx:rest()
  end
end

-- Returns whether the party goes on.
local function fight(ctx, foes)
  local outcome = ctx:battle(foes, { on_loss = "continue" })
  if outcome == "loss" then offer_rescue(ctx) end
  return outcome == "win"
end

-- By what a room holds. Each returns false if the party's visit is over.
local enter = {}

function enter.den(ctx)
  if not fight(ctx, encounters.pack(ctx, -1)) then return false end
  ctx:give { item = loot.item(ctx) }
end

function enter.key(ctx, trip)
  if not fight(ctx, encounters.pack(ctx, -1)) then return false end
  ctx:say("One of them was the doorkeeper. You take over the key.")
  trip.has_key = true
end

function enter.trap(ctx)
  local trap = chests.trap(ctx)
  ctx:say("The way lies past " .. trap.sign .. ".")
  if not ctx:check "trap_disarming" then return chests.spring(ctx, trap) end
  ctx:say("It comes apart into pieces that you can sell.")
  ctx:give { gold = loot.gold(ctx, 2) }
end

function enter.cache(ctx)
  ctx:say("Somebody left a pack here, meaning to come back for it.")
  ctx:give { gold = loot.gold(ctx, 1), item = loot.item(ctx, "potion") }
end

function enter.spring(ctx)
  local answer = ctx:choose {
    text = "A cupful of bright water has gathered under a shard.",
    ("Wash your wounds (%d%% HP)"):format(SPRING), ("Drink it (%d%% mana)"):format(SPRING),
  }
  if answer == 1 then party.heal(ctx, SPRING) else party.mana(ctx, SPRING) end
end

function enter.vault(ctx)
  ctx:say("Here is what all the rest was built round.")
  chests.empty(ctx, 4, true)
end

function enter.guardian(ctx, trip)
  local level = ctx.level + math.max(0, trip.noise - PATIENCE)
  if fight(ctx, encounters.led_by(ctx, { trip.guardian, level = level })) then
    ctx:say(trip.plan.cleared)
    ctx:give { gold = loot.gold(ctx, 3), item = loot.item(ctx, "gear") }
  end
  return false
end

local function mood(trip)
  local left = PATIENCE - trip.noise
  if left > 0 then return ("The guardian will sleep through %d more."):format(left) end
  return ("Each one more gives the guardian a level (+%d so far)."):format(-left)
end

local function is_worn(ctx)
  for _, hero in ipairs(ctx.party) do
    if hero.hp < hero.max_hp or hero.mana < hero.max_mana then return true end
  end
  return false
end

---Lets the party explore, until it beats the guardian, leaves or falls. The `map` is a list of rows.
---On every second cell is a room: `@` the entrance, `G` the guardian, `$` a vault, and `?` one that is
---dealt a key, a fight, a trap, a cache or a spring. Between them are doors: `-` and `|` open, `=`
---locked, and `:` hidden. `rooms` names them in reading order, and `cleared` is said after the
---`guardian` falls, which by default is a native semi-boss. It gains a level for each room after the
---third. A camp, or a rescue after a fall, costs as much as a paid Long Rest.
---@param ctx Ctx
---@param plan { map: string[], rooms: string[], cleared: string, guardian?: MonsterId }
function dungeons.explore(ctx, plan)
  local rooms, here = lay_out(ctx, plan), nil
  local guardian = plan.guardian or ctx:pick(encounters.natives(ctx, "semi_boss"), "monster")
  local trip = { plan = plan, guardian = guardian, noise = 0 }
  for _, room in ipairs(rooms) do here = room.is_seen and room or here end
  while true do
    local doors, question = doors_ahead(ctx, plan, rooms), { text = "Which room? " .. mood(trip) }
    for i, door in ipairs(doors) do question[i] = answer_for(ctx, trip, door) end
    question[#doors + 1] = {
      "Bar a door and camp (a full rest)", gold = rest_price(ctx),
      refuse = not is_worn(ctx) and "Nobody needs it.",
    }
    question[#doors + 2] = "Go back to the daylight"
    show(ctx, chart(plan, rooms, doors, here))
    local answer = ctx:choose(question)
    local door = doors[answer]
    if answer == #doors + 1 then
      ctx:rest()
    elseif not door then
      break
    elseif get_through(ctx, trip, door) then
      here = door.to
      here.is_seen, here.door = true, door
      show(ctx, nil)
      if enter[here.holds](ctx, trip) == false then break end
      trip.noise = trip.noise + 1
    end
  end
  show(ctx, nil)
end

return dungeons
