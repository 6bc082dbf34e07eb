"""Hash trails of seeded bot runs on today's content. After an intended change, renew them:

python tests/replay/trails.py
"""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[:1] = map(str, Path(__file__).resolve().parents[1:3])

from kit.mods import content

from shardfall.bots import BOTS
from shardfall.game import Game, Start

PATH = Path(__file__).with_suffix(".json")
EVERY = 5  # events
RUNS = {"random one": 40, "random two": 40, "smart three": 25}  # bot and seed: events


def trail(name):
    """After every few events: their number, the number of commands, and the state's hash."""
    kind, seed = name.split()
    bot, commands, marks = BOTS[kind](seed), 0, []
    with Game(content(), Start(seed), explain=False) as game:
        for events in range(EVERY, RUNS[name] + 1, EVERY):
            while game.events < events and not game.over:
                game.apply(bot.choose(game))
                commands += 1
            marks.append(f"{game.events} events, {commands} commands, {game.hash}")
    return marks


if __name__ == "__main__":
    PATH.write_text(json.dumps({name: trail(name) for name in RUNS}, indent=2) + "\n")
    print(f"wrote {PATH}")
