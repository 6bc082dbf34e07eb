"""What a batch has seen. It holds only sums of whole numbers, so the order of adding is no matter,
and its size does not grow with the batch."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

ERRORS_KEPT = 20


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    groups: defaultdict[str, Counter[Any]] = field(default_factory=partial(defaultdict, Counter))
    errors: dict[int, str] = field(default_factory=dict)  # the first few, by the game's number

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        for name, counts in other.groups.items():
            self.groups[name].update(counts)
        self.errors = dict(sorted((self.errors | other.errors).items())[:ERRORS_KEPT])


@dataclass
class Result:
    """Of one cell of a sweep: a tally for each content, and how they differed seed by seed."""

    tallies: list[Tally]
    pairs: Counter[int] = field(default_factory=Counter)  # +1 won only with the mod, -1 without
    cpu_seconds: float = 0.0

    def add(self, other: "Result") -> None:
        for mine, theirs in zip(self.tallies, other.tallies, strict=True):
            mine.add(theirs)
        self.pairs.update(other.pairs)
        self.cpu_seconds += other.cpu_seconds
