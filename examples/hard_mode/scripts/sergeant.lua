-- This file loads after rebalance.lua, and the final pass finds him all the same.
monster "drill_sergeant" {
  name = "Drill Sergeant",
  description = "Has heard that you find this easy.",
  glyph = "D", type = "physical", biomes = { "meadow", "desert" }, min_level = 4,
  stats = { max_hp = 16, atk = 5, def = 3, speed = 9 },
  tactics = { attack = 1 },
}
