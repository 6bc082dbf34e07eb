local weapons = require "lib.weapons"

item "sword" {
  name = "Sword",
  description = "Plain steel that asks no questions.",
  slot = "weapon", starter = true, price = 40,
  stats = { atk = 2 }, recharge = 8,
  on = { hit_landed = weapons.recharge },
}

item "dagger" {
  name = "Dagger",
  description = "Out before the other fellow has found his hilt.",
  slot = "weapon", starter = true, price = 40,
  stats = { atk = 1, speed = 2 }, recharge = 8,
  on = { hit_landed = weapons.recharge },
}

item "mace" {
  name = "Mace",
  description = "Heavy enough to hide behind.",
  slot = "weapon", starter = true, price = 40,
  stats = { atk = 1, def = 2 }, recharge = 8,
  on = { hit_landed = weapons.recharge },
}

item "bow" {
  name = "Bow",
  description = "Reaches any tile, from any tile.",
  slot = "weapon", starter = true, price = 40, reach = "ranged",
  stats = { atk = 1 }, recharge = 8,
  on = { hit_landed = weapons.recharge },
}

item "staff" {
  name = "Staff",
  description = "Spits a weak bolt, and draws mana from what it hits.",
  slot = "weapon", starter = true, price = 40, reach = "ranged", type = "arcane",
  stats = { max_mana = 3 }, recharge = 12,
  on = { hit_landed = weapons.recharge },
}
