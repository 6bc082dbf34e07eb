"""Two small mods for the debuggers. A comment such as `-- @name` marks a line for the tests."""

from contextlib import suppress

from kit.cli import shardfall
from kit.mods import write_mod
from kit.runfiles import record
from shardfall.errors import ScriptError
from shardfall.game import Start
from shardfall.mods.installed import load_content
from shardfall.replay.journal import Journal

# A game of its own. `pay N` adds 2N to `total`, and `interest` hears of it.
BANK = """\
component "vault" { world = true, fields = { total = 0, owner = "", slips = {} } }
component "coin" { fields = { worth = 0 } }
hook "paid" { fields = { amount = 0, bonus = 0 } }

local RATE = 2 -- @rate
local depth = 0

local function doubled(amount) -- @header
  local twice = amount * RATE -- @double
  return twice -- @doubled
end

component "clerk" {
  world = true,
  on = {
    paid = function(ctx, e)
      e.bonus = e.amount // 2 -- @bonus
      ctx.state.heard = (ctx.state.heard or 0) + 1 -- @heard
    end,
  },
}

command "pay" {
  prompt = "desk",
  options = function() return { "1", "2", "3" } end, -- @options
  run = function(ctx, word)
    local vault, amount = ctx.world.vault, tonumber(word) -- @first
    local sum = doubled(amount) -- @call
    vault.total = vault.total + sum -- @total
    local e = ctx:fire("paid", { amount = sum }) -- @fire
    ctx.state.book = ctx.state.book or { last = {} } -- @book
    ctx.state.book.last.bonus = e.bonus -- @entry
    table.insert(vault.slips, amount) -- @slip
    print("paid", sum) -- @print
  end,
}

command "mint" {
  prompt = "desk",
  run = function(ctx)
    for worth = 1, 3 do -- @loop
      ctx:spawn { coin = { worth = worth } } -- @spawn
    end
    ctx:run "age" -- @age
  end,
}

system "wear" {
  phase = "age",
  query = { "coin" },
  each = function(_, e)
    e.coin.worth = e.coin.worth * 10 -- @wear
  end,
}

command "rest" { prompt = "desk", run = function() end }

command "crash" {
  prompt = "desk",
  run = function(ctx)
    local ledger = ctx.state.ledger -- @ledger
    ctx:say("Page " .. ledger.page) -- @crash
  end,
}

command "leak" {
  prompt = "desk",
  run = function(ctx)
    depth = depth + 1
    depth = depth - 1
    depth = doubled(1) -- @leak
    ctx:say "Done."
  end,
}

command "halve" {
  prompt = "desk",
  run = function(ctx)
    ctx.state.halves = {}
    ctx.state.halves.one = doubled(1) / 4 -- @half
    ctx.state.halves.two = 1
  end,
}

command "spin" {
  prompt = "desk",
  run = function()
    local turns = 0
    while true do turns = turns + 1 end -- @spin
  end,
}

game {
  start = function(ctx)
    ctx.world.vault.owner = "Ada" -- @owner
    ctx:prompt "desk" -- @prompt
  end,
}
"""

# For the roguelike. Jab does 5, and the thorns of whoever it hurts give 2 back.
THORNS = """\
status "thorns" {
  name = "Thorns",
  on = {
    damaged = function(ctx, e)
      ctx.status.state.pricks = (ctx.status.state.pricks or 0) + 1 -- @pricks
      return ctx:damage(ctx:unit(e.source.id), 2) -- @back
    end,
  },
}

skill "jab" {
  name = "Jab",
  target = "enemy",
  mana = 0,
  use = function(ctx)
    local dealt = ctx:damage(ctx.target, 5) -- @jab
    ctx.state.dealt = (ctx.state.dealt or 0) + dealt -- @dealt
  end,
}

event "toll" {
  kind = "story",
  play = function(ctx)
    ctx.state.tolls = (ctx.state.tolls or 0) + 1 -- @before
    local answer = ctx:choose { "Pay", "Run" } -- @choose
    ctx.state.tolls = ctx.state.tolls + 10 * answer -- @after
  end,
}

rule "herald" { on = { battle_start = function() print "to arms" end } }
"""
DUEL = """
rounds = 3

[[heroes]]
id = "ada"
class = "warrior"
hp = 30
skills = ["thorns:jab"]
actions = ["thorns:jab post", "wait", "thorns:jab post"]

[[monsters]]
id = "post"
monster = "training_dummy"
bot = "wait"
statuses = ["thorns:thorns"]
"""


def line(mark, source=None):
    lines = (source or (BANK if f"@{mark}\n" in BANK else THORNS)).split("\n")
    (number,) = (n for n, text in enumerate(lines, 1) if text.endswith(f"-- @{mark}"))
    return number


def at(mark):
    mod = "bank" if f"@{mark}\n" in BANK else "thorns"
    return f"{mod}/scripts/main.lua:{line(mark)}"


def write_bank(folder, source=BANK):
    return write_mod(folder, source, "bank", manifest="api = 2\ngame = true")


def record_bank(path, *commands, source=BANK):
    """With the mod beside it. Commands that fail are in the file as such."""
    content = load_content([write_bank(path.parent / "bank", source)])
    with Journal.begin(path, content, Start("1")) as journal:
        for command in commands:
            with suppress(ScriptError):
                journal.game.apply(command.split())
    return path


def record_jabs(path):
    """Commands 1 and 5 are ada's jabs."""
    (path.parent / "jabs.toml").write_text(DUEL)
    mod = write_mod(path.parent / "thorns", THORNS)
    shardfall("battle", path.parent / "jabs.toml", "--mod", mod, "--record", path)
    return path


def record_toll(path):
    """The last two commands begin the event, and answer it with 2."""
    content = load_content([write_mod(path.parent / "thorns", THORNS)])
    return record(path, "grant event thorns:toll", "choose 2", loaded=content)
