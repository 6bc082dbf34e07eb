-- Cunning: foes that are weakened, marked or asleep, and friends from nowhere.
local effects = require "lib.effects"
local shapes = require "builds.shapes"

relic "snuffbox" {
  name = "Snuffbox", build = "cunning",
  description = "A basic attack that hits a foe at full HP leaves it Feeble and Dulled for {turns} "
    .. "turns.",
  grants = { "feeble", "dulled" }, turns = 2,
  on = {
    hit_landed = shapes.own_attack(function(ctx, e)
      local was_whole = e.target.hp + e.amount >= e.target.max_hp
      if was_whole then effects.grant(ctx, e.target) end
    end),
  },
}

relic "pincushion" {
  name = "Pincushion", build = "cunning",
  description = "Heroes hit a foe {more}% harder for each harmful status or lowered stat that it "
    .. "has, up to {most}%.",
  more = 15, most = 45,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      local pins = shapes.ailments(e.target)
      for _, stage in pairs(e.target.stages) do
        if stage < 0 then pins = pins + 1 end
      end
      return math.min(ctx.self.most, ctx.self.more * pins)
    end),
  },
}

relic "weighted_pillow" {
  name = "Weighted Pillow", build = "cunning",
  favours = {
    "lullaby", "last_waltz", "cold_shoulder", "static_snap", "frost_bolt", "reckless_strike",
    "shoulder_charge",
  },
  description = "Heroes hit {more}% harder at a foe that is asleep, frozen, stunned or paralysed.",
  more = 60,
  on = {
    before_attack = shapes.harder(function(ctx, e)
      for _, status in ipairs(e.target.statuses) do
        if status.hard then return ctx.self.more end
      end
    end),
  },
}

relic "wanted_poster" {
  name = "Wanted Poster", build = "cunning",
  description = "The foe with most HP starts Marked for {turns} turns. A hero who fells a Marked "
    .. "foe regains {restore}% of max mana, once a battle.",
  grants = { "marked" }, turns = 3, restore = 15,
  badge = shapes.spent,
  on = {
    battle_start = function(ctx)
      local wanted
      for _, foe in ipairs(ctx:enemies()) do
        if not wanted or foe.hp > wanted.hp then wanted = foe end
      end
      if wanted then effects.grant(ctx, wanted) end
    end,
    died = function(ctx, e)
      if not (shapes.is_foe(e.unit) and shapes.is_hero(e.source)) then return end
      if e.unit:has("marked") and shapes.once_a_battle(ctx) then
        effects.replenish(ctx, e.source)
      end
    end,
    battle_end = shapes.forget,
  },
}

relic "cuckoos_egg" {
  name = "Cuckoo's Egg", build = "cunning",
  description = "Once a battle, when a hero fells a foe that has a harmful status, a Shardling "
    .. "joins the party.",
  summons = "shardling",
  badge = shapes.spent,
  on = {
    died = function(ctx, e)
      if not (shapes.is_foe(e.unit) and shapes.is_hero(e.source)) then return end
      if shapes.ailments(e.unit) == 0 or #ctx:enemies() == 0 then return end
      if content("monster", ctx.self.summons) and shapes.once_a_battle(ctx) then
        ctx:summon(ctx.self.summons, { side = "heroes", level = e.source.level })
      end
    end,
    battle_end = shapes.forget,
  },
}

relic "silent_whistle" {
  name = "Silent Whistle", build = "cunning",
  favours = { "call_shardling", "call_cairn_warden", "call_sky_wyrm" },
  description = "Once a battle, a hero who calls a summon acts again.",
  badge = shapes.spent,
  on = {
    acted = shapes.after_favoured(function(ctx, hero)
      if shapes.once_a_battle(ctx) then shapes.act_again(ctx, hero) end
    end),
    battle_end = shapes.forget,
  },
}

relic "music_box" {
  name = "Music Box", build = "cunning", favours = { "lullaby" },
  description = "Lullaby needs no slot. The first of a battle also puts every foe that is still "
    .. "awake to sleep for {turns} turn.",
  grants = { "sleep" }, turns = 1,
  badge = shapes.spent,
  on = shapes.favouring(function(ctx)
    if not shapes.once_a_battle(ctx) then return end
    for _, foe in ipairs(ctx:enemies()) do
      if not foe:has("sleep") then effects.grant(ctx, foe) end
    end
  end),
}

relic "tailors_chalk" {
  name = "Tailor's Chalk", build = "cunning", favours = shapes.EXPOSURES,
  description = "Class skills that lower a foe's DEF need no slot, and leave it Marked. The first "
    .. "of a battle gives the action back.",
  grants = { "marked" },
  badge = shapes.spent,
  on = shapes.favouring(function(ctx, hero, foe)
    if shapes.is_foe(foe) then effects.grant(ctx, foe) end
    if shapes.once_a_battle(ctx) then shapes.act_again(ctx, hero) end
  end),
}
