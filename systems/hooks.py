"""Who hears a hook, and in which order.

A hook about a unit is heard by that unit's owners (its class or monster, trait, talent, gear,
crystals and statuses) and by the run's (rules, quest and biome). Other living units' owners hear it
as `any_<hook>`. A hook about no unit is heard by everyone.

Higher `priority` goes first. Among equals the run's owners come first, then unit by unit from the
oldest, each unit's in the order above, and last all statuses from the oldest.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ecs.components import Crystal, Hero, Status, Unit
from ecs.definitions import Owner
from ecs.fields import Script
from systems.behaviour import Call
from systems.engine import Engine

ANY = "any_"

Event = dict[str, Any]


class Listener(Struct, gc=False):
    holder: Unit | None
    owner: Owner
    entity: Status | Crystal | None
    role: str
    script: Script
    hears_all: bool


def refresh(engine: Engine) -> None:
    """Call whenever an owner comes or goes. Hooks without an owner present then cost nothing."""
    listeners: dict[str, list[Listener]] = {}
    owners = [row for row in _owners(engine) if row[1].on]
    for holder, owner, entity in sorted(owners, key=lambda row: -row[1].priority):
        for hook, listener in _listeners_of(holder, owner, entity):
            listeners.setdefault(hook, []).append(listener)
    engine.listeners = listeners


def status_changed(engine: Engine, status: Status, definition: Owner) -> None:
    """What `refresh` would do when one status has come or gone, without the rest of its work."""
    listeners = engine.listeners = engine.listeners.copy()  # a trial goes back to the old ones
    present = status.id in engine.world
    for hook, listener in _listeners_of(engine.units[status.bearer], definition, status):
        if present:
            others = [*listeners.get(hook, ()), listener]
            others.sort(key=lambda other: -other.owner.priority)
        else:
            others = [other for other in listeners.pop(hook, ()) if other.entity is not status]
        if others:
            listeners[hook] = others


def _listeners_of(
    holder: Unit | None, owner: Owner, entity: Status | Crystal | None
) -> Iterator[tuple[str, Listener]]:
    for role, script in owner.on.items():
        hook = role.removeprefix(ANY)
        yield hook, Listener(holder, owner, entity, role, script, holder is None or hook != role)


def _owners(engine: Engine) -> Iterator[tuple[Unit | None, Owner, Status | Crystal | None]]:
    content, world, units = engine.content, engine.world, engine.units
    for rule in content.rules.values():
        yield None, rule, None
    if engine.in_run and engine.run.quest:
        yield None, content.quests[engine.run.quest], None
    if engine.party.biome:
        yield None, content.biomes[engine.party.biome], None
    heroes, crystals = world.all(Hero), world.all(Crystal).values()
    for unit in units.values():
        if unit.monster:
            yield unit, content.monsters[unit.monster], None
        if hero := heroes.get(unit.id):
            yield unit, content.classes[hero.hero_class], None
            if hero.trait:
                yield unit, content.traits[hero.trait], None
            if hero.talent:
                yield unit, content.talents[hero.talent], None
        for slot in sorted(unit.equipment):
            yield unit, content.items[unit.equipment[slot]], None
        for crystal in crystals:
            if crystal.bearer == unit.id:
                yield unit, content.jobs[crystal.job], crystal
    for status in world.all(Status).values():
        yield units[status.bearer], content.statuses[status.kind], status


def listening(engine: Engine, hook: str, unit: Unit | None) -> Iterator[Listener]:
    """Lazy, so that an owner whom an earlier hook removed is passed over."""
    for listener in engine.listeners.get(hook, ()):
        holder, entity = listener.holder, listener.entity
        if holder is not unit and not (
            (listener.hears_all or unit is None) and (holder is None or holder.hp > 0)
        ):
            continue
        if entity is None or entity.id in engine.world.all(type(entity)):
            yield listener


def tell(engine: Engine, listener: Listener, hook: str, event: Event, query: bool = False) -> None:
    owner, holder = listener.owner, listener.holder
    call = Call(
        engine, listener.script, owner, listener.role, holder, None, (), listener.entity, query
    )
    engine.behaviour.hook(call, hook, event)


def notify(engine: Engine, hook: str, unit: Unit | None = None, **event: Any) -> None:
    if hook in engine.listeners:
        if unit:
            event["unit"] = unit.id
        for listener in listening(engine, hook, unit):
            tell(engine, listener, hook, event)


def intercept(engine: Engine, hook: str, unit: Unit | None, **event: Any) -> Event:
    """Lets each listener change the event. The first to cancel it ends the chain."""
    if hook in engine.listeners:
        if unit:
            event["unit"] = unit.id
        for listener in listening(engine, hook, unit):
            tell(engine, listener, hook, event)
            if event.get("cancel"):
                break
    return event


def query(engine: Engine, hook: str, unit: Unit | None, value: Any, **event: Any) -> Any:
    """`value`, as the listeners leave it."""
    if hook not in engine.listeners:
        return value
    event["value"] = value
    if unit:
        event["unit"] = unit.id
    for listener in listening(engine, hook, unit):
        tell(engine, listener, hook, event, query=True)
    return event["value"]
