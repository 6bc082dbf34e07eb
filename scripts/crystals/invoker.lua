-- A summon comes at its caller's level, opens with its special, and then fights on its own.
local skills = require "lib.skills"

local TILES = 6

-- One of each kind may be out at a time, and `limit` in all.
local function can_call(ctx)
  local skill, out = ctx.skill, 0
  local allies = ctx:allies()
  for _, ally in ipairs(allies) do
    if ally.monster == ctx:id("monster", skill.summons) then
      return ally.name .. " is already here."
    end
    if ally.summoned then out = out + 1 end
  end
  if out >= skill.limit then return "No more summons will answer while these stand." end

  local taken = #allies
  for _, ally in ipairs(ctx:fallen()) do
    if not ally.summoned then taken = taken + 1 end
  end
  return taken < TILES or "There is no free tile."
end

-- The free tile in front of an ally in the back row: of the caller, if that will do.
local function tile_that_covers(ctx)
  local taken, found = {}, nil
  for _, side in ipairs { ctx:allies(), ctx:fallen() } do
    for _, unit in ipairs(side) do taken[unit.tile] = true end
  end
  for _, ally in ipairs(ctx:allies()) do
    local is_bare = ally.row == "back" and not taken[ally.column]
    if is_bare and (not found or ally == ctx.user) then found = ally.column end
  end
  return found
end

local function call(ctx)
  for _, ally in ipairs(ctx:fallen()) do
    if ally.summoned then ctx:dismiss(ally) end -- the fallen would keep their tiles
  end
  local tile = ctx.skill.covers and tile_that_covers(ctx) or nil
  local summon = ctx:summon(ctx.skill.summons, { tile = tile })
  if summon then
    ctx:use(content("monster", summon.monster).special, ctx.target, { user = summon })
  end
end

skill "call_shardling" {
  name = "Call Shardling",
  description = "Summons a splinter of the sky, to mark your foes. {limit} summons may be out.",
  mana = 6, target = "enemy",
  summons = "shardling", limit = 2,
  usable = can_call, use = call,
}

skill "call_cairn_warden" {
  name = "Call Cairn Warden",
  description = "Summons a heap of stones, in front of an ally who lacks cover if there is one. "
    .. "{limit} summons may be out.",
  mana = 14, target = "enemy",
  summons = "cairn_warden", limit = 2, covers = true,
  usable = can_call, use = call,
}

skill "call_sky_wyrm" {
  name = "Call Sky Wyrm",
  description = "Summons what lived in the crystal, to storm. {limit} summons may be out.",
  mana = 28, target = "all_enemies",
  summons = "sky_wyrm", limit = 2,
  usable = can_call, use = call,
}

-- Summons grow about as heroes do, which is slower than monsters.
local GROWTH = { max_hp = 15, atk = 12 }

monster "shardling" {
  name = "Shardling",
  description = "A splinter of the sky-crystal, delighted to be asked.",
  tags = { "summon" }, glyph = "'", worth = 0,
  type = "arcane", attack_type = "arcane", reach = "ranged",
  stats = { max_hp = 10, atk = 6, def = 2, speed = 10 }, growth = GROWTH,
  special = "telltale_glint", tactics = { attack = 2, special = 1 },
  portrait = {
    [[ \ /\ / ]],
    [[  /^^\  ]],
    [[  \__/ *]],
  },
}

skill "telltale_glint" {
  name = "Telltale Glint",
  description = "A needle of light that shows where to aim.",
  mana = 0, target = "enemy",
  type = "arcane", power = 1.4, inflicts = "marked", turns = 2,
  use = skills.strike_and_afflict,
}

monster "cairn_warden" {
  name = "Cairn Warden",
  description = "Every traveller added a stone. None expected this.",
  tags = { "summon" }, glyph = "A", worth = 0,
  type = "earth", attack_type = "earth",
  stats = { max_hp = 28, atk = 8, def = 9, speed = 8 }, growth = GROWTH,
  special = "capstone", tactics = { attack = 2, special = 1 },
  portrait = {
    [[   (oo)  ]],
    [[ _(____)_]],
    [[(___)(__)]],
  },
}

skill "capstone" {
  name = "Capstone",
  description = "It throws its own head, and has others.",
  mana = 0, target = "enemy",
  type = "earth", power = 1.4, inflicts = "stun", chance = 25,
  use = skills.strike_and_afflict,
}

monster "sky_wyrm" {
  name = "Sky Wyrm",
  description = "It had a home until the crystal broke, and wants a word with someone.",
  tags = { "summon" }, glyph = "S", worth = 0,
  type = "lightning", attack_type = "lightning", reach = "ranged",
  stats = { max_hp = 20, atk = 11, def = 4, speed = 11 }, growth = GROWTH,
  special = "skyfall", tactics = { attack = 1, special = 1 },
  portrait = {
    [[ _\\  .-.]],
    [[<_o \/ /z]],
    [[ ~ \__/ z]],
  },
}

skill "skyfall" {
  name = "Skyfall",
  description = "Lightning for everyone.",
  mana = 0, target = "all_enemies",
  type = "lightning", power = 1,
  use = skills.strike,
}
