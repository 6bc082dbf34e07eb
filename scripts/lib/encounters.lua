---Picking monsters that suit the place, the level and the size of the party.
local encounters = {}

---The ids of the monsters of a rank, `"normal"` by default, whose `biomes` have this biome and
---whose `min_level` has been reached. A biome with none of its own is visited by those of the
---others, each listed once for every biome that it lives in.
---@param ctx Ctx
---@param rank? "normal"|"semi_boss"|"boss"
---@return MonsterId[]
function encounters.natives(ctx, rank)
  local natives, visitors, level, biome = {}, {}, ctx.level, ctx.biome
  for _, monster in ipairs(all "monster") do
    if monster.rank == (rank or "normal") and monster.min_level <= level then
      for _, home in ipairs(monster.biomes) do
        table.insert(home == biome and natives or visitors, monster.id)
      end
    end
  end
  return #natives > 0 and natives or visitors
end

---How many ordinary monsters make a fair fight: one for each hero, fallen or not, and one more for
---every 20 levels, up to level 40. From level 3 on, it rolls for the fraction.
---@param ctx Ctx
---@return integer
function encounters.fair_size(ctx)
  local extra = math.min(ctx.level, 40) * 5 -- in hundredths of a monster
  return #ctx.party + extra // 100 + (ctx.level > 2 and ctx:chance(extra % 100, "pack") and 1 or 0)
end

---A list for `ctx:battle`: a fair fight against random natives, with `extra` more of them, or fewer
---if that is negative. It has one to six monsters.
---@param ctx Ctx
---@param extra? integer
---@return Encounter
function encounters.pack(ctx, extra)
  local natives, pack = encounters.natives(ctx), {}
  for i = 1, math.max(1, math.min(encounters.fair_size(ctx) + (extra or 0), 6)) do
    pack[i] = ctx:pick(natives, "monster")
  end
  return pack
end

-- A monster's id or a Foe, as a Foe of its own.
local function new_foe(monster)
  if type(monster) == "string" then return { monster } end
  local foe = {}
  for key, value in pairs(monster) do foe[key] = value end
  return foe
end

---As `encounters.pack`, but against one kind of monster. If it has a `name`, they are numbered.
---@param ctx Ctx
---@param monster MonsterId|Foe
---@param extra? integer
---@return Encounter
function encounters.several(ctx, monster, extra)
  local pack = {}
  for i = 1, math.max(1, math.min(encounters.fair_size(ctx) + (extra or 0), 6)) do
    pack[i] = monster
    if i > 1 and type(monster) == "table" and monster.name then
      pack[i] = new_foe(monster)
      pack[i].name = monster.name .. " " .. i
    end
  end
  return pack
end

---Has all of `pack` start the battle with a status, or with a list of them. Returns `pack`.
---@param pack Encounter
---@param statuses StatusId|StatusId[]
---@return Encounter
function encounters.afflict(pack, statuses)
  for i, monster in ipairs(pack) do
    pack[i] = new_foe(monster)
    pack[i].statuses = statuses
  end
  return pack
end

---A list for `ctx:battle`: the first few of `members`, each `{ monster, tile }`, as many as make a
---fair fight. A random native stands in for one whose `min_level` is still to come, or whom a mod
---has removed.
---@param ctx Ctx
---@param members table[]
---@return Encounter
function encounters.formation(ctx, members)
  local pack = {}
  for i = 1, math.min(encounters.fair_size(ctx), #members) do
    local monster = content("monster", members[i][1])
    if monster and monster.min_level <= ctx.level then
      pack[i] = { monster.id, tile = members[i][2] }
    else
      pack[i] = ctx:pick(encounters.natives(ctx), "monster")
    end
  end
  return pack
end

---A list for `ctx:battle`: a leader, such as a boss, with one follower for each companion. That is
---`follower`, or else a random native.
---@param ctx Ctx
---@param leader MonsterId|Foe
---@param follower? MonsterId|Foe
---@return Encounter
function encounters.led_by(ctx, leader, follower)
  local pack = { leader }
  for i = 2, math.min(#ctx.party, 6) do
    pack[i] = follower or ctx:pick(encounters.natives(ctx), "monster")
  end
  return pack
end

return encounters
