-- Statuses that forbid the actions in `bans`. Whatever inflicts one says for how long. A
-- skill that `rushes` is also a move.

local function ban(ctx, e)
  local bans = ctx.self.bans
  if bans[e.action] or (bans.move and e.skill and content("skill", e.skill).rushes) then
    e.value = ctx.owner.name .. " " .. ctx.self.complaint
  end
end

status "silence" {
  name = "Silence",
  description = "Cannot use skills.",
  glyph = "SIL", harmful = true, duration = 2,
  bans = { skill = true }, complaint = "is silenced.",
  on = { can_act = ban },
}

status "root" {
  name = "Root",
  description = "Cannot move, flee, charge or pounce.",
  glyph = "ROT", harmful = true, duration = 2,
  bans = { move = true, flee = true }, complaint = "is rooted.",
  on = { can_act = ban },
}

status "disarm" {
  name = "Disarm",
  description = "Cannot make a basic attack.",
  glyph = "DIS", harmful = true, duration = 2,
  bans = { attack = true }, complaint = "is disarmed.",
  on = { can_act = ban },
}

status "netted" {
  name = "Netted",
  description = "Cannot move, flee, make a basic attack or use a melee skill.",
  glyph = "NET", harmful = true, duration = 2,
  bans = { move = true, flee = true, attack = true }, complaint = "is caught in a net.",
  on = {
    can_act = function(ctx, e)
      local is_a_swing = e.skill and content("skill", e.skill).reach == "melee"
      if is_a_swing then e.value = ctx.owner.name .. " " .. ctx.self.complaint end
      ban(ctx, e)
    end,
  },
}
