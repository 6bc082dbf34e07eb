"""This checkout beside an earlier release, by turns, through the command line. For Unix.

    python benchmarks/release.py [COMMIT] [--pairs N] [--only MEASURE]

Each figure is the median of the pairs, with their range. Times are CPU time, but for `battle`.
"""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from processes import shardfall

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "801d0fb4a8abd2345184db026dd1d7c6c72d34bb"
LONG_RUN = 10_000  # commands
HEROES = ("warrior", "scholar", "cleric")

Figures = dict[str, float]


def duels(tree: Path, release: Path) -> Figures:
    folder = ROOT / "benchmarks"
    options = ["--mod", str(folder / "moves"), "-n", "3000", "--jobs", "1"]
    batch = shardfall("sim", str(folder / "matched.toml"), *options, tree=tree).result
    return {"Duels, actions a second": batch["actions"] / batch["cpu_seconds"]}


def verify(tree: Path, release: Path) -> Figures:
    cost = shardfall("replay", "verify", str(long_run(release)), tree=tree)
    return {"The release's long run, commands verified a second": LONG_RUN / cost.cpu_seconds}


def bot(tree: Path, release: Path) -> Figures:
    """Each plays its own game, for a main quest's worth of events, and records it."""
    commands, seconds, path = 0, 0.0, str(release / "bot.shard")
    for hero in HEROES:
        options = ["--bot", "smart", "--hero", hero, "--seed", hero, "--max-events", "60"]
        seconds += shardfall("play", *options, "--record", path, "--force", tree=tree).cpu_seconds
        commands += shardfall("replay", "verify", path, tree=tree).result["commands"]
    return {"The smart bot, commands a second": commands / seconds}


def size(tree: Path, release: Path) -> Figures:
    return {"Its own long run, bytes a command": long_run(tree).stat().st_size / LONG_RUN}


def battle(tree: Path, release: Path) -> Figures:
    costs = [shardfall("battle", str(ROOT / "benchmarks/duel.toml"), tree=tree) for _ in range(5)]
    return {
        "One battle, ms from process start": 1000 * median(cost.seconds for cost in costs),
        "One battle, MB": median(cost.megabytes for cost in costs),
    }


MEASURES: dict[str, Callable[[Path, Path], Figures]] = {
    each.__name__: each for each in (duels, verify, bot, size, battle)
}


@cache
def long_run(tree: Path) -> Path:
    """The smart bot's, as that tree's replays.py records it."""
    path = Path(os.environ["SHARDFALL_HOME"], f"{tree.name}.shard")
    call = (
        f"replays.record(replays.Path({str(path)!r}), replays.BOTS['smart']('bench'), {LONG_RUN})"
    )
    environment = os.environ | {"PYTHONPATH": str(tree / "benchmarks")}
    command = [sys.executable, "-c", f"import replays; {call}"]
    subprocess.run(command, cwd=tree, env=environment, check=True)
    return path


def spread(values: Sequence[float], form: str) -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


@click.command()
@click.argument("commit", default=FIRST_RELEASE)
@click.option("--pairs", type=click.IntRange(1), default=7)
@click.option("--only", type=click.Choice(list(MEASURES)), multiple=True)
def main(commit: str, pairs: int, only: tuple[str, ...]) -> None:
    with TemporaryDirectory() as os.environ["SHARDFALL_HOME"]:
        release = Path(os.environ["SHARDFALL_HOME"], "release")
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        for tree in (release, ROOT):
            packages = [str(tree / name) for name in ("ecs", "systems", "shardfall")]
            subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)
            battle(tree, release)  # which fills the caches
        for measure in map(MEASURES.__getitem__, only or MEASURES):
            turns = [(measure(release, release), measure(ROOT, release)) for _ in range(pairs)]
            for name in turns[0][0]:
                then, now = (
                    [figures[name] for figures in side] for side in zip(*turns, strict=True)
                )
                ratios = [new / old for old, new in zip(then, now, strict=True)]
                print(f"{name}: {spread(then, ',.0f')}, now {spread(now, ',.0f')}", end=", ")
                print(f"{spread(ratios, '.2f')} times", flush=True)


if __name__ == "__main__":
    main()
