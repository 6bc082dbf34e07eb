"""How run files scale: their size, and the CPU time to open, seek, step back and verify.

python benchmarks/replays.py [--bot smart] [LENGTHS...]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from shardfall.bots import BOTS, Bot
from shardfall.game import Start
from shardfall.mods.installed import load_content
from shardfall.replay.debugger import Debugger
from shardfall.replay.journal import CHECKPOINT_EVERY, Journal
from shardfall.replay.reader import read_run
from shardfall.replay.verify import Verifier

SEEKS = 200
MAX_SEEK_MS, MIN_VERIFIED_A_SECOND, MAX_BYTES_A_COMMAND = 100, 3000, 1000
MAX_GROWTH = 1.25  # of the cost of one command, from the shortest run to the longest


class Figures(NamedTuple):
    commands: int
    size: int
    open_ms: float
    seek_ms: float  # the worst
    back_ms: float  # the worst
    verified_a_second: float


def record(path: Path, bot: Bot, commands: int) -> None:
    """Kept from its quest's end, a bot can recover from defeat for ever. The danger is wound back
    now and then, so that a long run is more of the same and not one defeat after another."""
    content = load_content()
    finales = {quest.steps[-1].event for quest in content.definitions.quests.values()}
    with Journal.begin(path, content, Start("bench")) as journal:
        game = journal.game
        while journal.commands < commands:
            if game.prompt == "destination" and game.events > 60:
                game.apply(("grant", "danger", "20"))
            log = game.apply(bot.choose(game))
            if any(entry["kind"] == "event" and entry["event"] in finales for entry in log):
                game.apply(("grant", "abandon"))


def cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def measure(path: Path) -> Figures:
    open_ms = cpu_ms(partial(read_run, path))
    run = read_run(path)
    debugger = Debugger(run, 0)

    def do(line: str) -> float:
        return cpu_ms(lambda: list(debugger.do(line)))

    seek_ms = max(do(f"go {n}") for n in Random(1).sample(range(run.commands), SEEKS))
    do("end")
    back_ms = max(do("back") for _ in range(CHECKPOINT_EVERY + 1))

    began = time.process_time()
    verdict = Verifier(run, []).verify()
    rate = run.commands / (time.process_time() - began)
    assert verdict.ok, verdict
    return Figures(
        commands=run.commands,
        size=len(run.data),
        open_ms=open_ms,
        seek_ms=seek_ms,
        back_ms=back_ms,
        verified_a_second=rate,
    )


def misses(results: list[Figures]) -> list[str]:
    first, last = results[0], results[-1]
    targets = {
        "seek": max(max(r.seek_ms, r.back_ms) for r in results) < MAX_SEEK_MS,
        "verify": first.verified_a_second >= MIN_VERIFIED_A_SECOND,
        "size": first.size < MAX_BYTES_A_COMMAND * first.commands,
        "linear time": first.verified_a_second <= MAX_GROWTH * last.verified_a_second,
        "linear size": last.size / last.commands <= MAX_GROWTH * first.size / first.commands,
    }
    return [name for name, met in targets.items() if not met]


@click.command()
@click.argument("lengths", nargs=-1, type=click.IntRange(SEEKS))
@click.option("--bot", type=click.Choice(list(BOTS)), default="random", show_default=True)
def main(lengths: tuple[int, ...], bot: str) -> None:
    """Records runs of these LENGTHS in commands, by default 10000 and 100000, and measures them."""
    print("commands  size MB  open ms  worst seek ms  worst step back ms  verified a second")
    results = []
    with TemporaryDirectory() as folder:
        for commands in sorted(set(lengths)) or [10_000, 100_000]:
            path = Path(folder, f"{commands}.shard")
            record(path, BOTS[bot]("bench"), commands)
            results.append(r := measure(path))
            print(
                f"{r.commands:8}  {r.size / 1e6:7.2f}  {r.open_ms:7.0f}  {r.seek_ms:13.1f}  "
                f"{r.back_ms:18.1f}  {r.verified_a_second:17.0f}",
                flush=True,
            )
    missed = misses(results)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
