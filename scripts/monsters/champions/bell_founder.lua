-- A boss of the volcano, whose melt is spoilt by variety. Each type that hits him counts once, so
-- the best blow may be the wrong one.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function tip_the_crucible(ctx)
  ctx.owner.state.dross = {}
  return { tell = "He tips the crucible. Each different type that hits him spoils some." }
end

monster "bell_founder" {
  name = "Bell-Founder",
  description = "A giant who casts bells, and needs clappers. Mixed damage types spoil his melt.",
  glyph = "A", type = "fire", rank = "boss", biomes = { "volcano" },
  portrait = { " (oo)  _ ", "/|##|-/ \\", " |  | '-'" },
  stats = { max_hp = 76, atk = 8, def = 3, speed = 8 },
  special = "hot_tongs", skills = { "the_pour" },
  tactics = { attack = 7, special = 3 },
  loot = { revive = 100, elixir = 50 },
  set_piece = "the_pour", rhythm = 3,
  on = {
    plan = cues.foretell(tip_the_crucible),
    damaged = function(ctx, e)
      local founder, dross = ctx.owner, ctx.owner.state.dross
      if not (dross and e.type and founder.alive and founder:has("winding_up")) then return end
      if e.cause == "tick" then return end
      local name = content("type", e.type).name
      for _, known in ipairs(dross) do
        if known == name then return end
      end
      dross[#dross + 1] = name
      if #dross < content("skill", ctx.self.set_piece).ruined_by then
        cues.warn(ctx, table.concat(dross, " and ") .. " in the melt. A new type spoils more.")
      else
        ctx:say("The melt sets like porridge. He stops to stare at it.")
        ctx:inflict(founder, "stun")
      end
    end,
  },
}

skill "hot_tongs" {
  name = "Hot Tongs",
  description = "He holds you up to the light, and finds a flaw.",
  mana = 0, target = "enemy", reach = "melee",
  type = "fire", power = 1.3,
  use = skills.strike,
}

skill "the_pour" {
  name = "The Pour",
  description = "Molten bronze for every foe. Each type of damage that he takes as he winds up "
    .. "spoils an equal part, and {ruined_by} types stun him.",
  mana = 0, target = "all_enemies",
  type = "fire", power = 1.8, ruined_by = 3,
  use = function(ctx)
    local parts = ctx.skill.ruined_by
    local left = math.max(0, parts - #(ctx.user.state.dross or {}))
    for _, target in ipairs(ctx.targets) do cues.foretold_at(ctx, target, 100 * left / parts) end
  end,
}
