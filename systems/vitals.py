"""HP and mana. Hits, ticks and scripts all lose HP through `damage`, so there is one way to die."""

from ecs.ratio import Ratio
from systems import hooks, log, statuses
from systems.components import Unit
from systems.engine import Engine
from systems.fields import DamageCause
from systems.units import stat, statuses_of


def damage(
    engine: Engine,
    unit: Unit,
    amount: int,
    cause: DamageCause,
    source: Unit | None = None,
    *,
    type: str = "",
    by: str = "",
    lethal: bool = True,
) -> int:
    """Returns the HP really lost. `by` names the definition that did it."""
    if not unit.hp or unit.id in engine.underway:
        return 0
    source_id = source.id if source else None
    facts = unit.id, source_id, cause, type or None, by or None
    if hooks.BeforeDamage in engine.listeners:
        event = hooks.BeforeDamage(*facts, amount).fire(engine)
        if not unit.hp:
            return 0
        if event.cancel:
            engine.note(log.Blocked(unit.id, "damage"))
            return 0
        amount = event.amount

    before = unit.hp
    if amount >= before and (not lethal or _cheats_death(engine, unit, cause, source_id)):
        lost = before - 1
        if not lethal:
            unit.hp = 1
    else:
        lost = min(amount, before)
        unit.hp = before - lost
    engine.note(log.Damage(unit.id, source_id, cause, by, lost, unit.hp))
    fatal = not unit.hp
    # A hit that a shield took whole is still a hit: it wakes a sleeper.
    if hooks.Damaged in engine.listeners and (lost or cause == "hit"):
        hooks.Damaged(*facts, lost).fire(engine)
    if fatal and not unit.hp:
        _fall(engine, unit, cause, source_id)
    return lost


def _cheats_death(engine: Engine, unit: Unit, cause: DamageCause, source: str | None) -> bool:
    """While the hooks decide, the unit stands at 1 HP, where it can be healed but not hurt."""
    if hooks.BeforeDeath not in engine.listeners:
        return False
    unit.hp = 1
    engine.underway.add(unit.id)
    event = hooks.BeforeDeath(unit.id, source, cause).fire(engine)
    engine.underway.discard(unit.id)
    return event.cancel


def _fall(engine: Engine, unit: Unit, cause: DamageCause, source: str | None) -> None:
    engine.note(log.Fell(unit.id))
    held = statuses_of(engine, unit)
    unit.stages = {}
    unit.guarding = False
    hooks.Died(unit.id, source, cause).fire(engine)
    for status in held:
        statuses.remove(engine, status, "death")


def tick_amount(engine: Engine, unit: Unit, amount: Ratio) -> int:
    """What a tick of this size does to this unit, after a boss's resistance."""
    if not amount.num:
        return 0
    return max(1, amount.num * tick_share(engine, unit) // (100 * amount.den))


def tick_share(engine: Engine, unit: Unit) -> int:
    if not unit.monster:
        return 100
    monster = engine.content.monsters[unit.monster]
    if monster.resist.ticks is not None:
        return monster.resist.ticks
    return engine.tuning.monsters.tick_share.get(monster.rank, 100)


def heal(engine: Engine, unit: Unit, amount: int, cause: str, source: Unit | None = None) -> int:
    """Returns the HP really gained. The fallen need `revive`."""
    if not unit.hp:
        return 0
    source_id = source.id if source else None
    event = hooks.BeforeHeal(unit.id, source_id, cause, amount).fire(engine)
    if event.cancel or not unit.hp:
        engine.note(log.Blocked(unit.id, "heal"))
        return 0
    gained = max(0, min(event.amount, stat(engine, unit, "max_hp") - unit.hp))
    unit.hp += gained
    engine.note(log.Heal(unit.id, gained, unit.hp))
    if gained:
        hooks.Healed(unit.id, source_id, cause, gained).fire(engine)
    return gained


def revive(engine: Engine, unit: Unit, hp: int) -> bool:
    if unit.hp or not unit.tile:
        return False
    unit.hp = max(1, min(hp, stat(engine, unit, "max_hp")))
    engine.note(log.Revive(unit.id, unit.hp))
    hooks.Revived(unit.id).fire(engine)
    return True


def change_mana(engine: Engine, unit: Unit, amount: int) -> int:
    """Returns the real change."""
    if not unit.hp:
        return 0
    change = max(0, min(unit.mana + amount, stat(engine, unit, "max_mana"))) - unit.mana
    unit.mana += change
    engine.note(log.Mana(unit.id, change, unit.mana))
    return change


def restore(engine: Engine, unit: Unit, hp_percent: int = 100, mana: bool = True) -> None:
    """A rest: up again, without harmful statuses, and with at least this share of HP."""
    for status in statuses_of(engine, unit):
        if engine.content.statuses[status.kind].harmful:
            statuses.remove(engine, status, "cured")
    unit.hp = max(unit.hp, 1, stat(engine, unit, "max_hp") * hp_percent // 100)
    if mana:
        unit.mana = stat(engine, unit, "max_mana")
    engine.note(log.Restore(unit.id, unit.hp, unit.mana))
    hooks.Rested(unit.id).fire(engine)
