---Ways for a monster to behave. A role is a trick, which the monster announces as its intent, and
---the wit to aim it. Otherwise, and in a battle without intents, it follows its tactics. The
---roles are `archer`, `charger`, `smasher`, `sweeper`, `hexer`, `marksman`, `stalker`, `angler`,
---`chanter`, `mender`, `bodyguard`, `thief`, `bomb` and `caller`.
local roles = {}

local grid = require "lib.grid"
local skills = require "lib.skills"

local function is_listed(list, value)
  for _, each in ipairs(list) do
    if each == value then return true end
  end
  return false
end

-- The foes who will have a turn in which to answer.
local function warned(ctx, e)
  local foes = {}
  for i, id in ipairs(e.warned) do foes[i] = ctx:unit(id) end
  return foes
end

local function others(ctx)
  local found = {}
  for _, ally in ipairs(ctx:allies()) do
    if ally.id ~= ctx.owner.id then found[#found + 1] = ally end
  end
  return found
end

local function weakest(units)
  local found = units[1]
  for _, unit in ipairs(units) do
    if unit.hp * found.max_hp < found.hp * unit.max_hp then found = unit end
  end
  return found
end

---An `aim` at the tiles `around(foe)`, for one of the foes with whom that catches the most. It
---never catches one who could not step away first.
---@param around fun(foe: Unit): integer[]?
---@return fun(ctx: Ctx, e: PlanEvent): table?
function roles.at_tiles(around)
  return function(ctx, e)
    local best, most = {}, 1
    for _, foe in ipairs(warned(ctx, e)) do
      local tiles, caught, is_fair = around(foe) or {}, 0, true
      for _, other in ipairs(ctx:enemies()) do
        if is_listed(tiles, other.tile) then
          caught, is_fair = caught + 1, is_fair and is_listed(e.warned, other.id)
        end
      end
      if is_fair and caught > most then best, most = {}, caught end
      if is_fair and caught == most then best[#best + 1] = tiles end
    end
    return best[1] and { tiles = ctx:pick(best, "aim") }
  end
end

local at_one_tile = roles.at_tiles(function(foe) return { foe.tile } end)

local function at_foe(suits)
  return function(ctx, e)
    local found = {}
    for _, foe in ipairs(warned(ctx, e)) do
      if suits(ctx, foe) then found[#found + 1] = foe end
    end
    return found[1] and { target = weakest(found) }
  end
end

local function from_the_front(aim)
  return function(ctx, e) return ctx.owner.row == "front" and aim(ctx, e) end
end

-- `aim` gives the plan without its skill, or nothing to let this action go by. It is asked in
-- the first round, and later `odds` times in a hundred.
local USUAL_ODDS = 80
local ROLES = {
  archer = {
    hint = "Shells a row.", tricks = { "trick_volley" },
    aim = roles.at_tiles(grid.row_of),
  },
  charger = {
    hint = "Charges down a column, unless it is rooted or pushed back.",
    tricks = { "trick_charge" },
    aim = from_the_front(roles.at_tiles(grid.column_of)),
  },
  smasher = {
    hint = "Brings all its weight down on one tile.", tricks = { "trick_smash" },
    aim = from_the_front(at_one_tile),
  },
  sweeper = {
    hint = "Sweeps the front row.", tricks = { "trick_sweep" },
    aim = from_the_front(roles.at_tiles(function(foe)
      return foe.row == "front" and grid.row_of(foe) or nil
    end)),
  },
  hexer = {
    hint = "Hexes two tiles.", tricks = { "trick_hex" },
    aim = roles.at_tiles(function(foe)
      return { foe.tile, foe.column == 3 and foe.tile - 1 or foe.tile + 1 }
    end),
  },
  marksman = {
    hint = "Its aim follows you, but an ally in front takes the shot.",
    tricks = { "trick_long_shot" },
    aim = at_foe(function() return true end), odds = 40,
  },
  stalker = {
    hint = "Pounces on the weakest foe that it can reach.", tricks = { "trick_pounce" },
    odds = 60,
    aim = at_foe(skills.in_reach),
  },
  angler = {
    hint = "Drags the back row to the front.", tricks = { "trick_reel_in" }, odds = 50,
    aim = at_foe(function(_, foe) return foe.row == "back" end),
  },
  chanter = {
    hint = "Chants to raise its allies' ATK.", tricks = { "trick_goad" }, odds = 40,
    aim = function(ctx) return others(ctx)[1] and {} end,
  },
  mender = {
    hint = "Mends its allies.", tricks = { "trick_patch_up" },
    aim = function(ctx)
      local friend = weakest(others(ctx))
      return friend and friend.hp < friend.max_hp and { target = friend }
    end,
  },
  bodyguard = {
    hint = "Takes blows for its neighbours.", tricks = {},
    aim = function(ctx)
      if not ctx.owner:has("bodyguard_duty") then ctx:inflict(ctx.owner, "bodyguard_duty") end
    end,
  },
  thief = {
    hint = "Steals gold, and runs unless it is rooted.", tricks = { "trick_pilfer", "trick_bolt" },
    odds = 100,
    aim = function(ctx, e)
      if ctx.owner:has("stolen_swag") then return { skill = "trick_bolt" } end
      return ctx.gold > 0 and at_foe(skills.in_reach)(ctx, e)
    end,
  },
  bomb = {
    hint = "Bursts when its fuse runs out. A stun at that moment snuffs it.",
    tricks = { "trick_burst" }, odds = 100,
    aim = function(ctx)
      local fuse = ctx.owner:status("lit_fuse")
      if not ctx.owner.state.lit then
        ctx.owner.state.lit = true
        ctx:inflict(ctx.owner, "lit_fuse")
      end
      return fuse and fuse.turns == 1 and {}
    end,
  },
  caller = {
    hint = "Calls for another of its kind.", tricks = { "trick_call_kin" }, odds = 100,
    aim = function(ctx, e)
      return e.round > 1 and not (ctx.owner.summoned or ctx.owner.state.has_called) and {}
    end,
  },
}

-- For a melee fighter whom its own side has crowded out of the front row.
local function lob(ctx, e)
  if ctx.owner.reach ~= "melee" or ctx.owner.row == "front" then return end
  if not grid.ally_at(ctx, ctx.owner, ctx.owner.column) then return end
  local plan = at_one_tile(ctx, e)
  return plan and { skill = "trick_lob", tiles = plan.tiles }
end

local function plan_for(role)
  return function(ctx, e)
    if not e.shown then return end
    local monster = ctx.owner
    local is_due = e.round == 1 or ctx:chance(role.odds or USUAL_ODDS, "trick")
    local plan = is_due and role.aim(ctx, e) or lob(ctx, e)
    if not plan then return end
    plan.skill = plan.skill or role.tricks[1]
    if not monster:knows(plan.skill) then return end -- a scenario or a mod has taken it away
    ctx:intend(monster, plan)
    monster.state.quarry = plan.target and plan.target.id
  end
end

---Gives a monster a role, while a mod with `api = 2` loads. That is one of the names above, or a
---table of your own: `hint` goes after the monster's description, `tricks` lists the skills, and
---`aim(ctx, e)` returns what `ctx:intend` takes, or nothing. It is asked in the first round, and
---later `odds` times in a hundred, by default 80.
---@param monster MonsterId
---@param role string|table
function roles.give(monster, role)
  local known = type(role) == "table" and role or ROLES[role]
  if not known then error(("there is no role '%s'"):format(role)) end
  local before = content("monster", monster)
  if not before then error(("there is no monster '%s'"):format(monster)) end
  patch("monster", monster, {
    description = before.description and before.description .. " " .. known.hint or known.hint,
    on = { plan = plan_for(known) },
  })
  if known.tricks[1] then append("monster", monster, { skills = known.tricks }) end
  if before.reach == "melee" then append("monster", monster, { skills = { "trick_lob" } }) end
end

return roles
