-- A charge-up move: the skill starts a status, and the status takes over its bearer's next turn.
local breath = require "lib.breath"

skill "mountain_fist" {
  name = "Mountain Fist",
  description = "Spends a breath to draw back, and your next turn to let go.",
  mana = 0, breath = 1, target = "enemy", reach = "melee", power = 3.5,
  usable = breath.enough,
  use = function(ctx)
    breath.spend(ctx)
    local charge = ctx:inflict(ctx.user, "drawn_back")
    if charge then charge.state.target = ctx.target.id end
  end,
}

-- The chosen foe may have fallen meanwhile, and another mod may inflict the status without one.
local function victim(ctx)
  local foes = ctx:enemies()
  for _, foe in ipairs(foes) do
    if foe.id == ctx.status.state.target then return foe end
  end
  return foes[1]
end

status "drawn_back" {
  name = "Drawn Back",
  description = "The next turn is the Mountain Fist.",
  glyph = "FST",
  priority = -1, -- sleep and stun cancel the turn first, and the fist keeps for the next
  on = {
    before_turn = function(ctx, e)
      e.cancel = true -- the blow is the whole turn
      local target = victim(ctx)
      ctx:adjust(ctx.status, { level = 0 })
      ctx:say("The mountain arrives.")
      ctx:attack(target, { power = content("skill", "mountain_fist").power })
    end,
  },
}
