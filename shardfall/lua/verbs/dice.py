"""Verbs that roll the game's dice. A scenario or a test can force any roll by its purpose."""

from math import lcm
from typing import Annotated

from ecs.fields import Between, Positive
from ecs.ratio import Ratio
from shardfall.lua.api import verb
from shardfall.schema import Invalid
from systems.behaviour import Call

Chance = Annotated[Ratio, Between(0, 100, clamp=True)]
Bound = Annotated[int, Between(-(1 << 53), 1 << 53)]
Weight = Annotated[Ratio, Between(0, (1 << 63) - 1)]

_FINEST = 1_000_000  # parts of a weight of 1


@verb()
def chance(call: Call, percent: Chance, purpose: str = "chance") -> bool:
    """True this many times in a hundred."""
    return call.engine.chance(percent.num, purpose, den=percent.den)


@verb()
def roll(call: Call, sides: Positive, purpose: str = "roll") -> int:
    """A number from 1 to `sides`."""
    return call.engine.roll(1, sides, purpose)


@verb()
def between(call: Call, low: Bound, high: Bound, purpose: str = "roll") -> int:
    """A number from `low` to `high`."""
    if low > high:
        raise Invalid(f"there is no number from {low} to {high}")
    return call.engine.roll(low, high, purpose)


# trusted/context.lua keeps the list for these two, and asks only for a position in it.


@verb()
def pick(call: Call, list: Positive, purpose: str = "pick") -> int:
    """One value of a list, or nil if it is empty."""
    return call.engine.roll(1, list, purpose)


@verb()
def weighted(call: Call, weights: list[Weight], purpose: str = "pick") -> int:
    """One key of a table such as `{ common = 9, rare = 0.5 }`, as likely as its weight."""
    whole = [weight.num // weight.den for weight in weights]
    if call.engine.tuning.run.exact_weights or not any(whole):
        scale = min(lcm(*(weight.den for weight in weights)), _FINEST)
        whole = [-(-weight.num * scale // weight.den) for weight in weights]  # rounding up
    if not 0 < sum(whole) < 1 << 53:
        raise Invalid("the weights must add up to more than 0 and less than 2^53")
    return call.engine.weighted(dict(enumerate(whole, 1)), purpose)
