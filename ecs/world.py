"""An esper world with ids of our own and a stable order.

esper's entity numbers cannot be set and its query order depends on history, so neither survives a
restore. Here every entity has a text id, and queries list entities from oldest to youngest.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

import esper

from ecs.components import Component

C = TypeVar("C", bound=Component)

_world_numbers = count()
_ESPER_DEFAULT = "default"


class World:
    """esper's worlds are process-global: call `enter` before each use and `close` at the end."""

    def __init__(self, processors: Iterable[esper.Processor] = ()) -> None:
        self._name = f"shardfall-{next(_world_numbers)}"
        self._numbers: dict[str, int] = {}
        self._labels: dict[int, tuple[int, str]] = {}  # esper's number -> age and id
        self._ages = count()
        self._queries: dict[type, dict[str, Any]] = {}
        self.version = 0  # changes whenever an entity comes or goes
        self.enter()
        for rank, processor in enumerate(processors):
            esper.add_processor(processor, priority=-rank)

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        if esper.current_world == self._name:
            esper.switch_world(_ESPER_DEFAULT)
        if self._name in esper.list_worlds():
            esper.delete_world(self._name)

    def create(self, entity: str, *components: Component, age: int | None = None) -> None:
        assert entity not in self._numbers, f"two entities called {entity}"
        number = self._numbers[entity] = esper.create_entity(*components)
        self._labels[number] = (next(self._ages) if age is None else age, entity)
        self._changed(components)

    def destroy(self, entity: str) -> None:
        number = self._numbers.pop(entity)
        del self._labels[number]
        self._changed(esper.components_for_entity(number))
        # Deferred deletion would leave the entity in queries.
        esper.delete_entity(number, immediate=True)

    def all(self, kind: type[C]) -> dict[str, C]:
        """Components by entity id, oldest first. Later changes leave a returned dict as it is."""
        found = self._queries.get(kind)
        if found is None:
            rows = sorted([(self._labels[n], part) for n, part in esper.get_component(kind)])
            found = self._queries[kind] = {label[1]: part for label, part in rows}
        return found

    def one(self, kind: type[C]) -> C:
        """The component of a kind that only one entity has."""
        (component,) = self.all(kind).values()
        return component

    def __contains__(self, entity: str) -> bool:
        return entity in self._numbers

    def entities(self) -> Iterator[tuple[str, int, tuple[Component, ...]]]:
        """Each entity's id, age and components, oldest first."""
        for (age, entity), number in sorted((v, n) for n, v in self._labels.items()):
            yield entity, age, esper.components_for_entity(number)

    def _changed(self, components: Iterable[Component]) -> None:
        self.version += 1
        for component in components:
            self._queries.pop(type(component), None)
