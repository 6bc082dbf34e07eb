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

_MOST_IN_ONE_PIECE = 4096  # entities; no game without mods' components has so many
_BLOCK = 256
_last_blocks: list[tuple[object, str]] = []  # of the large world that was hashed last, with hashes


def take(world: World) -> Snapshot:
    """A world with watched components may be large, so there only what may have changed since the
    last snapshot is encoded anew."""
    if world.touched is None:
        entities = world.ages
        snapshot = dict(zip(entities, map(encode, map(world.components_of, entities)), strict=True))
    else:
        snapshot = _retake(world, world.touched)
    _keep(world, snapshot)
    return snapshot


def _retake(world: World, touched: set[str]) -> Snapshot:
    for kind in world.catalogue.types:
        if not kind.watched:
            touched.update(world.all(kind))
    snapshot = world.taken.copy()
    for entity in touched:
        if entity in world:
            snapshot[entity] = encode(world.components_of(entity))
        else:
            snapshot.pop(entity, None)
    if list(snapshot) == list(world.ages):
        return snapshot
    return {entity: snapshot[entity] for entity in world.ages}


def _keep(world: World, snapshot: Snapshot) -> None:
    if world.catalogue.watched or world.touched is not None:
        world.taken, world.touched = snapshot, set()


def restore(world: World, snapshot: Snapshot) -> None:
    """Fills an empty world."""
    decode = world.catalogue.decode
    for entity, data in snapshot.items():
        world.create(entity, *decode(data))
    _keep(world, snapshot)


def digest(snapshot: Snapshot) -> str:
    """A large world is hashed in blocks, so that a small change to it costs little."""
    if len(snapshot) <= _MOST_IN_ONE_PIECE:
        return _hash(list(snapshot.items()))
    entities, data = list(snapshot), list(snapshot.values())
    for number, start in enumerate(range(0, len(entities), _BLOCK)):
        block = (entities[start : start + _BLOCK], data[start : start + _BLOCK])
        if number >= len(_last_blocks) or _last_blocks[number][0] != block:
            _last_blocks[number : number + 1] = [(block, _hash(list(zip(*block, strict=True))))]
    del _last_blocks[number + 1 :]
    return _hash([each for _, each in _last_blocks])


def _hash(value: object) -> str:
    return blake2b(encode(value), digest_size=16).hexdigest()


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


def paused_at(snapshot: Snapshot) -> dict[str, Any]:
    return paused_in(to_state({k: snapshot[k] for k in [Paused.sole] if k in snapshot}))


def paused_in(state: State) -> dict[str, Any]:
    """The fields of the event that is waiting; empty if none is."""
    return next(iter(state.get(Paused.sole, {}).values()), {})
