-- Most cards are only numbers, which moves.lua carries out. `play` is for whatever else one does.
local moves = require "moves"

local card = kind "card" {
  fields = {
    cost = 1, damage = 0, hits = 1, block = 0, draw = 0,
    gains = {}, gives = {}, -- lasting effects, for its player and for its target
    aimed = false, once = false, starting_copies = 0,
    scripted = false, -- whether it has `play`
  },
}

card "swing" { name = "Swing", aimed = true, damage = 6, starting_copies = 4 }
card "brace" { name = "Brace", block = 5, starting_copies = 4 }
card "crack" {
  name = "Crack", cost = 2, aimed = true, damage = 8, gives = { exposed = 2 }, starting_copies = 1,
}
card "snowball" { name = "Snowball", aimed = true, gives = { dazed = 1 }, starting_copies = 1 }

card "flurry" { name = "Flurry", aimed = true, damage = 3, hits = 3 }
card "rockfall" { name = "Rockfall", cost = 3, aimed = true, damage = 28 }
card "cold_snap" { name = "Cold Snap", aimed = true, gives = { frost = 3 } }
card "dig_in" { name = "Dig In", cost = 2, block = 14 }
card "scout" { name = "Scout", cost = 0, block = 2, draw = 2 }
card "grit" { name = "Grit", once = true, gains = { might = 3 } }
card "stride" { name = "Stride", once = true, gains = { rhythm = 2 } }

card "shoulder" {
  name = "Shoulder", aimed = true, block = 4, scripted = true,
  description = "then hit for all your block",
  play = function(ctx, you, target) moves.make(ctx, { damage = you.body.block }, you, target) end,
}
