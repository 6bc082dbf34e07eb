"""Adding, counting down and removing statuses. What a status does is in its hooks."""

from ecs.components import Status, Unit
from systems import hooks
from systems.engine import Engine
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
    if "before_status" in engine.listeners:
        event = hooks.intercept(
            engine,
            "before_status",
            unit,
            source=source_id,
            status=kind,
            level=level,
            turns=turns,
            cancel=False,
        )
        level, turns = event["level"], event["turns"]
        if event["cancel"] or not (level and unit.hp):
            engine.note({"kind": "blocked", "unit": unit.id, "what": "status", "status": kind})
            return None

    definition = engine.content.statuses[kind]
    if status := find(engine, unit, kind):
        if status.level >= definition.max_level:
            engine.note({"kind": "status_held", "unit": unit.id, "status": kind})
            return None
        adjust(engine, status, level=status.level + level)
        return status

    if turns is None and definition.duration:
        low, high = definition.duration[0], definition.duration[-1]
        turns = low if low == high else engine.roll(low, high, "duration")
    level = min(level, definition.max_level)
    status = Status(engine.new_id(kind), kind, unit.id, level, turns, source_id or "", fresh=True)
    engine.world.create(status.id, status)
    engine.note({"kind": "status", "unit": unit.id, "status": kind, "level": level, "turns": turns})
    _changed(engine, unit, status, "applied", {})
    hooks.notify(engine, "status_added", unit, source=source_id, status=kind)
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
        {
            "kind": "status_changed",
            "unit": status.bearer,
            "status": status.kind,
            "level": status.level,
            "change": status.level - before,
            "turns": status.turns,
        }
    )
    clamp_vitals(engine, engine.units[status.bearer])


def remove(engine: Engine, status: Status, reason: str) -> None:
    if status.id not in engine.world:
        return
    unit = engine.units[status.bearer]
    engine.world.destroy(status.id)
    engine.note(
        {
            "kind": "status_ended",
            "unit": unit.id,
            "status": status.kind,
            "level": status.level,
            "reason": reason,
        }
    )
    _changed(engine, unit, status, "ended", {"reason": reason})
    hooks.notify(engine, "status_removed", unit, status=status.kind, reason=reason)


def _changed(engine: Engine, unit: Unit, status: Status, hook: str, event: hooks.Event) -> None:
    """Updates the listeners, and tells the status alone that it has come or gone."""
    definition = engine.content.statuses[status.kind]
    if not definition.on:
        return
    resized = "stat" in engine.listeners or "stat" in definition.on
    hooks.status_changed(engine, status, definition)
    if resized:
        clamp_vitals(engine, unit)
    if script := definition.on.get(hook):
        listener = hooks.Listener(unit, definition, status, hook, script, hears_all=False)
        hooks.tell(engine, listener, hook, {"unit": unit.id, **event})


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
        engine.note({"kind": "nothing_to_cure", "unit": unit.id})
    return cured


def count_down(engine: Engine, unit: Unit) -> None:
    """At the end of a unit's turn."""
    for status in engine.world.all(Status).values():
        if status.turns is not None and status.bearer == unit.id and not status.fresh:
            status.turns -= 1
            if not status.turns:
                remove(engine, status, "expired")
