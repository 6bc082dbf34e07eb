"""From tallies to rates, means and intervals."""

from collections import Counter
from math import sqrt
from typing import Any

from shardfall.sim.batch import STAGE_LEVELS, Batch
from shardfall.sim.tally import Result, Tally

_Z = 1.959964  # 95%

Summary = dict[str, Any]


def wilson(successes: int, trials: int) -> list[float]:
    """Unlike the usual interval, it is not empty when every game goes one way."""
    if not trials:
        return [0.0, 1.0]
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return [round(max(0.0, centre - spread), 6), round(min(1.0, centre + spread), 6)]


def paired(pairs: Counter[int]) -> Summary:
    """The difference of two rates on the same seeds, with Agresti and Min's interval."""
    trials = sum(pairs.values())
    gained, lost, padded = pairs[1] + 0.5, pairs[-1] + 0.5, trials + 2
    centre = (gained - lost) / padded
    spread = _Z * sqrt(gained + lost - (gained - lost) ** 2 / padded) / padded
    return {
        "difference": _ratio(pairs[1] - pairs[-1], trials),
        "interval": [round(max(-1.0, centre - spread), 6), round(min(1.0, centre + spread), 6)],
        "pairs": trials,
    }


def _ratio(part: float, whole: float) -> float:
    return round(part / whole, 6) if whole else 0.0


def summarise(batch: Batch, results: list[Result]) -> Summary:
    """The whole batch, and under `cells` each combination of a sweep."""
    total = Result([Tally() for _ in batch.contents])
    for result in results:
        total.add(result)
    runs = batch.cells[0].run is not None
    summary = {
        **_of_result(total, runs),
        "seed": batch.seed,
        "cpu_seconds": round(total.cpu_seconds, 4),
    }
    if batch.cells[0].labels:
        cells = zip(batch.cells, results, strict=True)
        summary["cells"] = [{"labels": cell.labels, **_of_result(r, runs)} for cell, r in cells]
    return summary


def _of_result(result: Result, runs: bool) -> Summary:
    summary = _of_tally(result.tallies[0], runs)
    if len(result.tallies) > 1:
        summary["compare"] = {**_of_tally(result.tallies[1], runs), **paired(result.pairs)}
    return summary


def _of_tally(tally: Tally, runs: bool) -> Summary:
    counts, battles = tally.counts, tally.counts["battles"]
    summary: Summary = {
        "battles": battles,
        "actions": counts["actions"],
        "win_rate": _ratio(counts["win"], battles),
        "win_interval": wilson(counts["win"], battles),
        "outcomes": {key: counts[key] for key in ("win", "loss", "draw", "fled", "stopped")},
        "rounds": _ratio(counts["rounds"], battles),
        "hp_left": _ratio(counts["hp_permille"], 1000 * battles),
        "errors": counts["errors"],
        "skills": _skills(tally),
    }
    if runs:
        played = counts["runs"]
        summary |= {
            "runs": played,
            "flawless_rate": _ratio(counts["flawless"], played),
            "flawless_interval": wilson(counts["flawless"], played),
            "completion_rate": _ratio(counts["completed"], played),
            **{key: _ratio(counts[key], played) for key in ("events", "defeats", "level")},
            "stages": [_stage(tally, stage) for stage in sorted({key[0] for key in tally.stages})],
        }
    return summary


def _stage(tally: Tally, stage: int) -> Summary:
    battles, first = tally.stages[stage, "battles"], stage * STAGE_LEVELS + 1
    return {
        "levels": f"{first}-{first + STAGE_LEVELS - 1}" if first <= 40 else f"{first}+",
        "battles": battles,
        "rounds": _ratio(tally.stages[stage, "rounds"], battles),
        "loss_rate": _ratio(tally.stages[stage, "losses"], battles),
    }


def _skills(tally: Tally) -> list[Summary]:
    """A status's ticks stand under the status. Each side's shares add up to 1."""
    uses: Counter[str] = Counter()
    damage: Counter[str] = Counter()
    for totals, counts in ((uses, tally.uses), (damage, tally.damage)):
        for (side, _), count in counts.items():
            totals[side] += count
    keys = sorted(
        {*tally.uses, *tally.damage}, key=lambda k: (k[0], -tally.damage[k], -tally.uses[k], k)
    )
    return [
        {
            "side": side,
            "id": name,
            "uses": tally.uses[side, name],
            "use_share": _ratio(tally.uses[side, name], uses[side]),
            "damage": tally.damage[side, name],
            "damage_share": _ratio(tally.damage[side, name], damage[side]),
        }
        for side, name in keys
    ]
