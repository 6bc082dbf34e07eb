"""Trying a deed out, and leaving the game as it was."""

from collections.abc import Callable
from itertools import compress
from operator import ne

from msgspec.structs import astuple

from ecs.components import Component, Remembering
from ecs.dice import AssumedRoller, Steer
from ecs.engine import Engine
from ecs.log import LogEntry
from ecs.snapshot import encode
from ecs.world import World


class Savepoint:
    """Puts a world back as it was, any number of times, keeping its component objects."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._version = world.version
        self._entities = {entity: (age, parts) for entity, age, parts in world.entities()}
        self._live = [part for _, components in self._entities.values() for part in components]
        self._saved = self._copies(self._live)
        for part, saved in zip(self._live, self._saved, strict=True):
            if isinstance(part, Remembering) and isinstance(saved, Remembering):
                saved.memory = part.memory.copy()  # the very same long texts compare at once

    def roll_back(self) -> None:
        changed = list(map(ne, self._live, self._saved))
        copies = self._copies(list(compress(self._saved, changed)))
        for live, copy in zip(compress(self._live, changed), copies, strict=True):
            for field, value in zip(copy.__struct_fields__, astuple(copy), strict=True):
                setattr(live, field, value)
        if self._world.version != self._version:
            self._restore_entities()

    def _copies(self, components: list[Component]) -> list[Component]:
        return self._world.catalogue.decode(encode(components))

    def _restore_entities(self) -> None:
        world = self._world
        changed = world.changed_since(self._version) or {*world.ages, *self._entities}
        for entity in [entity for entity in world.ages if entity in changed]:
            age, parts = self._entities.get(entity, (None, ()))
            is_intact = list(map(id, world.components_of(entity))) == list(map(id, parts))
            if not is_intact or world.ages[entity] != age:
                world.destroy(entity)
        for entity, (age, components) in self._entities.items():
            if entity in changed and entity not in world:
                world.create(entity, *components, age=age)
        self._version = world.version


def savepoint_of(engine: Engine) -> Savepoint:
    """With all that scripts have written so far."""
    engine.behaviour.flush()
    return Savepoint(engine.world)


def trial(
    engine: Engine,
    deed: Callable[[], object],
    savepoint: Savepoint | None = None,
    steer: Steer | None = None,
) -> list[LogEntry]:
    """The log that `deed` would give with assumed rolls."""
    savepoint = savepoint or savepoint_of(engine)
    log: list[LogEntry] = []
    before = engine.log, engine.note, engine.explaining, engine.underway
    dice, listeners = engine.dice, engine.listeners
    engine.log, engine.note, engine.explaining, engine.underway = log, log.append, False, set()
    engine.dice = AssumedRoller(dice.state, log.append, engine.assumed_outcomes, steer)
    try:
        deed()
        return log
    finally:
        savepoint.roll_back()
        engine.behaviour.discard()
        engine.log, engine.note, engine.explaining, engine.underway = before
        engine.dice, engine.listeners = dice, listeners
