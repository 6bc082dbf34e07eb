-- Each biome's semi-boss and boss. The second line of each hints at how the fight is won.
local encounters = require "lib.encounters"

-- Defines the event that has the monster's id, rank and biomes.
local function lair(id, name, sight, hint)
  require("monsters.champions." .. id) -- events load before monsters
  local champion = content("monster", id)
  event(id) {
    name = name, kind = champion.rank, biomes = champion.biomes,
    play = function(ctx)
      ctx:say(sight)
      ctx:say(hint)
      ctx:battle(encounters.led_by(ctx, id))
    end,
  }
end

lair("bellwether", "The Broken Gates",
  "Every gate for a mile is matchwood. Somewhere ahead, a bell is getting louder.",
  "The one post still standing was braced, and has a horn stuck in it.")

lair("harvest_king", "The Last Harvest",
  "The barley parts for a scarecrow with a shard in its crown and a mill sail for a scythe.",
  "He measures each stroke with care, and never looks again before he swings.")

lair("brood_mother", "The Nursery",
  "The trees here are upholstered. Something the size of a cart lets itself down to meet you.",
  "Her eggs look fragile. What comes out of them does not.")

lair("erlking", "The Wild Hunt",
  "A horn sounds, and an antlered man looks you over the way one looks over a pheasant.",
  "He keeps well back, and is said to care for nothing but his dogs.")

lair("dune_duellist", "An Affair of Honour",
  "A sun-dried swordswoman drops a glove at your feet. The hand is still in it.",
  "The bones around her all belong to people who lunged while she was waiting.")

lair("glass_sphinx", "The Riddle",
  "A sphinx of fused sand opens four eyes. She has forgotten the riddle, but not the penalty.",
  "She has a face for swords and a face for spells, and can show only one at a time.")

lair("rime_warden", "The Closed Pass",
  "A pillar of ice in the road turns its helmet and asks for a password nobody living knows.",
  "It is a long time since he stood up without the ice to help.")

lair("white_wyrm", "Where Winter Comes From",
  "The ridge that you have been following lifts its head.",
  "Her throat is bare when she draws breath, if you care to bet on it.")

lair("leech_queen", "The Royal Bath",
  "The log you were about to cross on rears up and purses its lips.",
  "She prefers a meal that stands still.")

lair("fen_hydra", "A Committee",
  "Three heads rise from the black water and, for once, agree.",
  "Plain hacking is how it came to have three. Keep some mana for the stumps.")

lair("kiln_walker", "The Runaway Forge",
  "A furnace stumps down the slope, still trailing the smithy's chimney.",
  "Every knock makes it hotter, and it steps very carefully round puddles.")

lair("ash_phoenix", "The Nest in the Crater",
  "The fire in the crater spreads its wings.",
  "Many have killed her. None of them had anything left for the egg.")
