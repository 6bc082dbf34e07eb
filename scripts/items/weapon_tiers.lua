-- The weapons that turn up as a run goes on. A weapon's `inflicts` and `lifesteal` work on basic
-- attacks, and its bonuses to damage and crits on every hit.
local effects = require "lib.effects"
local weapons = require "lib.weapons"

item "boar_spear" {
  name = "Boar Spear",
  description = "Leaves wounds that bleed.",
  slot = "weapon", min_level = 8, price = 215,
  stats = { atk = 4 }, recharge = 8,
  inflicts = "bleed", chance = 40,
  on = { hit_landed = weapons.bite },
}

item "adder_fang" {
  name = "Adder Fang",
  description = "Still leaks poison, long after the adder.",
  slot = "weapon", min_level = 8, price = 215, type = "poison",
  stats = { atk = 3, speed = 2 }, recharge = 8,
  inflicts = "poison", chance = 30,
  on = { hit_landed = weapons.bite },
}

item "yew_longbow" {
  name = "Yew Longbow",
  description = "Its arrows seldom miss.",
  slot = "weapon", min_level = 8, price = 215, reach = "ranged",
  stats = { atk = 4 }, recharge = 8,
  attack_roll = 3,
  on = { hit_landed = weapons.recharge, before_attack = effects.offence },
}

item "ember_wand" {
  name = "Ember Wand",
  description = "Sets light to foes, and now and then to sleeves.",
  slot = "weapon", min_level = 8, price = 215, reach = "ranged", type = "fire",
  stats = { atk = 3, max_mana = 6 }, recharge = 12,
  inflicts = "burn", chance = 20,
  on = { hit_landed = weapons.bite },
}

item "butchers_axe" {
  name = "Butcher's Axe",
  description = "Opens wounds, and hits harder the more a foe bleeds.",
  slot = "weapon", min_level = 16, price = 390, disguise = "Wrapped Weapon",
  stats = { atk = 6 }, recharge = 8,
  inflicts = "bleed", chance = 35, per_bleed = 8,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "bell_hammer" {
  name = "Bell Hammer",
  description = "May stun. Everyone hears about it.",
  slot = "weapon", min_level = 16, price = 390, type = "earth",
  stats = { atk = 6, def = 2 }, recharge = 8,
  inflicts = "stun", chance = 20,
  on = { hit_landed = weapons.bite },
}

item "blowpipe" {
  name = "Blowpipe",
  description = "Poisons, and hits harder the more poisoned a foe is.",
  slot = "weapon", min_level = 16, price = 390, reach = "ranged",
  stats = { atk = 5, speed = 1 }, recharge = 8,
  inflicts = "poison", chance = 35, per_poison = 8,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "rime_sceptre" {
  name = "Rime Sceptre",
  description = "Steadies your spells, and may freeze what it hits.",
  slot = "weapon", min_level = 16, price = 390, reach = "ranged", type = "ice",
  stats = { atk = 5, max_mana = 10 }, recharge = 12,
  spell_roll = 2, inflicts = "freeze", chance = 15, turns = 1,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "thirsting_blade" {
  name = "Thirsting Blade",
  description = "Drinks from what it cuts, and shares.",
  slot = "weapon", min_level = 24, price = 565, type = "dark", disguise = "Wrapped Weapon",
  stats = { atk = 8 }, recharge = 8,
  lifesteal = 25,
  on = { hit_landed = weapons.bite },
}

item "duellists_rapier" {
  name = "Duellist's Rapier",
  description = "Guides physical skills home, and may disarm.",
  slot = "weapon", min_level = 24, price = 565,
  stats = { atk = 7, speed = 3 }, recharge = 8,
  physical_roll = 3, inflicts = "disarm", chance = 20, turns = 1,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "storm_crossbow" {
  name = "Storm Crossbow",
  description = "The bolt is a real one. It may paralyse.",
  slot = "weapon", min_level = 24, price = 565, reach = "ranged", type = "lightning",
  stats = { atk = 8 }, recharge = 8,
  inflicts = "paralyze", chance = 20,
  on = { hit_landed = weapons.bite },
}

item "tide_staff" {
  name = "Tide Staff",
  description = "Swells your magic, and may drown a foe's voice.",
  slot = "weapon", min_level = 24, price = 565, reach = "ranged", type = "water",
  stats = { atk = 7, max_mana = 14 }, recharge = 12,
  magical_damage = 10, inflicts = "silence", chance = 25, turns = 2,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "dawnbreaker" {
  name = "Dawnbreaker",
  description = "Like a curtain pulled back at six. It may dazzle.",
  slot = "weapon", min_level = 32, price = 740, type = "light",
  stats = { atk = 10, def = 3 }, recharge = 8,
  inflicts = "dazzled", chance = 50, turns = 2,
  on = { hit_landed = weapons.bite },
}

item "shardcleaver" {
  name = "Shardcleaver",
  description = "Adds weight to physical hits, and may leave a foe brittle.",
  slot = "weapon", min_level = 32, price = 740,
  stats = { atk = 11 }, recharge = 8,
  physical_damage = 10, inflicts = "brittle", chance = 30, turns = 2,
  on = { hit_landed = weapons.bite, before_attack = effects.offence },
}

item "comet_bow" {
  name = "Comet Bow",
  description = "Every hit of yours is likelier to crit.",
  slot = "weapon", min_level = 32, price = 740, reach = "ranged",
  stats = { atk = 10, speed = 2 }, recharge = 8,
  crit = 12,
  on = { hit_landed = weapons.recharge, before_attack = effects.offence },
}

item "skyglass_rod" {
  name = "Skyglass Rod",
  description = "A piece of the sky on a stick. Spells hit harder and truer.",
  slot = "weapon", min_level = 32, price = 740, reach = "ranged", type = "arcane",
  stats = { atk = 9, max_mana = 18 }, recharge = 12,
  magical_damage = 15, spell_roll = 2,
  on = { hit_landed = weapons.recharge, before_attack = effects.offence },
}
