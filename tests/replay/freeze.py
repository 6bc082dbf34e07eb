"""Makes the files in recordings/, which every later version must open, show and continue.

    python tests/replay/freeze.py [--force]

Files that are there already stay as they are, unless forced. Once a version is released, never
force: a later format gets recordings of its own, under new names.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

if __name__ == "__main__":
    sys.path[:1] = map(str, Path(__file__).resolve().parents[1:3])

from harness import content, do
from replay import kit

from shardfall.bots import SmartBot
from shardfall.game import Start
from shardfall.replay.journal import CHECKPOINT_EVERY, Journal
from shardfall.replay.records import FORMAT

FOLDER = Path(__file__).parent / "recordings"


def in_a_battle(path):
    """The base game alone, past a checkpoint, and stopped inside an event's battle."""
    bot = SmartBot("frozen")
    with Journal.begin(path, content(), Start("frozen")) as journal:
        game = journal.game
        while journal.commands <= CHECKPOINT_EVERY or game.prompt != "action":
            game.apply(bot.choose(game))


def adopted(path):
    """A mod's script error, then its fix, adopted inside an event that is still open."""
    with kit.set_out(path, *kit.POOL, "grant event bog:lights") as journal:
        kit.wait_for_error(journal.game)
        journal.game.adopt(kit.bog(kit.MENDED, "1.0.1"))
        do(journal.game, "wait")


def battle(path):
    """A recorded battle, with a mod."""
    kit.record_duel(path)


def freeze(folder, force=False):
    folder.mkdir(exist_ok=True)
    for make in (in_a_battle, adopted, battle):
        path = folder / f"format{FORMAT}-{make.__name__.replace('_', '-')}.shard"
        if force or not path.exists():
            with TemporaryDirectory() as scratch:
                make(made := Path(scratch, path.name))
                path.write_bytes(made.read_bytes())
            print(f"wrote {path}")


if __name__ == "__main__":
    freeze(FOLDER, force="--force" in sys.argv)
