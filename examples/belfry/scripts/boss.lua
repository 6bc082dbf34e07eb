local encounters = require "base:lib.encounters"
local noise = require "sonic:lib.noise"

-- Each phase begins when the bell's HP falls to `below` percent.
local PHASES = {
  {
    below = 66,
    begin = function(ctx)
      ctx:say("A crack runs up the bronze, and an echo climbs out of it.")
      ctx:summon("sonic:stray_echo")
    end,
  },
  {
    below = 33,
    begin = function(ctx)
      ctx:say("The bell splits to the crown. It is all clapper now, and in a hurry.")
      ctx:retype(ctx.owner, "physical")
      ctx:stage(ctx.owner, "atk", 1)
    end,
  },
}

monster "great_bell" {
  name = "The Great Bell",
  description = "It tolls for you. It has been quite specific.",
  glyph = "B", type = "sonic:sound", rank = "boss", reach = "ranged",
  stats = { max_hp = 70, atk = 7, def = 3, speed = 8 },
  special = "toll", tactics = { attack = 2, special = 1 },
  on = {
    damaged = function(ctx)
      local bell = ctx.owner
      -- One heavy blow may begin both phases. Healing begins neither again.
      for number, phase in ipairs(PHASES) do
        local due = bell.alive and bell.hp * 100 <= bell.max_hp * phase.below
        if due and (bell.state.phase or 0) < number then
          bell.state.phase = number
          phase.begin(ctx)
        end
      end
    end,
    choose_action = function(ctx, e)
      if ctx.owner.state.phase == #PHASES then e.skill = "toll" end
    end,
  },
}

skill "toll" {
  name = "Toll",
  description = "Everybody hears it, through the soles of their feet.",
  mana = 0, target = "all_enemies",
  type = "sonic:sound", power = 0.6, rings = 1,
  use = noise.strike,
}

-- An event of kind "boss" joins the pool behind the map's boss icon.
event "the_belfry" {
  name = "The Belfry",
  kind = "boss", min_level = 5,
  play = function(ctx)
    ctx:say("A shard has lodged in the church bell, which has come down to see who rang.")
    ctx:battle(encounters.led_by(ctx, "great_bell"))
    ctx:say("You enjoy the quiet, or will when you can hear it.")
  end,
}
