-- What a defeat costs. On adventure the party has lives, and each that it loses leaves a scar.
local relics = require "lib.relics"

setting "difficulty" {
  name = "Difficulty",
  description = "adventure: the third defeat ends the run, and the first two leave scars. "
    .. "story: the party can always get up again.",
  choices = { "story", "adventure" }, suggested = "adventure",
}

local function lives_left(ctx)
  local lives = ctx.self.lives - (ctx:has_relic "short_thread" and 1 or 0)
  return math.max(0, lives - (ctx.state.lives_lost or 0))
end

relic "lifeline" {
  name = "Lifeline",
  description = "Its number is the party's lives. A defeat takes one, and leaves a scar. "
    .. "When the last goes, the run is over.",
  lives = 3,
  badge = lives_left,
  on = {
    defeat = function(ctx, e)
      ctx.state.lives_lost = (ctx.state.lives_lost or 0) + 1
      e.final = e.final or lives_left(ctx) == 0
      if not e.final then ctx:give { relic = relics.scar(ctx) } end
    end,
  },
}

rule "lifeline" {
  on = {
    run_start = function(ctx)
      if ctx:setting "difficulty" == "adventure" then ctx:give { relic = "lifeline" } end
    end,
  },
}

-- Any relic with `scar = true` may be left by a defeat.

relic "old_wound" {
  name = "Old Wound",
  description = "A scar. It opens as each battle starts, for {harm}% of the leader's max HP.",
  scar = true, harmful = true, harm = 10,
  on = {
    battle_start = function(ctx)
      ctx:damage(ctx.leader, ctx.leader.max_hp * ctx.self.harm / 100, { lethal = false })
    end,
  },
}

relic "second_thoughts" {
  name = "Second Thoughts",
  description = "A scar. In the first round, heroes' hits do {share}% of their damage.",
  scar = true, harmful = true, share = 70,
  on = {
    before_attack = {
      when = { source = { class = true } },
      run = function(ctx, e)
        if ctx.round == 1 then e.scale = ctx.self.share / 100 end
      end,
    },
  },
}

relic "doctors_bill" {
  name = "Doctor's Bill",
  description = "A scar. {cut}% of each battle's gold goes to whoever stitched you up.",
  scar = true, harmful = true, cut = 30,
  on = { before_reward = function(ctx, e) e.gold = e.gold * (100 - ctx.self.cut) // 100 end },
}

relic "bad_dreams" {
  name = "Bad Dreams",
  description = "A scar. A rest leaves a hero with {share}% of their mana at most.",
  scar = true, harmful = true, share = 75,
  on = {
    rested = function(ctx, e)
      local excess = e.unit.mana - e.unit.max_mana * ctx.self.share // 100
      if excess > 0 then ctx:mana(e.unit, -excess) end
    end,
  },
}

relic "bad_knee" {
  name = "Bad Knee",
  description = "A scar. Each step in battle costs the leader {harm}% of max HP, short of a fall.",
  scar = true, harmful = true, harm = 4,
  on = {
    acted = {
      when = { action = "move" },
      run = function(ctx, e)
        if e.unit.id ~= ctx.leader.id then return end
        ctx:damage(e.unit, math.max(1, e.unit.max_hp * ctx.self.harm // 100), { lethal = false })
      end,
    },
  },
}
