-- Mercy: heals and cures that do more than mend, and getting up again.
local effects = require "lib.effects"
local shapes = require "builds.shapes"
local skills = require "lib.skills"

local HEALS = { "holy_light", "prayer", "song_of_rest" }

relic "deep_saucer" {
  name = "Deep Saucer", build = "mercy",
  description = "In battle, healing past a hero's max HP tops up their shield, to {most}% of max "
    .. "HP at most.",
  most = 35,
  priority = -10, -- after whatever changes or stops the heal
  on = {
    before_heal = function(ctx, e)
      local hero = e.unit
      if not (ctx.in_battle and shapes.is_hero(hero)) then return end
      local shield = hero:status("shield")
      local room = skills.share(hero, ctx.self.most) - (shield and shield.level or 0)
      local spilt = math.min(room, hero.hp + e.amount - hero.max_hp)
      if spilt > 0 then ctx:shield(hero, spilt) end
    end,
  },
}

relic "mustard_plaster" {
  name = "Mustard Plaster", build = "mercy",
  description = "The first time in a battle that a skill or an item heals a hero, that hero gains "
    .. "+{stages} ATK.",
  stages = 1,
  on = {
    healed = function(ctx, e)
      if e.cause ~= "skill" and e.cause ~= "item" then return end
      if ctx.in_battle and shapes.is_hero(e.unit) and shapes.once_a_battle(ctx, e.unit) then
        ctx:stage(e.unit, "atk", ctx.self.stages)
      end
    end,
    battle_end = shapes.forget,
  },
}

relic "clean_apron" {
  name = "Clean Apron", build = "mercy",
  description = "A hero with {least}% of max HP or more hits {more}% harder.",
  least = 90, more = 20,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      return e.source.hp >= skills.share(e.source, ctx.self.least) and ctx.self.more
    end),
  },
}

local function most_hurt(heroes)
  local found = heroes[1]
  for _, hero in ipairs(heroes) do
    if hero.hp * found.max_hp < found.hp * hero.max_hp then found = hero end
  end
  return found
end

relic "sextons_spade" {
  name = "Sexton's Spade", build = "mercy",
  description = "A basic attack that fells a foe, unless it was summoned, heals the most hurt hero "
    .. "for {heal}% of max HP.",
  heal = 8,
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      if e.target.alive or e.target.summoned then return end
      -- A foe that rises again is no second helping.
      if shapes.once_a_battle(ctx, e.target) then
        effects.replenish(ctx, most_hurt(shapes.heroes(ctx)))
      end
    end),
    battle_end = shapes.forget,
  },
}

relic "coffin_bell" {
  name = "Coffin Bell", build = "mercy",
  description = "Once a battle, if it goes on, a fallen hero rises at a round's end with {share}% "
    .. "of max HP and +{stages} ATK.",
  share = 25, stages = 1,
  badge = shapes.spent,
  on = {
    round_end = function(ctx)
      for _, hero in ipairs(ctx:fallen()) do
        if hero.class and shapes.once_a_battle(ctx) then
          ctx:say("A small bell rings. " .. hero.name .. " would like to be let out.")
          ctx:revive(hero, skills.share(hero, ctx.self.share))
          ctx:stage(hero, "atk", ctx.self.stages)
        end
      end
    end,
    battle_end = shapes.forget,
  },
}

relic "lead_thurible" {
  name = "Lead Thurible", build = "mercy", favours = HEALS,
  description = "Holy Light, Prayer and Song of Rest need no slot, and also strike every foe at "
    .. "x{power}.",
  power = 0.5,
  on = shapes.favouring(shapes.strike_all),
}

relic "soup_tureen" {
  name = "Soup Tureen", build = "mercy", favours = HEALS,
  description = "Holy Light, Prayer and Song of Rest need no slot. The first of a battle also "
    .. "heals all heroes for {heal}%, and gives the action back.",
  heal = 10,
  badge = shapes.spent,
  on = shapes.favouring(function(ctx, healer)
    if not shapes.once_a_battle(ctx) then return end
    for _, hero in ipairs(shapes.heroes(ctx)) do effects.replenish(ctx, hero) end
    shapes.act_again(ctx, healer)
  end),
}

relic "carbolic_soap" {
  name = "Carbolic Soap", build = "mercy", favours = shapes.CURES,
  description = "Class skills that only cure or reset need no slot, and also cure every hero and "
    .. "shield them for {shield}% of max HP.",
  shield = 16,
  on = shapes.favouring(function(ctx)
    for _, hero in ipairs(shapes.heroes(ctx)) do
      if shapes.ailments(hero) > 0 then ctx:cure(hero) end
      shapes.shield(ctx, hero)
    end
  end),
}
