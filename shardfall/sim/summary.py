"""From tallies to the figures of a batch."""

from collections.abc import Callable
from functools import partial

from shardfall.sim.batch import Batch
from shardfall.sim.lab import Lab, Summary
from shardfall.sim.statistics import paired
from shardfall.sim.tally import Result, Tally


def summarise(lab: Lab, batch: Batch, results: list[Result]) -> Summary:
    """The whole batch, and under `cells` each combination of a sweep."""
    total = Result([Tally() for _ in batch.contents])
    for result in results:
        total.add(result)
    figures = partial(lab.figures, batch.cells[0].plans[0])
    summary = {
        **_of_result(total, figures),
        "seed": batch.seed,
        "cpu_seconds": round(total.cpu_seconds, 4),
    }
    if batch.cells[0].labels:
        cells = zip(batch.cells, results, strict=True)
        summary["cells"] = [{"labels": cell.labels, **_of_result(r, figures)} for cell, r in cells]
    return summary


def _of_result(result: Result, figures: Callable[[Tally], Summary]) -> Summary:
    summary = figures(result.tallies[0])
    if len(result.tallies) > 1:
        summary["compare"] = {**figures(result.tallies[1]), **paired(result.pairs)}
    return summary
