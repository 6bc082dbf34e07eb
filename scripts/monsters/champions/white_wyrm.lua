-- The tundra's boss offers a wager: Defend against her breath, or hit hard enough to stop it.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function wager(damage)
  return "The wyrm inhales, baring her throat. Defend, or deal " .. damage .. " damage now."
end

monster "white_wyrm" {
  name = "White Wyrm",
  description = "The reason for the weather. Hurt her badly while she inhales, and she chokes.",
  glyph = "Y", type = "ice", rank = "boss", biomes = { "tundra" },
  portrait = { "  /\\/\\_  ", " ( o  _>*", "/\\/ /  **" },
  stats = { max_hp = 68, atk = 8, def = 3, speed = 9 },
  special = "icicle_fangs", skills = { "long_breath", "whiteout" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, panacea = 60, elixir = 35 },
  set_piece = "long_breath", rhythm = 4,
  on = {
    plan = cues.on_the_beat,
    damaged = function(ctx, e)
      local wyrm = ctx.owner
      local breath = wyrm:status("winding_up")
      if not (wyrm.alive and breath and breath.state.chokes_at) then return end
      breath.state.suffered = (breath.state.suffered or 0) + e.amount
      if breath.state.suffered >= breath.state.chokes_at then
        ctx:say("The wyrm swallows her own blizzard.")
        cues.finish(ctx, breath)
        ctx:inflict(wyrm, "stun")
      else
        ctx:warn(wyrm, wager(breath.state.chokes_at - breath.state.suffered))
      end
    end,
  },
}

skill "icicle_fangs" {
  name = "Icicle Fangs",
  description = "They grow back by morning.",
  mana = 0, target = "enemy", reach = "melee",
  type = "ice", power = 1.3,
  use = skills.strike,
}

skill "long_breath" {
  name = "Long Breath",
  description = "Draws in a Whiteout. Losing {choke_per_foe}% of max HP for each foe in the "
    .. "meantime stops it.",
  mana = 0, target = "self",
  choke_per_foe = 10, -- percent of the user's maximum HP
  use = function(ctx)
    local wyrm = ctx.user
    local needed = wyrm.max_hp * ctx.skill.choke_per_foe * #ctx:enemies() // 100
    local breath = cues.wind_up(ctx, wager(needed), "whiteout")
    if breath then breath.state.chokes_at = needed end
  end,
}

skill "whiteout" {
  name = "Whiteout",
  description = "A whole winter, exhaled. It may freeze those who are not defending.",
  mana = 0, target = "all_enemies",
  type = "ice", power = 2, inflicts = "freeze", chance = 35, turns = 1,
  use = function(ctx)
    for _, target in ipairs(ctx.targets) do
      local hit = skills.foretold(ctx, target).hit
      if hit and not target.guarding then skills.afflict(ctx, target) end
    end
  end,
}
