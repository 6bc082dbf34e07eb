-- A skill's numbers are fields, so that the skill bar shows them and other mods can patch them.
skill "icicle" {
  name = "Icicle",
  description = "A spear of ice that may freeze.",
  learn = { class = "scholar", level = 1 },
  mana = 10, target = "enemy",
  type = "ice", power = 1.8, chance = 20,
  use = function(ctx)
    if ctx:attack(ctx.target).hit then
      ctx:inflict(ctx.target, "freeze", { chance = ctx.skill.chance })
    end
  end,
}
