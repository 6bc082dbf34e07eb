-- Armour with a `type` gives its wearer that type's weaknesses along with its resistances.
local effects = require "lib.effects"

-- A `damaged` hook: whoever hit the wearer loses `thorns` percent of the damage.
local function prick(ctx, e)
  local amount = e.amount * ctx.self.thorns // 100
  if e.cause == "hit" and e.source ~= ctx.owner and amount > 0 then ctx:damage(e.source, amount) end
end

item "leather_jerkin" {
  name = "Leather Jerkin",
  description = "It did not save the cow.",
  slot = "armour", price = 60,
  stats = { def = 2, max_hp = 3 },
}

item "novice_robe" {
  name = "Novice's Robe",
  description = "Mostly pockets.",
  slot = "armour", price = 60,
  stats = { def = 1, max_hp = 2, max_mana = 4 },
}

item "chain_shirt" {
  name = "Chain Shirt",
  description = "Small cuts do not bleed through it.",
  slot = "armour", min_level = 8, price = 215,
  stats = { def = 3, max_hp = 7 }, bleed_taken = -1,
  on = { before_status = effects.resistance },
}

item "bramble_coat" {
  name = "Bramble Coat",
  description = "Whoever hits you takes {thorns}% of it back.",
  slot = "armour", min_level = 8, price = 215, type = "nature",
  stats = { def = 3, max_hp = 6 }, thorns = 25,
  on = { damaged = prick },
}

item "scale_mail" {
  name = "Scale Mail",
  description = "Something large is going about cold.",
  slot = "armour", min_level = 16, price = 390,
  stats = { def = 5, max_hp = 12 },
}

item "mist_cloak" {
  name = "Mist Cloak",
  description = "Blows tend to land where you nearly are.",
  slot = "armour", min_level = 16, price = 390, disguise = "Dusty Bundle",
  stats = { def = 3, max_hp = 9 }, evasion = 2,
  on = { before_hit = effects.defence },
}

item "granite_plate" {
  name = "Granite Plate",
  description = "Like wearing a cottage.",
  slot = "armour", min_level = 24, price = 565, type = "earth",
  stats = { def = 8, max_hp = 16, speed = -2 },
}

item "salamander_hide" {
  name = "Salamander Hide",
  description = "Its wearer can neither burn nor freeze.",
  slot = "armour", min_level = 24, price = 565, type = "fire", disguise = "Dusty Bundle",
  stats = { def = 6, max_hp = 15 }, immune = { "burn", "freeze" },
  on = { before_status = effects.resistance },
}

item "magus_mantle" {
  name = "Magus's Mantle",
  description = "Gathers a little mana each round, along with lint.",
  slot = "armour", min_level = 24, price = 565,
  stats = { def = 4, max_hp = 13, max_mana = 12 }, restore = 2,
  on = { round_end = effects.regenerate },
}

item "skyforged_plate" {
  name = "Skyforged Plate",
  description = "Softens every hit. It has already fallen further than you will.",
  slot = "armour", min_level = 32, price = 740,
  stats = { def = 8, max_hp = 20 }, damage_taken = -8,
  on = { before_hit = effects.defence },
}

item "nightweave" {
  name = "Nightweave",
  description = "Cut from a moonless night, and as hard to hit.",
  slot = "armour", min_level = 32, price = 740, type = "dark",
  stats = { def = 6, max_hp = 17 }, evasion = 1,
  on = { before_hit = effects.defence },
}
