"""How a unit that nobody commands picks its action."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ecs.commands import AGAIN, Deed, Refused
from systems import grid, hooks, units
from systems.battle import actions, field
from systems.battle.actions import ActionDef
from systems.battle.commands import ATTACK, DEFEND, MOVE, SKILL, WAIT
from systems.components import Battle, Intent, Unit
from systems.engine import Engine
from systems.targets import AIMED, eligible

_Aim = Callable[[str], Deed | None]  # an attempt that still lacks its target


def act(engine: Engine, unit: Unit) -> None:
    """`unit` is the actor. It follows a free action with an attack."""
    if (_intended(engine, unit) or _decide(engine, unit))() is AGAIN:
        unit.plan = "attack"
        _decide(engine, unit)()


def plan_late(engine: Engine, unit: Unit) -> Deed | None:
    """What the `plan` hooks announce for the actor, who has not planned ahead."""
    before = engine.world.get(unit.id, Intent)
    hooks.Plan(unit.id, engine.world.one(Battle).round, False, []).fire(engine)
    is_new = unit.hp and engine.world.get(unit.id, Intent) is not before
    return _intended(engine, unit) if is_new else None


def is_announced(engine: Engine, unit: Unit) -> bool:
    return unit.id in engine.world.all(Intent)


def roll_early(engine: Engine, unit: Unit) -> None:
    """All the dice that its next decision may need. Its table is rolled once a round."""
    same_round = unit.plan if unit.id in engine.cursor.queue else ""
    unit.next_plan = same_round or engine.dice.weighted(_table(engine, unit), "tactic")
    unit.next_die = engine.dice.roll(1, 6, "tile")


def _intended(engine: Engine, unit: Unit) -> Deed | None:
    """What has been announced, if the rules allow it: at its target, or else at its tiles."""
    intent = engine.world.all(Intent).get(unit.id)
    if intent is None:
        return None
    skill = engine.content.skills.get(intent.skill)
    if intent.action == "move":
        return attempt(engine, MOVE, str(intent.tiles[0])) if intent.tiles else None
    if intent.action in ("defend", "wait"):
        return attempt(engine, DEFEND if intent.action == "defend" else WAIT)
    if skill and skill.target not in AIMED:
        return attempt(engine, SKILL, skill.id)
    aim_at = (
        partial(attempt, engine, SKILL, skill.id) if skill else partial(attempt, engine, ATTACK)
    )
    targets = eligible(engine, unit, skill.target if skill else "enemy")
    targets.sort(key=lambda each: (each.id != intent.target, each.tile not in intent.tiles))
    return _first_allowed(aim_at, targets)


def _decide(engine: Engine, unit: Unit) -> Deed:
    unit.plan = unit.next_plan or unit.plan or engine.dice.weighted(_table(engine, unit), "tactic")
    action = None
    if unit.plan == "special":
        action = _special(engine, unit)
    elif unit.plan == "move":
        action = _movement(engine, unit)
    return (
        action
        or _strike(engine, unit, partial(attempt, engine, ATTACK), actions.weapon(engine, unit)[1])
        or attempt(engine, DEFEND)
        or WAIT.accept(engine)
    )


def attempt(engine: Engine, command: ActionDef, *arguments: str) -> Deed | None:
    """The actor's action, if the rules allow it."""
    try:
        return command.accept(engine, *arguments)
    except Refused:
        return None


def _table(engine: Engine, unit: Unit) -> dict[str, int]:
    own = engine.content.monsters[unit.monster].tactics if unit.monster else {"attack": 1}
    weights: dict[Any, int] = own or engine.tuning.monsters.tactics
    table = {plan: weights.get(plan, 0) for plan in ("attack", "special", "move")}
    if not unit.skills:
        table["special"] = 0
    return table if any(table.values()) else {"attack": 1}


def _special(engine: Engine, unit: Unit) -> Deed | None:
    """A monster's special is its first skill. One that it cannot use gives way to an attack."""
    if not unit.skills:
        return None
    skill = engine.content.skills[unit.skills[0]]
    use = partial(attempt, engine, SKILL, skill.id)
    if skill.target not in AIMED:
        return use()
    if skill.target == "enemy":
        ready = SKILL.is_ready(engine, skill)
        return _strike(engine, unit, use, skill.reach) if ready else None
    friends = eligible(engine, unit, skill.target)
    friends.sort(key=lambda ally: 1000 * ally.hp // units.stat(engine, ally, "max_hp"))
    return _first_allowed(use, friends)


def _movement(engine: Engine, unit: Unit) -> Deed | None:
    """Back if hurt, else right, else left."""
    tiles = []
    if unit.tile in grid.FRONT_ROW and unit.hp < units.stat(engine, unit, "max_hp"):
        tiles.append(grid.behind(unit.tile))
    tiles += [tile for tile in (unit.tile + 1, unit.tile - 1) if tile in grid.NEIGHBOURS[unit.tile]]
    for tile in tiles:
        if action := attempt(engine, MOVE, str(tile)):
            return action
    return None


def _strike(engine: Engine, unit: Unit, aim_at: _Aim, reach: str) -> Deed | None:
    enemies = units.enemies(engine, unit)
    if not enemies:
        return None
    target = _mark(engine, unit, enemies, reach)
    if _reaches(engine, unit.tile, target, reach):
        # A hook, such as a taunt, may forbid the mark and allow another enemy.
        others = [enemy for enemy in enemies if enemy is not target]
        return _first_allowed(aim_at, [target, *others])
    goals = [tile for tile in grid.FRONT_ROW if _reaches(engine, tile, target, reach)]
    step = grid.first_step(unit.tile, goals, field.open_tiles(engine, unit.side))
    move = attempt(engine, MOVE, str(step)) if step else None
    return move or attempt(engine, DEFEND)


def _mark(engine: Engine, unit: Unit, enemies: list[Unit], reach: str) -> Unit:
    """The enemy opposite if it is in reach, else the only one, else the one that a d6 names."""
    opposite = [enemy for enemy in enemies if grid.column(enemy.tile) == grid.column(unit.tile)]
    if opposite and _reaches(engine, unit.tile, opposite[0], reach):
        return opposite[0]
    if len(enemies) == 1:
        return enemies[0]
    tile = unit.next_die or engine.dice.roll(1, 6, "tile")
    return next((enemy for enemy in enemies if enemy.tile == tile), enemies[0])


def _reaches(engine: Engine, tile: int, target: Unit, reach: str) -> bool:
    return reach != "melee" or grid.out_of_melee(engine, tile, target) is None


def _first_allowed(aim_at: _Aim, targets: list[Unit]) -> Deed | None:
    for target in targets:
        if action := aim_at(target.id):
            return action
    return None
