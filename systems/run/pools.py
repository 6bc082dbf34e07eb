"""Which event lies behind an icon."""

from systems import hooks, units
from systems.components import History
from systems.definitions import EventDef
from systems.engine import Call, Engine
from systems.run.growth import danger


def draw(engine: Engine, icon: str) -> str | None:
    """One of the icon's own events, or of its kinds. None repeats until its pool is used up."""
    definition, events = engine.content.icons[icon], engine.content.events
    if pool := _pool(engine, [events[event] for event in definition.events]):
        return _draw_unseen(engine, pool)
    kinds: dict[str, int] = dict(sorted(definition.kinds.items()))
    while any(kinds.values()):
        kind = engine.dice.weighted(kinds, "event_kind", "pool")
        if pool := _pool(engine, [event for event in events.values() if event.kind == kind]):
            return _draw_unseen(engine, pool)
        del kinds[kind]
    return None


def _draw_unseen(engine: Engine, pool: dict[str, int]) -> str:
    history = engine.world.one(History)
    if all(event in history.seen for event in pool):
        history.seen = [event for event in history.seen if event not in pool]
    unseen = {event: weight for event, weight in pool.items() if event not in history.seen}
    event = engine.dice.weighted(unseen, "event", "pool")
    history.seen.append(event)
    return event


def _pool(engine: Engine, events: list[EventDef]) -> dict[str, int]:
    level = danger(engine)
    weights = {
        event.id: hooks.EventWeight(event.id, event.weight).fire(engine).value
        for event in events
        if _can_happen(engine, event, level)
    }
    return {event: weight for event, weight in weights.items() if weight}


def _can_happen(engine: Engine, event: EventDef, level: int) -> bool:
    if event.biomes and engine.party.biome not in event.biomes:
        return False
    if not event.min_level <= level <= (event.max_level or level):
        return False
    return is_available(engine, event)


def is_available(engine: Engine, event: EventDef) -> bool:
    if not event.available:
        return True
    call = Call(engine, event.available, event, "available", units.leader(engine), query=True)
    return engine.behaviour.refusal(call) is None
