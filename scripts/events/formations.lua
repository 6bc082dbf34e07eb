-- Fights that are set out by hand. Each asks whom to stop first, and its line says why.
local encounters = require "lib.encounters"

-- Each member is { monster, tile }. A small party meets only the first few, so those pose the
-- question, and the rest make it press.
local function formation(id, biome, name, line, members)
  local level = 1
  for i = 1, 2 do level = math.max(level, content("monster", members[i][1]).min_level) end
  event(id) {
    name = name, kind = "battle", biomes = { biome }, min_level = level, weight = 24,
    tags = { "formation" },
    available = function(ctx) return #ctx.party > 1 end,
    play = function(ctx)
      ctx:say(line)
      ctx:battle(encounters.formation(ctx, members))
    end,
  }
end

formation("harvest_choir", "meadow", "The Harvest Choir",
  "A scarecrow is conducting, and with every bar the slime grows keener.",
  { { "slime", 2 }, { "scarecrow", 1 }, { "goblin", 3 }, { "storm_crow", 5 }, { "goblin", 4 } })

formation("bought_guard", "meadow", "A Bought Guard",
  "The guard will handle any complaints about the man who is reaching for your purse.",
  { { "bandit", 1 }, { "guard", 2 }, { "storm_crow", 5 }, { "goblin", 3 }, { "storm_crow", 4 } })

formation("rain_of_crows", "meadow", "Weather Warning",
  "What the crow misses by the row, the slime means to get by the tile.",
  { { "storm_crow", 5 }, { "slime", 2 }, { "storm_crow", 4 }, { "slime", 1 }, { "goblin", 3 } })

formation("kicked_nest", "meadow", "The Kicked Nest",
  "A wolf is lining up a run at you. The hornet is only drawing breath to call its sisters.",
  { { "hornet", 1 }, { "wolf", 2 }, { "hornet", 3 }, { "storm_crow", 5 }, { "storm_crow", 6 } })

formation("sheepdog_trials", "meadow", "Sheepdog Trials",
  "Wolf down the columns, crow along the rows. You are the sheep.",
  { { "wolf", 1 }, { "storm_crow", 5 }, { "wolf", 3 }, { "goblin", 2 }, { "storm_crow", 4 } })

formation("pick_a_pocket", "meadow", "The Distraction",
  "One of them is about to flatten you, and the other is counting on you to watch.",
  { { "slime", 1 }, { "bandit", 2 }, { "scarecrow", 3 }, { "storm_crow", 6 }, { "goblin", 5 } })

formation("under_the_boughs", "forest", "Under the Boughs",
  "An archer has found a tree to hide behind, and the tree is on his side.",
  { { "treant", 2 }, { "goblin_archer", 5 }, { "boar", 1 }, { "wisp", 4 }, { "goblin_archer", 6 } })

formation("roots_and_tusks", "forest", "Roots and Tusks",
  "The dryad holds you still. The boar is not otherwise a good shot.",
  { { "boar", 2 }, { "dryad", 5 }, { "boar", 1 }, { "dryad", 4 }, { "boar", 3 } })

formation("fairy_ring", "forest", "The Fairy Ring",
  "The mushroom is swelling, and the treant means to see that it is not disturbed.",
  { { "mushroom", 1 }, { "treant", 2 }, { "mushroom", 3 }, { "wisp", 5 }, { "dryad", 4 } })

formation("will_o_the_boar", "forest", "Egged On",
  "A small light is whispering to a large boar, from a safe distance.",
  { { "boar", 2 }, { "wisp", 5 }, { "goblin_archer", 4 }, { "boar", 3 }, { "spider", 1 } })

formation("beaters", "forest", "The Beaters",
  "The archer drives you from row to row. The spider waits for whoever tires first.",
  { { "spider", 2 }, { "goblin_archer", 5 }, { "spider", 1 }, { "dryad", 6 }, { "boar", 3 } })

formation("crossfire", "forest", "Crossfire",
  "Arrows are coming by the row, from behind a boar that has plans of its own.",
  { { "goblin_archer", 4 }, { "boar", 1 }, { "goblin_archer", 6 }, { "treant", 3 }, { "wisp", 5 } })

formation("burning_glass", "desert", "The Burning Glass",
  "The lizard's beam follows you wherever you stand. The golem's fist does not have to.",
  { { "sand_golem", 2 }, { "glass_lizard", 5 }, { "scorpion", 1 }, { "glass_lizard", 4 },
    { "fire_beetle", 3 } })

formation("ticking_dune", "desert", "The Ticking Dune",
  "The beetle will go off and the vulture will make off, at much the same time.",
  { { "fire_beetle", 2 }, { "vulture", 1 }, { "sand_golem", 3 }, { "glass_lizard", 5 },
    { "mirage", 4 } })

formation("false_oasis", "desert", "The False Oasis",
  "The mirage draws people to the front, which is where the scorpion keeps its tail.",
  { { "scorpion", 2 }, { "mirage", 5 }, { "sand_golem", 1 }, { "scorpion", 3 },
    { "glass_lizard", 6 } })

formation("tomb_watch", "desert", "The Tomb Watch",
  "The mummy has a curse for you, and a suit of armour to take your reply.",
  { { "mummy", 1 }, { "living_armour", 2 }, { "scorpion", 3 }, { "glass_lizard", 5 },
    { "mirage", 4 } })

formation("clutch_of_coals", "desert", "A Clutch of Coals",
  "The golem is guarding a nest, and what is in the nest has started to glow.",
  { { "fire_beetle", 1 }, { "sand_golem", 2 }, { "fire_beetle", 3 }, { "mirage", 5 },
    { "glass_lizard", 4 } })

formation("carrion_court", "desert", "The Carrion Court",
  "The scorpion clears the front row, and only the front row can reach the vulture.",
  { { "scorpion", 2 }, { "vulture", 3 }, { "sand_golem", 1 }, { "mirage", 5 }, { "mummy", 6 } })

formation("field_hospital", "tundra", "The Field Hospital",
  "Whatever you do to the yeti, the light behind it will undo.",
  { { "yeti", 2 }, { "aurora_sprite", 5 }, { "frost_wolf", 1 }, { "ice_wraith", 4 },
    { "yeti", 3 } })

formation("the_cull", "tundra", "The Cull",
  "Wolf and owl have conferred, and agree about which of you is the weakest.",
  { { "frost_wolf", 1 }, { "snow_owl", 3 }, { "frost_wolf", 2 }, { "ice_wraith", 5 },
    { "aurora_sprite", 4 } })

formation("no_mans_ice", "tundra", "No Man's Ice",
  "The knight has the front row and the wraith has the back. One of them has to go.",
  { { "frozen_knight", 2 }, { "ice_wraith", 5 }, { "yeti", 1 }, { "aurora_sprite", 4 },
    { "frost_wolf", 3 } })

formation("cradle_song", "tundra", "The Cradle Song",
  "The hag sings you to sleep just where the yeti is going to sit.",
  { { "yeti", 2 }, { "seal_hag", 5 }, { "frost_wolf", 3 }, { "yeti", 1 }, { "ice_wraith", 6 } })

formation("honour_guard", "tundra", "The Honour Guard",
  "The wraith's old armour still stands by her, and the two of them are hard to part.",
  { { "living_armour", 2 }, { "ice_wraith", 5 }, { "yeti", 3 }, { "aurora_sprite", 6 },
    { "frozen_knight", 1 } })

formation("hush_and_rush", "tundra", "Hush",
  "The owl's aim cannot be dodged, only braced for, and the yeti loves a standing target.",
  { { "snow_owl", 1 }, { "yeti", 2 }, { "ice_wraith", 5 }, { "frost_wolf", 3 },
    { "seal_hag", 4 } })

formation("tongue_and_fist", "swamp", "Tongue and Fist",
  "The toad fetches, and the drowned man receives.",
  { { "drowned", 2 }, { "bog_toad", 1 }, { "eel", 3 }, { "witch", 5 }, { "marsh_light", 4 } })

formation("lantern_keeper", "swamp", "The Lantern Keeper",
  "The light is getting brighter, and the crab keeps getting in the way.",
  { { "mud_crab", 2 }, { "marsh_light", 5 }, { "drowned", 1 }, { "marsh_light", 4 },
    { "eel", 3 } })

formation("bad_neighbours", "swamp", "Bad Neighbours",
  "A curse from the witch, and then the mire makes every other blow worse.",
  { { "eel", 2 }, { "witch", 5 }, { "mud_crab", 1 }, { "witch", 4 }, { "drowned", 3 } })

formation("bloodletting", "swamp", "The Bloodletting",
  "Hide the weakest of you from the leech, and the toad will fetch them out again.",
  { { "leech", 2 }, { "bog_toad", 3 }, { "drowned", 1 }, { "marsh_light", 5 }, { "witch", 6 } })

formation("eel_run", "swamp", "The Eel Run",
  "The channels belong to the eels. The bank is where the drowned man is looking.",
  { { "eel", 1 }, { "drowned", 2 }, { "eel", 3 }, { "witch", 5 }, { "marsh_light", 6 } })

formation("shell_game", "swamp", "The Shell Game",
  "The crab takes the first blow that is meant for a neighbour. It need not be your best.",
  { { "drowned", 1 }, { "mud_crab", 2 }, { "leech", 3 }, { "marsh_light", 5 }, { "witch", 4 } })

formation("stoking_the_idol", "volcano", "Stoking the Idol",
  "The golem is slow, and each verse from the cultist makes it matter more where it lands.",
  { { "magma_golem", 2 }, { "cultist", 5 }, { "salamander", 1 }, { "thunder_drake", 4 },
    { "cinder_hound", 3 } })

formation("hot_floor", "volcano", "The Hot Floor",
  "Fire along the front row and lightning along the back. Somebody is going to be hit.",
  { { "salamander", 2 }, { "thunder_drake", 5 }, { "cinder_hound", 1 }, { "cultist", 4 },
    { "magma_golem", 3 } })

formation("tithe_collector", "volcano", "The Tithe",
  "An imp passes the plate, and the hound sees off anyone who would like it back.",
  { { "imp", 1 }, { "cinder_hound", 2 }, { "salamander", 3 }, { "cultist", 5 },
    { "thunder_drake", 6 } })

formation("bat_chimney", "volcano", "The Chimney",
  "One bat now is several bats later. The golem is a golem at once.",
  { { "ash_bat", 1 }, { "magma_golem", 2 }, { "ash_bat", 3 }, { "cultist", 5 },
    { "thunder_drake", 4 } })

formation("slipped_leashes", "volcano", "Off the Leash",
  "The hounds would be less trouble if somebody did not keep calling them good dogs.",
  { { "cinder_hound", 1 }, { "cultist", 5 }, { "cinder_hound", 3 }, { "salamander", 2 },
    { "imp", 4 } })

formation("drake_roost", "volcano", "The Roost",
  "The drake has hoarded one suit of armour, and it has turned out to be loyal.",
  { { "living_armour", 2 }, { "thunder_drake", 5 }, { "magma_golem", 1 }, { "cultist", 4 },
    { "cinder_hound", 3 } })
