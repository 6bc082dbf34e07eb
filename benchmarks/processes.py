"""What whole processes cost: start-up, memory, a second worker, and a bot's run. For Unix."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

HERE = Path(__file__).parent
DUEL = str(HERE / "duel.toml")


class Cost(NamedTuple):
    seconds: float  # on the wall
    megabytes: float  # the peak of the largest process
    result: Any


def shardfall(*arguments: str) -> Cost:
    began = time.perf_counter()
    command = [sys.executable, str(HERE.parent / "cli.py"), *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - began, megabytes, json.loads(output))


def main() -> None:
    battles = [shardfall("battle", DUEL) for _ in range(11)]
    seconds, megabytes = median(c.seconds for c in battles), max(c.megabytes for c in battles)
    print(f"One battle, from process start: {seconds:.2f} s, {megabytes:.0f} MB")

    one, two = (shardfall("sim", DUEL, "-n", "20000", "--jobs", jobs) for jobs in "12")
    print(f"Two workers on 20,000 battles: {one.seconds / two.seconds:.2f} times as fast as one")

    runs = shardfall("sim", "--runs", "-n", "3", "--sweep", "class", "--jobs", "1").result
    print(f"The smart bot: {runs['cpu_seconds'] / runs['runs']:.2f} CPU seconds a main quest")

    # One round each, or a million would take a quarter of an hour.
    short = Path(os.environ["SHARDFALL_HOME"], "short.toml")
    short.write_text("rounds = 1\n" + Path(DUEL).read_text("utf-8"), "utf-8")
    for count in (10_000, 1_000_000):
        cost = shardfall("sim", str(short), "-n", str(count))
        print(f"{count:,} battles: {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SHARDFALL_HOME"]:
        main()
