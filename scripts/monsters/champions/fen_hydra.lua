-- The swamp's boss loses heads as it is hurt, and grows two for each stump that is left open.
-- It pays to keep some mana back.
local cues = require "monsters.cues"

local function add_heads(ctx, change)
  local heads = ctx.owner:status("hydra_heads")
  if heads then ctx:adjust(heads, { level = math.max(1, heads.level + change) }) end
end

monster "fen_hydra" {
  name = "Fen Hydra",
  description = "Bites once for each head. Seal a stump with a skill or fire, or two grow back.",
  glyph = "H", type = "poison", rank = "boss", biomes = { "swamp" },
  stats = { max_hp = 78, atk = 9, def = 3, speed = 8 },
  special = "every_mouth", tactics = { special = 1 },
  loot = { panacea = 100, hi_potion = 60, elixir = 35 },
  heads = 3, severed_below = { 70, 40 },
  on = {
    entered = function(ctx) ctx:inflict(ctx.owner, "hydra_heads", { level = ctx.self.heads }) end,
    turn_start = function(ctx)
      local hydra = ctx.owner
      local next_cut = (hydra.state.cuts or 0) + 1
      local threshold = ctx.self.severed_below[next_cut]
      if threshold and cues.below(hydra, threshold) and not hydra:has("open_stump") then
        hydra.state.cuts = next_cut
        ctx:say("A head drops into the fen, and the stump starts to bud. Hit it with a skill.")
        add_heads(ctx, -1)
        ctx:inflict(hydra, "open_stump")
      end
    end,
  },
}

skill "every_mouth" {
  name = "Every Mouth",
  description = "Each head bites a foe of its own choosing.",
  mana = 0, target = "all_enemies",
  type = "poison", power = 0.4,
  use = function(ctx)
    local heads = ctx.user:status("hydra_heads")
    for _ = 1, heads and heads.level or 1 do
      local victim = ctx:pick(ctx:enemies(), "victim")
      if victim and ctx.user.alive then ctx:attack(victim) end
    end
  end,
}

status "hydra_heads" {
  name = "Heads",
  description = "One bite for each level.",
  glyph = "HDS", max_level = 9,
}

status "open_stump" {
  name = "Open Stump",
  description = "Grows {regrowth} heads when it ends, unless a skill or any fire hits first.",
  glyph = "STP", duration = 3, regrowth = 2, sealed_by = "fire",
  on = {
    any_hit_landed = function(ctx, e)
      local seals = e.style ~= "attack" or e.type == ctx.self.sealed_by
      if seals and e.target.id == ctx.owner.id then
        ctx:say("The stump closes for good.")
        ctx:cure(ctx.owner, ctx.status)
      end
    end,
    ended = function(ctx, e)
      if e.reason ~= "expired" then return end
      ctx:say("Two new heads shoulder out of the stump, already arguing.")
      add_heads(ctx, ctx.self.regrowth)
    end,
  },
}
