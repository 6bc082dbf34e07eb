"""A small mod with bugs in it, for the tests of run files."""

from kit.mods import loaded, make_mod, write_mod

BOG = """\
-- Things that live in a bog.
skill "spit" {
  name = "Spit", mana = 0, target = "enemy", power = 2,
  use = function(ctx)
    ctx:attack(ctx.target, { sure = true, crit = false })
  end,
}

monster "grub" {
  name = "Grub", tactics = { attack = 1 },
  stats = { max_hp = 900, atk = 1, def = 0, speed = 10 },
}

monster "wisp" {
  name = "Wisp", tactics = { attack = 1 },
  stats = { max_hp = 800, atk = 1, def = 0, speed = 10 },
  on = { round_end = function(ctx) ctx:heal(ctx.state.nobody, 1) end },
}

event "pool" {
  kind = "story",
  play = function(ctx)
    ctx:give { gold = 7 }
    ctx:choose { "Wade in", "Dive in", text = "How do you cross?" }
    ctx:battle { "grub" }
    ctx:choose { "Dry off", "Drip" }
    ctx.state.pools = (ctx.state.pools or 0) + 1
    ctx:say("You squelch on.")
    ctx:goal("Find a towel.")
    ctx:give { gold = 100 + ctx:roll(50) }
  end,
}

event "lights" {
  kind = "story",
  play = function(ctx) ctx:battle { "grub", "wisp" } end,
}

event "ambush" {
  kind = "story",
  play = function(ctx)
    ctx:battle { "grub" }
    ctx:battle { "grub", "grub" }
  end,
}

event "plank" {
  kind = "story",
  play = function(ctx)
    if ctx:choose { "Cross", "Go round" } == 1 then ctx:say(ctx.state.plank.length) end
  end,
}
"""
MENDED = BOG.replace("ctx.state.nobody", "ctx.owner")

DUEL = """\
seed = 7
rounds = 3

[[heroes]]
id = "ada"
class = "warrior"
tile = 2
stats = { max_hp = 1000, max_mana = 200, atk = 100, def = 0, speed = 11 }
skills = ["bog:spit"]
actions = ["defend", "spit dummy", "spit dummy"]

[[monsters]]
id = "dummy"
monster = "training_dummy"
tile = 2
stats = { max_hp = 5000, atk = 10, def = 0, speed = 10 }
bot = "wait"
"""

# The commands that cross the pool.
POOL = ("grant event bog:pool", "choose 1", "defend", "grant outcome win", "choose 1")


def bog(lua=BOG, version="1.0.0"):
    """The content that `write_bog` gives."""
    return loaded(make_mod("bog", lua, version=version))


def write_bog(folder, lua=BOG, version="1.0.0"):
    return write_mod(folder, lua, "bog", version=version)


def place(text, lua=BOG):
    """The `file:line` of the first line of the mod that has this text."""
    line = next(n for n, row in enumerate(lua.split("\n"), 1) if text in row)
    return f"bog/scripts/main.lua:{line}"
