"""The party's relics."""

from ecs.behaviour import Listener
from ecs.hooks import refresh_listeners
from systems import hooks, log, units
from systems.engine import Engine


def gain(engine: Engine, relic: str) -> bool:
    """The party has each relic once at most."""
    if relic in engine.party.relics:
        return False
    engine.party.relics.append(relic)
    refresh_listeners(engine)
    engine.note(log.Relic(relic))
    definition, event = engine.content.relics[relic], hooks.Gained()
    if script := definition.on.get(event.name):
        event.tell(engine, Listener(None, definition, None, event.name, script, hears_all=False))
    return True


def lose(engine: Engine, relic: str) -> bool:
    if relic not in engine.party.relics:
        return False
    engine.party.relics.remove(relic)
    refresh_listeners(engine)
    engine.note(log.RelicLost(relic))
    units.clamp_everyone(engine)
    return True
