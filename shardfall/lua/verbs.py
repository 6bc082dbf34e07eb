"""The verbs that any game has. A scenario or a test can force any roll by its purpose."""

from math import lcm
from typing import Annotated

from ecs.behaviour import Call
from ecs.definitions import Definition
from ecs.dice import Roller
from ecs.fields import Between, Positive
from ecs.log import Say
from ecs.ratio import Ratio
from shardfall.errors import unknown
from shardfall.lua.api import verb
from shardfall.support.schema import Invalid

Chance = Annotated[Ratio, Between(0, 100, clamp=True)]
Bound = Annotated[int, Between(-(1 << 53), 1 << 53)]
Weight = Annotated[Ratio, Between(0, (1 << 63) - 1)]

_FINEST = 1_000_000  # parts of a weight of 1


def _dice(call: Call) -> Roller:
    dice: Roller = call.engine.dice
    return dice


@verb("roll")
def chance(call: Call, percent: Chance, purpose: str = "chance") -> bool:
    """True this many times in a hundred."""
    return _dice(call).chance(percent.num, purpose, den=percent.den)


@verb("roll")
def roll(call: Call, sides: Positive, purpose: str = "roll") -> int:
    """A number from 1 to `sides`."""
    return _dice(call).roll(1, sides, purpose)


@verb("roll")
def between(call: Call, low: Bound, high: Bound, purpose: str = "roll") -> int:
    """A number from `low` to `high`."""
    if low > high:
        raise Invalid(f"there is no number from {low} to {high}")
    return _dice(call).roll(low, high, purpose)


# trusted/context.lua keeps the list for these two, and asks only for a position in it.


@verb("roll")
def pick(call: Call, list: Positive, purpose: str = "pick") -> int:
    """One value of a list, or nil if it is empty."""
    return _dice(call).roll(1, list, purpose)


@verb("roll")
def weighted(call: Call, weights: list[Weight], purpose: str = "pick") -> int:
    """One key of a table such as `{ common = 9, rare = 0.5 }`, as likely as its weight."""
    whole = [weight.num // weight.den for weight in weights]
    if call.engine.exact_weights or not any(whole):
        scale = min(lcm(*(weight.den for weight in weights)), _FINEST)
        whole = [(w.num * scale + w.den - 1) // w.den for w in weights]  # rounding up
    if not 0 < sum(whole) < 1 << 53:
        raise Invalid("the weights must add up to more than 0 and less than 2^53")
    return _dice(call).weighted(dict(enumerate(whole, 1)), purpose)


@verb()
def say(call: Call, text: Ratio | str) -> None:
    """Adds a line to the story."""
    words = text if isinstance(text, str) else str(text.as_number())
    call.engine.note(Say(words))


@verb("look")
def id_(call: Call, kind: str, name: str) -> str:
    """An id in full, with its mod's prefix, for comparing with the ids that the game hands out."""
    return definition_named(call, kind, name).id


def definition_named(call: Call, kind: str, name: str) -> Definition:
    by_kind, names = call.engine.content.by_kind, call.engine.behaviour.names
    found = names.find(by_kind, kind, call.script.mod)
    if found is None:
        raise Invalid(unknown("kind of content", kind, by_kind))
    definition: Definition = by_kind[found][
        names.resolve(by_kind[found], found, name, call.script.mod)
    ]
    return definition
