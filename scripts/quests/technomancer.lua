-- Pell builds a second machine, part by part, to stop the first. It fights in the last battle as
-- it was built. The twist is what the Mark One wants, which makes some parts a mistake.
local cues = require "monsters.cues"
local encounters = require "lib.encounters"
local loot = require "lib.loot"
local party = require "lib.party"
local quests = require "lib.quests"
local skills = require "lib.skills"
local say, goal = quests.say, quests.goal

local during = quests.during "some_assembly"

local function is_eaten(story)
  return story.twist == "hungry" and story.heart == "shard" and not story.lacquered
end

local function is_answered(story)
  return story.twist == "lonely" and story.salvage == "voice"
end

local function start_mark_two(ctx, mark_one, story)
  if is_eaten(story) then
    say(ctx, "The Mark One smells the shard, opens the Mark Two like an egg, and swallows.")
    ctx:stage(mark_one, "atk", 1)
    return
  end
  local machine = ctx:summon("mark_two", { side = "heroes", level = mark_one.level })
  if not machine then return end
  if story.frame then
    ctx:stage(machine, story.frame == "boiler" and "def" or "atk", 2)
  end
  if story.heart == "shard" then
    ctx:stage(machine, "atk", 2)
  end
  if is_answered(story) then
    say(ctx, "'HELLO,' says the Mark Two. The Mark One's fists come half undone.")
    ctx:stage(mark_one, "atk", -1)
  end
end

quest "some_assembly" {
  class = "technomancer",
  name = "Some Assembly Required",
  description = "Your first machine has walked out. Build a second to bring it home.",
  steps = quests.steps {
    "assembly_wreck", "assembly_frame", "assembly_nest", "assembly_heart", "assembly_trial",
  },
  begin = function(ctx)
    quests.open(ctx, {
      chore = { "boil eggs", "fold sheets", "scare pigeons", "butter toast" },
      dealer = { "Mother Rivet", "Honest Clegg", "the Widow Sprocket" },
      peak = { "Anvil Tor", "Old Smoky", "Kettle Crag" },
      twist = { "lonely", "hungry" },
    })
    say(ctx, "You built the Mark One to {chore}. Then you fitted it with a shard, to see what",
      "would happen, and it left through the wall.")
    say(ctx, "It is now as tall as a mill. The obvious answer is a Mark Two.")
    goal(ctx, "Follow the footprints to what is left of your wagon.")
  end,
  on = {
    entered = quests.on_meeting("mark_one", function(ctx, mark_one, story)
      start_mark_two(ctx, mark_one, story)
      if story.salvage == "spanner" then
        say(ctx, "You know which bolt you never tightened, and you have the spanner for it.")
        quests.opening_blow(ctx, mark_one, 10)
      end
    end),
  },
}

event "assembly_wreck" {
  kind = "story", name = "Salvage", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "Your wagon has been trodden on, and is now on fire. There is time to save one thing.")
    local answer = ctx:choose { "The Mark One's spanner", "The voice box that you never fitted" }
    if answer == 1 then
      story.salvage = "spanner"
      say(ctx, "Eleven sixteenths, left-handed. There is not another in the world.")
    else
      story.salvage = "voice"
      say(ctx, "It knows one word, and that is 'HELLO'.")
    end
    quests.offer_companion(ctx, "{companion} climbs out of a footprint. 'Is that thing yours? Then",
      "I am staying with you until somebody pays for my tent.'")
    goal(ctx, "Get a frame for the Mark Two from {dealer}.")
  end,
}

event "assembly_frame" {
  kind = "story", name = "The Scrapyard", available = during,
  play = function(ctx)
    say(ctx, "In the yard of {dealer}, two things are big enough to build on.")
    local frame = ctx:choose {
      "A ship's boiler, which nothing will dent",
      "A threshing machine, which has already had a man's hat",
    }
    say(ctx, "The price is absurd. On the other hand, the yard has slimes.")
    local payment = ctx:choose {
      "Clear out the slimes",
      { "Point out that it is mostly rust", talent = "appraise" },
      { "Pay up", gold = loot.gold(ctx, 4) },
    }
    if payment == 1 then
      quests.fight(ctx, "slime")
      say(ctx, "The largest had been saving something for later.")
      quests.give_loot(ctx, "gear")
    end
    ctx.state.quest.frame = frame == 1 and "boiler" or "thresher"
    say(ctx, "You put legs on the {frame}. It follows you about, if pulled.")
    quests.offer_companion(ctx, "{companion} has been living in it, and declines to be left behind",
      "by the house.")
    goal(ctx, "Find where the Mark One sleeps, and learn what it wants.")
  end,
}

event "assembly_nest" {
  kind = "story", name = "The Nest", available = during,
  play = function(ctx)
    say(ctx, "The Mark One is out. It has strung its quarry with live wire, in your own style.")
    local answer = ctx:choose {
      "Go round by the tunnel, past whatever lives there",
      { "Earth the wire", talent = "trap_disarming" },
      { "Trust your boots", risky = true },
    }
    if answer == 1 then
      ctx:battle(encounters.pack(ctx))
    elseif answer == 3 then
      say(ctx, "Your boots have nails in them.")
      party.hurt(ctx, 30)
    end
    if ctx.state.quest.twist == "lonely" then
      say(ctx, "It is not a rampage. Twelve dolls of scrap sit in a ring, and it has been showing",
        "them how to {chore}. It gave one a crystal, to see if that would make it talk.")
    else
      say(ctx, "It is not a rampage; it is grazing. The floor is deep in gutted engines, each with",
        "a hole where its shard was. It has missed just one.")
    end
    ctx:give { crystal = loot.job(ctx) }
    goal(ctx, "Find a heart for the Mark Two at the fallen clock tower.")
  end,
}

event "assembly_heart" {
  kind = "story", name = "A Heart", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    say(ctx, "A shard has come down through the town clock. Either would drive the Mark Two: the",
      "mainspring steadily, the shard like a kicked horse.")
    local answer = ctx:choose {
      "Take the mainspring",
      { "Take the shard from the things that it has drawn here", risky = true },
      { "Take the shard, and brew a lacquer to hide its scent", talent = "alchemy" },
    }
    if answer == 1 then
      story.heart = "spring"
      say(ctx, "The Mark Two stands up, and strikes four.")
    else
      quests.fight(ctx, "wisp")
      story.heart, story.lacquered = "shard", answer == 3
      say(ctx, "The Mark Two stands up, and so does everybody's hair.")
    end
    say(ctx, "There are some parts left over. There always are.")
    quests.give_loot(ctx, "gear", 2)
    goal(ctx, "Meet the Mark One on {peak}. Bring ice, fire and lightning.")
  end,
}

event "assembly_trial" {
  kind = "story", name = "Field Trial", available = during,
  play = function(ctx)
    local story = ctx.state.quest
    ctx:rest()
    say(ctx, "You camp under {peak} and oil everything twice. At the top, the Mark One is holding",
      "up a church spire to the storm.")
    say(ctx, "You pull the Mark Two's starting cord.")
    quests.showdown(ctx, "mark_one", "living_armour", 1)

    if is_answered(story) then
      say(ctx, "You rebuild it small. The two of them {chore} together, saying 'HELLO' all day.")
    elseif is_eaten(story) then
      say(ctx, "You dig two hearts out of one wreck. That night you begin drawing the Mark Three.")
    elseif story.twist == "lonely" then
      say(ctx, "As it runs down, it reaches for the Mark Two's hand. Neither has anything to say.")
    else
      say(ctx, "Three hundred shards pour out of it. Empty at last, it tries once more to {chore}.")
    end
    say(ctx, "In your notebook you write: 'Partial success.'")
  end,
}

skill "arc_flash" {
  name = "Arc Flash",
  description = "A fault that has become a feature.",
  mana = 0, target = "all_enemies",
  type = "lightning", power = 1,
  use = skills.strike,
}

monster "mark_two" {
  name = "The Mark Two",
  description = "Built on the road, from what there was.",
  type = "lightning", glyph = "2", reach = "ranged",
  portrait = { " _!_ ", "[o o]", "d|2|b" },
  stats = { max_hp = 22, atk = 7, def = 6, speed = 8 },
  special = "arc_flash", tactics = { attack = 3, special = 1 },
}

local function running_engine(ctx)
  return ctx.self.engines[ctx.owner.state.engine or 0]
end

monster "mark_one" {
  name = "The Mark One",
  description = "Winds up one of three engines. The right element, or any crit, stalls it.",
  rank = "boss", type = "lightning", glyph = "1", reach = "ranged", attack_type = "lightning",
  portrait = { " _||_||_ ", " [O === ]", "[]/|1|\\[]" },
  stats = { max_hp = 88, atk = 8, def = 7, speed = 10 },
  special = "arc_flash", tactics = { attack = 1, special = 1 },
  period = 2, blast_power = 2,
  engines = {
    { type = "fire", stalled_by = "ice", tell = "furnace roars" },
    { type = "ice", stalled_by = "fire", tell = "ice box howls" },
    { type = "water", stalled_by = "lightning", tell = "pumps hammer" },
  },
  on = {
    round_start = function(ctx)
      if not quests.is_due(ctx) then return end
      ctx.owner.state.engine = ctx:roll(#ctx.self.engines, "engine")
      local engine = running_engine(ctx)
      cues.warn(ctx, ("Its %s. Stall it this round with %s or a crit, or Defend.")
        :format(engine.tell, engine.stalled_by))
    end,
    any_hit_landed = function(ctx, e)
      local engine = running_engine(ctx)
      if engine and e.target == ctx.owner and (e.crit or e.type == engine.stalled_by) then
        ctx.owner.state.engine = nil
        ctx:warn(ctx.owner)
        ctx:say("Something inside it coughs, and drops a cog.")
      end
    end,
    round_end = function(ctx)
      local engine = running_engine(ctx)
      if not engine then return end
      ctx.owner.state.engine = nil
      ctx:warn(ctx.owner)
      ctx:say("Every valve opens at once.")
      for _, hero in ipairs(ctx:enemies()) do
        quests.foretold_blow(ctx, hero, ctx.self.blast_power, engine.type)
      end
    end,
  },
}
