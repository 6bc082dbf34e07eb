"""An esper world with ids of our own and a stable order.

esper's entity numbers cannot be set and its query order depends on history, so neither survives a
restore. Here every entity has a text id, and queries list entities from oldest to youngest.

A change costs the same in a world of any size. The first query of a type after a change to it costs
a copy of its result, which later changes leave alone: rules may walk it while they destroy.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count, islice
from operator import itemgetter
from typing import Any, Protocol, TypeVar

import esper

from ecs.components import Catalogue, Component

C = TypeVar("C", bound=Component)

_world_numbers = count()
_ESPER_DEFAULT = "default"
_CHANGES_KEPT = 64


class _Index(dict[type, dict[str, Any]]):
    """For each type of component, the result of its query, made when it is first wanted."""

    def __init__(self, kinds: Iterable[type], ages: dict[str, int]) -> None:
        nothing: dict[str, Any] = {}
        super().__init__(dict.fromkeys(kinds, nothing))
        self._ages = ages
        self.members: defaultdict[type, dict[str, Any]] = defaultdict(dict)
        self._unsorted: set[type] = set()

    def __missing__(self, kind: type) -> dict[str, Any]:
        if kind in self._unsorted:
            self._unsorted.remove(kind)
            rows = sorted(self.members[kind].items(), key=lambda row: self._ages[row[0]])
            self.members[kind] = dict(rows)
        result = self[kind] = self.members[kind].copy()
        return result

    def enter(self, entity: str, component: Component, youngest: bool) -> None:
        kind = type(component)
        self.members[kind][entity] = component
        self.pop(kind, None)
        if not youngest:
            self._unsorted.add(kind)

    def leave(self, entity: str, kind: type) -> None:
        del self.members[kind][entity]
        self.pop(kind, None)


class _Parts(dict[str, tuple[Component, ...]]):
    """Each entity's components in the catalogue's order, listed when they are first wanted."""

    def __init__(self, catalogue: Catalogue, numbers: dict[str, int]) -> None:
        self._catalogue, self._numbers = catalogue, numbers

    def __missing__(self, entity: str) -> tuple[Component, ...]:
        parts: tuple[Component, ...] = esper.components_for_entity(self._numbers[entity])
        parts = self[entity] = self._catalogue.in_order(parts) if len(parts) > 1 else parts
        return parts


class Query(Protocol):
    def __call__(self, kind: type[C], /) -> dict[str, C]: ...


class World:
    """esper's worlds are process-global: call `enter` before changing one or listing its
    entities, and `close` at the end."""

    all: Query  # the components of one type, by entity id
    components_of: Callable[[str], tuple[Component, ...]]
    on_change: Callable[[], None] | None = None  # called when a component has come or gone
    on_destroy: Callable[[str], None] | None = None  # called before an entity goes
    # The last snapshot, and the entities that have changed since, where ecs.snapshot keeps track.
    taken: dict[str, bytes]
    touched: set[str] | None = None

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.version = 0  # changes whenever an entity or a component comes or goes
        self._recent: deque[str] = deque(maxlen=_CHANGES_KEPT)  # the entity of each such change
        self._name = f"shardfall-{next(_world_numbers)}"
        self._numbers: dict[str, int] = {}  # esper's
        self._ages: dict[str, int] = {}
        self._births = count()
        self._in_order = True  # `_ages` runs from the oldest
        self._index = _Index(catalogue.types, self._ages)
        self.all = self._index.__getitem__
        self._parts = _Parts(catalogue, self._numbers)
        self.components_of = self._parts.__getitem__
        self.enter()

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        self.on_change = self.on_destroy = None
        if esper.current_world == self._name:
            esper.switch_world(_ESPER_DEFAULT)
        with suppress(KeyError):
            esper.delete_world(self._name)

    def create(self, entity: str, *components: Component, age: int | None = None) -> None:
        """`age` puts an entity that was destroyed back in its old place."""
        if entity in self._numbers:
            raise ValueError(f"there is an entity called {entity} already")
        self._numbers[entity] = esper.create_entity(*components)
        if age is None:
            self._ages[entity] = next(self._births)
        else:
            self._ages[entity], self._in_order = age, False
        for component in components:
            self._index.enter(entity, component, youngest=age is None)
        self._changed(entity)

    def destroy(self, entity: str) -> None:
        if self.on_destroy:
            self.on_destroy(entity)
        number = self._numbers.pop(entity)
        del self._ages[entity]
        components: tuple[Component, ...] = esper.components_for_entity(number)
        for component in components:
            self._index.leave(entity, type(component))
        # Deferred deletion would leave the entity in queries.
        esper.delete_entity(number, immediate=True)
        self._changed(entity)

    def add(self, entity: str, component: Component) -> None:
        """It replaces the entity's component of the same type, if there is one."""
        esper.add_component(self._numbers[entity], component)
        self._index.enter(entity, component, youngest=False)
        self._changed(entity)

    def remove(self, entity: str, kind: type[C]) -> C | None:
        """Returns the component, if the entity had one. The entity stays, even without any."""
        component = self.get(entity, kind)
        if component is not None:
            esper.remove_component(self._numbers[entity], kind)
            self._index.leave(entity, kind)
            self._changed(entity)
        return component

    def touch(self, entity: str) -> None:
        """Says that one of its `watched` components has changed."""
        if self.touched is not None:
            self.touched.add(entity)

    def get(self, entity: str, kind: type[C]) -> C | None:
        component: C | None = self._index.members[kind].get(entity)
        return component

    def one(self, kind: type[C]) -> C:
        """The component of a type that only one entity has."""
        (component,) = self.all(kind).values()
        return component

    def query(
        self, *kinds: type[Component], without: Iterable[type[Component]] = ()
    ) -> dict[str, tuple[Any, ...]]:
        """These components of each entity that has them all, and none of those `without`."""
        columns = [self.all(kind) for kind in kinds]
        shortest = min(columns, key=len)
        entities = list(shortest)
        for column in columns:
            entities = [entity for entity in entities if entity in column]
        for column in map(self.all, without):
            entities = [entity for entity in entities if entity not in column]
        return {entity: tuple([column[entity] for column in columns]) for entity in entities}

    def __contains__(self, entity: str) -> bool:
        return entity in self._numbers

    @property
    def ages(self) -> Mapping[str, int]:
        """By entity, oldest first. Only their order outlasts a restore."""
        if not self._in_order:
            oldest_first = sorted(self._ages.items(), key=itemgetter(1))
            self._ages.clear()
            self._ages.update(oldest_first)
            self._in_order = True
        return self._ages

    def entities(self) -> list[tuple[str, int, tuple[Component, ...]]]:
        """Each entity's id, age and components, oldest first."""
        return [(entity, age, self.components_of(entity)) for entity, age in self.ages.items()]

    def changed_since(self, version: int) -> set[str] | None:
        """The entities that have come, gone, or gained or lost a component. None if there have
        been too many changes to remember."""
        changes = self.version - version
        return set(islice(reversed(self._recent), changes)) if changes <= _CHANGES_KEPT else None

    def _changed(self, entity: str) -> None:
        self.version += 1
        self._parts.pop(entity, None)
        self._recent.append(entity)
        if self.touched is not None:
            self.touched.add(entity)
        if self.on_change:
            self.on_change()
