"""Hooks: typed events that the rules fire, and content hears.

An event with a field `unit` is about that entity. The owners that it holds hear it, and so do those
of the game as a whole; those that others hold hear it as `any_<hook>`. Everyone hears other events.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import astuple

from ecs.behaviour import Bearer, Listener
from ecs.components import Handled
from ecs.definitions import ComponentOwner, Owner
from ecs.engine import Engine, Ownership
from ecs.schemas import WORLD
from ecs.words import snake_case

ANY = "any_"


class Hook(Struct, gc=False):
    """A subclass is a hook, and an instance is one event. Its docstring and the `Doc` of each field
    are its reference."""

    name: ClassVar[str]
    is_query: ClassVar[bool] = False
    only_for: ClassVar[str] = ""  # the kind of content that is told it directly, and alone

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", snake_case(cls.__name__))

    def fire(self, engine: Engine) -> Self:
        """Returns the event as the listeners leave it. The first to cancel it ends the chain."""
        if type(self) in engine.listeners:
            for listener in self.listeners(engine):
                self.tell(engine, listener)
                if getattr(self, "cancel", False):
                    break
        return self

    def listeners(self, engine: Engine) -> Iterator[Listener]:
        """Lazy, so that an owner whom an earlier hook removed is passed over."""
        subject = getattr(self, "unit", None)
        for listener in engine.listeners.get(type(self), ()):
            holder, entity = listener.holder, listener.entity
            if holder is not None and holder.id != subject:
                overhears = listener.hears_all or subject is None
                if not (overhears and engine.is_about(holder)):
                    continue
            if entity is None:
                if isinstance(listener.owner, ComponentOwner):
                    yield from _bearers(engine, listener, subject)
                else:
                    yield listener
            elif entity.id in engine.world.all(type(entity)):
                yield listener

    def objection(self, engine: Engine) -> str | None:
        """Why the event cannot be as a listener has just made it, if it cannot."""
        return None

    def tell(self, engine: Engine, listener: Listener) -> None:
        script, owner, role = listener.script, listener.owner, listener.role
        call = engine.call_type(
            engine, script, owner, role, listener.holder, None, (), listener.entity, self.is_query
        )
        engine.behaviour.hook(call, self)


def _bearers(engine: Engine, listener: Listener, subject: str | None) -> Iterator[Listener]:
    """A component's listener, once for each entity that has the component and hears the event. One
    that nobody holds hears of every holder, as the owners of the game as a whole do."""
    world, (_, owner, _, role, script, hears_all) = engine.world, astuple(listener)
    kind = world.catalogue.named[owner.id]
    only_its_own = subject and not hears_all and engine.holder_of(subject) is None
    for entity in dict.fromkeys((WORLD, subject)) if only_its_own else world.all(kind):
        if entity and world.get(entity, kind) is not None:
            holder = engine.holder_of(entity)
            overhears = hears_all or subject is None
            if holder is None or holder.id == subject or (overhears and engine.is_about(holder)):
                yield Listener(holder, owner, Bearer(entity), role, script, hears_all)


class Query(Hook):
    """A query may neither roll nor change anything."""

    is_query = True


class Interceptor(Hook):
    """These come first. Cancelling ends the chain."""


class Notification(Hook):
    """These come afterwards."""


def roles(hooks: Iterable[type[Hook]], kind: str) -> list[str]:
    """The keys allowed in the `on` table of this kind of definition."""
    names = []
    for hook in hooks:
        if hook.only_for in ("", kind):
            names.append(hook.name)
        if not hook.only_for and "unit" in hook.__struct_fields__:
            names.append(ANY + hook.name)
    return names


def refresh_listeners(engine: Engine) -> None:
    """Call whenever an owner comes or goes. Hooks without an owner present then cost nothing."""
    listeners: dict[type, list[Listener]] = {}
    owners: list[Ownership] = [(None, each, None) for each in engine.content.component_owners]
    owners += [row for row in engine.owners() if row[1].on]
    owners.sort(key=lambda row: -row[1].priority)
    by_role = engine.rules.by_role
    for holder, owner, entity in owners:
        for role, script in owner.on.items():
            hook, hears_all = by_role[role]
            listener = Listener(holder, owner, entity, role, script, hears_all)
            listeners.setdefault(hook, []).append(listener)
    engine.listeners = listeners


def refresh_listeners_of(engine: Engine, holder: Any, owner: Owner, entity: Handled) -> None:
    """The quick way, for when one entity has gone, or has come as the last of the owners."""
    listeners = engine.listeners = engine.listeners.copy()  # a trial goes back to the old ones
    present = entity.id in engine.world
    for role, script in owner.on.items():
        hook, hears_all = engine.rules.by_role[role]
        if present:
            listener = Listener(holder, owner, entity, role, script, hears_all)
            others = [*listeners.get(hook, ()), listener]
            others.sort(key=lambda other: -other.owner.priority)
        else:
            others = [other for other in listeners.pop(hook, ()) if other.entity is not entity]
        if others:
            listeners[hook] = others
