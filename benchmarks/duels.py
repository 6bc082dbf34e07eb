"""Actions per CPU second in duels, beside Pokemon Showdown's.

    npm install --prefix benchmarks --no-save --no-package-lock pokemon-showdown@0.11.11
    python benchmarks/duels.py

Without Showdown it measures Shardfall alone. Set-up and tear-down of each battle count; starting
the process and warming up do not. The two take turns, so that a busy machine slows both.
"""

import json
import shutil
import subprocess
from pathlib import Path
from statistics import median

from shardfall.mods.library import load_content
from shardfall.scenario import read_scenario
from shardfall.sim.batch import Batch, Cell, Part, play_part

HERE = Path(__file__).parent
TURNS, WARM_UP, BATTLES = 5, 1000, 2000

Sample = tuple[int, float]  # actions, and CPU seconds


def shardfall(batch: bytes) -> Sample:
    _, result = play_part(batch, Part(0, WARM_UP + 1, BATTLES))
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


def report(name: str, samples: list[Sample]) -> float:
    rates = [actions / seconds for actions, seconds in samples]
    rate = median(rates)
    print(
        f"{name:10} {rate:7,.0f} actions a second ({min(rates):,.0f} to {max(rates):,.0f}), "
        f"{1e6 / rate:.1f} us each, {samples[0][0] / BATTLES:.1f} a battle"
    )
    return rate


def main() -> None:
    content = load_content()
    cell = Cell({}, [read_scenario(HERE / "duel.toml", content)])
    batch = Batch([[mod.files for mod in content.mods]], [cell], "bench", BATTLES).pack()
    play_part(batch, Part(0, 1, WARM_UP))
    turns = [(shardfall(batch), showdown()) for _ in range(TURNS)]
    ours = report("Shardfall", [own for own, _ in turns])
    if theirs := [peer for _, peer in turns if peer]:
        print(f"Ratio: {ours / report('Showdown', theirs):.2f}")
    else:
        print("Showdown is not installed; the top of this file says how.")


if __name__ == "__main__":
    main()
