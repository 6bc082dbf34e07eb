-- Statuses that take a unit's turn away, or turn it against itself.

local function lose_turn(ctx, e)
  e.cancel = true
end

status "confusion" {
  name = "Confusion",
  description = "{chance}% to hit itself, at x{power}, in place of an attack or a skill.",
  glyph = "CNF", harmful = true, persists = true,
  duration = { 1, 4 }, chance = 25, power = 1,
  on = {
    before_action = function(ctx, e)
      if e.action ~= "attack" and e.action ~= "skill" then return end
      if ctx:chance(ctx.self.chance, "disrupt") then
        e.cancel = true
        ctx:say(ctx.owner.name .. " lashes out the wrong way.")
        ctx:attack(ctx.owner, { power = ctx.self.power, type = "none", sure = true, crit = false })
      end
    end,
  },
}

status "paralyze" {
  name = "Paralysis",
  description = "{chance}% to lose each turn, until cured.",
  glyph = "PAR", harmful = true, hard = true, persists = true,
  chance = 25,
  priority = -1, -- no roll for a turn that is lost anyway
  on = {
    before_turn = function(ctx, e)
      if e.first and ctx:chance(ctx.self.chance, "disrupt") then e.cancel = true end
    end,
  },
}

status "sleep" {
  name = "Sleep",
  description = "Loses its turns. Any hit wakes it.",
  glyph = "SLP", harmful = true, hard = true, persists = true,
  duration = { 1, 7 },
  on = {
    before_turn = lose_turn,
    damaged = function(ctx, e)
      if e.cause == "hit" then ctx:cure(ctx.owner, ctx.status) end
    end,
  },
}

status "freeze" {
  name = "Freeze",
  description = "Loses its turns. A fire hit thaws it.",
  glyph = "FRZ", harmful = true, hard = true, persists = true,
  duration = { 1, 3 }, thawed_by = "fire",
  on = {
    before_turn = lose_turn,
    damaged = function(ctx, e)
      if e.cause == "hit" and e.type == ctx.self.thawed_by then ctx:cure(ctx.owner, ctx.status) end
    end,
  },
}

status "stun" {
  name = "Stun",
  description = "Loses its next turn.",
  glyph = "STN", harmful = true, hard = true,
  duration = 1,
  on = { before_turn = lose_turn },
}
