-- The climb: who is in it, and what happens between fights.
local effects, piles = require "effects", require "piles"

kind "foe" { fields = { hp = 1, moves = {} } }

component "body" { fields = { name = "", hp = 0, max_hp = 0, block = 0 } }
component "you" { fields = { energy = 0 } }
component "foe" { fields = { kind = "", step = 1 } }
component "climb" { world = true, fields = { fight = 0, turns = 0, offers = {} } }

local climb = {
  FIGHTS = { { "ram" }, { "crow", "fox" }, { "troll" }, { "wisp", "yeti" }, { "winter" } },
}

function climb.you(ctx) return ctx:query { "you" }[1] end

function climb.foe(ctx, place) return place and ctx:query { "foe" }[tonumber(place)] end

function climb.intent(foe) return content("foe", foe.foe.kind).moves[foe.foe.step] end

function climb.next_fight(ctx)
  ctx.world.climb.fight = ctx.world.climb.fight + 1
  for _, id in ipairs(climb.FIGHTS[ctx.world.climb.fight]) do
    local foe = content("foe", id)
    ctx:say(foe.name .. " bars the way.")
    ctx:spawn {
      foe = { kind = id, step = ctx:roll(#foe.moves, "first_move") },
      body = { name = foe.name, hp = foe.hp, max_hp = foe.hp },
    }
  end
  piles.move_all(ctx, "card", "in_draw")
  ctx:prompt("fight", "Play a card")
  ctx:run "your_turn"
end

local function make_camp(ctx)
  for _, name in ipairs(effects) do ctx:remove(climb.you(ctx), name) end
  local pool, offers = {}, {}
  for _, card in ipairs(all "card") do
    if card.starting_copies == 0 then table.insert(pool, card.id) end
  end
  for n = 1, 3 do offers[n] = table.remove(pool, ctx:roll(#pool, "offer")) end
  ctx.world.climb.offers = offers
  ctx:prompt("camp", "Take a card, or rest")
end

-- Clears the fallen away, and returns whether the fight goes on.
function climb.settle(ctx)
  for _, foe in ipairs(ctx:query { "foe" }) do
    if foe.body.hp == 0 then
      ctx:say(foe.body.name .. " falls.")
      ctx:despawn(foe)
    end
  end
  local hp, so_far = climb.you(ctx).body.hp, ctx.world.climb
  if hp > 0 and #ctx:query { "foe" } > 0 then return true end
  if hp > 0 and so_far.fight < #climb.FIGHTS then return make_camp(ctx) end
  local numbers = { fight = so_far.fight, turns = so_far.turns, hp = hp }
  ctx:finish(hp > 0 and "summit" or "fallen", numbers)
end

game {
  name = "Ascent",
  success = "summit",
  start = function(ctx)
    ctx:spawn { you = {}, body = { name = "Climber", hp = 60, max_hp = 60 } }
    for _, card in ipairs(all "card") do
      for _ = 1, card.starting_copies do ctx:spawn { card = { kind = card.id } } end
    end
    climb.next_fight(ctx)
  end,
}

return climb
