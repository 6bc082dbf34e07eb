-- Fortune: crits, gold, the bag, and other people's pockets.
local effects = require "lib.effects"
local shapes = require "builds.shapes"

local function luck_owed(ctx)
  return (ctx.state.losing_ticket_hits or 0) * ctx.self.crit
end

relic "losing_ticket" {
  name = "Losing Ticket", build = "fortune",
  description = "Each hero's hit that is no crit adds {crit}% to the party's crit chance, until "
    .. "one is. It keeps between battles.",
  crit = 4,
  badge = function(ctx) return luck_owed(ctx) .. "%" end,
  on = {
    before_attack = shapes.own_blow(function(ctx, e) e.crit = e.crit + luck_owed(ctx) end),
    hit_landed = shapes.own_blow(function(ctx, e)
      ctx.state.losing_ticket_hits = e.crit and 0 or (ctx.state.losing_ticket_hits or 0) + 1
    end),
  },
}

relic "wishbone" {
  name = "Wishbone", build = "fortune",
  description = "Heroes have +{crit}% crit chance against foes at full HP. Once a battle, a hero "
    .. "who crits acts again.",
  crit = 20,
  badge = shapes.spent,
  on = {
    before_attack = shapes.own_blow(function(ctx, e)
      if e.target.hp >= e.target.max_hp then e.crit = e.crit + ctx.self.crit end
    end),
    hit_landed = shapes.own_blow(function(ctx, e)
      if e.crit and shapes.once_a_battle(ctx) then shapes.act_again(ctx, e.unit) end
    end),
    battle_end = shapes.forget,
  },
}

relic "cracked_monocle" {
  name = "Cracked Monocle", build = "fortune",
  description = "Heroes have +{crit}% crit chance, and -{miss}% chance to hit.",
  crit = 30, miss = 10,
  on = {
    before_attack = shapes.own_blow(function(ctx, e)
      e.crit = e.crit + ctx.self.crit
      e.accuracy = e.accuracy - ctx.self.miss // content("tuning", "battle").hit_per_point
    end),
  },
}

local function heft(ctx)
  local self = ctx.self
  return math.min(self.most, self.more * (ctx.gold // (self.gold * ctx.leader.level)))
end

relic "sock_of_coins" {
  name = "Sock of Coins", build = "fortune",
  description = "Basic attacks hit {more}% harder for every {gold} gold held per level of the "
    .. "leader, up to {most}%.",
  more = 5, gold = 5, most = 40,
  badge = function(ctx) return ctx.leader and heft(ctx) .. "%" end,
  on = {
    before_attack = shapes.harder_attack(heft),
  },
}

relic "egg_timer" {
  name = "Egg Timer", build = "fortune",
  description = "A battle that is won within {rounds} rounds pays {more}% more gold.",
  rounds = 3, more = 75,
  on = {
    battle_end = function(ctx) ctx.state.egg_timer_beaten = ctx.round <= ctx.self.rounds or nil end,
    before_reward = function(ctx, e)
      if ctx.state.egg_timer_beaten then e.gold = e.gold * (100 + ctx.self.more) // 100 end
    end,
  },
}

relic "conjurors_sleeve" {
  name = "Conjuror's Sleeve", build = "fortune",
  description = "Once a round, a hero who uses an item acts again.",
  on = {
    acted = shapes.on_action("item", function(ctx, e)
      if shapes.once_a_round(ctx) then shapes.act_again(ctx, e.unit) end
    end),
    battle_end = shapes.forget,
  },
}

relic "length_of_string" {
  name = "Length of String", build = "fortune",
  description = "Comes with {count} Bombs. The first item thrown in a battle has a {chance}% "
    .. "chance to come back.",
  count = 2, chance = 70,
  badge = shapes.spent,
  on = {
    gained = function(ctx)
      if content("item", "bomb") then ctx:give { item = "bomb", count = ctx.self.count } end
    end,
    acted = shapes.on_action("item", function(ctx, e)
      if not shapes.is_listed(content("item", e.item).tags, "thrown") then return end
      if shapes.once_a_battle(ctx) and ctx:chance(ctx.self.chance, "string") then
        ctx:give { item = e.item }
      end
    end),
    battle_end = shapes.forget,
  },
}

relic "stolen_belt" {
  name = "Stolen Belt", build = "fortune", favours = { "mug", "grand_larceny" },
  description = "A foe that survives being robbed gets -{stages} ATK, and the thief is Poised for "
    .. "{turns} turns.",
  stages = 1, grants = { "poised" }, turns = 2,
  on = {
    -- The Robber's abilities set `robbed`, once for each monster.
    acted = shapes.after_favoured(function(ctx, thief)
      for _, foe in ipairs(ctx:enemies()) do
        if foe.state.robbed and shapes.once_a_battle(ctx, foe) then
          ctx:stage(foe, "atk", -ctx.self.stages)
          effects.grant(ctx, thief)
        end
      end
    end),
    battle_end = shapes.forget,
  },
}
