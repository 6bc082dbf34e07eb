-- The swamp's boss loses heads as it is hurt, and grows two for each stump that is left open.
-- It pays to keep some mana back. With intents it arrives with one stump open.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function add_heads(ctx, change)
  local heads = ctx.owner:status("hydra_heads")
  if heads then ctx:adjust(heads, { level = math.max(1, heads.level + change) }) end
end

local function open_stump(ctx)
  if ctx:inflict(ctx.owner, "open_stump") then
    cues.warn(ctx, "A stump is budding two heads. Seal it with a skill, or with fire.")
  end
end

local function shed_a_head(ctx)
  local hydra = ctx.owner
  local next_cut = (hydra.state.cuts or 0) + 1
  local threshold = ctx.self.severed_below[next_cut]
  if threshold and cues.below(hydra, threshold) and not hydra:has("open_stump") then
    hydra.state.cuts = next_cut
    ctx:say("A head drops into the fen.")
    add_heads(ctx, -1)
    open_stump(ctx)
  end
end

monster "fen_hydra" {
  name = "Fen Hydra",
  description = "Bites once for each head. Seal a stump with a skill or fire, or two grow back.",
  glyph = "H", type = "poison", rank = "boss", biomes = { "swamp" },
  portrait = { "<: <:  :>", " \\\\ || //", "~~(###)~~" },
  stats = { max_hp = 74, atk = 10, def = 3, speed = 8 },
  special = "every_mouth", tactics = { special = 1 },
  loot = { panacea = 100, hi_potion = 60, elixir = 35 },
  heads = 3, severed_below = { 70, 40 },
  on = {
    entered = function(ctx) ctx:inflict(ctx.owner, "hydra_heads", { level = ctx.self.heads }) end,
    -- A head that fell between the plan and the bites would make a liar of the card.
    plan = function(ctx, e)
      if not e.shown then return end
      if ctx.owner.state.shown then return shed_a_head(ctx) end
      ctx.owner.state.shown = true
      ctx:say("There was a fourth head until lately. Somebody else got that far.")
      open_stump(ctx)
    end,
    turn_start = function(ctx)
      if not ctx.owner.state.shown then shed_a_head(ctx) end
    end,
  },
}

skill "every_mouth" {
  name = "Every Mouth",
  description = "Each head bites once. They take the foes in turn, from the lowest tile up.",
  mana = 0, target = "all_enemies",
  type = "poison", power = 0.4,
  use = function(ctx)
    local heads = ctx.user:status("hydra_heads")
    for bite = 0, (heads and heads.level or 1) - 1 do
      local foes = ctx:enemies()
      if foes[1] and ctx.user.alive then skills.foretold(ctx, foes[bite % #foes + 1]) end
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
      cues.all_clear(ctx, ctx.owner)
      if e.reason ~= "expired" then return end
      ctx:say("Two new heads shoulder out of the stump, already arguing.")
      add_heads(ctx, ctx.self.regrowth)
    end,
  },
}
