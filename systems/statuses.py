"""Adding, counting down and removing statuses. What a status does is in its hooks."""

from ecs.behaviour import Listener
from ecs.hooks import Hook, refresh_listeners_of
from systems import hooks, log
from systems.components import Status, Unit
from systems.engine import Engine
from systems.fields import StatusEnd
from systems.units import clamp_vitals, statuses_of


def find(engine: Engine, unit: Unit, kind: str) -> Status | None:
    for status in engine.world.all(Status).values():
        if status.kind == kind and status.bearer == unit.id:
            return status
    return None


def inflict(
    engine: Engine,
    unit: Unit,
    kind: str,
    source: Unit | None = None,
    level: int = 1,
    turns: int | None = None,
) -> Status | None:
    """Returns the status if it was added or rose in level. Its duration is never reset."""
    if not unit.hp:
        return None
    source_id = source.id if source else None
    if hooks.BeforeStatus in engine.listeners:
        event = hooks.BeforeStatus(unit.id, source_id, kind, level, turns).fire(engine)
        level, turns = event.level, event.turns
        if event.cancel or not (level and unit.hp):
            engine.note(log.Blocked(unit.id, "status", kind))
            return None

    definition = engine.content.statuses[kind]
    if status := find(engine, unit, kind):
        if status.level >= definition.max_level:
            engine.note(log.StatusHeld(unit.id, kind))
            return None
        adjust(engine, status, level=status.level + level)
        return status

    if turns is None and definition.duration:
        low, high = definition.duration[0], definition.duration[-1]
        turns = low if low == high else engine.dice.roll(low, high, "duration")
    level = min(level, definition.max_level)
    status = Status(engine.new_id(kind), kind, unit.id, level, turns, source_id or "", fresh=True)
    engine.world.create(status.id, status)
    engine.note(log.Status(unit.id, kind, level, turns))
    _changed(engine, unit, status, hooks.Applied(unit.id))
    if hooks.StatusAdded in engine.listeners:
        hooks.StatusAdded(unit.id, source_id, kind).fire(engine)
    return status


def adjust(
    engine: Engine, status: Status, level: int | None = None, turns: int | None = None
) -> None:
    """Sets a status's level or turns. Zero of either ends it."""
    if status.id not in engine.world:
        return
    if level == 0 or turns == 0:
        remove(engine, status, "expired")
        return
    before = status.level
    if level is not None:
        status.level = min(level, engine.content.statuses[status.kind].max_level)
    if turns is not None:
        status.turns = turns
    engine.note(
        log.StatusChanged(
            status.bearer, status.kind, status.level, status.level - before, status.turns
        )
    )
    clamp_vitals(engine, engine.units[status.bearer])


def remove(engine: Engine, status: Status, reason: StatusEnd) -> None:
    if status.id not in engine.world:
        return
    unit = engine.units[status.bearer]
    engine.world.destroy(status.id)
    engine.note(log.StatusEnded(unit.id, status.kind, status.level, reason))
    _changed(engine, unit, status, hooks.Ended(unit.id, reason))
    if hooks.StatusRemoved in engine.listeners:
        hooks.StatusRemoved(unit.id, status.kind, reason).fire(engine)


def _changed(engine: Engine, unit: Unit, status: Status, event: Hook) -> None:
    """Updates the listeners, and tells the status alone that it has come or gone."""
    definition = engine.content.statuses[status.kind]
    if not definition.on:
        return
    resized = hooks.StatRead in engine.listeners or hooks.StatRead.name in definition.on
    refresh_listeners_of(engine, unit, definition, status)
    if resized:
        clamp_vitals(engine, unit)
    if script := definition.on.get(event.name):
        event.tell(engine, Listener(unit, definition, status, event.name, script, hears_all=False))


def cure(engine: Engine, unit: Unit, kinds: list[str] | None, own_skill: bool) -> list[str]:
    """Removes the named statuses, or all harmful ones. Returns those that it removed."""
    cured = []
    for status in statuses_of(engine, unit):
        definition = engine.content.statuses[status.kind]
        wanted = definition.harmful if kinds is None else status.kind in kinds
        if wanted and not (definition.hard and own_skill):
            remove(engine, status, "cured")
            cured.append(status.kind)
    if not cured:
        engine.note(log.NothingToCure(unit.id))
    return cured


def count_down(engine: Engine, unit: Unit) -> None:
    """At the end of a unit's turn."""
    for status in engine.world.all(Status).values():
        if status.turns is not None and status.bearer == unit.id and not status.fresh:
            status.turns -= 1
            if not status.turns:
                remove(engine, status, "expired")
