"""What this game does when it goes on with other content."""

from collections.abc import Callable

from systems import units
from systems.components import Hero
from systems.engine import Engine
from systems.fields import SLOTS
from systems.run import creation, growth, outfit, trip


def adopt(engine: Engine, migrate: Callable[[], None]) -> None:
    if engine.in_run:
        for unit in engine.units.values():
            units.refit(engine, unit)
            if unit.id in engine.world.all(Hero):
                growth.catch_up(engine, unit)
    for unit in engine.units.values():
        for slot, item in list(unit.equipment.items()):
            if slot not in SLOTS and engine.content.items[item].slot != slot:
                outfit.change_gear(engine, unit, slot, None)
    migrate()
    if engine.cursor.phase == "creation":
        creation.set_out_if_made(engine)
        engine.rules.schedule.run(engine)
    if trip.on_the_map(engine) and units.wiped_out(engine):
        units.leader(engine).hp = 1  # an update is no way to lose a run
