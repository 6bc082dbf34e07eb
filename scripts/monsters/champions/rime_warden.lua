-- The tundra's semi-boss wears a shield of ice. Breaking it leaves him reeling.
local cues = require "monsters.cues"
local skills = require "lib.skills"

monster "rime_warden" {
  name = "Rime Warden",
  description = "Mostly armour, and the armour mostly ice. Break it, or melt it, to stun him.",
  glyph = "W", type = "ice", rank = "semi_boss", biomes = { "tundra" },
  portrait = { " /^^^\\ |", " |=+=| |", "/[***]\\+" },
  stats = { max_hp = 45, atk = 8, def = 3, speed = 8 },
  special = "rimed_blade", skills = { "ice_over" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 70, panacea = 40, mace = 50 },
  set_piece = "ice_over", rhythm = 5, melted_by = "fire",
  on = {
    plan = cues.on_the_beat,
    before_damage = function(ctx, e)
      if e.cause == "hit" and e.type == ctx.self.melted_by then
        cues.finish(ctx, ctx.owner:status("shield"))
      end
    end,
    status_removed = function(ctx, e)
      if e.status ~= "shield" then return end
      ctx:warn(ctx.owner)
      if e.reason == "expired" then
        ctx:say("The ice comes away in one sheet, and takes his balance with it.")
        ctx:inflict(ctx.owner, "stun")
      end
    end,
  },
}

skill "ice_over" {
  name = "Ice Over",
  description = "Grows a shield of ice.",
  mana = 0, target = "self",
  shield = 25,
  usable = function(ctx) return not ctx.user:has("shield") or "The ice is still whole." end,
  use = function(ctx)
    if ctx:shield(ctx.user, skills.share(ctx.user, ctx.skill.shield)) then
      cues.warn(ctx, "His ice is all in one piece. Hard blows or any flame would shift it.")
    end
  end,
}
