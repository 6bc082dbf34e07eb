"""Actions per CPU second in duels, beside Pokemon Showdown's.

    npm install --prefix benchmarks --no-save --no-package-lock --omit=optional \\
        --ignore-scripts pokemon-showdown@0.11.11
    python benchmarks/duels.py

Without Showdown it measures Shardfall alone. Set-up and tear-down of each battle count; starting
the process and warming up do not. The two take turns, so that a busy machine slows both,
and a ratio is the median of those pairs.
"""

import json
import shutil
import subprocess
from pathlib import Path
from statistics import median

from shardfall.mods.installed import load_content
from shardfall.roguelike.lab.measuring import BattlePlan
from shardfall.roguelike.scenario import read_scenario
from shardfall.sim.batch import Batch, Cell, Part, play_part

HERE = Path(__file__).parent
SCENARIOS = ("matched.toml", "duel.toml")
TURNS, WARM_UP, BATTLES = 11, 1000, 2000

Sample = tuple[int, float]  # actions, and CPU seconds


def shardfall(batch: bytes, cell: int) -> Sample:
    _, result = play_part(batch, Part(cell, WARM_UP + 1, BATTLES))
    return result.tallies[0].counts["actions"], result.cpu_seconds


def showdown() -> Sample | None:
    if not (node := shutil.which("node")):
        return None
    command = [node, str(HERE / "showdown.js"), str(WARM_UP), str(BATTLES)]
    done = subprocess.run(command, capture_output=True, check=False)
    if b"Cannot find module" in done.stderr:
        return None
    done.check_returncode()
    figures = json.loads(done.stdout)
    return figures["actions"], figures["cpu_seconds"]


def report(name: str, samples: list[Sample]) -> list[float]:
    rates = [actions / seconds for actions, seconds in samples]
    rate = median(rates)
    print(
        f"{name:12} {rate:7,.0f} actions a second ({min(rates):,.0f} to {max(rates):,.0f}), "
        f"{1e6 / rate:.1f} us each, {samples[0][0] / BATTLES:.1f} a battle"
    )
    return rates


def main() -> None:
    content = load_content([HERE / "moves"])
    cells = [Cell({}, [BattlePlan(read_scenario(HERE / name, content))]) for name in SCENARIOS]
    batch = Batch([[mod.files for mod in content.mods]], cells, "bench", BATTLES).pack()
    play_part(batch, Part(0, 1, WARM_UP))
    turns = [(shardfall(batch, 0), showdown(), shardfall(batch, 1)) for _ in range(TURNS)]
    matched, peer, with_class_skills = ([s for s in side if s] for side in zip(*turns, strict=True))
    rates = report(SCENARIOS[0], matched), report(SCENARIOS[1], with_class_skills)
    if peer:
        theirs = report("Showdown", peer)
        for name, ours in zip(SCENARIOS, rates, strict=True):
            ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
            print(f"{name}: {median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})")
    else:
        print("Showdown is not installed; the top of this file says how.")


if __name__ == "__main__":
    main()
