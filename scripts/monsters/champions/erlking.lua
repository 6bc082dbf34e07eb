-- The forest's boss shoots from behind a hound, and is hard to hurt while one lives.
local cues = require "monsters.cues"
local skills = require "lib.skills"

monster "erlking" {
  name = "Erlking",
  description = "The wood's own huntsman. Hits do {hidden_share}% to him while a hound lives.",
  glyph = "E", type = "nature", rank = "boss", biomes = { "forest" }, reach = "ranged",
  portrait = { "\\|/   \\|/", "  \\o_o/ )", "  /|\"|\\-)" },
  stats = { max_hp = 75, atk = 9, def = 2, speed = 9 },
  special = "thorn_arrow", skills = { "hunting_horn" },
  tactics = { attack = 7, special = 3 },
  loot = { hi_potion = 100, elixir = 35, bow = 50 },
  horn_below = { 100, 50 }, hidden_share = 50,
  on = {
    plan = function(ctx)
      local threshold = ctx.self.horn_below[(ctx.owner.state.horns or 0) + 1]
      if threshold and cues.below(ctx.owner, threshold) then
        cues.intend(ctx, { skill = "hunting_horn" })
      end
    end,
    before_hit = function(ctx, e)
      if #cues.minions(ctx, "briar_hound") > 0 then e.scale = ctx.self.hidden_share / 100 end
    end,
    any_died = function(ctx, e)
      if e.unit.monster == "briar_hound" and #cues.minions(ctx, "briar_hound") == 0 then
        ctx:say("The thicket dies with the hound. The Erlking stops to mourn, in plain sight.")
        ctx:warn(ctx.owner)
        ctx:inflict(ctx.owner, "stun")
      end
    end,
  },
}

monster "briar_hound" {
  name = "Briar Hound",
  description = "A hedge in the shape of a dog. Its master hides behind it.",
  glyph = "h", type = "nature", tags = { "minion" },
  portrait = { " /\\_ *,* ", "<o  )###/", "  ||  || " },
  stats = { max_hp = 8, atk = 5, def = 2, speed = 9 },
  special = "grasping_roots", tactics = { attack = 8, special = 2 },
}

skill "thorn_arrow" {
  name = "Thorn Arrow",
  description = "It takes root where it lands, and so may you.",
  mana = 0, target = "enemy",
  type = "nature", power = 1.2, inflicts = "root", chance = 35, turns = 2,
  use = skills.strike_and_afflict,
}

skill "hunting_horn" {
  name = "Hunting Horn",
  description = "Calls a briar hound to stand in front.",
  mana = 0, target = "self",
  use = function(ctx)
    local hunter = ctx.user
    hunter.state.horns = (hunter.state.horns or 0) + 1
    if cues.call(ctx, "briar_hound", hunter.column) then
      cues.warn(ctx, "A thicket grows from the hound's back, and hides him. Hound first.")
    end
  end,
}
