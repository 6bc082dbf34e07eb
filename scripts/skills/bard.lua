local skills = require "lib.skills"

skill "power_chord" {
  name = "Power Chord",
  description = "Loud enough to bruise.",
  learn = { class = "bard", level = 5 },
  mana = 14, target = "enemy",
  type = "physical", power = 1.4,
  use = skills.strike,
}

skill "inspiring_ballad" {
  name = "Inspiring Ballad",
  description = "A song in which the singer wins.",
  learn = { class = "bard", level = 8 },
  mana = 16, target = "self",
  stages = { atk = 1 },
  use = skills.stage_targets,
}

skill "song_of_rest" {
  name = "Song of Rest",
  description = "Four slow bars, and the ache lets go.",
  learn = { class = "bard", level = 13 },
  mana = 18, target = "ally",
  heal = 30,
  use = skills.mend,
}

skill "inspiring_song" {
  name = "Inspiring Song",
  description = "Ends confusion, and brings lowered ATK back to normal.",
  learn = { class = "bard", level = 18 },
  mana = 14, target = "self",
  cures = { "confusion" }, resets = { "atk" },
  use = function(ctx)
    skills.cure(ctx)
    skills.reset_lowered(ctx, ctx.user, ctx.skill.resets)
  end,
}

skill "vicious_mockery" {
  name = "Vicious Mockery",
  description = "It rhymes, and it is true.",
  learn = { class = "bard", level = 23 },
  mana = 22, target = "enemy",
  type = "arcane", power = 1.6, stages = { atk = -1 },
  use = function(ctx)
    if ctx:attack(ctx.target).hit then skills.change_stages(ctx, ctx.target) end
  end,
}

skill "war_chant" {
  name = "War Chant",
  description = "A drumbeat that the pulse has to follow.",
  learn = { class = "bard", level = 28 },
  mana = 24, target = "self",
  stages = { atk = 2 },
  use = skills.stage_targets,
}

skill "lullaby" {
  name = "Lullaby",
  description = "Everyone was small once.",
  learn = { class = "bard", level = 33 },
  mana = 26, target = "enemy",
  inflicts = "sleep", chance = 60,
  use = skills.afflict_targets,
}

skill "symphony" {
  name = "Symphony",
  description = "An orchestra from nowhere, and it is still building.",
  learn = { class = "bard", level = 38 },
  mana = 32, target = "enemy",
  type = "arcane", power = 3, stages = { atk = 1 },
  use = function(ctx)
    if ctx:attack(ctx.target).hit then skills.change_stages(ctx, ctx.user) end
  end,
}
