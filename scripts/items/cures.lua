local items = require "lib.items"

item "antidote" {
  name = "Antidote",
  description = "Tastes worse than the poison, and means well.",
  tags = { "cure" }, price = 15,
  cures = { "poison", "sickly" },
  use = items.cure,
}

item "bandage" {
  name = "Bandage",
  description = "Clean, for the most part.",
  tags = { "cure" }, price = 15,
  cures = { "bleed", "thin_blooded" },
  use = items.cure,
}

item "goose_grease" {
  name = "Goose Grease",
  description = "Good for burns, good for frost, bad for company.",
  tags = { "cure" }, price = 20,
  cures = { "burn", "freeze" },
  use = items.cure,
}

item "smelling_salts" {
  name = "Smelling Salts",
  description = "Nobody has ever needed a second sniff.",
  tags = { "cure" }, price = 25,
  cures = { "sleep", "stun", "paralyze", "confusion" },
  use = items.cure,
}

item "loosening_oil" {
  name = "Loosening Oil",
  description = "Frees tongues, feet and fingers.",
  tags = { "cure" }, price = 20,
  cures = { "silence", "root", "disarm", "netted", "clumsy" },
  use = items.cure,
}

item "holy_water" {
  name = "Holy Water",
  description = "Ordinary water that has been spoken to firmly.",
  tags = { "cure" }, price = 30, min_level = 3,
  cures = { "curse", "withered", "hollow" },
  use = items.cure,
}

item "black_coffee" {
  name = "Black Coffee",
  description = "Puts the edges back on things.",
  tags = { "cure" }, price = 15, min_level = 2,
  cures = { "sleep", "dazzled", "muddled", "feeble", "dulled" },
  use = items.cure,
}

item "eyebright" {
  name = "Eyebright",
  description = "You see the blows coming again.",
  tags = { "cure" }, price = 15, min_level = 2,
  cures = { "marked", "brittle", "dazzled" },
  use = items.cure,
}

item "panacea" {
  name = "Panacea",
  description = "Cures everything but optimism.",
  tags = { "cure" }, price = 60, min_level = 4,
  recipe = { "holy_water", "smelling_salts" },
  use = items.cure,
}

-- Listed once every mod has loaded, so that it cures their statuses too.
final(function()
  local panacea = content("item", "panacea")
  if not panacea or #panacea.cures > 0 then return end
  local harmful = {}
  for _, status in ipairs(all "status") do
    if status.harmful then harmful[#harmful + 1] = status.id end
  end
  patch("item", "panacea", { cures = harmful })
end)
