-- The desert's boss turns between two faces. Each resists one way of fighting and fears the other.
local cues = require "monsters.cues"
local skills = require "lib.skills"

local function turn_face(ctx, from, to)
  cues.finish(ctx, ctx.user:status(from))
  cues.warn(ctx, content("status", to).tell)
  ctx:inflict(ctx.user, to)
end

monster "glass_sphinx" {
  name = "Glass Sphinx",
  description = "One face turns weapons, and the other spells. Strike with what she is not facing.",
  glyph = "S", type = "light", rank = "boss", biomes = { "desert" },
  portrait = { "  /:^:\\  ", " /|o|o|\\ ", "(m)___(m)" },
  stats = { max_hp = 80, atk = 12, def = 4, speed = 9 },
  special = "hard_question", skills = { "other_face" },
  tactics = { attack = 7, special = 3 },
  loot = { ether = 100, hi_potion = 60, elixir = 35 },
  set_piece = "other_face", rhythm = 3,
  on = {
    entered = function(ctx) turn_face(ctx, "mirror_face", "stone_face") end,
    plan = cues.on_the_beat,
  },
}

skill "hard_question" {
  name = "Hard Question",
  description = "A riddle delivered as a beam of light. It may confuse.",
  mana = 0, target = "enemy",
  type = "light", power = 1.2, inflicts = "confusion", chance = 25,
  use = skills.strike_and_afflict,
}

skill "other_face" {
  name = "Other Face",
  description = "Changes which kind of hit is resisted.",
  mana = 0, target = "self",
  use = function(ctx)
    if ctx.user:has("stone_face") then
      turn_face(ctx, "stone_face", "mirror_face")
    else
      turn_face(ctx, "mirror_face", "stone_face")
    end
  end,
}

local function sort_hit(ctx, e)
  e.scale = (e.style == "spell" and ctx.self.spell_share or ctx.self.weapon_share) / 100
end

status "stone_face" {
  name = "Stone Face",
  description = "Takes {weapon_share}% from attacks and physical skills, "
    .. "and {spell_share}% from spells.",
  glyph = "STO", weapon_share = 50, spell_share = 150,
  tell = "Her face is stone. Weapons will skid off it, but a spell would bite.",
  on = { before_hit = sort_hit },
}

status "mirror_face" {
  name = "Mirror Face",
  description = "Takes {spell_share}% from spells, "
    .. "and {weapon_share}% from attacks and physical skills.",
  glyph = "MIR", weapon_share = 150, spell_share = 50,
  tell = "Her face is mirror. Spells will glance off it, but it looks breakable.",
  on = { before_hit = sort_hit },
}
