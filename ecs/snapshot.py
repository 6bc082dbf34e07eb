"""The whole state as bytes, for hashes and checkpoints, and as plain data."""

from hashlib import blake2b
from typing import Any

import msgspec

from ecs.components import Catalogue, Cursor, Paused
from ecs.world import World

# Each entity's components in canonical msgpack, oldest entity first.
Snapshot = dict[str, bytes]
# The same as plain data: entity -> component -> field. Fields at their default are left out.
State = dict[str, dict[str, dict[str, Any]]]

encode = msgspec.msgpack.Encoder(order="deterministic").encode


def take(world: World) -> Snapshot:
    return {entity: encode(components) for entity, _, components in world.entities()}


def restore(world: World, snapshot: Snapshot) -> None:
    """Fills an empty world."""
    decode = world.catalogue.decode
    for entity, data in snapshot.items():
        world.create(entity, *decode(data))


def digest(snapshot: Snapshot) -> str:
    return blake2b(encode(list(snapshot.items())), digest_size=16).hexdigest()


def unpack_entity(data: bytes) -> dict[str, dict[str, Any]]:
    return {fields.pop("component"): fields for fields in msgspec.msgpack.decode(data)}


def to_state(snapshot: Snapshot) -> State:
    return {entity: unpack_entity(data) for entity, data in snapshot.items()}


def from_state(state: State, catalogue: Catalogue) -> Snapshot:
    """Raises msgspec.ValidationError unless every component is well formed."""
    snapshot = {}
    for entity, components in state.items():
        tagged = [{**fields, "component": name} for name, fields in components.items()]
        snapshot[entity] = encode(catalogue.in_order(msgspec.convert(tagged, catalogue.list_type)))
    return snapshot


def cursor_of(state: State) -> Cursor:
    return Cursor(**state[Cursor.sole]["Cursor"])


def paused_in(state: State) -> dict[str, Any]:
    """The fields of the event that is waiting; empty if none is."""
    return next(iter(state.get(Paused.sole, {}).values()), {})
