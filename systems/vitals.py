"""HP and mana. Hits, ticks and scripts all lose HP through `damage`, so there is one way to die."""

from ecs.components import Unit
from ecs.ratio import Ratio
from systems import hooks, statuses
from systems.engine import Engine
from systems.units import stat, statuses_of


def damage(
    engine: Engine,
    unit: Unit,
    amount: int,
    cause: str,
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
    if "before_damage" in engine.listeners:
        event = hooks.intercept(
            engine,
            "before_damage",
            unit,
            source=source_id,
            amount=amount,
            cause=cause,
            type=type or None,
            by=by or None,
            cancel=False,
        )
        if not unit.hp:
            return 0
        if event["cancel"]:
            engine.note({"kind": "blocked", "unit": unit.id, "what": "damage"})
            return 0
        amount = event["amount"]

    before = unit.hp
    if amount >= before and (not lethal or _cheats_death(engine, unit, cause, source_id)):
        lost = before - 1
        if not lethal:
            unit.hp = 1
    else:
        lost = min(amount, before)
        unit.hp = before - lost
    engine.note(
        {
            "kind": "damage",
            "unit": unit.id,
            "source": source_id,
            "cause": cause,
            "by": by,
            "amount": lost,
            "hp": unit.hp,
        }
    )
    fatal = not unit.hp
    # A hit that a shield took whole is still a hit: it wakes a sleeper.
    if "damaged" in engine.listeners and (lost or cause == "hit"):
        hooks.notify(
            engine,
            "damaged",
            unit,
            source=source_id,
            amount=lost,
            cause=cause,
            type=type or None,
            by=by or None,
        )
    if fatal and not unit.hp:
        _fall(engine, unit, cause, source_id)
    return lost


def _cheats_death(engine: Engine, unit: Unit, cause: str, source: str | None) -> bool:
    """While the hooks decide, the unit stands at 1 HP, where it can be healed but not hurt."""
    if "before_death" not in engine.listeners:
        return False
    unit.hp = 1
    engine.underway.add(unit.id)
    event = hooks.intercept(engine, "before_death", unit, source=source, cause=cause, cancel=False)
    engine.underway.discard(unit.id)
    return bool(event["cancel"])


def _fall(engine: Engine, unit: Unit, cause: str, source: str | None) -> None:
    engine.note({"kind": "fell", "unit": unit.id})
    held = statuses_of(engine, unit)
    unit.stages = {}
    unit.guarding = False
    hooks.notify(engine, "died", unit, source=source, cause=cause)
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
    event = hooks.intercept(
        engine, "before_heal", unit, source=source_id, amount=amount, cause=cause, cancel=False
    )
    if event["cancel"] or not unit.hp:
        engine.note({"kind": "blocked", "unit": unit.id, "what": "heal"})
        return 0
    gained: int = max(0, min(event["amount"], stat(engine, unit, "max_hp") - unit.hp))
    unit.hp += gained
    engine.note({"kind": "heal", "unit": unit.id, "amount": gained, "hp": unit.hp})
    if gained:
        hooks.notify(engine, "healed", unit, source=source_id, amount=gained, cause=cause)
    return gained


def revive(engine: Engine, unit: Unit, hp: int) -> bool:
    if unit.hp or not unit.tile:
        return False
    unit.hp = max(1, min(hp, stat(engine, unit, "max_hp")))
    engine.note({"kind": "revive", "unit": unit.id, "hp": unit.hp})
    hooks.notify(engine, "revived", unit)
    return True


def change_mana(engine: Engine, unit: Unit, amount: int) -> int:
    """Returns the real change."""
    if not unit.hp:
        return 0
    change = max(0, min(unit.mana + amount, stat(engine, unit, "max_mana"))) - unit.mana
    unit.mana += change
    engine.note({"kind": "mana", "unit": unit.id, "amount": change, "mana": unit.mana})
    return change


def restore(engine: Engine, unit: Unit, hp_percent: int = 100, mana: bool = True) -> None:
    """A rest: up again, without harmful statuses, and with at least this share of HP."""
    for status in statuses_of(engine, unit):
        if engine.content.statuses[status.kind].harmful:
            statuses.remove(engine, status, "cured")
    unit.hp = max(unit.hp, 1, stat(engine, unit, "max_hp") * hp_percent // 100)
    if mana:
        unit.mana = stat(engine, unit, "max_mana")
    engine.note({"kind": "restore", "unit": unit.id, "hp": unit.hp, "mana": unit.mana})
