"""Shared by the tests of run files: a small mod with bugs in it, and the command line."""

import json
import subprocess
import sys
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgpack
from click.testing import CliRunner
from harness import content, do, make_mod

from shardfall.commands import main
from shardfall.errors import ScriptError
from shardfall.game import Start
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.replay import frames, records
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run

ROOT = Path(__file__).parents[2]
CLI = [sys.executable, str(ROOT / "cli.py")]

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


@dataclass
class Said:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def shardfall(*args, stdin="", status=0):
    """Runs a command. `status=None` takes any, but never an internal error."""
    result = CliRunner().invoke(main, list(map(str, args)), input=stdin)
    said = Said(result.exit_code, result.stdout, result.stderr)
    assert "internal error" not in said.err and "Traceback" not in said.err, (args, said.err)
    assert status in (None, said.status), (args, said)
    return said


def spawn(*args, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*CLI, *map(str, args)], text=True, **pipes, **options)


def place(text, lua=BOG):
    """The `file:line` of the first line of the mod that has this text."""
    line = next(n for n, row in enumerate(lua.split("\n"), 1) if text in row)
    return f"bog/scripts/main.lua:{line}"


def write_mod(folder, lua=BOG, version="1.0.0"):
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    (folder / "mod.toml").write_text(f'id = "bog"\nversion = "{version}"\n')
    (folder / "scripts" / "main.lua").write_text(lua)
    return folder


def bog(lua=BOG, version="1.0.0"):
    """The content that `write_mod` gives."""
    manifest = {"mod.toml": f'id = "bog"\nversion = "{version}"\n'}
    return load([base_mod(), make_mod(lua, mod_id="bog", **manifest)])


def set_out(path, *commands, loaded=None, seed="1"):
    """An open journal of a warrior's run, with these commands applied on the map."""
    journal = Journal.begin(path, loaded or bog(), Start(seed))
    do(journal.game, "hero warrior")
    while journal.game.prompt == "creation":
        journal.game.apply(journal.game.legal()[0])
    do(journal.game, *commands)
    return journal


POOL = ("grant event bog:pool", "choose 1", "defend", "grant outcome win", "choose 1")


def record(path, *commands, **options):
    set_out(path, *commands, **options).close()
    return path


def plain_record(path, *commands):
    return record(path, *commands, loaded=content())


def wait_for_error(game):
    with suppress(ScriptError):
        for _ in range(10):
            do(game, "wait")
        raise AssertionError("no script failed")


def record_error(path):
    """A run that crosses the pool, and then ends in the wisp's error."""
    with set_out(path, *POOL, "grant event bog:lights") as journal:
        wait_for_error(journal.game)
    return path


def record_duel(path):
    """Commands 1, 3 and 5 are ada's, and each Spit does 2 x 100."""
    (path.parent / "duel.toml").write_text(DUEL)
    mod = write_mod(path.parent / "bog")
    shardfall("battle", path.parent / "duel.toml", "--mod", mod, "--record", path)
    return path


def state(path, *options):
    return shardfall("replay", "state", path, "--json", *options).json["entities"]


def gold(path):
    return state(path)["@party"]["Party"]["gold"]


def verified(path, *options):
    return shardfall("replay", "verify", path, "--json", *options).json


def raw_records(path):
    """Each record's kind and its fields as plain data."""
    run = read_run(path)
    kinds = {letter: kind for kind, letter in records.KINDS.items()}
    return [(f.kind, records.unpack(kinds[f.kind], run.data[f.body : f.end])) for f in run.frames]


def framed(letter, fields):
    """A record with a right checksum, whatever it holds."""
    payload = fields if isinstance(fields, bytes) else msgpack.packb(fields)
    return frames.frame(letter, zlib.compress(payload, 1) if letter in b"MSC" else payload)


def rewrite(path, edit):
    """`edit` changes the list of `raw_records` in place."""
    found = raw_records(path)
    edit(found)
    path.write_bytes(frames.MAGIC + b"".join(framed(*each) for each in found))
    return path
