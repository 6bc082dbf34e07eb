-- Mountains: the price is mostly paid in sweat and skin.
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

local LEDGES = {
  { sight = "A purse hangs from a thorn bush, one easy pitch up.", odds = 90, gold = 2 },
  { sight = "Higher, over loose rock, a pack lies on a ledge.", odds = 70, item = "potion" },
  { sight = "Above the overhang sits its owner, past caring and well equipped.", odds = 50,
    gold = 3, item = "gear" },
}

event "long_face" {
  name = "The Long Face",
  kind = "mountain",
  play = function(ctx)
    ctx:say("Somebody tried this cliff before you, and shed belongings all the way up.")
    local haul = { gold = 0, item = {} }
    for height, ledge in ipairs(LEDGES) do
      local answer = ctx:choose {
        text = ledge.sight,
        { ("Climb (%d in 10; a fall loses the haul)"):format(ledge.odds // 10), risky = true },
        height == 1 and "Keep to the path" or "Climb down with what you have",
      }
      if answer == 2 then break end
      if not ctx:chance(ledge.odds) then
        ctx:say("The handhold comes with you. Everything else goes into the gorge.")
        party.hurt(ctx, 12 * height)
        return
      end
      haul.gold = haul.gold + loot.gold(ctx, ledge.gold or 0)
      haul.item[#haul.item + 1] = ledge.item and loot.item(ctx, ledge.item)
    end
    if haul.gold == 0 then return end
    ctx:say("Level ground has never looked so well made.")
    ctx:give(haul)
  end,
}

local NESTERS = { desert = "vulture", tundra = "snow_owl", volcano = "ash_bat" }

event "eyrie" {
  name = "The Eyrie",
  kind = "mountain",
  play = function(ctx)
    local parent = NESTERS[ctx.biome] or "storm_crow"
    ctx:say("A fledgling the size of a calf has fallen on the path. The nest above is woven "
      .. "from stolen cutlery, and worse, and better.")
    local answer = ctx:choose {
      { "Pick out the one good piece and run", talent = "appraise" },
      { "Carry the fledgling home, teeth and all", risky = true },
      { "Strip the nest and face the parents", risky = true },
      "Step round it",
    }
    if answer == 1 then
      ctx:say("Tin, tin, pewter, tin. There. You are down before anything has noticed.")
      ctx:give { item = loot.item(ctx, "gear"), identified = true }
    elseif answer == 2 then
      ctx:say("It bites you all the way up. Its mother looks you over, then coughs up your fee.")
      memoir.note(ctx, "The fledgling you carried home grew up to take cattle, but never yours.")
      party.hurt(ctx, 15, party.anyone(ctx))
      ctx:give { gold = loot.gold(ctx, 1), item = loot.item(ctx, "potion") }
    elseif answer == 3 then
      ctx:say("You have both arms full when the sun goes out.")
      ctx:battle(encounters.several(ctx, parent, 1))
      ctx:give { gold = loot.gold(ctx, 3), item = loot.item(ctx, "gear") }
    else
      ctx:say("It screams abuse until you are out of sight.")
    end
  end,
}

-- Offers up to three starter skills that the pupil lacks.
local function teach(ctx, pupil)
  local unknown = {}
  for _, skill in ipairs(all "skill") do
    if skill.starter and not pupil:knows(skill.id) then unknown[#unknown + 1] = skill end
  end
  local lessons, question = {}, { text = '"One lesson. I am a hermit, not a school."' }
  for i = 1, math.min(3, #unknown) do
    lessons[i] = table.remove(unknown, ctx:roll(#unknown))
    question[i] = { lessons[i].name, skill = lessons[i].id }
  end
  question[#question + 1] = "Just sit and listen (mana, and DEF up for the next battle)"
  local lesson = lessons[ctx:choose(question)]
  if lesson then
    ctx:say("She demonstrates on " .. pupil.name .. " until it sinks in.")
    ctx:learn(pupil, lesson.id)
    memoir.note(ctx, "The hermit of the peak called you her worst pupil, and her favourite.")
  else
    ctx:say("She says nothing for an hour. Annoyingly, it helps.")
    party.mana(ctx, 50)
    party.stage(ctx, "def", 1)
  end
end

event "summit_hermit" {
  name = "Nine Hundred Steps",
  kind = "mountain",
  play = function(ctx)
    ctx:say("The hermit on this peak was once the deadliest woman alive. Her well is at the "
      .. "bottom of the stairs, and she takes pupils.")
    local answer = ctx:choose {
      { "Earn a lesson by hauling her water up", risky = true },
      { "Pay a porter to earn it for you", gold = loot.gold(ctx, 4) },
      "Rest by the well instead",
    }
    if answer == 1 then
      ctx:say("She uses all twelve buckets on one small fern.")
      party.hurt(ctx, 20)
      teach(ctx, ctx.leader)
    elseif answer == 2 then
      ctx:say('"Delegation," she says. "That took me forty years."')
      teach(ctx, ctx.leader)
    else
      ctx:say("The water is cold and sweet, and nobody hits you with a stick.")
      party.heal(ctx, 15)
    end
  end,
}

event "fresh_fall" {
  name = "A Fresh Fall",
  kind = "mountain",
  min_level = 6,
  weight = 7,
  play = function(ctx)
    local job = loot.job(ctx)
    ctx:say(("A piece of the sky takes the top off the ridge. In the crater lies a whole %s "
      .. "crystal, white hot, and torches are already climbing towards it.")
      :format(content("job", job).name))
    local answer = ctx:choose {
      { "Quench it with salts and snowmelt", talent = "alchemy" },
      { "Hold the crater until it cools", risky = true },
      { "Snatch it now, and be burnt", risky = true },
      "Sell directions to the torches",
    }
    if answer == 1 then
      ctx:say("It shrieks, steams and turns cool as an egg. The torches find a wet hole.")
    elseif answer == 2 then
      ctx:say("They have brought tongs, sacks and no intention of queuing.")
      ctx:battle(encounters.several(ctx, ctx.level < 18 and "bandit" or "cultist", 1))
    elseif answer == 3 then
      local hero = party.anyone(ctx)
      ctx:say(hero.name .. " juggles it down the mountain, trailing smoke.")
      party.hurt(ctx, 30, hero)
      ctx:inflict(hero, "burn")
    else
      ctx:say("You sell the same directions three times, and leave before the buyers meet.")
      ctx:give { gold = loot.gold(ctx, 3) }
      return
    end
    ctx:give { crystal = job }
  end,
}

local OVERHANGS = { tundra = "snow", desert = "broken glass", volcano = "hot clinker" }

event "loaded_slope" {
  name = "The Loaded Slope",
  kind = "mountain",
  biomes = { "tundra", "desert", "volcano" },
  play = function(ctx)
    ctx:say(("Half a mountain of %s hangs over the pass, waiting for a noise. Crushed wagons "
      .. "poke out of the last lot."):format(OVERHANGS[ctx.biome] or "scree"))
    local answer = ctx:choose {
      { "Find the keystone and let it down gently", talent = "trap_disarming" },
      { "Bring it down from here", item = "bomb" },
      "Creep under it (slower in the next battle)",
      { "Run, and rob a wagon on the way (even odds)", risky = true },
    }
    if answer <= 2 then
      ctx:say("The slope goes by like the end of the world, and ploughs up the wagons for you.")
      ctx:give { gold = loot.gold(ctx, 4), item = loot.item(ctx) }
    elseif answer == 3 then
      ctx:say("Two miles on tiptoe. Your calves will not forgive it.")
      party.stage(ctx, "speed", -1)
    elseif ctx:chance(50) then
      ctx:say("You come out of the far end with a cash box and a very loud pulse.")
      ctx:give { gold = loot.gold(ctx, 5) }
    else
      ctx:say("The cash box has a little bell on it.")
      party.hurt(ctx, 35)
    end
  end,
}

event "apes_bath" {
  name = "The Apes' Bath",
  kind = "mountain",
  biomes = { "forest", "tundra", "volcano" },
  play = function(ctx)
    ctx:say("Hot springs step down the mountainside. Grey apes sit in them up to the chin, "
      .. "taking no interest at all in where you put your purse.")
    local answer = ctx:choose {
      "Take a quick dip, one hand on the purse",
      { "Soak until wholly mended, and trust the apes", risky = true },
      { "Boil down the crust at the spring's lip", talent = "alchemy" },
    }
    if answer == 1 then
      ctx:say("It is hard to relax with one arm in the air, but you nearly manage.")
      party.heal(ctx, 35)
    elseif answer == 2 then
      ctx:rest()
      if ctx:chance(65) then
        ctx:say("You wake a new person. On a high rock, an ape is counting.")
        ctx:take { gold = math.min(ctx.gold // 3, loot.gold(ctx, 6)) }
      else
        ctx:say("You wake to find your hair groomed, and somebody else's purse on your clothes.")
        ctx:give { gold = loot.gold(ctx, 1) }
      end
    else
      ctx:say("It smells of eggs and it is ninety parts ape, but it works.")
      ctx:give { item = { "ether", loot.item(ctx, "cure") }, identified = true }
    end
  end,
}

event "thunder_rod" {
  name = "The Thunder Rod",
  kind = "mountain",
  min_level = 10,
  play = function(ctx)
    ctx:say("An iron mast stands on the summit, with two handles worn smooth. The storm is "
      .. "nearly overhead, and your hair has already gone to meet it.")
    local answer = ctx:choose {
      "Lie flat, and gather the lightning-glass afterwards",
      { "Link hands and share the bolt (mana, and some fury)", risky = true },
      { ctx.leader.name .. " takes it alone (half dead, full of mana, and terrible)",
        risky = true, refuse = not ctx.leader.alive and "The fallen cannot hold on." },
    }
    if answer == 1 then
      ctx:say("The sky hammers the mast for an hour, and leaves roots of glass in the gravel.")
      ctx:give { gold = loot.gold(ctx, 2) }
    elseif answer == 2 then
      ctx:say("Most of it goes to earth through your boots. The rest stays, and hums.")
      party.hurt(ctx, 20)
      party.mana(ctx, 100)
      party.stage(ctx, "atk", 1)
    else
      ctx:say("For one white moment you understand everything. Whatever you fight next is "
        .. "going to hear about it.")
      party.hurt(ctx, 50, ctx.leader)
      ctx:stage(ctx.leader, "atk", 3)
      ctx:mana(ctx.leader, ctx.leader.max_mana)
    end
  end,
}
