"""When a batch has played enough: `sim --within`.

It looks at set numbers of games, so it stops at the same one for any number of workers. A streak
makes a rate's interval narrow by luck, and stopping there would leave the true rate outside more
often than one time in twenty. So it goes by the interval's least favourable end.
"""

from collections import Counter
from collections.abc import Iterator
from math import ceil, sqrt

from shardfall.sim.statistics import Z, paired, wilson


def most_needed(margin: float, is_paired: bool) -> int:
    """Games that are enough whatever the results."""
    return ceil((Z / margin) ** 2 / (1 if is_paired else 4))


def looks(margin: float, most: int) -> Iterator[int]:
    """The numbers of games after which to look. No interval is narrow enough before the first."""
    games = ceil(Z**2 / margin)
    while games < most:
        yield games
        games += ceil(games / 8)
    yield most


def rate_is_known(interval: list[float], games: int, margin: float) -> bool:
    low, high = interval
    rate = min(max(low, 0.5), high)
    return games > 0 and Z * sqrt(rate * (1 - rate) / games) <= margin


def difference_is_known(pairs: Counter[int], margin: float) -> bool:
    """Its variance is at most the share of pairs that differ, which is taken at its highest."""
    games, differing = sum(pairs.values()), pairs[1] + pairs[-1]
    low, high = paired(pairs)["interval"]
    is_narrow: bool = high - low <= 2 * margin
    return is_narrow and Z * sqrt(wilson(differing, games)[1] / games) <= margin
