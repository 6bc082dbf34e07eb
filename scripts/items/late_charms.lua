-- Charms that each reward one way of fighting. A bonus with a condition has a field of its own,
-- since menus would show `physical_damage` and its like as if they always held.
local effects = require "lib.effects"

-- A `before_attack` hook: `more` percent more damage, whenever holds(ctx, e).
local function harder_if(holds)
  return function(ctx, e)
    if holds(ctx, e) then e.scale = (100 + ctx.self.more) / 100 end
  end
end

local function is_foe(ctx, unit)
  return unit ~= nil and unit.side ~= ctx.owner.side
end

local function in_front(ctx)
  return ctx.owner.row == "front"
end

item "hedgehog_buckle" {
  name = "Hedgehog Buckle",
  description = "While you Defend, a foe that hits you loses HP equal to {spines}% of your ATK.",
  slot = "charm", min_level = 8, price = 215,
  spines = 90,
  on = {
    damaged = function(ctx, e)
      local owner = ctx.owner
      if e.cause == "hit" and owner.guarding and is_foe(ctx, e.source) then
        ctx:damage(e.source, owner.atk * ctx.self.spines / 100, { source = owner })
      end
    end,
  },
}

item "larks_whistle" {
  name = "Lark's Whistle",
  description = "In the first round of a battle, your hits deal {more}% more damage.",
  slot = "charm", min_level = 10, price = 260,
  more = 40,
  on = { before_attack = harder_if(function(ctx) return ctx.round == 1 end) },
}

item "dancers_anklet" {
  name = "Dancer's Anklet",
  description = "After you step, your hits deal {more}% more damage until the round ends.",
  slot = "charm", min_level = 12, price = 300, disguise = "Tarnished Trinket",
  more = 18,
  on = {
    battle_start = function(ctx) ctx.owner.state.anklet_round = nil end,
    acted = function(ctx, e)
      if e.action == "move" then ctx.owner.state.anklet_round = ctx.round end
    end,
    before_attack = harder_if(function(ctx) return ctx.owner.state.anklet_round == ctx.round end),
  },
}

local function bind_up(ctx, e)
  if e.source ~= ctx.owner or e.cause ~= "skill" then return end
  local points = e.amount * ctx.self.share // 100
  if points > 0 then ctx:shield(e.unit, points) end
end

item "nurses_thimble" {
  name = "Nurse's Thimble",
  description = "Whoever your skills heal is also shielded, for {share}% of the HP regained.",
  slot = "charm", min_level = 14, price = 345,
  share = 50,
  on = { any_healed = bind_up },
}

item "generals_spyglass" {
  name = "General's Spyglass",
  description = "Your hits deal {more}% more from the back row. Hits on you deal {exposed}% more "
    .. "in the front.",
  slot = "charm", min_level = 16, price = 390,
  more = 18, exposed = 20,
  on = {
    before_attack = harder_if(function(ctx) return not in_front(ctx) end),
    before_hit = function(ctx, e)
      if in_front(ctx) then e.scale = (100 + ctx.self.exposed) / 100 end
    end,
  },
}

item "pocket_whetstone" {
  name = "Pocket Whetstone",
  description = "Your basic attacks deal {more}% more damage.",
  slot = "charm", min_level = 18, price = 435,
  more = 45,
  on = { before_attack = harder_if(function(_, e) return e.style == "attack" end) },
}

item "sergeants_stripe" {
  name = "Sergeant's Stripe",
  description = "In the front row, you deal {more}% more damage with hits, and take {less}% less.",
  slot = "charm", min_level = 20, price = 480,
  more = 10, less = 10,
  on = {
    before_attack = harder_if(in_front),
    before_hit = function(ctx, e)
      if in_front(ctx) then e.scale = (100 - ctx.self.less) / 100 end
    end,
  },
}

item "cornered_rat" {
  name = "Cornered Rat",
  description = "At {below}% of your max HP or less, your hits deal {more}% more damage.",
  slot = "charm", min_level = 21, price = 500, disguise = "Tarnished Trinket",
  below = 50, more = 45,
  on = {
    before_attack = harder_if(function(ctx)
      return ctx.owner.hp * 100 <= ctx.owner.max_hp * ctx.self.below
    end),
  },
}

item "thirsty_inkwell" {
  name = "Thirsty Inkwell",
  description = "Your spells deal {more}% more damage. All your skills cost {dearer}% more mana.",
  slot = "charm", min_level = 22, price = 520, disguise = "Tarnished Trinket",
  more = 30, dearer = 25,
  on = {
    before_attack = harder_if(function(_, e) return e.style == "spell" end),
    cost = function(ctx, e) e.value = e.value + e.value * ctx.self.dearer // 100 end,
  },
}

item "witchs_tally" {
  name = "Witch's Tally",
  description = "You hit {more}% harder for each harmful status on the foe, up to {most}%.",
  slot = "charm", min_level = 24, price = 565,
  more = 14, most = 42,
  on = {
    before_attack = function(ctx, e)
      local bonus = 0
      for _, status in ipairs(e.target.statuses) do
        if status.harmful then bonus = bonus + ctx.self.more end
      end
      e.scale = (100 + math.min(bonus, ctx.self.most)) / 100
    end,
  },
}

item "slow_match" {
  name = "Slow Match",
  description = "Your hits deal {more}% more damage for each round after the first, up to {most}%.",
  slot = "charm", min_level = 25, price = 590,
  more = 8, most = 40,
  on = {
    before_attack = function(ctx, e)
      local rounds = math.max(0, ctx.round - 1)
      e.scale = (100 + math.min(rounds * ctx.self.more, ctx.self.most)) / 100
    end,
  },
}

item "shepherds_pebble" {
  name = "Shepherd's Pebble",
  description = "Your hits deal {more}% more damage to bosses and semi-bosses.",
  slot = "charm", min_level = 26, price = 610,
  more = 28,
  on = {
    before_attack = harder_if(function(_, e)
      return e.target.rank == "boss" or e.target.rank == "semi_boss"
    end),
  },
}

item "ferrymans_tip" {
  name = "Ferryman's Tip",
  description = "Paid each time that you fell a foe, unless it was summoned.",
  slot = "charm", min_level = 28, price = 655, disguise = "Tarnished Trinket",
  heal = 8, restore = 8,
  on = {
    any_died = function(ctx, e)
      if e.source == ctx.owner and is_foe(ctx, e.unit) and not e.unit.summoned then
        effects.regenerate(ctx)
      end
    end,
  },
}

item "ducks_back" {
  name = "Duck's Back",
  description = "The first {sheds} harmful statuses that foes give you in each battle run off you.",
  slot = "charm", min_level = 29, price = 675,
  sheds = 3,
  on = {
    battle_start = function(ctx) ctx.owner.state.duck_shed = nil end,
    before_status = function(ctx, e)
      local state = ctx.owner.state
      local shed, is_harmful = state.duck_shed or 0, content("status", e.status).harmful
      if is_harmful and shed < ctx.self.sheds and is_foe(ctx, e.source) then
        state.duck_shed, e.cancel = shed + 1, true
      end
    end,
  },
}

item "shaved_die" {
  name = "Shaved Die",
  description = "You crit far more often, and miss more often too.",
  slot = "charm", min_level = 30, price = 700, disguise = "Tarnished Trinket",
  crit = 38, attack_roll = -2, physical_roll = -2, spell_roll = -2,
  on = { before_attack = effects.offence },
}

-- `before_attack` is not told the skill, so the ball notes beforehand whether it is a new one.
item "jugglers_ball" {
  name = "Juggler's Ball",
  description = "Each skill deals {more}% more damage the first time you use it in a battle.",
  slot = "charm", min_level = 32, price = 740,
  more = 25,
  on = {
    battle_start = function(ctx)
      ctx.owner.state.juggled, ctx.owner.state.juggling_new = nil, nil
    end,
    before_action = function(ctx, e)
      local state = ctx.owner.state
      state.juggled = state.juggled or {}
      state.juggling_new = e.skill and not state.juggled[e.skill]
    end,
    before_attack = harder_if(function(ctx, e)
      return e.style ~= "attack" and ctx.owner.state.juggling_new
    end),
    acted = function(ctx, e)
      local state = ctx.owner.state
      if state.juggling_new and e.skill then state.juggled[e.skill] = true end
      state.juggling_new = nil
    end,
  },
}
