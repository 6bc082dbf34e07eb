"""On the map: picking the next icon, or the next biome. The camp's commands work at both."""

from collections.abc import Iterator
from functools import partial

from ecs import dice
from ecs.components import Map
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused, number
from systems.run import camp, events, pools, recovery, worldmap


class _OnTheMap(Question):
    def may_preview(self, command: Command) -> bool:
        return command[0] in camp.PREVIEWABLE

    def proceed(self, engine: Engine) -> None:
        if engine.cursor.phase == self.phase and events.wiped_out(engine):
            recovery.face_defeat(engine)  # by something that the party drank
        else:
            super().proceed(engine)


class Trip(_OnTheMap):
    phase = "trip"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        yield from (("go", str(n + 1)) for n in range(worldmap.ICONS_PER_CHUNK))
        yield from camp.candidates(engine)

    def accept(self, engine: Engine, command: Command) -> Deed:
        match command:
            case ("go", word):
                return partial(_go, engine, number(word, 1, worldmap.ICONS_PER_CHUNK, "icon") - 1)
        return camp.accept(engine, command)


class Destination(_OnTheMap):
    phase = "destination"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        yield from (("travel", biome) for biome in engine.world.one(Map).destinations)
        yield from camp.candidates(engine)

    def accept(self, engine: Engine, command: Command) -> Deed:
        match command:
            case ("travel", biome):
                if biome not in engine.world.one(Map).destinations:
                    raise Refused(f"No road leads to '{biome}' from here.")
                return partial(_travel, engine, biome)
        return camp.accept(engine, command)


def _travel(engine: Engine, biome: str) -> None:
    worldmap.enter_section(engine, biome)
    engine.ask("trip")


def _go(engine: Engine, slot: int) -> None:
    trail = engine.world.one(Map)
    chunk = len(trail.path)
    trail.path.append(slot)
    dice.begin_epoch(engine.dice, engine.run.events + 1)
    icon, event = trail.chunks[chunk][slot], trail.fixed[chunk][slot]
    engine.note({"kind": "go", "icon": icon})
    if queued := next((entry for entry in trail.queued if entry[0] == event), None):
        trail.queued.remove(queued)
    if chosen := event or pools.draw(engine, icon):
        events.open_event(engine, chosen)
    else:
        engine.note({"kind": "quiet"})
        events.pass_time(engine)
        worldmap.move_on(engine)
