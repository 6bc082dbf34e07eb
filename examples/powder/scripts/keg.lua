skill "roll_out_the_barrel" {
  name = "Roll Out the Barrel",
  description = "Summons a keg with legs. It leaves after a while, unless somebody breaks it.",
  learn = { class = "technomancer", level = 4 },
  mana = 8, target = "self", lifetime = 3,
  use = function(ctx)
    local keg = ctx:summon("walking_keg")
    if not keg then return ctx:say("There is nowhere to put it.") end
    -- What is scheduled is saved with the run, so it takes the unit's id and not the unit.
    ctx:schedule(ctx.skill.lifetime, "fizzle", { keg = keg.id })
  end,
  handlers = {
    fizzle = function(ctx, data)
      local keg = ctx:unit(data.keg)
      if keg.alive then ctx:say("The fuse goes out. The keg wanders off, embarrassed.") end
      ctx:dismiss(keg) -- a broken one too, or its wreck would keep the tile
    end,
  },
}

monster "walking_keg" {
  name = "Walking Keg",
  description = "Explodes when it falls, and seems to be looking forward to it.",
  glyph = "0", type = "fire", biomes = { "volcano" },
  stats = { max_hp = 8, atk = 6, def = 1, speed = 7 },
  tactics = { attack = 1 },
  blast = 150, -- percent of its ATK
  on = {
    died = function(ctx)
      ctx:say("The keg has the last word.")
      for _, foe in ipairs(ctx:enemies(ctx.owner)) do
        ctx:damage(foe, ctx.owner.atk * ctx.self.blast // 100, { type = "fire" })
      end
    end,
  },
}
