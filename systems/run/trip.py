"""On the map: picking the next icon, or the next biome. The camp's commands work at both."""

from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Prompt, Refused, number, numbers
from systems import describe
from systems.components import Map
from systems.engine import Engine
from systems.offers import is_hidden
from systems.run import camp, events, log, pools, worldmap


class Go(CommandDef):
    """Heads for one of the next chunk's icons, counted from 1."""

    word = "go"

    def options(self, engine: Engine) -> list[Command]:
        return numbers(worldmap.ICONS_PER_CHUNK)

    def label(self, engine: Engine, icon: str) -> Label:
        trail, content = engine.world.one(Map), engine.content
        chunk, slot = len(trail.path), int(icon) - 1
        definition, event = content.icons[trail.chunks[chunk][slot]], trail.fixed[chunk][slot]
        text = f"[{definition.glyph}] {definition.name}"
        if event and content.events[event].name:
            text += f": {content.events[event].name}"
        return Label(text, content.description(definition))

    def accept(self, engine: Engine, icon: str) -> Deed:
        return partial(self._go, engine, number(icon, 1, worldmap.ICONS_PER_CHUNK, "icon") - 1)

    def _go(self, engine: Engine, slot: int) -> None:
        trail = engine.world.one(Map)
        chunk = len(trail.path)
        trail.path.append(slot)
        engine.dice.begin_epoch(engine.run.events + 1)
        icon, event = trail.chunks[chunk][slot], trail.fixed[chunk][slot]
        engine.note(log.Go(icon))
        if queued := next((entry for entry in trail.queued if entry[0] == event), None):
            trail.queued.remove(queued)
        if chosen := event or pools.draw(engine, icon):
            events.open_event(engine, chosen)
        else:
            engine.note(log.Quiet())
            events.pass_time(engine)
            worldmap.move_on(engine)


class Travel(CommandDef):
    """Goes on to a new section, in one of the biomes on offer."""

    word = "travel"

    def options(self, engine: Engine) -> list[Command]:
        return [(biome,) for biome in engine.world.one(Map).destinations]

    def label(self, engine: Engine, biome: str) -> Label:
        return describe.label(engine.content, "biome", biome)

    def accept(self, engine: Engine, biome: str) -> Deed:
        if biome not in engine.world.one(Map).destinations:
            raise Refused(f"No road leads to '{biome}' from here.")

        def travel() -> None:
            worldmap.enter_section(engine, biome)
            engine.ask("trip")

        return travel


TRIP = Prompt(
    "The party is on the map.",
    "Choose your way",
    [Go(), *camp.OFFERS],
    is_stop=True,
    hides=is_hidden,
)

DESTINATION = Prompt(
    "The party is at the end of a section.",
    "Choose the next destination",
    [Travel(), *camp.OFFERS],
    is_stop=True,
    hides=is_hidden,
)


def on_the_map(engine: Engine) -> bool:
    return engine.cursor.phase in ("trip", "destination")
