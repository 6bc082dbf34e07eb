"""Whom a skill or an item may be aimed at."""

from collections.abc import Iterator, Sequence

from ecs.components import Unit
from systems import units
from systems.battle import grid
from systems.engine import Engine
from systems.processor import Command, Refused

# The target kinds whose commands name a unit, and how a refusal describes each.
AIMED = {
    "enemy": "a living enemy",
    "ally": "a living ally",
    "fallen_ally": "a fallen ally",
    "any_ally": "an ally",
}


def fits(unit: Unit, kind: str, target: Unit) -> bool:
    if kind == "enemy":
        return target.hp > 0 and target.side != unit.side
    if target.side != unit.side or not target.tile:
        return False
    return kind == "any_ally" or (target.hp > 0) == (kind == "ally")


def eligible(engine: Engine, unit: Unit, kind: str) -> list[Unit]:
    """By tile, whatever the reach."""
    if kind == "enemy":
        return units.enemies(engine, unit)
    found = [other for other in engine.units.values() if fits(unit, kind, other)]
    return sorted(found, key=lambda other: other.tile)


def candidates_for(engine: Engine, unit: Unit, stem: Command, kind: str) -> Iterator[Command]:
    """One command for each target. With none, the bare command, whose refusal says so."""
    targets = eligible(engine, unit, kind) if kind in AIMED else []
    if not targets:
        yield stem
    for target in targets:
        yield (*stem, target.id)


def aim(engine: Engine, unit: Unit, kind: str, reach: str, words: Sequence[str]) -> Unit | None:
    """The unit that a command's last words name; None for a group. Raises Refused."""
    if kind not in AIMED:
        if words:
            raise Refused("That takes no target.")
        return unit if kind == "self" else None
    target = engine.units.get(words[0]) if len(words) == 1 else None
    if target is None or not fits(unit, kind, target):
        raise Refused(f"That needs {AIMED[kind]} as its target.")
    melee = reach == "melee" and kind == "enemy"
    if melee and (reason := grid.out_of_melee(engine, unit.tile, target)):
        raise Refused(reason)
    return target


def targets_of(engine: Engine, unit: Unit, kind: str, target: Unit | None) -> list[Unit]:
    if target:
        return [target]
    friends = units.allies(engine, unit) if kind in ("all_allies", "everyone") else []
    foes = units.enemies(engine, unit) if kind in ("all_enemies", "everyone") else []
    return foes + friends
