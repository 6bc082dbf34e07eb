"""An esper world with ids of our own and a stable order.

esper's entity numbers cannot be set and its query order depends on history, so neither survives a
restore. Here every entity has a text id, and queries list entities from oldest to youngest.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import Any, Protocol, TypeVar, get_args

import esper

from ecs.components import Component, Stored

C = TypeVar("C", bound=Component)

_world_numbers = count()
_ESPER_DEFAULT = "default"
_NOTHING_YET: dict[type, dict[str, Any]] = {kind: {} for kind in get_args(Stored)}


class _Queries(dict[type, dict[str, Any]]):
    """Each query's result, worked out when it is first wanted."""

    def __init__(self, labels: dict[int, tuple[int, str]]) -> None:
        self._labels = labels

    def __missing__(self, kind: type) -> dict[str, Any]:
        unordered: list[tuple[int, Any]] = esper.get_component(kind)
        rows = sorted([(self._labels[number], part) for number, part in unordered])
        found = self[kind] = {label[1]: part for label, part in rows}
        return found


class Query(Protocol):
    def __call__(self, kind: type[C], /) -> dict[str, C]: ...


class World:
    """esper's worlds are process-global: call `enter` before each use and `close` at the end."""

    # Components by entity id, oldest first. Later changes leave a returned dict as it is.
    all: Query
    on_change: Callable[[], None] | None = None  # called when an entity has come or gone

    def __init__(self, processors: Iterable[esper.Processor] = ()) -> None:
        self._name = f"shardfall-{next(_world_numbers)}"
        self._numbers: dict[str, int] = {}
        self._labels: dict[int, tuple[int, str]] = {}  # esper's number -> age and id
        self._ages = count()
        self._queries = _Queries(self._labels)
        self._queries.update(_NOTHING_YET)
        self.all = self._queries.__getitem__
        self.version = 0  # changes whenever an entity comes or goes
        self.enter()
        for processor in processors:
            esper.add_processor(processor)  # equal priorities keep their order

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        self.on_change = None
        if esper.current_world == self._name:
            esper.switch_world(_ESPER_DEFAULT)
        with suppress(KeyError):
            esper.delete_world(self._name)

    def create(self, entity: str, *components: Component, age: int | None = None) -> None:
        """`age` puts an entity that was destroyed back in its old place."""
        assert entity not in self._numbers, f"two entities called {entity}"
        number = self._numbers[entity] = esper.create_entity(*components)
        self._labels[number] = (next(self._ages) if age is None else age, entity)
        for component in components:
            older = self._queries.pop(type(component), None)
            if older is not None and age is None:
                self._queries[type(component)] = {**older, entity: component}
        self._changed()

    def destroy(self, entity: str) -> None:
        number = self._numbers.pop(entity)
        del self._labels[number]
        components: tuple[Component, ...] = esper.components_for_entity(number)
        for component in components:
            if type(component) in self._queries:
                others = self._queries[type(component)] = self._queries[type(component)].copy()
                del others[entity]
        # Deferred deletion would leave the entity in queries.
        esper.delete_entity(number, immediate=True)
        self._changed()

    def one(self, kind: type[C]) -> C:
        """The component of a kind that only one entity has."""
        (component,) = self.all(kind).values()
        return component

    def __contains__(self, entity: str) -> bool:
        return entity in self._numbers

    def entities(self) -> list[tuple[str, int, tuple[Component, ...]]]:
        """Each entity's id, age and components, oldest first."""
        rows = sorted(zip(self._labels.values(), self._labels, strict=True))
        return [(entity, age, esper.components_for_entity(n)) for (age, entity), n in rows]

    def _changed(self) -> None:
        self.version += 1
        if self.on_change:
            self.on_change()
