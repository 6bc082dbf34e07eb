local effects = require "lib.effects"
local skills = require "lib.skills"

item "hawk_feather" {
  name = "Hawk Feather",
  description = "Everything you aim lands more often.",
  slot = "charm", price = 60,
  attack_roll = 2, physical_roll = 2, spell_roll = 2,
  on = { before_attack = effects.offence },
}

item "toadstone" {
  name = "Toadstone",
  description = "A dose of poison with no level left does nothing to you.",
  slot = "charm", min_level = 3, price = 105, disguise = "Tarnished Trinket",
  poison_taken = -1,
  on = { before_status = effects.resistance },
}

item "bent_penny" {
  name = "Bent Penny",
  description = "Battles pay {gold}% more gold. It always turns up.",
  slot = "charm", min_level = 4, price = 125,
  gold = 20,
  on = {
    before_reward = function(ctx, e) e.gold = e.gold * (100 + ctx.self.gold) / 100 end,
  },
}

item "tortoise_brooch" {
  name = "Tortoise Brooch",
  description = "You start each battle with a shield.",
  slot = "charm", min_level = 6, price = 170,
  shield = 10,
  on = {
    battle_start = function(ctx)
      ctx:shield(ctx.owner, skills.share(ctx.owner, ctx.self.shield))
    end,
  },
}

item "cockerel_pin" {
  name = "Cockerel Pin",
  description = "You can be neither put to sleep nor confused.",
  slot = "charm", min_level = 10, price = 260,
  immune = { "sleep", "confusion" },
  on = { before_status = effects.resistance },
}

item "troll_knuckle" {
  name = "Troll Knuckle",
  description = "Mends you a little each round. It is trying to grow a troll.",
  slot = "charm", min_level = 12, price = 300, disguise = "Tarnished Trinket",
  heal = 2,
  on = { round_end = effects.regenerate },
}

item "glass_heart" {
  name = "Glass Heart",
  description = "You deal more damage, and take more.",
  slot = "charm", min_level = 14, price = 345, disguise = "Tarnished Trinket",
  physical_damage = 20, magical_damage = 20, damage_taken = 20,
  on = { before_attack = effects.offence, before_hit = effects.defence },
}

-- The candle mends once the blow has been told. One that takes no HP is followed by no `damaged`.
local function gutter(ctx)
  local owner = ctx.owner
  if not owner.state.candle_spent then return end
  owner.state.candle_spent = nil
  ctx:say("The candle goes out instead of " .. owner.name .. ".")
  effects.replenish(ctx, owner)
end

item "last_candle" {
  name = "Last Candle",
  description = "Once a battle, you survive what should have felled you.",
  slot = "charm", min_level = 18, price = 435,
  heal = 15,
  on = {
    battle_start = function(ctx) ctx.owner.state.candle_lit = true end,
    before_death = function(ctx, e)
      local owner = ctx.owner
      if not (ctx.in_battle and owner.state.candle_lit) then return end
      owner.state.candle_lit, owner.state.candle_spent = nil, true
      e.cancel = true
    end,
    damaged = gutter, any_acted = gutter, round_end = gutter, battle_end = gutter,
  },
}

item "misers_prism" {
  name = "Miser's Prism",
  description = "Your skills cost {discount}% less mana.",
  slot = "charm", min_level = 22, price = 520,
  discount = 20,
  on = {
    cost = function(ctx, e) e.value = e.value - e.value * ctx.self.discount // 100 end,
  },
}

item "vulture_skull" {
  name = "Vulture Skull",
  description = "You hit harder for each level of a foe's poison and bleeding.",
  slot = "charm", min_level = 26, price = 610,
  per_poison = 8, per_bleed = 8,
  on = { before_attack = effects.offence },
}
