"""A batch's description, which travels to the workers, and the playing of a part of it."""

import threading
import time
import zlib
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from ecs.log import LogEntry
from shardfall import RULES_VERSION, __version__
from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Game, Start
from shardfall.mods.content import Content, load
from shardfall.mods.manifest import from_files
from shardfall.sim.lab import Lab, Noted
from shardfall.sim.tally import ERRORS_KEPT, Result, Tally
from shardfall.support import collector


class Cell(msgspec.Struct):
    """One combination of a sweep's values, with its plan for each content."""

    labels: dict[str, str]
    plans: list[Any]  # of the type that the game's `Lab` names
    settings: list[dict[str, Any]] = []  # for each content; they go before those of a plan

    def start(self, lab: Lab, side: int, seed: str) -> Start:
        start = lab.start(self.plans[side], seed)
        if self.settings:
            start.settings = start.settings | self.settings[side]
        return start


class Batch(msgspec.Struct):
    contents: list[list[dict[str, str]]]  # the mods' files; a second content is the one to compare
    cells: list[Cell]
    seed: str
    games: int  # in each cell
    long_games: bool = False  # each is worth a part of its own
    engine: tuple[str, int] = (__version__, RULES_VERSION)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)

    def load_contents(self) -> list[Content]:
        return [load(from_files(files, "a mod") for files in mods) for mods in self.contents]

    def seed_of(self, cell: Cell, number: int) -> str:
        # Each cell has seeds of its own, or the interval over all cells would be too narrow.
        return "-".join([self.seed, *cell.labels.values(), str(number)])


class Part(NamedTuple):
    cell: int
    first: int  # games are numbered from 1
    games: int


# esper's worlds are global to the process, and a Dask worker may have several threads.
_one_at_a_time = threading.Lock()


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> tuple[Batch, list[Content]]:
    batch = msgspec.msgpack.decode(zlib.decompress(packed), type=Batch)
    if batch.engine != (__version__, RULES_VERSION):
        raise ShardfallError(f"a worker has Shardfall {__version__}; it needs {batch.engine[0]}")
    contents = batch.load_contents()
    plan = contents[0].rules.part(Lab).plan
    for cell in batch.cells:
        cell.plans = [msgspec.convert(each, plan) for each in cell.plans]
    return batch, contents


def play_part(packed: bytes, part: Part) -> tuple[Part, Result]:
    with _one_at_a_time, collector.paused():
        batch, contents = _unpack(packed)
        began = time.thread_time()
        cell, result = batch.cells[part.cell], Result([Tally() for _ in contents])
        for number in range(part.first, part.first + part.games):
            successes = [
                _tally_game(batch, cell, side, number, content, result.tallies[side])
                for side, content in enumerate(contents)
            ]
            if len(successes) == 2 and successes[0] is not None and successes[1] is not None:
                result.pairs[int(successes[1]) - int(successes[0])] += 1
        result.cpu_seconds = time.thread_time() - began
        return part, result


def _tally_game(
    batch: Batch, cell: Cell, side: int, number: int, content: Content, tally: Tally
) -> bool | None:
    """Whether it counts for the batch's rate. None after a script error, and then the game counts
    for nothing else."""
    lab, plan, seed = content.rules.part(Lab), cell.plans[side], batch.seed_of(cell, number)
    log: list[LogEntry] = []
    noted: Noted = Counter()
    try:
        with Game(content, cell.start(lab, side, seed), explain=False, sink=log) as game:
            lab.play(game, plan, seed, noted)
            return lab.count(game, plan, log, noted, tally)
    except ScriptError as error:
        tally.counts["errors"] += 1
        if len(tally.errors) < ERRORS_KEPT:
            tally.errors[number] = f"{error.at}: {error.message}"
        return None
