"""What a unit can do with an action: which commands are allowed, and what each does."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from ecs.components import HEROES, Crystal, Unit
from ecs.definitions import ItemDef, SkillDef
from systems import crystals, hooks, inventory, units
from systems.battle import grid, hits, stage_cap, stages
from systems.battle.targets import aim, candidates_for, targets_of
from systems.behaviour import Call
from systems.engine import Engine
from systems.processor import Command, Refused, not_now, number


class Action(Struct, gc=False):
    """A command that the rules have accepted."""

    kind: str
    unit: Unit
    target: Unit | None = None
    skill: SkillDef | None = None
    item: ItemDef | None = None
    mana: int = 0
    tile: int = 0


def skills_of(engine: Engine, unit: Unit) -> list[str]:
    abilities = crystals.abilities_of(engine, unit)
    return list(dict.fromkeys(unit.skills + abilities)) if abilities else unit.skills


def weapon(engine: Engine, unit: Unit) -> tuple[str, str]:
    """The type and reach of a unit's basic attack."""
    unarmed = engine.tuning.battle.unarmed_type
    if "weapon" in unit.equipment:
        item = engine.content.items[unit.equipment["weapon"]]
        return item.type or unarmed, item.reach
    if unit.monster:
        monster = engine.content.monsters[unit.monster]
        return monster.attack_type or unarmed, monster.reach
    return unarmed, "melee"


def cost(engine: Engine, unit: Unit, skill: SkillDef) -> int:
    mana: int = hooks.query(engine, "cost", unit, skill.mana, skill=skill.id)
    return mana


def candidates(engine: Engine, unit: Unit) -> Iterator[Command]:
    yield from candidates_for(engine, unit, ("attack",), "enemy")
    for skill in skills_of(engine, unit):
        yield from candidates_for(
            engine, unit, ("skill", skill), engine.content.skills[skill].target
        )
    if unit.side == HEROES:
        for item in inventory.usable_items(engine):
            yield from candidates_for(engine, unit, ("item", item.id), item.target)
    yield ("defend",)
    for tile in grid.NEIGHBOURS[unit.tile]:
        yield ("move", str(tile))
    if unit.side == HEROES:
        yield ("flee",)
    yield ("wait",)


def accept(engine: Engine, unit: Unit, command: Command) -> Action:
    """Raises Refused, having changed nothing and rolled no dice."""
    match command:
        case ("skill", skill_id, *words):
            return _accept_skill(engine, unit, skill_id, words)
        case ("attack", *words):
            action = Action("attack", unit)
            action.target = aim(engine, unit, "enemy", weapon(engine, unit)[1], words)
        case ("item", item_id, *words) if unit.side == HEROES:
            item = inventory.held_usable(engine, item_id)
            action = Action(
                "item", unit, aim(engine, unit, item.target, "ranged", words), item=item
            )
            inventory.check_usable(engine, item, unit, action.target)
        case ("move", word):
            action = Action("move", unit, tile=number(word, 1, 6, "tile"))
            if action.tile not in grid.NEIGHBOURS[unit.tile]:
                raise Refused(f"Tile {action.tile} is not next to tile {unit.tile}.")
            if action.tile not in units.free_tiles(engine, unit.side):
                raise Refused(f"Tile {action.tile} is taken.")
        case ("flee",) if unit.side == HEROES:
            if not can_flee(engine):
                raise Refused("There is no escape from this battle.")
            action = Action("flee", unit)
        case ("defend",):
            action = Action("defend", unit)
        case ("wait",):
            return Action("wait", unit)  # never banned, so every prompt has a legal command
        case ("item" | "flee", *_) if unit.side != HEROES:
            raise Refused("Only the heroes' side has items, or can flee.")
        case _:
            raise not_now(command)
    if "can_act" in engine.listeners:
        _check_bans(engine, action)
    return action


def _accept_skill(engine: Engine, unit: Unit, skill_id: str, words: list[str]) -> Action:
    skill = engine.content.skills.get(skill_id)
    if skill is None or (skill_id not in unit.skills and skill_id not in skills_of(engine, unit)):
        raise Refused(f"{unit.name} does not have {skill.name if skill else skill_id} ready.")
    mana = cost(engine, unit, skill) if "cost" in engine.listeners else skill.mana
    if mana > unit.mana:
        raise Refused(f"Not enough mana: {skill.name} costs {mana}.")
    target = aim(engine, unit, skill.target, skill.reach, words)
    action = Action("skill", unit, target, skill, None, mana)
    if "can_act" in engine.listeners:
        _check_bans(engine, action)
    if skill.usable:
        targets = targets_of(engine, unit, skill.target, target)
        call = Call(engine, skill.usable, skill, "usable", unit, target, targets, query=True)
        if (reason := engine.behaviour.refusal(call)) is not None:
            raise Refused(reason or f"{skill.name} cannot be used now.")
    if stage_cap.anyone_at_it(engine):
        stage_cap.check(engine, unit, partial(use_skill, engine, unit, skill, target))
    return action


def is_ready(engine: Engine, unit: Unit, skill: SkillDef) -> bool:
    """Whether the unit could use the skill, given a target."""
    try:
        _check_bans(engine, Action("skill", unit, skill=skill))
    except Refused:
        return False
    return cost(engine, unit, skill) <= unit.mana


def _check_bans(engine: Engine, action: Action) -> None:
    answer = hooks.query(engine, "can_act", action.unit, True, **_described(action))
    if answer is not True:
        raise Refused(answer or f"{action.unit.name} cannot do that now.")


def _described(action: Action) -> hooks.Event:
    return {
        "action": action.kind,
        "skill": action.skill.id if action.skill else None,
        "item": action.item.id if action.item else None,
        "target": action.target.id if action.target else None,
    }


def perform(engine: Engine, action: Action) -> None:
    unit = action.unit
    if "before_action" in engine.listeners and not _goes_ahead(engine, action):
        engine.note({"kind": "interrupted", "unit": unit.id})
        return
    unit.mana = unit.mana - action.mana if unit.mana > action.mana else 0
    entry = _described(action)
    entry["kind"], entry["unit"], entry["mana"] = "action", unit.id, action.mana
    engine.note(entry)

    if action.skill:
        use_skill(engine, unit, action.skill, action.target)
        if engine.world.all(Crystal):
            crystals.practise(engine, unit, action.skill.id)
    elif action.item:
        inventory.use(engine, action.item, unit, action.target)
    elif action.target:
        hits.attack(engine, unit, action.target, hits.Blow(type=weapon(engine, unit)[0]), [])
    elif action.kind == "defend":
        unit.guarding = True
    elif action.kind == "move" and action.tile in units.free_tiles(engine, unit.side):
        grid.place(engine, unit, action.tile)
    elif action.kind == "flee":
        _flee(engine, unit)
    if "acted" in engine.listeners and unit.hp:
        hooks.notify(engine, "acted", unit, **_described(action))


def _goes_ahead(engine: Engine, action: Action) -> bool:
    event = hooks.intercept(
        engine, "before_action", action.unit, cancel=False, **_described(action)
    )
    if action.target:
        action.target = engine.units.get(event["target"], action.target)
    return not event["cancel"] and action.unit.hp > 0


def use_skill(
    engine: Engine, unit: Unit, skill: SkillDef, target: Unit | None, caller: Call | None = None
) -> None:
    """`caller` is the script that uses the skill as a part of its own deed."""
    targets = [target] if target else targets_of(engine, unit, skill.target, None)
    call = Call(engine, skill.use, skill, "use", unit, target, targets)
    if caller:
        call.felled = caller.felled
    engine.behaviour.run(call)


def can_flee(engine: Engine) -> bool:
    assert engine.battle
    monsters, ranks = engine.content.monsters, engine.tuning.monsters.no_escape_from
    return not engine.battle.no_escape and not any(
        unit.hp and unit.side != HEROES and unit.monster and monsters[unit.monster].rank in ranks
        for unit in engine.units.values()
    )


def _flee(engine: Engine, unit: Unit) -> None:
    """The chance scales with the runner's speed against the fastest enemy's."""
    assert engine.battle
    tuning = engine.tuning.battle
    fastest = max([1] + [stages.pace(engine, enemy) for enemy in units.enemies(engine, unit)])
    chance = tuning.flee_chance * stages.pace(engine, unit) // fastest
    escaped = engine.chance(
        max(tuning.min_flee_chance, min(chance, tuning.max_flee_chance)), "flee"
    )
    engine.note({"kind": "flee", "unit": unit.id, "escaped": escaped})
    if escaped:
        engine.battle.outcome = "fled"
