"""Refusing a skill that only changes stages, when none that favour its user can move.

Trial runs tell what the skill does, so the rule holds for any mod's skill.
"""

from collections.abc import Iterator
from itertools import count

from ecs.commands import Deed, Refused
from ecs.dice import Chance, Roll, Steer, seed_stream
from ecs.log import LogEntry, Say
from ecs.trials import trial
from systems.battle import log
from systems.components import Unit
from systems.engine import Engine

MOST_OUTCOMES = 100  # enough for a d100; each trial counts against the scripts' limits


def anyone_at_it(engine: Engine) -> bool:
    cap = engine.tuning.battle.max_stage
    for unit in engine.units.values():
        if unit.stages:
            for stage in unit.stages.values():
                if stage >= cap or stage <= -cap:
                    return True
    return False


def check(engine: Engine, user: Unit, use: Deed) -> None:
    """Raises Refused."""
    wasted = []
    for entries in _outcomes(engine, use):
        if entries is None:
            return
        for entry in entries:
            if not isinstance(entry, log.Stage | Say | Chance | Roll):
                return
            if isinstance(entry, log.Stage) and _favours(engine, user, entry):
                if entry.moved:
                    return
                wasted.append(entry.by)
    if wasted:
        raise Refused(log.cap_message(wasted[0]))


def _favours(engine: Engine, user: Unit, change: log.Stage) -> bool:
    return (change.by > 0) == (engine.units[change.unit].side == user.side)


def _outcomes(engine: Engine, use: Deed) -> Iterator[list[LogEntry] | None]:
    """The log for each way that the dice can fall. None for one that its log cannot vouch for."""
    battle = engine.battle
    assert battle
    marks, unlogged = dict(battle.marks), False

    def use_and_look() -> None:
        nonlocal unlogged
        use()
        unlogged = battle.marks != marks or engine.behaviour.has_uncommitted()

    tries_rolls = engine.tuning.battle.stage_cap_tries_rolls
    beginnings: list[list[int]] = [[]]  # the first results of each outcome; it grows as we walk it
    for beginning in beginnings:
        entries = trial(
            engine, use_and_look, steer=_starting_with(beginning) if tries_rolls else None
        )
        rolls = [entry for entry in entries if isinstance(entry, Chance | Roll)]
        yield None if rolls and (unlogged or not tries_rolls) else entries
        results = [roll.result for roll in rolls]
        for position, roll in enumerate(rolls[len(beginning) :], len(beginning)):
            for other in range(roll.low, roll.high + 1) if isinstance(roll, Roll) else (0, 1):
                if other != roll.result:
                    beginnings.append([*results[:position], other])
                if len(beginnings) > MOST_OUTCOMES:
                    yield None
                    return


def _starting_with(results: list[int]) -> Steer:
    """Later rolls vary, so that a script which rolls until it gets its way comes to an end."""
    positions = count()

    def steer(purpose: str, low: int, high: int) -> int:
        n = next(positions)
        return results[n] if n < len(results) else low + seed_stream(n) % (high - low + 1)

    return steer
