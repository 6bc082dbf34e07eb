-- Each biome's semi-bosses and bosses. The second line of each hints at how the fight is won.
local encounters = require "lib.encounters"

-- Defines the event that has the monster's id, rank and biomes.
local function lair(id, name, sight, hint)
  require("monsters.champions." .. id) -- events load before monsters
  local champion = content("monster", id)
  event(id) {
    name = name, kind = champion.rank, biomes = champion.biomes, tags = { "lair" },
    description = ("%s waits in %s."):format(champion.name, content("biome", champion.biomes[1]).name),
    play = function(ctx)
      ctx:say(sight)
      ctx:say(hint)
      local level = ctx.level + (champion.rank == "boss" and 1 or 0)
      ctx:battle(encounters.led_by(ctx, { id, level = level }))
    end,
  }
end

lair("bellwether", "The Broken Gates",
  "Every gate for a mile is matchwood. Somewhere ahead, a bell is getting louder.",
  "The one post still standing was braced, and has a horn stuck in it.")

lair("harvest_king", "The Last Harvest",
  "The barley parts for a scarecrow with a shard in its crown and a mill sail for a scythe.",
  "He measures each stroke with care, and never looks again before he swings.")

lair("march_hare", "Seconds Out",
  "A hare the size of a bailiff is skipping rope in the lane, and has been waiting for you.",
  "Those who kept their distance are in the next field. He needs room for that kick.")

lair("mouldwarp", "The Sunken Parish",
  "The steeple is at knee height. Beside it, a hill puts out a pink nose and sniffs.",
  "The only level ground is where the sexton stood firm and stamped.")

lair("brood_mother", "The Nursery",
  "The trees here are upholstered. Something the size of a cart lets itself down to meet you.",
  "Her eggs look fragile. What comes out of them does not.")

lair("erlking", "The Wild Hunt",
  "A horn sounds, and an antlered man looks you over the way one looks over a pheasant.",
  "He keeps well back, and is said to care for nothing but his dogs.")

lair("woodwose", "The Clearing",
  "Something hairy looks from you to the nearest elm, and holds up a thumb for the angle.",
  "Lone travellers lie under trunks. A whole choir once walked out carrying one.")

lair("thunder_oak", "The Blasted Glade",
  "The oak in the glade is black, split and humming. Your buckles begin to itch.",
  "The last company here held hands, for courage. They are still joined.")

lair("dune_duellist", "An Affair of Honour",
  "A sun-dried swordswoman drops a glove at your feet. The hand is still in it.",
  "The bones around her all belong to people who lunged while she was waiting.")

lair("glass_sphinx", "The Riddle",
  "A sphinx of fused sand opens four eyes. She has forgotten the riddle, but not the penalty.",
  "She has a face for swords and a face for spells, and can show only one at a time.")

lair("noon_double", "A Familiar Face",
  "Somebody is walking out of the haze, with your walk. It is not flattering.",
  "The strongest man in the caravan lies here, felled by a blow just like his own.")

lair("dune_worm", "The Quiet Quarter",
  "A sign in the sand says NO RUNNING. Half of it has been bitten off.",
  "Caravans cross with one stout volunteer, who wears the bells.")

lair("rime_warden", "The Closed Pass",
  "A pillar of ice in the road turns its helmet and asks for a password nobody living knows.",
  "It is a long time since he stood up without the ice to help.")

lair("white_wyrm", "Where Winter Comes From",
  "The ridge that you have been following lifts its head.",
  "Her throat is bare when she draws breath, if you care to bet on it.")

lair("beachmaster", "A Private Beach",
  "The boulder at the edge of the ice has a moustache, and objects to you.",
  "Nothing shifts him from the front. From the side, he goes like a curling stone.")

lair("mother_holle", "Airing the Beds",
  "An old woman leans out of a cloud with a quilt, and asks if you wiped your feet.",
  "The moths have been at it. The hole is about the size of one person.")

lair("leech_queen", "The Royal Bath",
  "The log you were about to cross on rears up and purses its lips.",
  "She prefers a meal that stands still.")

lair("fen_hydra", "A Committee",
  "Three heads rise from the black water and, for once, agree.",
  "Plain hacking is how it came to have three. Keep some mana for the stumps.")

lair("stilt_heron", "The Two Reeds",
  "Two of the reeds have knees. A long way up, something is deciding that you are a frog.",
  "It can stand a kick from any one side, but not from all round.")

lair("granny_greenteeth", "Stopping for Supper",
  "An old lady rises from the duckweed, pinches your arm, and lights the stove.",
  "One pot is for you and one is for her. She is too quick to lose both.")

lair("kiln_walker", "The Runaway Forge",
  "A furnace stumps down the slope, still trailing the smithy's chimney.",
  "Every knock makes it hotter, and it steps very carefully round puddles.")

lair("ash_phoenix", "The Nest in the Crater",
  "The fire in the crater spreads its wings.",
  "Many have killed her. None of them had anything left for the egg.")

lair("cockatrice", "The Statue Garden",
  "The statues on this slope are very lifelike, and were all looking at the same hen coop.",
  "Behind each of the larger ones, a set of footprints leads away.")

lair("bell_founder", "The Great Casting",
  "A giant has dug a bell pit across the road, and measures you for the clapper.",
  "He is fussy about his bronze. A little of everything would ruin it.")
