"""What a batch has seen. It holds only sums of whole numbers, so the order of adding is no matter,
and its size does not grow with the batch."""

from collections import Counter
from dataclasses import dataclass, field

ERRORS_KEPT = 20


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by side and skill
    damage: Counter[tuple[str, str]] = field(default_factory=Counter)
    stages: Counter[tuple[int, str]] = field(default_factory=Counter)  # regular battles, by level
    errors: dict[int, str] = field(default_factory=dict)  # the first few, by the game's number

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.uses.update(other.uses)
        self.damage.update(other.damage)
        self.stages.update(other.stages)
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
