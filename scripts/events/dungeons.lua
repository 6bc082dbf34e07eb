-- Caves and castles with a map of rooms. lib/dungeons.lua has their rules.
local dungeons = require "lib.dungeons"
local encounters = require "lib.encounters"

panel "dungeon" {
  prompt = "choice",
  draw = function(ctx)
    if not ctx.state.dungeon then return end
    local colours = { ["@"] = "bright_green", G = "bright_red", ["#"] = "yellow" }
    return { { grid = ctx.state.dungeon, colours = colours } }
  end,
}

-- For an event that ends with its chart still out, as one that is abandoned does.
rule "dungeon" { on = { event_end = function(ctx) ctx.state.dungeon = nil end } }

local function has_a_guardian(ctx)
  return #encounters.natives(ctx, "semi_boss") > 0
end

local function dungeon(id)
  return function(plan)
    event(id) {
      name = plan.name, kind = plan.kind, biomes = { plan.biome }, tags = { "dungeon" },
      min_level = 6, weight = 80, available = has_a_guardian,
      play = function(ctx)
        ctx:say(plan.sight)
        dungeons.explore(ctx, plan)
      end,
    }
  end
end

dungeon "cheese_cellars" {
  name = "The Cheese Cellars", kind = "cave", biome = "meadow",
  sight = "The parish ripens its cheese in this hill. Something has moved in at the far end, and "
    .. "the dairymen have been bowling the new ones in from the door.",
  map = {
    "@-?-?=G",
    "  | :  ",
    "?-? $  ",
  },
  rooms = {
    "The porch", "The salting room", "The mild racks", "The vintage end", "The rind store",
    "The whey cistern", "The Bishop's reserve",
  },
  cleared = "The dairymen come in behind you, and go straight past to see how the blue is.",
}

dungeon "overgrown_lodge" {
  name = "The Overgrown Lodge", kind = "castle", biome = "forest",
  sight = "A king built this hunting lodge from the trees that stood here. They have taken root "
    .. "again, and rearranged the corridors.",
  map = {
    "  ?-?:$",
    "  | |  ",
    "@-?-?=G",
  },
  rooms = {
    "The gun room", "The trophy gallery", "The king's closet", "The mounting block", "The kennels",
    "The game larder", "The great hall",
  },
  cleared = "The rafters rustle, and let in some sun.",
}

dungeon "sunken_mint" {
  name = "The Sunken Mint", kind = "castle", biome = "desert",
  sight = "The wind has uncovered one dormer of the old royal mint. It will have covered it again "
    .. "by Thursday.",
  map = {
    "@-?-?  ",
    "  | |  ",
    "$=?-?=G",
  },
  rooms = {
    "The attic", "The counting floor", "The die cutters' loft", "The bullion cage", "The assay office",
    "The rolling mill", "The Master's chamber",
  },
  cleared = "You leave by the dormer, with sand already trickling down the stairs.",
}

dungeon "blue_galleries" {
  name = "The Blue Galleries", kind = "cave", biome = "tundra",
  sight = "The glacier swallowed a village and is carrying it to the sea, a room at a time. The "
    .. "rooms are no longer in their old order.",
  map = {
    "?-?=?-G",
    "|   :  ",
    "@-? $  ",
  },
  rooms = {
    "A kitchen", "Half a schoolroom", "The belfry, on its side", "The moot hall", "The crevasse",
    "A byre", "The miser's bedroom",
  },
  cleared = "The ice groans, and the whole village moves on an inch.",
}

dungeon "settling_keep" {
  name = "The Settling Keep", kind = "castle", biome = "swamp",
  sight = "Each lord built a storey as the last one sank. You step in over the battlements, and "
    .. "the family history goes down from there.",
  map = {
    "@-?-?:$",
    "    |  ",
    "G=?-?  ",
  },
  rooms = {
    "The battlements", "The ninth lord's solar", "The seventh lord's chapel", "The priest hole",
    "The first lord's hall", "The third lord's armoury", "The fifth lord's pump room",
  },
  cleared = "Relieved of the weight, the keep comes up a little, with a long, rude noise.",
}

dungeon "cold_foundry" {
  name = "The Night Shift", kind = "cave", biome = "volcano",
  sight = "The founders dug their works into the mountain to save on coal. The whistle still goes "
    .. "at six, and something still clocks on.",
  map = {
    "  ?=$  ",
    "  |    ",
    "@-?-?=G",
    "    |  ",
    "    ?  ",
  },
  rooms = {
    "The pattern loft", "The pay office", "The gatehouse", "The cloakroom", "The moulding floor",
    "The furnace", "The slag tip",
  },
  cleared = "You pull the whistle cord, and all through the mountain things put down their tools.",
}
