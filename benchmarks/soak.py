"""Plays and verifies many runs with both bots, and lists the content that none of them reached.

    python benchmarks/soak.py RUNS [MOD...]

Every run is recorded, and verified in another process than the one that played it. In a game of its
own, that game's first bot stands in for the smart one.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from shardfall.bots import BOTS
from shardfall.game import Entry, Start
from shardfall.mods.installed import load_content
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.replay.verify import Verifier
from shardfall.sim.bots import make_bot
from shardfall.support.names import BASE

# The random bot loses so often that it meets nothing new after its first sections.
EVENTS = {"smart": 70, "random": 25}
COMMANDS = 300  # in a game of its own
IN_A_ROUND = 100  # runs on disk at a time

Reached = set[tuple[str, str]]


def play(folder: Path, mods: list[str], number: int) -> tuple[Path, Reached]:
    name = "smart" if number % 5 == 0 else "random"
    path, seed = folder / f"{name}-{number}.shard", f"soak-{number}"
    content, reached = load_content(mods), set[tuple[str, str]]()
    is_own_game = content.game != BASE
    own_bot = next(iter(content.definitions.by_kind["bot"]), "random")
    bot = make_bot(BOTS, own_bot if is_own_game and name == "smart" else name, seed)
    with Journal.begin(path, content, Start(seed)) as journal:
        game = journal.game
        while not game.over and (
            journal.commands < COMMANDS if is_own_game else game.events < EVENTS[name]
        ):
            if all(map(game.refusal, game.candidates())):
                raise AssertionError(f"{seed}: a prompt without a legal command")
            for entry in game.apply(bot.choose(game)):
                reached |= named_in(entry)
    return path, reached


def named_in(entry: Entry) -> Reached:
    named = {
        (kind, entry[kind]) for kind in ("event", "skill", "item", "monster") if entry.get(kind)
    }
    if entry["kind"] in ("queue", "learn", "unlock"):  # announced, which is not yet used
        return set()
    return named | {("monster", unit.partition("#")[0]) for unit in entry.get("monsters", ())}


def verify(path: Path) -> int:
    verdict = Verifier(read_run(path), []).verify()
    if not verdict.ok:
        raise AssertionError(f"{path.name}: {verdict.problem or verdict.divergence}")
    path.unlink()
    return verdict.commands


def main(runs: int, mods: list[str]) -> None:
    reached: Reached = set()
    commands = 0
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, runs, IN_A_ROUND):
            numbers = range(first, min(runs, first + IN_A_ROUND))
            with ProcessPoolExecutor() as players:
                played = list(players.map(partial(play, Path(folder), mods), numbers))
            with ProcessPoolExecutor() as verifiers:
                commands += sum(verifiers.map(verify, [path for path, _ in played]))
            reached = reached.union(*(seen for _, seen in played))
            print(f"{numbers.stop} runs and {commands} commands verified", flush=True)
    for kind in ("event", "skill", "item", "monster"):
        if known := load_content(mods).definitions.by_kind.get(kind):
            missed = " ".join(key for key in known if (kind, key) not in reached)
            print(f"{kind}: {len(known) - len(missed.split())} of {len(known)} reached. {missed}")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
