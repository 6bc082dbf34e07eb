-- A boss of the meadow, who takes the floor away. Give ground, or take a blow to win it all back.
local cues = require "monsters.cues"
local skills = require "lib.skills"

-- He digs under foes first, and then from the front row back.
local function dig(ctx)
  local tunnels, hollow, sites = ctx.owner.state.tunnels or {}, {}, {}
  for _, tile in ipairs(tunnels) do hollow[tile] = true end
  for i, foe in ipairs(ctx:enemies()) do sites[i] = foe.tile end
  for tile = 1, 6 do sites[#sites + 1] = tile end
  local tiles = { table.unpack(tunnels) }
  for _, tile in ipairs(sites) do
    if not hollow[tile] and #tiles < #tunnels + ctx.self.digs then
      hollow[tile], tiles[#tiles + 1] = true, tile
    end
  end
  ctx.owner.state.tunnels = { table.unpack(tiles) }
  return {
    tell = "The tunnels spread. Step off them, or Defend on one to stamp them in.",
    tiles = tiles,
  }
end

monster "mouldwarp" {
  name = "Mouldwarp",
  description = "A mole with a claim to the whole parish. Each heave takes in {digs} more tiles.",
  glyph = "U", type = "physical", rank = "boss", biomes = { "meadow" },
  portrait = { "  .---.  ", " (- o -) ", "WW/^^^\\WW" },
  stats = { max_hp = 76, atk = 11, def = 3, speed = 8 },
  special = "spadework", skills = { "heave" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, revive = 40 },
  set_piece = "heave", rhythm = 2, digs = 2,
  on = { plan = cues.foretell(dig) },
}

skill "spadework" {
  name = "Spadework",
  description = "He takes you for a difficult bit of clay.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.2,
  use = skills.strike,
}

skill "heave" {
  name = "Heave",
  description = "Throws up every tunnelled tile. A foe who defends on one stamps them all in.",
  mana = 0, target = "all_enemies",
  type = "earth", power = 1.6,
  use = function(ctx)
    local stamped = false
    for _, target in ipairs(ctx.targets) do stamped = stamped or target.guarding end
    cues.strike(ctx)
    if stamped then
      ctx:say("A boot comes down, and a season's digging falls in.")
      ctx.user.state.tunnels = nil
    end
  end,
}
