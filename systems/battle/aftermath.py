"""What a battle leaves behind."""

from ecs.components import Crystal, Status, Timer
from systems import hooks, statuses
from systems.battle.field import remove_units
from systems.engine import Engine
from systems.processor import System
from systems.units import party_hp_permille


class Persistence(System):
    """HP, mana and statuses that persist stay as they are. All else of the battle ends."""

    phase = "aftermath"

    def act(self, engine: Engine) -> None:
        battle, world = engine.battle, engine.world
        assert battle
        engine.cursor.queue, battle.marks = [], {}
        summary = {"outcome": battle.outcome, "rounds": battle.round}
        engine.note({"kind": "battle_end", **summary, "hp_permille": party_hp_permille(engine)})
        hooks.notify(engine, "battle_end", outcome=battle.outcome)

        for status in world.all(Status).values():
            if not engine.content.statuses[status.kind].persists:
                statuses.remove(engine, status, "battle_end")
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
            if unit.own_type is not None:
                unit.type, unit.own_type = unit.own_type, None

        if engine.in_run:
            engine.go("spoils")
        else:
            engine.ask("over")
