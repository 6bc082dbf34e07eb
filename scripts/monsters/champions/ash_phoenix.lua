-- The volcano's boss has to be killed twice. Save something heavy for the egg. With intents she
-- opens by building its nest, so that the egg is no surprise.
local cues = require "monsters.cues"
local skills = require "lib.skills"

monster "ash_phoenix" {
  name = "Ash Phoenix",
  description = "Regards death as a nap. Break the egg that she leaves, before it hatches.",
  glyph = "P", type = "fire", rank = "boss", biomes = { "volcano" },
  reach = "ranged", attack_type = "fire",
  portrait = { "\\\\\\ ^ ///", " \\\\(v)// ", "  )/|\\(  " },
  stats = { max_hp = 66, atk = 8, def = 2, speed = 11 },
  special = "ember_rain", skills = { "feather_the_nest" },
  tactics = { attack = 7, special = 3 },
  loot = { revive = 100, elixir = 50 },
  egg_per_foe = 14, -- percent of her maximum HP
  on = {
    plan = function(ctx, e)
      if not e.shown or ctx.owner.state.nesting then return end
      ctx.owner.state.nesting = true
      cues.warn(ctx, "When she falls she will leave an egg. Save something heavy for it.")
      cues.intend(ctx, { skill = "feather_the_nest" })
    end,
    before_death = function(ctx, e)
      local phoenix = ctx.owner
      if phoenix.state.spent then return end
      phoenix.state.spent, e.cancel = true, true
      ctx:say("She falls in on herself.")
      cues.warn(ctx, "In the ashes lies an egg, and it is ticking. Break it.")
      ctx:heal(phoenix, skills.share(phoenix, ctx.self.egg_per_foe * #ctx:enemies()))
      ctx:inflict(phoenix, "phoenix_egg")
    end,
  },
}

skill "ember_rain" {
  name = "Ember Rain",
  description = "She moults over every foe, and it may burn.",
  mana = 0, target = "all_enemies",
  type = "fire", power = 0.7, inflicts = "burn", chance = 20,
  use = skills.strike_and_afflict,
}

skill "feather_the_nest" {
  name = "Feather the Nest",
  description = "Rakes up coals for the egg that she will leave, and is careless where they land.",
  mana = 0, target = "all_enemies",
  type = "fire", power = 0.7,
  use = cues.strike,
}

local function lie_still(ctx)
  if ctx.in_battle then ctx:intend(ctx.owner, { action = "wait" }) end
end

status "phoenix_egg" {
  name = "Egg",
  description = "Does nothing until it ends, then hatches and regains HP.",
  glyph = "EGG", duration = 3, heal = 40,
  on = {
    applied = lie_still,
    plan = lie_still,
    ended = function(ctx, e)
      cues.all_clear(ctx, ctx.owner)
      if e.reason ~= "expired" then return end
      ctx:say("The shell bursts. She is back, though with no second egg in her.")
      ctx:heal(ctx.owner, skills.share(ctx.owner, ctx.self.heal))
    end,
  },
}
