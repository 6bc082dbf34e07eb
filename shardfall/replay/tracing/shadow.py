"""A world as plain data that follows it write by write.

The rules change their components in place, so those are compared with what they last were. Scripts'
writes reach the components only later, so those are put in as they happen.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from ecs.components import Paused
from ecs.snapshot import State, encode, unpack_entity
from shardfall.playing.live import Live
from shardfall.replay.paths import Address
from shardfall.replay.states import changed_parts, readable


class Shadow:
    """Its `state` is a readable one. While it lives, it is the world's only keeper of `touched`."""

    def __init__(self, live: Live, is_new: bool) -> None:
        self._live, self._world = live, live.world
        self._seen: dict[str, bytes] = {}
        self._written: set[str | int] = set()
        if not is_new:
            self._seen = {entity: self._encoded(entity) for entity in self._world.ages}
        self.state: State = {entity: self._whole(entity) for entity in self._seen}
        self._world.touched = set(self._world.ages) - self._seen.keys()

    def close(self) -> None:
        self._world.touched = None

    def changes(self) -> Iterator[tuple[Address, Any]]:
        """What has changed in the components since the last look. The caller is to `put` each."""
        world, mirror = self._world, self._live.scripts.mirror
        if mirror:
            mirror.fetch()
        suspects, world.touched = world.touched or set(), set()
        for kind in world.catalogue.types:
            if not kind.watched:
                suspects.update(world.all(kind))
        ages = world.ages
        for entity in sorted(suspects, key=lambda entity: (ages.get(entity, -1), entity)):
            before = self._seen.get(entity)
            if entity not in world:
                if self._seen.pop(entity, None):
                    yield (entity,), None
            elif (data := self._encoded(entity)) != before:
                self._seen[entity] = data
                yield from self._changes_of(entity, before, data)

    def leftovers(self) -> Iterator[tuple[Address, Any]]:
        """Once a command is over: where it differs from the world after all. That is in an
        event's tape, and where a script has written to a table that was no longer in the game."""
        for entity in self._seen:
            if entity in self._written or entity == Paused.sole:
                yield from self._changes_to((entity,), self._whole(entity))

    def put(self, address: Address, value: Any) -> Any:
        """Returns what was there. None takes it away."""
        self._written.add(address[0])
        *above, key = address
        holder = self._at(above)
        if holder is None and len(above) == 4 and above[2] == "memory":
            self.put(tuple(above), {})  # an empty saved table is not kept
            holder = self._at(above)
        if not isinstance(holder, dict | list):
            return value
        old = _item(holder, key)
        is_field = len(address) == 3  # these stay, even as None
        changed = _with_item(holder, key, deepcopy(value), is_field)
        if len(above) == 4 and above[2] == "memory" and not changed:
            changed = None
        if changed is not holder:
            self.put(tuple(above), changed)
        return old

    def _at(self, address: list[str | int] | Address) -> Any:
        found: Any = self.state
        for key in address:
            found = _item(found, key)
        return found

    def _changes_of(
        self, entity: str, before: bytes | None, data: bytes
    ) -> Iterator[tuple[Address, Any]]:
        """Only a field that has changed in the component is news: in the others, scripts may be
        ahead of it."""
        new = self._readable(entity, data)
        if before is None:
            yield (entity,), new
            return
        for address, _, _ in changed_parts((entity,), unpack_entity(before), unpack_entity(data)):
            address = address[:4] if address[2:3] == ("memory",) else address[:3]
            value: Any = new
            for key in address[1:]:
                value = _item(value, key)
            yield from self._changes_to(address, value)

    def _changes_to(self, address: Address, value: Any) -> Iterator[tuple[Address, Any]]:
        return ((at, new) for at, _, new in list(changed_parts(address, self._at(address), value)))

    def _encoded(self, entity: str) -> bytes:
        """Without an event's tape, which grows at each request."""
        parts = self._world.components_of(entity)
        if entity == Paused.sole:
            parts = tuple(replace(p, tape=[]) if isinstance(p, Paused) else p for p in parts)
        return encode(parts)

    def _whole(self, entity: str) -> dict[str, Any]:
        return self._readable(entity, encode(self._world.components_of(entity)))

    def _readable(self, entity: str, data: bytes) -> dict[str, Any]:
        parts = readable({entity: unpack_entity(data)}, self._live.rules)[entity]
        return {
            name: {k: v if v else deepcopy(v) for k, v in parts[name].items()} for name in parts
        }


def _item(holder: Any, key: str | int) -> Any:
    if isinstance(holder, list):
        return holder[key - 1] if isinstance(key, int) and 0 < key <= len(holder) else None
    return holder.get(_name_of(key)) if isinstance(holder, dict) else None


def _name_of(key: str | int) -> str:
    return f"#{key}" if isinstance(key, int) else key


def _with_item(holder: Any, key: str | int, value: Any, keep_none: bool) -> Any:
    """The same holder if it can be. As in a saved table's text, one is a list just while its keys
    are 1 to n."""
    if isinstance(holder, list):
        if isinstance(key, int) and value is not None and 0 < key <= len(holder) + 1:
            holder[key - 1 : key] = [value]
            return holder
        if value is None and key == len(holder) > 1:
            holder.pop()
            return holder
        holder = {f"#{number}": item for number, item in enumerate(holder, 1)}
    if value is None and not keep_none:
        holder.pop(_name_of(key), None)
    else:
        holder[_name_of(key)] = value
    numbers = range(len(holder), 0, -1)
    if holder and all(f"#{number}" in holder for number in numbers):
        return [holder[f"#{number}"] for number in reversed(numbers)]
    return holder
