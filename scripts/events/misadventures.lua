-- Misadventures: something has already gone wrong, and the player picks how to pay for it.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local memoir = require "lib.memoir"
local party = require "lib.party"

event "light_fingers" {
  name = "Light Fingers",
  kind = "misadventure",
  available = function(ctx) return not ctx.state.picked_gold end,
  play = function(ctx)
    ctx:say("A small girl bumps into you, apologises beautifully, and runs off jingling.")
    local stolen = ctx:take { gold = math.min(ctx.gold // 3, loot.gold(ctx, 6)) }
    if stolen < loot.gold(ctx, 1) then
      ctx:say('She stops, looks at the takings, and comes back. "Get yourself something hot."')
      ctx:give { gold = stolen + loot.gold(ctx, 1) }
      return
    end
    local answer = ctx:choose {
      "Let her go, and ask along the road who she works for",
      { "Chase her through the thorns (2 in 3)", risky = true },
    }
    if answer == 1 then
      ctx:say("Everybody knows. He runs a school, a little farther on.")
      ctx.state.picked_gold = stolen
      ctx:queue("thieves_school", { after = 1 })
      return
    end
    party.hurt(ctx, 10)
    if ctx:roll(3) > 1 then
      ctx:say("She throws a purse at you to slow you down. It is fatter than yours was.")
      ctx:give { gold = stolen + loot.gold(ctx, 2) }
    else
      ctx:say("She fits through the gap. You fit about halfway.")
    end
  end,
}

event "thieves_school" {
  name = "The School for Fingers",
  kind = "story",
  play = function(ctx)
    local stolen = ctx.state.picked_gold or loot.gold(ctx, 2)
    ctx.state.picked_gold = nil
    ctx:say("Your purse is on show in a barn, with a gold star on it.")
    local answer = chests.choose(ctx, {
      { "Give the class a demonstration on the master's safe", lock = true },
      { "Complain to the staff", risky = true },
      "Call it a school fee, and sit in on a lesson (faster in the next battle)",
    })
    if answer == 3 then
      ctx:say("You are shown exactly how it was done, on a dummy that looks a lot like you.")
      party.stage(ctx, "speed", 1)
      ctx:give { item = "throwing_knife" }
      return
    end
    if answer == 2 then
      ctx:battle(encounters.several(ctx, "bandit"))
    end
    ctx:say("The children applaud. You take your purse and the term's fees.")
    memoir.note(ctx, "The girl who picked your pocket went on to be Chancellor.")
    ctx:give { gold = stolen + loot.gold(ctx, 3) }
  end,
}

local CELLARS = {
  desert = "a cistern that the dunes forgot",
  tundra = "the hold of a ship, a hundred miles from any sea",
  swamp = "the belfry of a drowned church",
  volcano = "a street that the ash roofed over",
}

event "ground_gives_way" {
  name = "The Short Way Down",
  kind = "misadventure",
  play = function(ctx)
    ctx:say(("The road stops being under you. You land in %s.")
      :format(CELLARS[ctx.biome] or "the cellar of an inn that burnt down long ago"))
    party.hurt(ctx, 10)
    local occupied = ctx:chance(50)
    if ctx:check("search") then
      ctx:say(occupied and "Bony footprints lead into the dark." or "The dust is quite untrodden.")
    end
    local answer = ctx:choose {
      "Climb straight back out",
      { "Look round, since you have paid to get in", risky = true },
    }
    if answer == 1 then
      ctx:say("You put a branch over the hole, and then, on reflection, a sign.")
      return
    end
    if occupied then
      ctx:say("Others have fallen in before you. They are glad of the company.")
      ctx:battle(encounters.several(ctx, "skeleton"))
    end
    ctx:say("Nobody has been through the cupboards. You forgive the road.")
    ctx:give { gold = loot.gold(ctx, 3), item = loot.item(ctx) }
  end,
}

event "wanted_poster" {
  name = "A Good Likeness",
  kind = "misadventure",
  play = function(ctx)
    ctx:say(("A patrol holds a poster up beside %s's face. It says MAD JOCELYN, BURNER OF "
      .. "BARNS, and it really is very like."):format(ctx.leader.name))
    local answer = ctx:choose {
      { "Pay them to notice that the ears are wrong", gold = loot.gold(ctx, 2) },
      { "Spend a night in the stocks while they check", risky = true },
      { "Say that you are Mad Jocelyn, and ask if they own barns", risky = true },
    }
    if answer == 1 then
      ctx:say("On a second look, the ears are nothing like.")
    elseif answer == 2 then
      ctx:say("The village throws turnips, learns the truth, and comes back with soup money.")
      party.hurt(ctx, 20, ctx.leader)
      ctx:give { gold = loot.gold(ctx, 1) }
    else
      ctx:say("They turn out their pockets and run. Word of this is bound to get about.")
      ctx:give { gold = loot.gold(ctx, 4) }
      ctx:queue("mad_jocelyn", { after = 3, unavoidable = true })
    end
  end,
}

event "mad_jocelyn" {
  name = "Mad Jocelyn",
  kind = "story",
  play = function(ctx)
    ctx:say('Your own face is waiting round the bend, smelling of smoke. "I hear I have been '
      .. 'earning," it says.')
    local answer = ctx:choose {
      { "Pay for the use of the name", gold = loot.gold(ctx, 4) },
      { "Settle who is the copy", risky = true },
    }
    if answer == 1 then
      ctx:say('"If you are going to be me, do it properly." You are handed the tools.')
      memoir.note(ctx, "Mad Jocelyn burnt eleven more barns, and history gave you six of them.")
      ctx:give { item = "bomb" }
    else
      local jocelyn = { "bandit", level = ctx.level * 5 // 4 + 3, name = "Mad Jocelyn" }
      ctx:battle(encounters.led_by(ctx, jocelyn, "bandit"))
      ctx:say("Claiming the reward takes a good deal of explaining.")
      memoir.note(ctx, "With Mad Jocelyn locked up, barns came back into fashion.")
      ctx:give { gold = loot.gold(ctx, 3) }
    end
  end,
}

local STORMS = {
  desert = "The wind gets up, and it is full of glass.",
  tundra = "The sky and the ground turn the same white, and both start moving.",
  swamp = "A yellow fog rolls in, and your buckles begin to fizz.",
  volcano = "The mountain clears its throat. It begins to rain gravel.",
}

event "foul_weather" {
  name = "One Dry Hole",
  kind = "misadventure",
  biomes = { "desert", "tundra", "swamp", "volcano" },
  play = function(ctx)
    ctx:say(STORMS[ctx.biome] or "The hail starts at the size of eggs.")
    local worn_out = false
    for _, hero in ipairs(ctx:allies()) do
      worn_out = worn_out or hero.mana * 3 < hero.max_mana
    end
    local answer = ctx:choose {
      text = "The only shelter in sight has eyes in it.",
      { "Hold a ward overhead (a third of your mana)", refuse = worn_out and "Too little mana." },
      { "Edge in beside the eyes, and hope for a truce (even odds)", risky = true },
      { "Put your head down and walk (it hurts, but DEF is up for the next battle)", risky = true },
    }
    if answer == 1 then
      ctx:say("From inside a bubble, it is rather beautiful.")
      party.mana(ctx, -33)
    elseif answer == 3 then
      ctx:say("You come out of the other side with less skin and more character.")
      party.hurt(ctx, 25)
      party.stage(ctx, "def", 1)
    elseif ctx:chance(50) then
      ctx:say("Something shifts over to make room. It is warm, and by morning it has gone.")
      party.heal(ctx, 30)
    else
      ctx:say("You tread on part of it.")
      ctx:battle(encounters.pack(ctx))
    end
  end,
}

event "leaking_pack" {
  name = "Something in the Pack",
  kind = "misadventure",
  available = function(ctx) return ctx:count("potion") > 0 end,
  play = function(ctx)
    ctx:say("Your pack is hissing. A potion has cracked over a speck of sky-crystal, and the "
      .. "result is climbing out of the bottle.")
    ctx:take { item = "potion" }
    local answer = ctx:choose {
      { "Feed it salt and talk it down", talent = "alchemy" },
      "Cork it tight, to throw at somebody later",
      { "Drink it while it is lively", risky = true },
    }
    local hero = party.anyone(ctx)
    if answer == 1 then
      ctx:say("It settles, clears and turns gold. You will never manage that again.")
      ctx:give { item = "elixir", identified = true }
    elseif answer == 2 and ctx:chance(60) then
      ctx:say("The cork holds. You pack it a long way from your spine.")
      ctx:give { item = "bomb" }
    elseif answer == 2 then
      ctx:say("It eats the cork and makes off across country.")
    elseif ctx:chance(60) then
      ctx:say(hero.name .. " can hear colours, and would like to fight one.")
      ctx:heal(hero, hero.max_hp)
      ctx:stage(hero, "atk", 2)
    else
      ctx:say(hero.name .. " feels perfectly well, and tells a rock so.")
      ctx:inflict(hero, "confusion")
    end
  end,
}

event "the_goose" {
  name = "The Goose",
  kind = "misadventure",
  max_level = 12,
  play = function(ctx)
    ctx:say("A goose holds the footbridge. The bank is littered with things dropped by armed "
      .. "men in a hurry.")
    local answer = ctx:choose {
      { "Buy a loaf from the boy who happens to be selling them", gold = loot.gold(ctx, 1) },
      { "It is only a goose", risky = true },
      "Wade the river (slower in the next battle)",
    }
    if answer == 1 then
      ctx:say("While it eats, you glean the bank. Looking back, you see the boy give it a cut.")
      ctx:give { item = loot.item(ctx, "cure") }
    elseif answer == 2 then
      ctx:say("You will never speak of the next four minutes. But you cross, and not "
        .. "empty-handed.")
      party.hurt(ctx, 35)
      memoir.note(ctx, "A goose held its footbridge for nine more years, and remembered you.")
      ctx:give { gold = loot.gold(ctx, 1), item = loot.item(ctx, "weapon") }
    else
      ctx:say("Your boots fill. The goose paces you along the bridge, saying nothing.")
      party.stage(ctx, "speed", -1)
    end
  end,
}

event "sky_splinter" {
  name = "A Splinter of Sky",
  kind = "misadventure",
  min_level = 10,
  available = function(ctx) return not ctx.state.splinter_bearer end,
  play = function(ctx)
    local hero = party.anyone(ctx)
    ctx:say(("With the whole world to fall on, a needle of crystal picks %s's shoulder. It "
      .. "starts putting down roots."):format(hero.name))
    party.hurt(ctx, 10, hero)
    local answer = ctx:choose {
      { "Leave it in: it drinks mana now, and may ripen", risky = true },
      "Pull it out and sell it",
    }
    if answer == 1 then
      ctx:say("It drinks deep, and purrs.")
      ctx:mana(hero, -hero.mana)
      ctx.state.splinter_bearer = hero.id
      ctx:queue("splinter_ripens", { after = 4, unavoidable = true })
    else
      ctx:say("It comes out with a note like a wet finger on a glass.")
      ctx:give { gold = loot.gold(ctx, ctx:talented("appraise") and 4 or 2) }
    end
  end,
}

event "splinter_ripens" {
  name = "The Splinter Ripens",
  kind = "story",
  play = function(ctx)
    local bearer = ctx:unit(ctx.state.splinter_bearer or ctx.leader.id)
    ctx.state.splinter_bearer = nil
    local hero = bearer.alive and bearer or party.anyone(ctx)
    ctx:say("The splinter has grown to the size of a pear, and sings at night. It wants out.")
    if ctx:choose {
      { "Cut it out whole", risky = true },
      "Let it melt into the blood (mana, and a shield for the next battle)",
    } == 1 then
      ctx:say(hero.name .. " bites through a belt.")
      party.hurt(ctx, 50, hero)
      ctx:give { crystal = loot.job(ctx) }
    else
      ctx:say("It pays back what it drank, and you all dream of being the sky.")
      party.mana(ctx, 100)
      for _, ally in ipairs(ctx:allies()) do ctx:shield(ally, ally.max_hp // 4) end
    end
  end,
}
