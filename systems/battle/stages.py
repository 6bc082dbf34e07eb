"""Stages of ATK, DEF and speed."""

from functools import cache
from math import lcm

from systems import hooks
from systems.battle import log
from systems.components import Unit
from systems.engine import Engine
from systems.log import Blocked
from systems.units import stat


def multiplier(stage: int) -> tuple[int, int]:
    return (2 + stage, 2) if stage >= 0 else (2, 2 - stage)


@cache
def _common_denominator(max_stage: int) -> int:
    return lcm(*range(2, max_stage + 3))


def pace(engine: Engine, unit: Unit) -> int:
    """Staged speed, scaled to a whole number so that comparing two is exact."""
    scaled = stat(engine, unit, "speed") * _common_denominator(engine.tuning.battle.max_stage)
    if "speed" not in unit.stages:
        return scaled
    num, den = multiplier(unit.stages["speed"])
    return scaled * num // den


def change(engine: Engine, unit: Unit, name: str, by: int, source: Unit | None = None) -> int:
    """Returns how far the stage really moved."""
    if not unit.hp or not by:
        return 0
    if hooks.BeforeStage in engine.listeners:
        source_id = source.id if source else None
        event = hooks.BeforeStage(unit.id, source_id, name, by).fire(engine)
        by = event.by
        if event.cancel or not (by and unit.hp):
            engine.note(Blocked(unit.id, "stage"))
            return 0
    cap = engine.tuning.battle.max_stage
    before = unit.stages.pop(name, 0)
    stage = max(-cap, min(cap, before + by))
    if stage:
        unit.stages[name] = stage
    moved = stage - before
    engine.note(log.Stage(unit.id, name, by, moved, stage))
    return moved
