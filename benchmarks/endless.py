"""Speed and memory over a recorded run of 600 events, ten times a main quest. For Linux.

Monsters soon outgrow heroes who stop at level 40, so a mod keeps the party on its feet.
"""

import resource
import tempfile
import time
from pathlib import Path

from shardfall.bots import SmartBot
from shardfall.game import Start
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import from_files
from shardfall.replay.journal import Journal

STRETCH, STRETCHES = 60, 10
GENTLE = {
    "mod.toml": 'id = "gentle"\nversion = "1"\n',
    "scripts/gentle.lua": """
        patch("tuning", "run", { levels_per_event = 0.07 })
        rule "immortal" { on = { before_death = function(ctx, e)
          e.cancel = e.unit.side == "heroes" and not e.unit.summoned
        end } }
    """,
}


def main(path: Path) -> None:
    content, bot = load([base_mod(), from_files(GENTLE, "gentle")]), SmartBot("endless")
    with Journal.begin(path, content, Start("endless")) as journal:
        game = journal.game
        for until in range(STRETCH, STRETCH * STRETCHES + 1, STRETCH):
            commands, seconds = 0, 0.0
            while game.events < until and not game.over:
                command = bot.choose(game)
                began = time.process_time()
                game.apply(command)
                commands, seconds = commands + 1, seconds + time.process_time() - began
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            state = sum(map(len, game.snapshot().values())) / 1024
            print(
                f"{game.events:3} events: {1000 * seconds / max(1, commands):.2f} ms a command, "
                f"{megabytes:.0f} MB at the peak, {state:.1f} KB of state"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "endless.shard"))
