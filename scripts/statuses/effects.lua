-- Boons, each followed by its opposite. They last the battle, unless given with `turns`.
local effects = require "lib.effects"

-- Rolls to hit. A point is worth 5%, and whatever passes 100% adds to the crit chance.

status "keen" {
  name = "Keen",
  description = "Basic attacks hit and crit more often.",
  glyph = "KEN", attack_roll = 5,
  on = { before_attack = effects.offence },
}

status "dazzled" {
  name = "Dazzled",
  description = "Basic attacks miss more often.",
  glyph = "DZL", harmful = true, attack_roll = -5,
  on = { before_attack = effects.offence },
}

status "poised" {
  name = "Poised",
  description = "Physical skills hit and crit more often.",
  glyph = "POI", physical_roll = 5,
  on = { before_attack = effects.offence },
}

status "clumsy" {
  name = "Clumsy",
  description = "Physical skills miss more often.",
  glyph = "CLM", harmful = true, physical_roll = -5,
  on = { before_attack = effects.offence },
}

status "lucid" {
  name = "Lucid",
  description = "Spells hit and crit more often.",
  glyph = "LUC", spell_roll = 5,
  on = { before_attack = effects.offence },
}

status "muddled" {
  name = "Muddled",
  description = "Spells miss more often.",
  glyph = "MUD", harmful = true, spell_roll = -5,
  on = { before_attack = effects.offence },
}

status "blurred" {
  name = "Blurred",
  description = "Is harder to hit.",
  glyph = "BLR", evasion = 5,
  on = { before_hit = effects.defence },
}

status "marked" {
  name = "Marked",
  description = "Is easier to hit, and to crit.",
  glyph = "MRK", harmful = true, evasion = -5,
  on = { before_hit = effects.defence },
}

-- Damage from hits, in percent.

status "mighty" {
  name = "Mighty",
  description = "Physical hits do more damage.",
  glyph = "MGT", physical_damage = 30,
  on = { before_attack = effects.offence },
}

status "feeble" {
  name = "Feeble",
  description = "Physical hits do less damage.",
  glyph = "FBL", harmful = true, physical_damage = -30,
  on = { before_attack = effects.offence },
}

status "attuned" {
  name = "Attuned",
  description = "Magical hits do more damage.",
  glyph = "ATN", magical_damage = 30,
  on = { before_attack = effects.offence },
}

status "dulled" {
  name = "Dulled",
  description = "Magical hits do less damage.",
  glyph = "DUL", harmful = true, magical_damage = -30,
  on = { before_attack = effects.offence },
}

status "warded" {
  name = "Warded",
  description = "Takes less damage from hits.",
  glyph = "WRD", damage_taken = -25,
  on = { before_hit = effects.defence },
}

status "brittle" {
  name = "Brittle",
  description = "Takes more damage from hits.",
  glyph = "BRT", harmful = true, damage_taken = 25,
  on = { before_hit = effects.defence },
}

-- Poison and bleeding, by the level.

status "mithridatic" {
  name = "Mithridatic",
  description = "A dose with no level left does nothing. The tick is the same at any level.",
  glyph = "MTH", poison_taken = -2,
  on = { before_status = effects.resistance },
}

status "sickly" {
  name = "Sickly",
  description = "The tick stays the same, but what feeds on the level does more.",
  glyph = "SCK", harmful = true, poison_taken = 1,
  on = { before_status = effects.resistance },
}

status "thick_skinned" {
  name = "Thick-skinned",
  description = "A wound with no level left does not bleed. The tick is the same at any level.",
  glyph = "THK", bleed_taken = -2,
  on = { before_status = effects.resistance },
}

status "thin_blooded" {
  name = "Thin-blooded",
  description = "The tick stays the same, but what feeds on the level does more.",
  glyph = "THN", harmful = true, bleed_taken = 1,
  on = { before_status = effects.resistance },
}

status "venom_sense" {
  name = "Venom Sense",
  description = "Hits do more damage for each level of the target's poison.",
  glyph = "VNM", per_poison = 15,
  on = { before_attack = effects.offence },
}

status "blood_scent" {
  name = "Blood Scent",
  description = "Hits do more damage for each level of the target's bleeding.",
  glyph = "SCN", per_bleed = 15,
  on = { before_attack = effects.offence },
}

-- Maximums. Raising one gives room, and leaves the filling to whatever raised it.

status "hale" {
  name = "Hale",
  description = "Has more maximum HP.",
  glyph = "HAL", changes = "max_hp", percent = 30,
  on = { stat = effects.resize },
}

status "withered" {
  name = "Withered",
  description = "Has less maximum HP.",
  glyph = "WTH", harmful = true, changes = "max_hp", percent = -20,
  on = { stat = effects.resize },
}

status "brimming" {
  name = "Brimming",
  description = "Has more maximum mana.",
  glyph = "BRM", changes = "max_mana", percent = 30,
  on = { stat = effects.resize },
}

status "hollow" {
  name = "Hollow",
  description = "Has less maximum mana.",
  glyph = "HLW", harmful = true, changes = "max_mana", percent = -30,
  on = { stat = effects.resize },
}

-- The opposite of a tick.

status "regrowth" {
  name = "Regrowth",
  description = "Regains HP at the end of each round.",
  glyph = "RGN", heal = 5,
  on = { round_end = effects.regenerate },
}
