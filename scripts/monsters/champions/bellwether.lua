-- The meadow's semi-boss teaches Defend: a charge into a braced hero stuns the ram.
local cues = require "monsters.cues"
local skills = require "lib.skills"

monster "bellwether" {
  name = "Bellwether",
  description = "A ram who has never lost to a gate. Defend against his charge to stun him.",
  glyph = "R", type = "physical", rank = "semi_boss", biomes = { "meadow" },
  portrait = { "@)~~~(@", " (o o) ", "  \\A/  " },
  stats = { max_hp = 46, atk = 8, def = 3, speed = 8 },
  special = "hoof_stamp", skills = { "paw_the_ground", "gatecrash" },
  tactics = { attack = 7, special = 3 },
  loot = { potion = 100, hi_potion = 30 },
  set_piece = "paw_the_ground", rhythm = 4,
  on = { plan = cues.on_the_beat },
}

skill "hoof_stamp" {
  name = "Hoof Stamp",
  description = "Four hundredweight on a very small point.",
  mana = 0, target = "enemy", reach = "melee",
  type = "physical", power = 1.3,
  use = skills.strike,
}

skill "paw_the_ground" {
  name = "Paw the Ground",
  description = "Picks a foe to charge.",
  mana = 0, target = "enemy", rushes = true,
  use = function(ctx)
    local tell = "The ram lowers his horns at " .. ctx.target.name .. ". Time to Defend."
    cues.wind_up(ctx, tell, "gatecrash", ctx.target)
  end,
}

skill "gatecrash" {
  name = "Gatecrash",
  description = "A charge at any tile. A defending target stuns the charger, and Root stops it.",
  mana = 0, target = "enemy", rushes = true,
  type = "physical", power = 2.6,
  use = function(ctx)
    local braced = ctx.target.guarding
    skills.foretold(ctx, ctx.target)
    if braced then
      ctx:say("The bell clanks. This gate held.")
      ctx:inflict(ctx.user, "stun")
    end
  end,
}
