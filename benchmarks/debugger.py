"""How long `why` and a step back take in a long run, in wall time and as a user meets them.

python benchmarks/debugger.py [--bot smart] [--file RUN] [COMMANDS]
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
from replays import record

from shardfall.bots import BOTS
from shardfall.replay.dap.wire import framed
from shardfall.replay.reader import read_run

MAX_WHY, MAX_BACK = 1.0, 0.2  # seconds
REPEATS, PLACES, STEPS = 5, 25, 12
CLI = [sys.executable, str(Path(__file__).parents[1] / "cli.py"), "replay"]


class Editor:
    def __init__(self) -> None:
        self._adapter = subprocess.Popen([*CLI, "dap"], stdin=-1, stdout=-1)

    def ask(self, command: str, until: str = "response", **arguments: Any) -> None:
        """Waits for a message of this type, or for the event of this name."""
        sink, source = self._adapter.stdin, self._adapter.stdout
        assert sink and source
        sink.write(
            framed({"seq": 1, "type": "request", "command": command, "arguments": arguments})
        )
        sink.flush()
        while True:
            length = int(source.readline().partition(b":")[2])
            message = json.loads(source.read(length + 2))
            assert message.get("success", True) and message.get("event") != "terminated", message
            if message.get("event", message["type"]) == until:
                return

    def step_back(self) -> None:
        """With all that an editor asks for in order to show the stop."""
        self.ask("stepBack", "stopped", threadId=1)
        self.ask("stackTrace", threadId=1)
        self.ask("scopes", frameId=1)
        self.ask("variables", variablesReference=1)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(what: str, times: list[float]) -> None:
    print(f"{what:52} {median(times):6.3f} s  ({min(times):.3f} to {max(times):.3f})", flush=True)


def process(*words: str) -> list[float]:
    return [
        seconds(lambda: subprocess.run([*CLI, *words], check=True, capture_output=True))
        for _ in range(REPEATS)
    ]


def measure(path: Path) -> list[str]:
    """Returns the targets that it misses."""
    run = read_run(path)
    hero = run.checked_state_at(run.commands)["@run"]["Run"]["picks"]["hero"]
    print(f"{run.commands} commands. Medians, with the range.")
    report("replay state, which runs no script", process("state", str(path)))
    report("replay trace, which needs no search", process("trace", str(path)))
    whys = []
    # The first has changed of late. The others have the search go through the whole file.
    fields = (f"{hero}.hp", f"{hero}.name", "run.permadeath")
    for field in fields:
        whys.append(times := process("why", str(path), field))
        report(f"replay why {field}", times)
    editor, backs = Editor(), list[float]()
    editor.ask("initialize")
    editor.ask("launch", file=str(path), stopOnEntry=True)
    editor.ask("configurationDone", "stopped")
    editor.ask("evaluate", "stopped", expression=f":go {run.commands}")
    for field in fields:
        why = partial(editor.ask, "evaluate", expression=f":why {field}")
        report(f":why {field}, with the file open", [seconds(why) for _ in range(REPEATS)])
    for n in Random(1).sample(range(100, run.commands - 100), PLACES):
        editor.ask("evaluate", "stopped", expression=f":go {n}")
        backs += [seconds(editor.step_back) for _ in range(STEPS)]
    report(f"a step back, {len(backs)} from commands' starts on", backs)
    editor.ask("disconnect")
    met = {"why": max(map(median, whys)) < MAX_WHY, "a step back": max(backs) < MAX_BACK}
    return [name for name, is_met in met.items() if not is_met]


@click.command()
@click.argument("commands", type=click.IntRange(300), default=10_000)
@click.option("--bot", type=click.Choice(list(BOTS)), default="random", show_default=True)
@click.option("--file", type=click.Path(path_type=Path), help="A run that is recorded already.")
def main(commands: int, bot: str, file: Path | None) -> None:
    """Records a run of so many COMMANDS, and measures it."""
    with TemporaryDirectory() as folder:
        if not file:
            record(file := Path(folder, "run.shard"), BOTS[bot]("bench"), commands)
        missed = measure(file)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
