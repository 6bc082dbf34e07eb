-- Fury: ATK, wounds taken, and one kill that leads to the next.
local effects = require "lib.effects"
local shapes = require "builds.shapes"
local skills = require "lib.skills"

relic "red_rag" {
  name = "Red Rag", build = "fury",
  description = "A hero at {below}% of max HP or less hits {more}% harder.",
  below = 50, more = 40,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      return e.source.hp <= skills.share(e.source, ctx.self.below) and ctx.self.more
    end),
  },
}

relic "barbed_hilt" {
  name = "Barbed Hilt", build = "fury",
  description = "Heroes' basic attacks hit {more}% harder, and each costs {harm}% of max HP, short "
    .. "of a fall.",
  more = 50, harm = 2,
  on = {
    before_attack = shapes.harder_attack(function(ctx) return ctx.self.more end),
    acted = shapes.on_action("attack", function(ctx, e)
      ctx:damage(e.unit, math.max(1, skills.share(e.unit, ctx.self.harm)), { lethal = false })
    end),
  },
}

relic "knotted_handkerchief" {
  name = "Knotted Handkerchief", build = "fury",
  description = "A hero hits {more}% harder at the foe that hit them last.",
  more = 40,
  on = {
    damaged = {
      when = { cause = "hit", unit = shapes.HERO, source = shapes.FOE },
      run = function(ctx, e)
        shapes.note(ctx, e.unit.id, e.source.id)
      end,
    },
    before_attack = shapes.harder(function(ctx, e)
      return shapes.recall(ctx, e.source.id) == e.target.id and ctx.self.more
    end),
    battle_end = shapes.forget,
  },
}

relic "notched_broom" {
  name = "Notched Broom", build = "fury",
  description = "A hero who fells a foe gains +{stages} ATK.",
  stages = 1,
  on = {
    died = function(ctx, e)
      if shapes.is_foe(e.unit) and shapes.is_hero(e.source) then
        ctx:stage(e.source, "atk", ctx.self.stages)
      end
    end,
  },
}

relic "head_skittle" {
  name = "Head Skittle", build = "fury",
  description = "Once a round, a hero whose basic attack fells a foe acts again.",
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      if e.target.alive then return end
      if shapes.once_a_round(ctx) then shapes.act_again(ctx, e.unit) end
    end),
    battle_end = shapes.forget,
  },
}

relic "screaming_kettle" {
  name = "Screaming Kettle", build = "fury", favours = shapes.ATK_SKILLS,
  description = "Class buffs that raise ATK need no slot. The first of a battle gives the action "
    .. "back.",
  badge = shapes.spent,
  on = shapes.favouring(function(ctx, hero)
    if shapes.once_a_battle(ctx) then shapes.act_again(ctx, hero) end
  end),
}

relic "thrown_crockery" {
  name = "Thrown Crockery", build = "fury", favours = shapes.ATK_SKILLS,
  description = "Class buffs that raise ATK need no slot, and then strike every foe at x{power}.",
  power = 0.25,
  on = shapes.favouring(shapes.strike_all),
}

relic "loving_cup" {
  name = "Loving Cup", build = "fury", favours = shapes.ATK_SKILLS,
  description = "Class buffs that raise ATK need no slot, and make every hero Mighty and Attuned "
    .. "for {turns} turns.",
  grants = { "mighty", "attuned" }, turns = 2,
  on = shapes.favouring(function(ctx)
    for _, hero in ipairs(shapes.heroes(ctx)) do effects.grant(ctx, hero) end
  end),
}
