local breath = require "lib.breath"

-- A new hero may choose any job, and the crystals that a run gives out may be of any.
job "monk" {
  name = "Monk",
  description = "Gathers breath by jabbing and defending, and spends it instead of mana.",
  abilities = { "jab", "second_breath", "mountain_fist" },
  resonance = { speed = 2, def = 2 },
  first_breath = 1, max_breath = 3,
  on = {
    acted = function(ctx, e)
      if e.action == "defend" then breath.gain(ctx, ctx.owner) end
    end,
    battle_end = function(ctx) ctx.owner.state.breath = nil end,
  },
}

skill "jab" {
  name = "Jab",
  description = "A light blow that gains a breath if it lands.",
  mana = 0, target = "enemy", reach = "melee", power = 0.9,
  use = function(ctx)
    if ctx:attack(ctx.target).hit then breath.gain(ctx, ctx.user) end
  end,
}

skill "second_breath" {
  name = "Second Breath",
  description = "Spends a breath on not bleeding so much.",
  mana = 0, breath = 1, target = "self", heal = 20,
  usable = breath.enough,
  use = function(ctx)
    breath.spend(ctx)
    ctx:heal(ctx.user, ctx.user.max_hp * ctx.skill.heal // 100)
  end,
}
