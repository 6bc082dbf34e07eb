"""Seeing a batch through for `sim`: its workers, its progress bar, and every way for it to end."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial

import click

from shardfall.commands.shared import note
from shardfall.sim import stopping, workers
from shardfall.sim.batch import Batch
from shardfall.sim.cluster import Cluster
from shardfall.sim.lab import Lab
from shardfall.sim.tally import Result, Tally
from shardfall.support.platforms import on_quit_signals


@dataclass
class Outcome:
    results: list[Result]  # for each cell
    interrupted: bool = False  # by a signal
    lost: workers.CutShort | None = None
    is_within: bool = False  # the margin that was asked for


def play(batch: Batch, lab: Lab, jobs: int, scheduler: str | None, margin: float | None) -> Outcome:
    outcome = Outcome([Result([Tally() for _ in batch.contents]) for _ in batch.cells])
    rounds = _rounds(batch, lab, outcome, margin) if margin else None
    length, hidden = batch.games * len(batch.cells), not sys.stderr.isatty()
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        stack.enter_context(on_quit_signals(partial(_interrupt, outcome)))
        crew = _crew(jobs, scheduler)
        if crew:
            stack.enter_context(closing(crew))
        bar = click.progressbar(length=length, file=sys.stderr, hidden=hidden, show_pos=True)
        stack.enter_context(bar)
        try:
            for part, result in workers.results(batch, crew, rounds, lambda: outcome.interrupted):
                outcome.results[part.cell].add(result)
                bar.update(part.games)
        except workers.CutShort as error:
            outcome.lost = None if outcome.interrupted else error  # a signal may hit them all
    return outcome


def _crew(jobs: int, scheduler: str | None) -> workers.Crew | None:
    if scheduler:
        return Cluster(scheduler, note)
    return workers.Pool(jobs) if jobs > 1 else None


def _interrupt(outcome: Outcome, number: int, _: object) -> None:
    """One signal lets the part in hand end, so that none is half counted. A second does not."""
    outcome.interrupted = True
    signal.signal(number, signal.default_int_handler)


def _rounds(batch: Batch, lab: Lab, outcome: Outcome, margin: float) -> Iterator[range]:
    """Every cell gets the same games, or the figures for all of them would lean toward some."""

    def is_known(result: Result) -> bool:
        if len(result.tallies) > 1:
            return stopping.difference_is_known(result.pairs, margin)
        figures = lab.figures(batch.cells[0].plans[0], result.tallies[0])
        headline = lab.headline(figures)
        return stopping.rate_is_known(headline.interval, figures[headline.games], margin)

    played = 0
    for games in stopping.looks(margin, batch.games):
        yield range(played + 1, games + 1)
        played, outcome.is_within = games, all(map(is_known, outcome.results))
        if outcome.is_within:
            return
