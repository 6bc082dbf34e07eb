"""Whom a skill or an item may be aimed at."""

from collections.abc import Sequence

from ecs.commands import Command, Label, Refused
from systems import grid, units
from systems.components import Unit
from systems.definitions import ItemDef, SkillDef
from systems.engine import Call, Engine

OUT_OF_REACH = "reach"  # a refusal's code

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


def aimed_commands(engine: Engine, stem: Command, kind: str) -> list[Command]:
    """The actor's command with each of those as its last word."""
    return [(*stem, unit.id) for unit in eligible(engine, engine.actor, kind)]


def aims(engine: Engine, unit: Unit, kind: str) -> list[Command]:
    """A command's last word for each target. With none, no word: the refusal will say why."""
    targets = eligible(engine, unit, kind) if kind in AIMED else []
    return [(target.id,) for target in targets] or [()]


def aimed_label(engine: Engine, unit: Unit, kind: str, label: Label, words: Sequence[str]) -> Label:
    """With one possible target there is nothing more to ask. Several get a submenu."""
    target = words[0] if words else engine.cursor.actor
    if len(aims(engine, unit, kind)) > 1:
        label.title = f"{label.text}: choose a target"
        return Label(engine.units[target].name, under=label, forecast=target)
    if target != engine.cursor.actor:
        label.text += f" -> {engine.units[target].name}"
    label.forecast = target
    return label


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
        raise Refused(reason, OUT_OF_REACH)
    return target


def targets_of(engine: Engine, unit: Unit, kind: str, target: Unit | None) -> list[Unit]:
    if target:
        return [target]
    friends = units.allies(engine, unit) if kind in ("all_allies", "everyone") else []
    foes = units.enemies(engine, unit) if kind in ("all_enemies", "everyone") else []
    return foes + friends


def check_usable(engine: Engine, used: SkillDef | ItemDef, user: Unit, target: Unit | None) -> None:
    """Asks its `usable` function. Raises Refused."""
    if used.usable:
        targets = targets_of(engine, user, used.target, target)
        call = Call(engine, used.usable, used, "usable", user, target, targets, query=True)
        if (reason := engine.behaviour.refusal(call)) is not None:
            raise Refused(reason or f"{used.name} cannot be used now.")
