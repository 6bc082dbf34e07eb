"""What whole processes cost: a second worker, and memory. For Unix."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
DUEL = str(HERE / "duel.toml")


class Cost(NamedTuple):
    seconds: float  # on the wall
    cpu_seconds: float
    megabytes: float  # the peak of the largest process
    result: Any


def shardfall(*arguments: str, tree: Path = HERE.parent) -> Cost:
    began = time.perf_counter()
    command = [sys.executable, str(tree / "cli.py"), *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - began, cpu_seconds, megabytes, json.loads(output))


def main() -> None:
    one, two = (shardfall("sim", DUEL, "-n", "20000", "--jobs", jobs) for jobs in "12")
    print(f"Two workers on 20,000 battles: {one.seconds / two.seconds:.2f} times as fast as one")

    # One round each, or a million would take a quarter of an hour.
    short = Path(os.environ["SHARDFALL_HOME"], "short.toml")
    short.write_text("rounds = 1\n" + Path(DUEL).read_text("utf-8"), "utf-8")
    for count in (10_000, 1_000_000):
        cost = shardfall("sim", str(short), "-n", str(count))
        print(f"{count:,} battles: {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SHARDFALL_HOME"]:
        main()
