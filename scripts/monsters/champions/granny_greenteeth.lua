-- A boss of the swamp, who puts on two pots. One scalds and one feeds her, and only one can be
-- kicked over.
local cues = require "monsters.cues"
local grid = require "lib.grid"
local skills = require "lib.skills"

local POTS = {
  { monster = "scalding_pot", tile = 1, tell = "The scalding pot is about to boil over everyone." },
  { monster = "stock_pot", tile = 3, tell = "The stock pot will mend her. Only one will spill." },
}

local function each_pot(ctx, f)
  for _, dish in ipairs(POTS) do
    for _, pot in ipairs(cues.minions(ctx, dish.monster)) do f(pot) end
  end
end

monster "granny_greenteeth" {
  name = "Granny Greenteeth",
  description = "Loves having people for dinner. Spill one of her pots, and she lids the other.",
  glyph = "G", type = "water", rank = "boss", biomes = { "swamp" }, reach = "ranged",
  portrait = { " _/^\\_ ", "((o o))", "))www((" },
  stats = { max_hp = 75, atk = 8, def = 2, speed = 9 },
  special = "long_ladle", skills = { "put_the_pots_on" },
  tactics = { attack = 7, special = 3 },
  loot = { panacea = 100, hi_potion = 60, elixir = 35 },
  set_piece = "put_the_pots_on", rhythm = 3,
  on = {
    plan = cues.on_the_beat,
    any_died = function(ctx, e)
      if e.unit.monster ~= "scalding_pot" and e.unit.monster ~= "stock_pot" then return end
      each_pot(ctx, function(pot)
        ctx:say("Granny claps a lid on the other pot, and gives you a look.")
        ctx:inflict(pot, "lidded")
      end)
    end,
    died = function(ctx)
      each_pot(ctx, function(pot) ctx:dismiss(pot) end)
    end,
  },
}

monster "scalding_pot" {
  name = "Scalding Pot",
  description = "Watched, and boiling anyway.",
  glyph = "u", type = "water", tags = { "minion" },
  portrait = { " ) ) ) ", "\\~~~~~/", " \\___/ " },
  stats = { max_hp = 3, atk = 8, def = 0, speed = 1 },
  special = "boil_over", tactics = { special = 1 },
}

monster "stock_pot" {
  name = "Stock Pot",
  description = "There is a boot in it, and the boot is not empty.",
  glyph = "o", type = "water", tags = { "minion" },
  portrait = { " o _/ .", "(=====)", " \\___/ " },
  stats = { max_hp = 3, atk = 1, def = 0, speed = 1 },
  special = "second_helping", tactics = { special = 1 },
}

skill "long_ladle" {
  name = "Long Ladle",
  description = "Reaches the back of the table.",
  mana = 0, target = "enemy",
  type = "water", power = 1.3,
  use = skills.strike,
}

skill "put_the_pots_on" {
  name = "Put the Pots On",
  description = "Sets a scalding pot and a stock pot in the front row. They boil next round.",
  mana = 0, target = "self",
  use = function(ctx)
    for _, dish in ipairs(POTS) do
      local pot = cues.call(ctx, dish.monster, dish.tile)
      if pot then
        grid.force(ctx, pot, dish.tile) -- where a sword can reach it
        ctx:say(dish.tell)
        ctx:warn(pot, dish.tell)
      end
    end
  end,
}

local function empty_the_pot(ctx)
  if ctx.user.summoned then ctx:dismiss(ctx.user) end
end

skill "boil_over" {
  name = "Boil Over",
  description = "Scalds every foe, and empties the pot.",
  mana = 0, target = "all_enemies",
  type = "water", power = 1.7,
  use = function(ctx)
    cues.strike(ctx)
    empty_the_pot(ctx)
  end,
}

skill "second_helping" {
  name = "Second Helping",
  description = "Gives Granny Greenteeth {per_guest}% of her max HP for each foe, and empties "
    .. "the pot.",
  mana = 0, target = "self",
  per_guest = 6,
  use = function(ctx)
    for _, granny in ipairs(cues.minions(ctx, "granny_greenteeth")) do
      ctx:heal(granny, skills.share(granny, ctx.skill.per_guest * #ctx:enemies()))
    end
    empty_the_pot(ctx)
  end,
}

status "lidded" {
  name = "Lidded",
  description = "Takes no damage.",
  glyph = "LID",
  on = { before_damage = function(_, e) e.cancel = true end },
}
