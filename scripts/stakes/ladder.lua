-- The ladder. Each rung adds one hardship: a relic whose `rung` says where it comes in.
local skills = require "lib.skills"

-- The profile's `rungs` has, by class, the highest on which that hero has won an adventure.
local function highest_open(ctx)
  local open = 0
  for _, won in pairs(ctx.profile.rungs or {}) do open = math.max(open, won + 1) end
  return open
end

setting "ladder" {
  name = "Ladder",
  description = "Each rung adds a hardship. Finish a quest on adventure to open the next.",
  default = 0, min = 0, max = 10,
  refuse = function(ctx, rung)
    if rung > highest_open(ctx) then
      return ("Finish a quest on adventure, on rung %d, first."):format(rung - 1)
    end
  end,
}

rule "ladder" {
  on = {
    run_start = function(ctx)
      for rung = 1, ctx:setting "ladder" do
        for _, relic in ipairs(all "relic") do
          if relic.rung == rung then ctx:give { relic = relic.id } end
        end
      end
    end,
    event_end = function(ctx)
      if not ctx.quest_complete or ctx:setting "difficulty" ~= "adventure" then return end
      local rung, hero = ctx:setting "ladder", assert(ctx.leader.class)
      ctx.profile.rungs = ctx.profile.rungs or {}
      if rung > (ctx.profile.rungs[hero] or -1) then ctx.profile.rungs[hero] = rung end
    end,
  },
}

local function is_champion(unit)
  return unit.rank == "semi_boss" or unit.rank == "boss"
end

-- Hooks that apply to the monsters for which `suits(unit)` holds.

local function shielded(suits)
  return function(ctx, e)
    if e.unit.side == "monsters" and suits(e.unit) then
      ctx:shield(e.unit, skills.share(e.unit, ctx.self.shield))
    end
  end
end

local function fiercer(suits)
  return {
    when = { source = { side = "monsters" } },
    run = function(ctx, e)
      if suits(e.source) then e.scale = 1 + ctx.self.more / 100 end
    end,
  }
end

local function is_ordinary(unit)
  return not is_champion(unit)
end

relic "lean_pickings" {
  name = "Lean Pickings", rung = 1, harmful = true,
  description = "A hardship. Battles pay {less}% less gold.",
  less = 20,
  on = { before_reward = function(ctx, e) e.gold = e.gold * (100 - ctx.self.less) // 100 end },
}

relic "old_champions" {
  name = "Old Champions", rung = 2, harmful = true,
  description = "A hardship. Semi-bosses and bosses come with a shield of {shield}% of their HP.",
  shield = 15,
  on = { entered = shielded(is_champion) },
}

relic "dear_times" {
  name = "Dear Times", rung = 3, harmful = true,
  description = "A hardship. Shops ask {more}% more.",
  more = 25, priority = -1, -- after Appraise, which starts from the list price
  on = {
    price = function(ctx, e)
      if e.deal == "buy" then e.value = e.value * (100 + ctx.self.more) // 100 end
    end,
  },
}

relic "sharp_teeth" {
  name = "Sharp Teeth", rung = 4, harmful = true,
  description = "A hardship. Ordinary monsters hit {more}% harder.",
  more = 15,
  on = { before_attack = fiercer(is_ordinary) },
}

relic "hard_beds" {
  name = "Hard Beds", rung = 5, harmful = true,
  description = "A hardship. A rest leaves a hero with {share}% of their HP at most.",
  share = 80,
  on = {
    rested = function(ctx, e)
      local excess = e.unit.hp - e.unit.max_hp * ctx.self.share // 100
      if excess > 0 then ctx:damage(e.unit, excess, { lethal = false }) end
    end,
  },
}

relic "watered_stock" {
  name = "Watered Stock", rung = 6, harmful = true,
  description = "A hardship. Potions are {less}% weaker.",
  less = 25,
  on = { potency = function(ctx, e) e.value = e.value * (100 - ctx.self.less) // 100 end },
}

relic "thick_hides" {
  name = "Thick Hides", rung = 7, harmful = true,
  description = "A hardship. Ordinary monsters come with a shield of {shield}% of their HP.",
  shield = 15,
  on = { entered = shielded(is_ordinary) },
}

relic "thin_air" {
  name = "Thin Air", rung = 8, harmful = true,
  description = "A hardship. Heroes' skills cost {more}% more mana, rounded down.",
  more = 20,
  on = {
    cost = {
      when = { unit = { class = true } },
      run = function(ctx, e)
        e.value = e.value * (100 + ctx.self.more) // 100
      end,
    },
  },
}

relic "crowned_in_wrath" {
  name = "Crowned in Wrath", rung = 9, harmful = true,
  description = "A hardship. Semi-bosses and bosses hit {more}% harder.",
  more = 20,
  on = { before_attack = fiercer(is_champion) },
}

relic "short_thread" {
  name = "Short Thread", rung = 10, harmful = true,
  description = "A hardship. The Lifeline has one life fewer.",
}
