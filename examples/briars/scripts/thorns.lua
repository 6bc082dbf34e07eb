status "thorns" {
  name = "Thorns",
  description = "Whoever hits the bearer takes a share of the damage.",
  glyph = "THR", share = 25,
  on = {
    damaged = function(ctx, e)
      -- ctx:damage is "direct", not a "hit", so two thorny units cannot trade it for ever.
      if e.cause ~= "hit" or not e.source or e.source.id == ctx.owner.id then return end
      ctx:damage(e.source, e.amount * ctx.self.share // 100)
    end,
  },
}

skill "briar_coat" {
  name = "Briar Coat",
  description = "Grows thorns for the rest of the battle.",
  learn = { class = "paladin", level = 3 },
  mana = 6, target = "self",
  usable = function(ctx)
    if ctx.user:has("thorns") then return false, "You are prickly enough." end
    return true
  end,
  use = function(ctx) ctx:inflict(ctx.user, "thorns") end,
}

-- `biomes` is all that it takes for the base game's battles to find a monster.
monster "hedge_pig" {
  name = "Hedge Pig",
  description = "Mostly hedge.",
  glyph = "h", type = "nature", biomes = { "forest" },
  stats = { max_hp = 16, atk = 5, def = 4, speed = 7 },
  tactics = { attack = 1 },
  on = {
    entered = function(ctx) ctx:inflict(ctx.owner, "thorns") end,
  },
}
