"""A batch's description, which travels to the workers, and the playing of a part of it."""

import threading
import time
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ecs.components import HEROES, MONSTERS
from shardfall import RULES_VERSION, __version__, collector
from shardfall.bots import BOTS
from shardfall.duel import Director
from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Entry, Game, Start
from shardfall.mods.content import Content, load
from shardfall.mods.manifest import from_files
from shardfall.scenario import Scenario
from shardfall.sim.tally import ERRORS_KEPT, Result, Tally

STAGE_LEVELS = 10  # regular battles are grouped by this many levels


class RunPlan(msgspec.Struct):
    bot: str
    picks: dict[str, str]
    permadeath: bool
    max_events: int
    endless: bool  # play on after the main quest


class Cell(msgspec.Struct):
    """One combination of a sweep's values, with its plan for each content."""

    labels: dict[str, str]
    battles: list[Scenario] = []
    run: RunPlan | None = None


class Batch(msgspec.Struct):
    contents: list[list[dict[str, str]]]  # the mods' files; a second content is the one to compare
    cells: list[Cell]
    seed: str
    games: int  # in each cell
    engine: tuple[str, int] = (__version__, RULES_VERSION)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)

    def load_contents(self) -> list[Content]:
        return [load(from_files(files, "a mod") for files in mods) for mods in self.contents]

    def start(self, cell: Cell, side: int, number: int) -> Start:
        # Each cell has seeds of its own, or the interval over all cells would be too narrow.
        seed = "-".join([self.seed, *cell.labels.values(), str(number)])
        if cell.run:
            return Start(seed, cell.run.permadeath)
        return Start(seed, battle=cell.battles[side].setup)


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
    return batch, batch.load_contents()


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
                result.pairs[successes[1] - successes[0]] += 1
        result.cpu_seconds = time.thread_time() - began
        return part, result


def _tally_game(
    batch: Batch, cell: Cell, side: int, number: int, content: Content, tally: Tally
) -> bool | None:
    """Whether the heroes won the battle, or the run without a defeat. None after a script error,
    and then the game counts for nothing else."""
    start = batch.start(cell, side, number)
    log: list[Entry] = []
    try:
        with Game(content, start, explain=False) as game:
            play(game, cell, side, start.seed, log.extend)
            return _count_run(game, log, tally) if cell.run else _count_battle(game, log, tally)
    except ScriptError as error:
        tally.counts["errors"] += 1
        if len(tally.errors) < ERRORS_KEPT:
            tally.errors[number] = f"{error.at}: {error.message}"
        return None


def play(
    game: Game, cell: Cell, side: int, seed: str, on_log: Callable[[list[Entry]], object]
) -> None:
    """Plays a game of a batch to its end. A run goes as `play --bot` would with the same seed."""
    on_log(game.opening)
    plan = cell.run
    if plan is None:
        Director(game, cell.battles[side], seed).play(on_log)
        return
    bot = BOTS[plan.bot](seed)
    while not game.over:
        if game.prompt in ("trip", "destination"):
            run = game.progress
            if run.events >= plan.max_events or (run.completed_at is not None and not plan.endless):
                return
        on_log(game.apply(game.picked(plan.picks) or bot.choose(game)))


def _count_log(log: list[Entry], tally: Tally) -> None:
    uses, damage, counts = tally.uses, tally.damage, tally.counts
    monsters: set[str] = set()
    actions = 0
    for entry in log:
        kind = entry["kind"]
        if kind == "roll":
            continue
        if kind == "action":
            actions += 1
            side = MONSTERS if entry["unit"] in monsters else HEROES
            uses[side, entry["skill"] or entry["item"] or entry["action"]] += 1
        elif kind == "damage" and monsters:
            side = HEROES if entry["unit"] in monsters else MONSTERS
            damage[side, entry["by"] or "attack"] += entry["amount"]
        elif kind in ("turn_lost", "interrupted"):
            actions += 1
        elif kind == "battle":
            monsters = set(entry["monsters"])
        elif kind == "summon" and entry["side"] == MONSTERS:
            monsters.add(entry["unit"])
        elif kind == "battle_end":
            monsters = set()
    counts["actions"] += actions


def _count_battle(game: Game, log: list[Entry], tally: Tally) -> bool:
    _count_log(log, tally)
    outcome, rounds, hp_permille = game.standing()
    counts = tally.counts
    counts["battles"] += 1
    counts[outcome] += 1
    counts["rounds"] += rounds
    counts["hp_permille"] += hp_permille
    return outcome == "win"


def _count_run(game: Game, log: list[Entry], tally: Tally) -> bool:
    _count_log(log, tally)
    counts, regular, level = tally.counts, False, 1
    for entry in log:
        if entry["kind"] == "battle":
            regular, level = entry["rank"] == "normal", entry["level"]
        elif entry["kind"] == "battle_end":
            counts.update({"battles": 1, entry["outcome"]: 1, "rounds": entry["rounds"]})
            counts["hp_permille"] += entry["hp_permille"]
            if regular and entry["outcome"] != "fled":
                stage = min(level - 1, 40) // STAGE_LEVELS
                tally.stages.update({(stage, "battles"): 1, (stage, "rounds"): entry["rounds"]})
                tally.stages[stage, "losses"] += entry["outcome"] == "loss"
    run, heroes = game.progress, game.scene().heroes
    counts.update(runs=1, events=run.events, defeats=run.defeats, flawless=int(run.flawless))
    counts.update(completed=int(run.completed_at is not None), level=heroes[0].level)
    return run.flawless
