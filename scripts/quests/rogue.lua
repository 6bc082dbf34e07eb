-- Vesper's quest is a heist: four steps of preparation, then the job. Noise raises `heat`, which
-- hires guards for the last battle. The twist is who is cheating her.
local chests = require "lib.chests"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "the_ledger_job"

local HEAT_PER_GUARD = 2

local function heat(ctx, by)
  quests.tally(ctx, "heat", by)
  say(ctx, "Wanted posters with your face on them: {heat}. The bank hires a guard for every two.")
end

quest "the_ledger_job" {
  class = "rogue",
  name = "The Ledger Job",
  description = "Rob the bank that owns your name. Quietly, if possible.",
  steps = quests.steps {
    "ledger_crew", "ledger_plans", "ledger_key", "ledger_loose_ends", "ledger_vault",
  },
  begin = function(ctx)
    local story = quests.open(ctx, {
      bank = { "Grype and Daughters", "the Perpetual Trust", "Tallow's Bank" },
      fixer = { "Uncle Lark", "Silk Jenny", "Tuppence", "Father Crook" },
      twist = { "fixer", "fraud" },
    })
    story.heat = 0
    say(ctx, "You borrowed a shilling from {bank} when you were six. With interest, they now own",
      "you, and the Usurer has it in his Ledger.")
    say(ctx, "A note comes from {fixer}, who arranges things: 'Books can be stolen. Get a crew.'")
    goal(ctx, "Find a crew. Try the stocks.")
  end,
  on = {
    entered = quests.on_meeting("the_usurer", function(ctx, usurer, story)
      if story.plans then
        say(ctx, "The plans show which chain holds up the chandelier.")
        quests.opening_blow(ctx, usurer, 10)
      end
      if story.twist == "fixer" and story.dealt_with then
        say(ctx, "He was told to expect you tomorrow, and is in his nightshirt.")
        ctx:stage(usurer, "def", -1)
      elseif story.twist == "fixer" then
        say(ctx, "'Punctual,' he says. '{fixer} said you would be.' He has dressed for it.")
        ctx:shield(usurer, skills.share(usurer, 20))
      elseif story.dealt_with then
        say(ctx, "Upstairs, the whole town is asking for its money. You can see him shrink.")
        ctx:stage(usurer, "atk", -1)
      end
    end),
  },
}

event "ledger_crew" {
  kind = "story", name = "The Crew", available = during,
  play = function(ctx)
    say(ctx, "The village stocks are full of the bank's debtors. The beadle is having his nap.")
    local answer = chests.choose(ctx, {
      "Wait for dark, and work the pins loose",
      { "Pick the lock, and the beadle's pocket", lock = true },
      { "Rob the beadle, and make a speech", risky = true },
    })
    if answer == 1 then
      say(ctx, "It takes all night, and nobody sees a thing. One of them leaves you his medicine.")
      ctx:give { item = "potion" }
    else
      ctx:give { gold = loot.gold(ctx, 4) }
    end
    if answer == 3 then
      say(ctx, "It goes down very well. Somebody sketches you.")
      heat(ctx, 1)
    end
    quests.offer_companion(ctx, "The rest run. {companion} stays, rubbing both ankles, and asks",
      "what the split is.")
    goal(ctx, "Get the plans of the vault from its architect.")
  end,
}

event "ledger_plans" {
  kind = "story", name = "The Plans", available = during,
  play = function(ctx)
    say(ctx, "The bank keeps its architect under guard, so that he cannot design another.")
    local answer = ctx:choose {
      "Go in through the guards",
      { "Go in as the laundry", gold = loot.gold(ctx, 3) },
      { "Find the door that he built for himself", talent = "search" },
      "Do without plans",
    }
    if answer == 1 then
      quests.fight(ctx, "guard", -1)
      heat(ctx, 1)
    end
    if answer == 4 then
      say(ctx, "It is a vault. It will be downstairs.")
    else
      ctx.state.quest.plans = true
      say(ctx, "He was never paid. He marks every trap, and throws in a present from the hall.")
      quests.give_loot(ctx, "gear")
    end
    quests.offer_companion(ctx, "In the shrubbery you kneel on {companion}, who is casing the same",
      "house and suggests a merger.")
    goal(ctx, "Lift the vault key from the chief cashier's coach.")
  end,
}

event "ledger_key" {
  kind = "story", name = "The Key", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "The cashier's coach stops to water the horses. His strongbox is breathing.")
    local answer = ctx:choose {
      "Drag it into the bushes and fight it",
      { "Muzzle it", talent = "trap_disarming" },
      { "Steal the whole coach", risky = true },
    }
    if answer == 1 then
      ctx:battle(encounters.led_by(ctx, "mimic"))
      heat(ctx, 1)
    elseif answer == 3 then
      say(ctx, "You drive it through a market, a wedding and a wall. The box dies of fright.")
      ctx:give { gold = loot.gold(ctx, 6) }
      heat(ctx, 3)
    end
    ctx:give { crystal = "robber" }
    if story.twist == "fixer" then
      say(ctx, "Under the key lies a receipt: 'To {fixer}, for one thief, to be delivered to the",
        "vault.' You had hoped to fetch more.")
    else
      say(ctx, "Under the key lies an insurance policy. The vault is empty: the Usurer has eaten",
        "the gold, and needs a robbery to explain it.")
    end
    goal(ctx, "You are being used. Tie up the loose ends before the job.")
  end,
}

event "ledger_loose_ends" {
  kind = "story", name = "Loose Ends", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    local by_fixer = story.twist == "fixer"
    say(ctx, "One free night remains, in an attic across the street from {bank}.")
    local answer = ctx:choose {
      by_fixer and "Call on the fixer, and dictate a letter" or "Nail the policy to the town hall",
      "Go round taking down your posters",
      { "Do a jeweller's, to keep your hand in", risky = true },
    }
    if answer == 1 then
      quests.fight(ctx, by_fixer and "bandit" or "guard")
      story.dealt_with = true
      say(ctx, "Once the hired help is lying down, it takes only a moment. The word is out.")
      quests.give_loot(ctx, "weapon")
      heat(ctx, 1)
    elseif answer == 2 then
      say(ctx, "You keep the one that got your nose right.")
      heat(ctx, -3)
    else
      ctx:give { gold = loot.gold(ctx, 8), item = loot.item(ctx, "charm") }
      heat(ctx, 2)
    end
    goal(ctx, "Rob {bank}.")
  end,
}

event "ledger_vault" {
  kind = "story", name = "The Job", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    ctx:rest()
    say(ctx, "You sleep all day, and go in at midnight by the coal hole.")
    if story.plans then
      say(ctx, "Third stair, ninth tile, duck. The architect was as good as his word.")
    elseif not ctx:check("trap_disarming") then
      say(ctx, "The vault is indeed downstairs. You arrive by trapdoor.")
      party.hurt(ctx, 20)
    end
    say(ctx, "The key turns. On the Ledger sits the Usurer, with molten gold in his veins.")
    quests.showdown(ctx, "the_usurer", "guard", 1 + story.heat // HEAT_PER_GUARD)

    say(ctx, "He cools into small change. The Ledger holds your name, and nine thousand others.")
    if ctx:choose { "Burn it", "Tear out your page, and keep the rest" } == 1 then
      say(ctx, "All over the country, people wake up feeling oddly tall.")
      quests.give_loot(ctx, "charm")
    else
      say(ctx, "The chair is still warm, and it turns out to be just your size.")
      ctx:give { gold = loot.gold(ctx, 20) }
    end
    if story.dealt_with then
      say(ctx, "Nobody comes after you. You leave a shilling on the counter, and call it quits.")
    elseif story.twist == "fixer" then
      say(ctx, "{fixer} has left town with the fee. You have always wanted to travel.")
    else
      say(ctx, "You are blamed for eleven tons of missing gold. It does wonders for your name.")
    end
  end,
}

skill "liquidation" {
  name = "Liquidation",
  description = "His assets, at a thousand degrees.",
  mana = 0, target = "all_enemies",
  type = "fire", power = 1.3,
  use = skills.strike,
}

-- It is not `harmful`, because no cure gets you out of a debt.
status "final_demand" {
  name = "Final Demand",
  description = "Whoever holds it when it falls due pays. A basic attack that hits passes it on.",
  glyph = "IOU",
  on = {
    hit_landed = function(ctx, e)
      if e.style ~= "attack" or not e.target.alive then return end
      ctx:say(ctx.owner.name .. " slips the Demand into " .. e.target.name .. "'s pocket.")
      ctx:inflict(e.target, "final_demand")
      ctx:adjust(ctx.status, { level = 0 })
    end,
  },
}

local function warn_of_demand(ctx)
  local due = ctx.round + -ctx.round % ctx.self.period
  local round = due == ctx.round and "this round" or "round " .. due
  ctx:warn(ctx.owner, "The Demand falls due as " .. round .. " ends. A basic attack passes it on.")
end

monster "the_usurer" {
  name = "The Usurer",
  description = "Serves a Final Demand. Plant it on him with a basic attack before it falls due.",
  rank = "boss", type = "fire", glyph = "U", reach = "ranged", attack_type = "fire",
  portrait = { " _|=|_ ", " ($ $) ", "[_IOU_]" },
  stats = { max_hp = 100, atk = 10, def = 7, speed = 12 },
  special = "liquidation", tactics = { attack = 1, special = 1 },
  period = 2, debt_power = 4, default_percent = 8,
  on = {
    round_start = function(ctx)
      warn_of_demand(ctx)
      if quests.is_due(ctx) then
        ctx:say("The Demand falls due at the end of this round.")
      elseif ctx.round % ctx.self.period == 1 then
        local debtor = ctx:pick(ctx:enemies(), "mark")
        ctx:say("The Usurer serves a Demand on " .. debtor.name .. ". A basic attack passes it on.")
        ctx:inflict(debtor, "final_demand")
      end
    end,
    round_end = function(ctx)
      if not quests.is_due(ctx) then return end
      ctx:warn(ctx.owner)
      for _, hero in ipairs(ctx:enemies()) do
        if hero:has("final_demand") then
          ctx:cure(hero, "final_demand")
          ctx:say("The Ledger collects from " .. hero.name .. ".")
          quests.foretold_blow(ctx, hero, ctx.self.debt_power)
        end
      end
      for _, banker in ipairs(ctx:allies()) do
        if banker:has("final_demand") then
          ctx:cure(banker, "final_demand")
          ctx:say("The Ledger makes no exceptions for staff.")
          ctx:damage(banker, skills.share(ctx.owner, ctx.self.default_percent))
        end
      end
    end,
  },
}
