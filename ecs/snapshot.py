"""The whole state as bytes, for hashes and checkpoints, and a savepoint for quick undoing."""

from hashlib import blake2b
from typing import Any

import msgspec

from ecs.components import Component, Remembering, Stored
from ecs.world import World

# Each entity's components in canonical msgpack, oldest entity first.
Snapshot = dict[str, bytes]
# The same as plain data: entity -> component -> field. Fields at their default are left out.
State = dict[str, dict[str, dict[str, Any]]]

_encode = msgspec.msgpack.Encoder(order="deterministic").encode
_decode = msgspec.msgpack.Decoder(list[Stored]).decode


def take(world: World) -> Snapshot:
    return {entity: _encode(components) for entity, _, components in world.entities()}


def restore(world: World, snapshot: Snapshot) -> None:
    """Fills an empty world."""
    for entity, data in snapshot.items():
        world.create(entity, *_decode(data))


def digest(snapshot: Snapshot) -> str:
    return blake2b(_encode(list(snapshot.items())), digest_size=16).hexdigest()


def unpack_entity(data: bytes) -> dict[str, dict[str, Any]]:
    return {fields.pop("component"): fields for fields in msgspec.msgpack.decode(data)}


def to_state(snapshot: Snapshot) -> State:
    return {entity: unpack_entity(data) for entity, data in snapshot.items()}


def from_state(state: State) -> Snapshot:
    """Raises msgspec.ValidationError unless every component is well formed."""
    return {
        entity: _encode(
            msgspec.convert(
                [{**fields, "component": name} for name, fields in components.items()], list[Stored]
            )
        )
        for entity, components in state.items()
    }


class Savepoint:
    """Puts a world back as it was, any number of times, keeping its component objects."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._version = world.version
        self._entities = world.entities()
        live = [part for _, _, components in self._entities for part in components]
        self._pairs: list[tuple[Component, Component]] = list(
            zip(live, _decode(_encode(live)), strict=True)
        )
        for part, saved in self._pairs:
            if isinstance(part, Remembering) and isinstance(saved, Remembering):
                saved.memory = part.memory.copy()  # the very same long texts compare at once

    def roll_back(self) -> None:
        changed = [pair for pair in self._pairs if pair[0] != pair[1]]
        copies = _decode(_encode([saved for _, saved in changed]))
        for (live, _), copy in zip(changed, copies, strict=True):
            for field in copy.__struct_fields__:
                setattr(live, field, getattr(copy, field))
        if self._world.version != self._version:
            self._restore_entities()

    def _restore_entities(self) -> None:
        world = self._world
        saved = {age for _, age, _ in self._entities}
        for entity, age, _ in world.entities():
            if age not in saved:
                world.destroy(entity)
        for entity, age, components in self._entities:
            if entity not in world:
                world.create(entity, *components, age=age)
        self._version = world.version
