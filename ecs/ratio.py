"""Exact numbers. `fractions.Fraction` is too slow for the damage formula, so it only converts."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple


class Ratio(NamedTuple):
    num: int
    den: int = 1

    def as_number(self) -> int | float:
        return self.num if self.den == 1 else self.num / self.den


ONE = Ratio(1)


@lru_cache(maxsize=4096, typed=True)
def exact(number: float) -> Ratio:
    """The fraction that a decimal stands for: 1.15 * 100 is 115, not 114.999..."""
    if number == int(number):
        return Ratio(int(number))
    return Ratio(*Fraction(number).limit_denominator(1_000_000).as_integer_ratio())
