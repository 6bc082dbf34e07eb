-- The volcano's semi-boss is stoked by every hit, so a few heavy blows beat many light ones.
-- With intents it arrives hot.
local cues = require "monsters.cues"

monster "kiln_walker" {
  name = "Kiln Walker",
  description = "A furnace with legs. Every hit stokes it toward a blast; water or ice cools it.",
  glyph = "F", type = "fire", rank = "semi_boss", biomes = { "volcano" },
  portrait = { " _||_ ~", "|[##]| ", "_/  \\_ " },
  stats = { max_hp = 52, atk = 8, def = 4, speed = 8 },
  special = "coal_toss", skills = { "rattle_the_lid", "blow_off" },
  tactics = { attack = 7, special = 3 },
  loot = { bomb = 100, hi_potion = 60 },
  hits_per_foe = 2, cooled_by = { water = true, ice = true },
  on = {
    damaged = function(ctx, e)
      local kiln = ctx.owner
      if e.cause ~= "hit" or not kiln.alive then return end
      if not (e.type and ctx.self.cooled_by[e.type]) then
        if not kiln:has("winding_up") then ctx:inflict(kiln, "stoked") end
      elseif kiln:has("stoked") or kiln:has("winding_up") then
        ctx:say("The kiln hisses and dulls.")
        ctx:cure(kiln, { "stoked", "winding_up" })
        ctx:intend(kiln)
      end
    end,
    plan = function(ctx, e)
      local kiln, boiling = ctx.owner, ctx.self.hits_per_foe * #ctx:enemies()
      if e.shown and not kiln.state.lit then
        kiln.state.lit = true
        ctx:inflict(kiln, "stoked", { level = boiling })
      end
      local heat = kiln:status("stoked")
      if heat and heat.level >= boiling then cues.intend(ctx, { skill = "rattle_the_lid" }) end
    end,
  },
}

status "stoked" {
  name = "Stoked",
  description = "Rises with each hit. At two levels for each foe, a blast follows.",
  glyph = "HOT", max_level = 99,
}

skill "rattle_the_lid" {
  name = "Rattle the Lid",
  description = "Gathers all its heat for one blast.",
  mana = 0, target = "self",
  use = function(ctx)
    cues.finish(ctx, ctx.user:status("stoked"))
    cues.wind_up(ctx, "The kiln glows white and whistles. Douse it, or Defend.", "blow_off")
  end,
}

skill "blow_off" {
  name = "Blow Off",
  description = "Opens every door at once.",
  mana = 0, target = "all_enemies",
  type = "fire", power = 2.2,
  use = cues.strike,
}
