"""Rates and their intervals."""

from collections import Counter
from functools import cache
from math import sqrt
from typing import Any

Z = 1.959964  # 95%


def wilson(successes: int, trials: int) -> list[float]:
    """Unlike the usual interval, it is not empty when every game goes one way."""
    if not trials:
        return [0.0, 1.0]
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    spread = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return [round(max(0.0, centre - spread), 6), round(min(1.0, centre + spread), 6)]


def paired(pairs: Counter[int]) -> dict[str, Any]:
    """The difference of two rates on the same seeds, with Agresti and Min's interval."""
    trials = sum(pairs.values())
    gained, lost, padded = pairs[1] + 0.5, pairs[-1] + 0.5, trials + 2
    centre = (gained - lost) / padded
    spread = Z * sqrt(gained + lost - (gained - lost) ** 2 / padded) / padded
    return {
        "difference": ratio(pairs[1] - pairs[-1], trials),
        "interval": [round(max(-1.0, centre - spread), 6), round(min(1.0, centre + spread), 6)],
        "pairs": trials,
    }


def ratio(part: float, whole: float) -> float:
    return round(part / whole, 6) if whole else 0.0


def mean_interval(count: int, total: int, squares: int) -> list[float] | None:
    """Student's, from the sums of some whole numbers and of their squares. One number has none."""
    if count < 2:
        return None
    variance = (count * squares - total * total) / (count * (count - 1))
    spread = _student(count - 1) * sqrt(variance / count)
    return [round(total / count - spread, 6), round(total / count + spread, 6)]


@cache
def _student(freedom: int) -> float:
    """The t that is passed, either way, one time in twenty."""
    if freedom > 5000:
        return Z
    from mpmath import betainc, findroot

    def excess(t: Any) -> Any:
        return betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True) - 0.05

    return float(findroot(excess, (1.9, 13), solver="anderson"))
