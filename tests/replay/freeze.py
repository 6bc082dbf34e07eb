"""Makes the files that every later version is held to: docs/run-files.md lists them.

    python tests/replay/freeze.py

Run it on the commit of a release. Files that are there already stay as they are.
"""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

if __name__ == "__main__":
    _root = Path(__file__).resolve().parents[2]
    sys.path[:1] = map(str, (_root / "tests", _root / "benchmarks", _root))

from generator import generated_mod, plan_for, small_base
from kit.bog import MENDED, POOL, bog
from kit.cli import shardfall
from kit.files import EXAMPLE_GAMES, EXAMPLE_MODS, EXAMPLE_RULES, ROOT
from kit.mods import content
from kit.runfiles import open_journal, record_duel, wait_for_error
from kit.runs import do

from shardfall import __version__
from shardfall.bots import RandomBot, SmartBot
from shardfall.errors import ScriptError
from shardfall.game import Refused, Start
from shardfall.mods.content import load
from shardfall.mods.files import read_mod
from shardfall.mods.installed import load_content
from shardfall.replay.journal import CHECKPOINT_EVERY, Journal
from shardfall.replay.records import FORMAT
from shardfall.roguelike.glances import picked, progress

FOLDER = Path(__file__).parent / "recordings"
HEROES = ("warrior", "paladin", "technomancer", "scholar", "rogue", "cleric", "bard")
JOBS = ("white_mage", "dark_mage", "warrior", "robber", "bard", "geomancer", "invoker")


def in_a_battle(path):
    """The base game alone, past a checkpoint, and stopped inside an event's battle."""
    bot = SmartBot("frozen")
    with Journal.begin(path, content(), Start("frozen")) as journal:
        game = journal.game
        while journal.commands <= CHECKPOINT_EVERY or game.prompt != "action":
            game.apply(bot.choose(game))


def adopted(path):
    """A mod's script error, then its fix, adopted inside an event that is still open."""
    with open_journal(path, *POOL, "grant event bog:lights") as journal:
        wait_for_error(journal.game)
        journal.game.adopt(bog(MENDED, "1.0.1"))
        do(journal.game, "wait")


def battle(path):
    """A recorded battle, with a mod."""
    record_duel(path)


def quest(hero, job, path):
    """A whole main quest by the smart bot."""
    bot = SmartBot(hero)
    with Journal.begin(path, content(), Start(f"frozen {hero}")) as journal:
        game = journal.game
        while not game.over and progress(game).completed_at is None:
            game.apply(picked(game, {"hero": hero, "job": job}) or bot.choose(game))


def with_examples(hero, job, path, mods=EXAMPLE_MODS):
    """Thirty events with example mods. Some commands are random, to reach the rarer ones."""
    smart, random, dice = SmartBot(hero), RandomBot(hero), Random(hero)
    with Journal.begin(path, load_content(mods), Start(f"modded {hero}")) as journal:
        game = journal.game
        while not game.over and game.events < 30:
            bot = random if dice.random() < 0.15 else smart
            game.apply(picked(game, {"hero": hero, "job": job}) or bot.choose(game))


def own_game(folder, path):
    """The beginning of a game that is a mod."""
    options = ["--bot", "random", "--seed", "frozen", "--max-commands", 6]
    shardfall("play", "--mod", folder, *options, "--record", path)


def idioms(seed, path):
    """A generated mod, on a small base game."""
    plan = plan_for(seed)
    with Journal.begin(path, load([small_base(), generated_mod(seed)]), plan.start) as journal:
        for command in plan.commands:
            with suppress(Refused, ScriptError):
                journal.game.apply(command)


MAKERS = {"in-a-battle": in_a_battle, "adopted": adopted, "battle": battle}
MAKERS["rules"] = partial(with_examples, "rogue", "bard", mods=EXAMPLE_RULES)
MAKERS |= {game.name: partial(own_game, game) for game in EXAMPLE_GAMES}
IDIOMS = {f"idioms-{seed}": partial(idioms, seed) for seed in range(1, 21)}
for hero, job, modded_job in zip(HEROES, JOBS, ("monk:monk", *JOBS[::-1]), strict=False):
    MAKERS[f"{hero}-quest"] = partial(quest, hero, job)
    MAKERS[f"{hero}-modded"] = partial(with_examples, hero, modded_job)


def freeze(folder, makers):
    folder.mkdir(exist_ok=True)
    for name, make in makers.items():
        path = folder / f"format{FORMAT}-{name}.shard"
        if not path.exists():
            with TemporaryDirectory() as scratch:
                make(made := Path(scratch, path.name))
                path.write_bytes(made.read_bytes())
            print(f"wrote {path}")


def pack_examples(folder):
    if not folder.exists():
        for mod in (*EXAMPLE_MODS, *EXAMPLE_RULES, *EXAMPLE_GAMES):
            manifest = read_mod(mod).manifest
            shardfall("mod", "pack", mod, "-o", folder / f"{manifest.id}-{manifest.version}.zip")


if __name__ == "__main__":
    freeze(FOLDER, MAKERS)
    freeze(ROOT / "tests/scripts/released", IDIOMS)
    pack_examples(ROOT / "tests/mods/released" / __version__)
