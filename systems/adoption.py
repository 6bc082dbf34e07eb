"""Carrying a game over to other content: a mod's new version, or a reloaded script."""

from collections.abc import Iterator

from ecs.components import Crystal, Frame, Hero, History, Map, Status
from ecs.definitions import Definitions
from systems import hooks, units
from systems.engine import Engine
from systems.run import creation, events, growth


def obstacle(engine: Engine, content: Definitions) -> str | None:
    """Why the game cannot go on with this content, if it cannot."""
    for kind, key in _essentials(engine):
        if key and key not in content.by_kind[kind]:
            return (
                f"The game cannot do without the {kind} '{key}' now, and the new content lacks it."
            )
    return None


def _essentials(engine: Engine) -> Iterator[tuple[str, str]]:
    world = engine.world
    yield "biome", engine.party.biome
    yield from (("monster", unit.monster) for unit in engine.units.values())
    yield from (("class", hero.hero_class) for hero in world.all(Hero).values())
    for frame in world.all(Frame).values():
        yield from frame.stock
        for option in frame.options:
            yield from (("item", option.item), ("talent", option.talent))
    if engine.in_run:
        trail = world.one(Map)
        yield "quest", engine.run.quest
        yield from (("icon", icon) for chunk in trail.chunks for icon in chunk)
        yield from (("biome", biome) for biome in trail.destinations)


def adopt(engine: Engine, old_versions: dict[str, str], versions: dict[str, str]) -> None:
    """`engine` has the new content. What that lacks is dropped, and the log says so."""
    engine.note({"kind": "adopt"})
    for frame in engine.world.all(Frame).values():
        frame.outdated = True
    _drop_missing(engine)
    hooks.refresh(engine)
    for unit in engine.units.values() if engine.in_run else ():
        units.refit(engine, unit)
        if unit.id in engine.world.all(Hero):
            growth.catch_up(engine, unit)

    migrate(engine, old_versions, versions)
    if engine.cursor.phase == "creation" and not creation.next_step(engine):
        creation.set_out(engine)
    if engine.cursor.phase in ("trip", "destination") and events.wiped_out(engine):
        units.party(engine)[0].hp = 1  # an update is no way to lose a run


def migrate(engine: Engine, old_versions: dict[str, str], versions: dict[str, str]) -> None:
    """Tells each mod whose version has changed."""
    for listener in hooks.listening(engine, "migrate", None):
        old, new = old_versions.get(listener.script.mod), versions.get(listener.script.mod)
        if old != new:
            hooks.tell(engine, listener, "migrate", {"old_version": old, "new_version": new})


def _drop_missing(engine: Engine) -> None:
    world, party = engine.world, engine.party
    dropped: set[tuple[str, str]] = set()

    def kept(kind: str, key: str) -> bool:
        if key and key not in engine.content.by_kind[kind]:
            dropped.add((kind, key))
            return False
        return True

    for status in world.all(Status).values():
        if not kept("status", status.kind):
            world.destroy(status.id)
    for crystal in world.all(Crystal).values():
        if not kept("job", crystal.job):
            world.destroy(crystal.id)
    party.inventory = {item: n for item, n in party.inventory.items() if kept("item", item)}
    party.unidentified = [item for item in party.unidentified if kept("item", item)]
    for unit in engine.units.values():
        unit.skills = [skill for skill in unit.skills if kept("skill", skill)]
        unit.equipment = {slot: item for slot, item in unit.equipment.items() if kept("item", item)}
    for hero in world.all(Hero).values():
        hero.known = [skill for skill in hero.known if kept("skill", skill)]
        hero.loadouts = {n: [s for s in ss if s in hero.known] for n, ss in hero.loadouts.items()}
        hero.talent = hero.talent if kept("talent", hero.talent) else ""
        hero.trait = hero.trait if kept("trait", hero.trait) else ""
    if engine.in_run:
        trail, history, known = world.one(Map), world.one(History), engine.content.events
        trail.fixed = [[e if kept("event", e) else "" for e in chunk] for chunk in trail.fixed]
        trail.queued = [entry for entry in trail.queued if kept("event", entry[0])]
        trail.returning = [entry for entry in trail.returning if kept("event", entry[0])]
        trail.route = [biome for biome in trail.route if biome in engine.content.biomes]
        history.seen = [event for event in history.seen if event in known]
    for kind, key in sorted(dropped):
        engine.note({"kind": "dropped", "what": kind, "id": key})
