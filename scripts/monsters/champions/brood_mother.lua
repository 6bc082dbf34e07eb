-- The forest's semi-boss lays eggs. One blow now saves a fight with a spiderling later.
local cues = require "monsters.cues"

monster "brood_mother" {
  name = "Brood Mother",
  description = "A spider with a great many mouths to feed. Smash her eggs before they hatch.",
  glyph = "M", type = "poison", rank = "semi_boss", biomes = { "forest" },
  portrait = { "/\\ .-. /\\", "/\\(:::)/\\", "/ /'v'\\ \\" },
  stats = { max_hp = 46, atk = 8, def = 3, speed = 9 },
  special = "venom_fangs", skills = { "lay_egg" },
  tactics = { attack = 8, special = 2 },
  loot = { antidote = 100, hi_potion = 50, panacea = 30 },
  set_piece = "lay_egg", rhythm = 3,
  on = { plan = cues.on_the_beat },
}

monster "egg_sac" {
  name = "Egg Sac",
  description = "It is moving.",
  glyph = "0", type = "poison", tags = { "minion" },
  portrait = { " .-. ", "(o:o)", "-'-'-" },
  stats = { max_hp = 3, atk = 1, def = 0, speed = 1 },
  on = { plan = function(ctx) ctx:intend(ctx.owner, { action = "wait" }) end },
}

monster "spiderling" {
  name = "Spiderling",
  description = "Born hungry, a moment ago.",
  glyph = "x", type = "poison", tags = { "minion" },
  portrait = { "\\ _ /", "-(\")-", "/   \\" },
  stats = { max_hp = 12, atk = 6, def = 2, speed = 10 },
  special = "venom_fangs",
}

skill "lay_egg" {
  name = "Lay Egg",
  description = "Lays an egg sac, which hatches {incubation} rounds later.",
  mana = 0, target = "self",
  incubation = 2,
  use = function(ctx)
    local egg = cues.call(ctx, "egg_sac")
    if egg then
      ctx:say("The sac twitches. It will not stay an egg for long.")
      ctx:warn(egg, "The egg sac will hatch a spiderling, unless it is smashed.")
      ctx:schedule(ctx.skill.incubation, "hatch", egg.id)
    end
  end,
  handlers = {
    hatch = function(ctx, egg_id)
      local egg = ctx:unit(egg_id)
      if not egg.alive then return end
      local tile = egg.tile
      ctx:say("The sac splits, and unfolds a lot of legs.")
      ctx:dismiss(egg)
      cues.call(ctx, "spiderling", tile)
    end,
  },
}
