"""What a battle leaves behind: HP, mana and the statuses that persist. All else of it ends."""

from typing import cast

from systems import gauges, hooks, statuses
from systems.battle import log
from systems.battle.actions import drop_plans
from systems.battle.field import remove_units
from systems.components import Battle, Crystal, Status, Timer
from systems.engine import Engine
from systems.fields import BattleOutcome
from systems.units import party_hp_permille, second_type_of


def announce_outcome(engine: Engine) -> None:
    """Nobody acts any more, warnings go, and the log says how it ended."""
    battle = engine.world.one(Battle)
    engine.cursor.queue, battle.marks, battle.warnings = [], {}, {}
    engine.note(log.BattleEnd(_outcome(battle), battle.round, party_hp_permille(engine)))


def battle_end_hooks(engine: Engine) -> None:
    """The `battle_end` hooks."""
    hooks.BattleEnd(_outcome(engine.world.one(Battle))).fire(engine)


def end_statuses(engine: Engine) -> None:
    """Each status ends, unless it persists."""
    for status in engine.world.all(Status).values():
        if not engine.content.statuses[status.kind].persists:
            statuses.remove(engine, status, "battle_end")


def clear_field(engine: Engine) -> None:
    """Timers, intents and summons go. Stages, guards, changed types and a battle's pools are
    undone."""
    world = engine.world
    for timer in world.all(Timer):
        world.destroy(timer)
    for crystal in world.all(Crystal).values():
        crystal.gained = 0
    remove_units(engine, [unit for unit in engine.units.values() if unit.summoned])
    for unit in engine.units.values():
        unit.stages = {}
        unit.guarding = False
        unit.turn_round = unit.lost_round = 0
        unit.plan = ""
        drop_plans(engine, unit)
        if unit.own_type is not None:
            unit.type, unit.own_type = unit.own_type, None
            unit.second_type = second_type_of(engine, unit)
        if unit.pools:
            gauges.end_battle(engine, unit)


def _outcome(battle: Battle) -> BattleOutcome:
    return cast(BattleOutcome, battle.outcome)
