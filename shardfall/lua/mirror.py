"""Mods' components between the world, which has them, and their working copy in Lua.

Crossing over for each field would make a sweep slow. So Lua has a copy of them all, made when a
script first needs it, and tells the world at once of every change but one to a number or a boolean.
Those are fetched when somebody needs them: for a snapshot, or before a trial. trusted/store.lua is
the other half.
"""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from typing import Any

from msgspec.structs import astuple

from ecs.behaviour import Call
from ecs.components import Cursor
from ecs.schemas import WORLD, Declared, declared_types
from ecs.world import World
from shardfall.lua import saved
from shardfall.lua.api import handle_name
from shardfall.lua.limits import MAX_ENTITIES, MAX_WORLD
from shardfall.lua.sandbox import Sandbox, from_lua
from shardfall.support.schema import Invalid

# With the number of arguments of each.
SERVICES = {"spawn": 1, "despawn": 1, "add": 2, "remove": 2, "set": 3, "age": 1, "kind": 1}

_PLAIN = "entity"  # the kind of handle for what is not the game's own
SPAWNED = "e#"  # how its id starts
_NAMING = 10  # bytes beside a name: a number, or the length of a text


def unsent_fields(kind: type[Declared]) -> list[str]:
    return [name for name, default in kind.schema.fields.items() if not isinstance(default, str)]


@cache
def _least_size(kind: type[Declared]) -> int:
    return sum(len(name) + _NAMING for name in (kind.__name__, *kind.attributes))


def _size_of(component: Declared) -> int:
    texts = [value.encode() for value in astuple(component) if type(value) is str]
    return _least_size(type(component)) + sum(map(len, texts))


@cache
def _default(kind: type[Declared]) -> Declared:
    return kind.of({})


@cache
def _default_size(kind: type[Declared]) -> int:
    return _size_of(_default(kind))


class Mirror:
    """One game's. The SERVICES answer Lua: a change that cannot be made, with a complaint."""

    def __init__(self, world: World) -> None:
        self._world, self._cursor = world, world.one(Cursor)
        self._sandbox: Sandbox | None = None  # that has the copy
        self._store: Any = None
        self._foci: list[tuple[Any, str, bool]] = []  # of the running scripts, the outermost first
        self._size: int | None = None  # of all mods' components, once it has been needed
        self._restructured = False  # since the last fetch
        world.on_destroy = self._on_destroy

    def around(self, sandbox: Sandbox, call: Call, run: Callable[[], Any]) -> Any:
        depth = self.enter(sandbox, call)
        try:
            return run()
        finally:
            self.leave(sandbox, depth)

    def enter(self, sandbox: Sandbox, call: Call) -> int:
        """Has a script see this game's entities. Returns what `leave` takes to undo that."""
        if sandbox is not self._sandbox:
            self.fetch()
            self.drop()
            self._foci.clear()
            self._load(sandbox)
        self._foci.append((self._store, call.script.mod, call.query))
        sandbox.module("entities")["focus"](*self._foci[-1])
        return len(self._foci) - 1

    def leave(self, sandbox: Sandbox, depth: int = -1) -> None:
        del self._foci[depth:]
        focus = self._foci[-1] if self._foci else (None, "", False)
        sandbox.module("entities")["focus"](*focus)

    def fetch(self) -> None:
        """Brings the world up to date."""
        self._restructured = False
        if not self._in_lua("has_changes"):
            return
        get, touch = self._world.get, self._world.touch
        for kind in self._types():
            attributes = [kind.attributes[name] for name in unsent_fields(kind)]
            values = iter(self._in_lua("take_changes", kind.__name__).values())
            for entity in values:
                component = get(entity, kind)
                for attribute in attributes:
                    setattr(component, attribute, next(values))
                touch(entity)

    def has_changes(self) -> bool:
        return self._restructured or bool(self._in_lua("has_changes"))

    def drop(self) -> None:
        """Forgets the copy, with what has not been fetched."""
        self._in_lua("release")
        self._sandbox = self._store = self._size = None
        self._restructured = False

    def put(self, entity: str, component: Declared, field: str, text: str) -> str | None:
        """Sets a text, or a table's. Returns the complaint, if it cannot."""
        kind = type(component)
        if field in kind.tables and text[:1] not in ("[", "{"):
            return f"{kind.__name__}.{field}: expected a table, got a definition"
        if self._world.get(entity, kind) is not component:
            return None  # it has gone since
        attribute = kind.attributes[field]
        growth = len(text.encode()) - len(getattr(component, attribute).encode())
        if complaint := self._grow(growth):
            return complaint
        setattr(component, attribute, text)
        self._world.touch(entity)
        return None

    # The services.

    def spawn(self, names: str) -> list[int | str] | str:
        """Its id and age. Its components are at their defaults."""
        world, named = self._world, self._world.catalogue.named
        if len(world.ages) >= MAX_ENTITIES:
            return f"a game may have {MAX_ENTITIES} entities at most"
        kinds = [named[name] for name in names.split()]
        if complaint := self._grow(sum(map(_default_size, kinds))):
            return complaint
        self._cursor.serial += 1
        entity = f"{SPAWNED}{self._cursor.serial}"
        world.create(entity, *[copy(_default(kind)) for kind in kinds])
        return [entity, world.ages[entity]]

    def despawn(self, entity: str) -> int:
        self._world.destroy(entity)
        self._restructured = True
        return 0

    def add(self, entity: str, name: str) -> int | str:
        """The entity's age."""
        kind = self._type_named(name)
        self.remove(entity, name)
        if complaint := self._grow(_default_size(kind)):
            return complaint
        self._world.add(entity, copy(_default(kind)))
        return self._world.ages[entity]

    def remove(self, entity: str, name: str) -> int:
        kind = self._type_named(name)
        if (component := self._world.get(entity, kind)) is not None:
            self._grow(-_size_of(component))
            self._world.remove(entity, kind)
        return 0

    def set(self, entity: str, name: str, texts: Any) -> int | str:
        kind = self._type_named(name)
        component = self._world.get(entity, kind)
        assert component is not None
        try:
            for field, value in from_lua(texts).items():
                text = value
                if field in kind.tables:
                    text = saved.dump(value, f"{name}.{field}") or "{}"
                if complaint := self.put(entity, component, field, text):
                    return complaint
        except Invalid as invalid:
            return str(invalid)
        return 0

    def age(self, entity: str) -> int | None:
        return self._world.ages.get(entity)

    def kind(self, entity: str) -> str:
        """Of its handle."""
        if not entity.startswith(SPAWNED):
            for kind in self._world.catalogue.handled:
                if self._world.get(entity, kind) is not None:
                    return handle_name(kind)
        return _PLAIN

    # The rest.

    def _types(self) -> list[type[Declared]]:
        return declared_types(self._world.catalogue.watched)

    def _type_named(self, name: str) -> type[Declared]:
        kind: Any = self._world.catalogue.named[name]
        declared: type[Declared] = kind
        return declared

    def _in_lua(self, function: str, *arguments: Any) -> Any:
        sandbox = self._sandbox
        return sandbox.direct("store", function, self._store, *arguments) if sandbox else None

    def _grow(self, size: int) -> str | None:
        if self._size is None:
            world = self._world
            everything = (each for kind in self._types() for each in world.all(kind).values())
            self._size = sum(map(_size_of, everything))
        if size > 0 and self._size + size > MAX_WORLD:
            return f"all mods' components together may hold {MAX_WORLD >> 20} MB at most"
        self._size += size
        self._restructured = True
        return None

    def _on_destroy(self, entity: str) -> None:
        for component in self._world.components_of(entity):
            if isinstance(component, Declared):
                self._grow(-_size_of(component))
        if not entity.startswith(SPAWNED):  # or else it is Lua that has asked
            self._in_lua("forget", self.kind(entity), entity)

    def _load(self, sandbox: Sandbox) -> None:
        self._sandbox, self._store = sandbox, sandbox.direct("store", "new")
        world = self._world
        bearers = {entity for kind in self._types() for entity in world.all(kind)}
        ages = {
            entity: age
            for entity, age in world.ages.items()
            if entity in bearers or entity.startswith(SPAWNED) or entity == WORLD
        }
        self._in_lua("load_entities", list(ages), self._kinds(ages), list(ages.values()))
        for kind in self._types():
            rows = world.all(kind)
            columns = zip(*map(astuple, rows.values()), strict=True)
            named = zip(kind.attributes, columns, strict=False)  # without rows there are no columns
            values = {name: list(column) for name, column in named if name not in kind.tables}
            self._in_lua("load_rows", kind.__name__, list(rows), self._kinds(rows), values)

    def _kinds(self, entities: Iterable[str]) -> list[str]:
        return list(map(self.kind, entities))
