-- Ordinary fights. They are the commonest events, so most get to the point in one line.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"

-- The `play` of a fair fight against natives, after one of these lines.
local function skirmish(lines)
  return function(ctx)
    ctx:say(ctx:pick(lines, "line"))
    ctx:battle(encounters.pack(ctx))
  end
end

-- Anywhere.

event "road_barred" {
  name = "The Road Is Taken", kind = "battle", weight = 20,
  play = skirmish {
    "The road bends, and the bend is occupied.",
    "Something has been waiting here all day for someone like you.",
    "You and the locals reach the narrow part at the same time.",
  },
}

event "followed" {
  name = "Followed", kind = "battle", weight = 20,
  play = skirmish {
    "You stop walking. The footsteps take a moment longer.",
    "You unwrap your lunch, and the landscape takes an interest.",
    "The tracks that you are following turn out to be following you.",
  },
}

event "fresh_crater" {
  name = "A Fresh Crater", kind = "battle", weight = 15,
  play = function(ctx)
    ctx:say("A splinter of sky fell here this morning, and you are not the first to arrive.")
    ctx:battle(encounters.pack(ctx))
    ctx:say("The splinter melts in your hand, and goes to your head.")
    party.mana(ctx, 25)
  end,
}

event "caught_napping" {
  name = "Caught Napping", kind = "battle",
  play = function(ctx)
    ctx:say("You hear the snoring before you see the teeth.")
    local pack = encounters.pack(ctx)
    if ctx:choose { "Strike first", "Tiptoe past" } == 1 then
      for i, monster in ipairs(pack) do pack[i] = { monster, statuses = "sleep" } end
    elseif ctx:chance(75, "sneak") then
      ctx:say("You have never walked so well.")
      return
    else
      ctx:say("There is one twig in the whole country, and you find it.")
    end
    ctx:battle(pack)
  end,
}

event "roadside_ambush" {
  name = "Ambush", kind = "battle", min_level = 4,
  play = function(ctx)
    if ctx:talented("search") then
      ctx:say("You spot the ambush in good time, and arrive behind it.")
      party.stage(ctx, "atk", 1)
    else
      ctx:say("They come from both sides, while your shield is still on your back.")
      party.stage(ctx, "def", -1)
    end
    ctx:battle(encounters.pack(ctx))
  end,
}

event "shared_spoils" {
  name = "Dividing the Spoils", kind = "battle", min_level = 5,
  play = function(ctx)
    ctx:say("Monsters squabble over a pedlar's pack. The largest is making off with it.")
    local greedy = ctx:choose { "Let that one go", { "Take on the lot", risky = true } } == 2
    ctx:battle(encounters.pack(ctx, greedy and 1 or 0))
    if greedy then ctx:give { gold = loot.gold(ctx, 2), item = loot.item(ctx) } end
  end,
}

event "old_battlefield" {
  name = "An Old Battlefield", kind = "battle", min_level = 12, weight = 6,
  play = function(ctx)
    ctx:say("Shardlight falls on an old battlefield, and both armies blame you.")
    local dead = encounters.several(ctx, "skeleton")
    dead[#dead] = ctx:pick({ "ghost", "living_armour" }, "monster")
    ctx:battle(dead)
    if ctx:chance(35, "find") then ctx:give { item = loot.item(ctx, "gear") } end
  end,
}

-- One for each biome.

event "good_wall" {
  name = "A Good Wall", kind = "battle", biomes = { "meadow" },
  play = function(ctx)
    ctx:say("You see them coming three fields off, and have time to pick a good wall.")
    party.stage(ctx, "def", 1)
    ctx:battle(encounters.pack(ctx))
  end,
}

event "goblin_toll" {
  name = "The Goblin Toll", kind = "battle", biomes = { "forest" },
  play = function(ctx)
    ctx:say("A sign says TOLE. There is no bridge, but there is a goblin with a bow.")
    if ctx:choose { "Dispute the spelling", { "Pay", gold = loot.gold(ctx, 1) } } == 2 then
      ctx:say("You are given a leaf as a receipt.")
      return
    end
    local gang = encounters.several(ctx, "goblin")
    gang[#gang] = "goblin_archer"
    ctx:battle(gang)
    ctx:give { gold = loot.gold(ctx, 1) }
  end,
}

event "waterhole" {
  name = "The Waterhole", kind = "battle", biomes = { "desert" },
  play = function(ctx)
    ctx:say("There is one waterhole, and no queue to speak of.")
    ctx:battle(encounters.pack(ctx))
    ctx:say("It is warm, brown and the best thing that you have ever tasted.")
    party.heal(ctx, 20)
  end,
}

event "wolves_on_the_ice" {
  name = "Wolves on the Ice", kind = "battle", biomes = { "tundra" },
  play = function(ctx)
    ctx:say("The howling is at the bottom of the slope, and now, unavoidably, so are you.")
    for _, hero in ipairs(ctx:allies()) do ctx:inflict(hero, "run_up") end
    ctx:battle(encounters.several(ctx, "frost_wolf"))
  end,
}

event "knee_deep" {
  name = "Knee Deep", kind = "battle", biomes = { "swamp" },
  play = function(ctx)
    ctx:say("The path turns out to be a skin on the mud. Ripples converge.")
    ctx:inflict(party.anyone(ctx), "root", { turns = 2 })
    ctx:battle(encounters.pack(ctx))
  end,
}

event "crater_rite" {
  name = "The Rite", kind = "battle", biomes = { "volcano" }, min_level = 7,
  play = function(ctx)
    ctx:say("A cultist is tipping good money into the lava, and has not seen you yet.")
    if ctx:choose { "Interrupt", { "See what it buys", risky = true } } == 1 then
      local flock = encounters.pack(ctx)
      flock[#flock] = "cultist"
      ctx:battle(flock)
      ctx:give { gold = loot.gold(ctx, 1) }
    else
      ctx:say("It buys a golem, with somebody's best gear baked into the crust.")
      local flock = encounters.pack(ctx, -1)
      flock[#flock] = "cultist"
      flock[#flock + 1] = { "magma_golem", level = ctx.level + 4 }
      ctx:battle(flock)
      ctx:give { item = loot.item(ctx, "gear") }
    end
  end,
}
