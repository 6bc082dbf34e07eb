-- The desert's semi-boss punishes steel while she is on guard. Cast, mend or prepare instead.
local cues = require "monsters.cues"
local skills = require "lib.skills"

monster "dune_duellist" {
  name = "Dune Duellist",
  description = "Unbeaten in three centuries, two of them dead. On guard, she answers every blade.",
  glyph = "D", type = "physical", rank = "semi_boss", biomes = { "desert" },
  portrait = { "_/\\_ /", "(oo)/ ", "/||+  " },
  stats = { max_hp = 46, atk = 8, def = 3, speed = 11 },
  special = "glass_flourish", skills = { "en_garde" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 70, ether = 50, sword = 50 },
  set_piece = "en_garde", rhythm = 3,
  on = { plan = cues.on_the_beat },
}

skill "glass_flourish" {
  name = "Glass Flourish",
  description = "A turn of the wrist that may disarm.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.3, inflicts = "disarm", chance = 30, turns = 1,
  use = skills.strike_and_afflict,
}

skill "en_garde" {
  name = "En Garde",
  description = "Stands ready to riposte until the next turn.",
  mana = 0, target = "self",
  use = function(ctx)
    if ctx:inflict(ctx.user, "on_guard") then
      cues.warn(ctx, "She waits, politely, for anyone in front to try a weapon.")
    end
  end,
}

status "on_guard" {
  name = "On Guard",
  description = "Ripostes, once each, against front-row foes who hit it with anything but a spell. "
    .. "The riposte is at x{power}.",
  glyph = "GRD", power = 1.8,
  on = {
    any_hit_landed = function(ctx, e)
      local duellist, attacker = ctx.owner, e.unit
      if e.target.id ~= duellist.id or e.style == "spell" or attacker.row ~= "front" then return end
      for _, status in ipairs(duellist.statuses) do
        if status.hard then return end
      end
      -- Once each, or a foe who also counters would trade blows with her for ever.
      if ctx.status.state[attacker.id] then return end
      ctx.status.state[attacker.id] = true
      ctx:say("Riposte.")
      ctx:attack(attacker, { power = ctx.self.power, sure = true, crit = false })
    end,
    turn_start = function(ctx) cues.finish(ctx, ctx.status) end,
    ended = function(ctx) cues.all_clear(ctx, ctx.owner) end,
  },
}
