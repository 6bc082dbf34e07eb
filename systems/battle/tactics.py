"""How a unit that nobody commands picks its action."""

from ecs.components import Unit
from systems import units
from systems.battle import actions, grid
from systems.battle.actions import Action
from systems.battle.targets import AIMED, eligible
from systems.engine import Engine
from systems.processor import Command, Refused


def decide(engine: Engine, unit: Unit) -> Action:
    if not unit.plan:
        unit.plan = engine.weighted(_table(engine, unit), "tactic")
    action = None
    if unit.plan == "special":
        action = _special(engine, unit)
    elif unit.plan == "move":
        action = _movement(engine, unit)
    return (
        action
        or _strike(engine, unit, ("attack",), actions.weapon(engine, unit)[1])
        or attempt(engine, unit, ("defend",))
        or Action("wait", unit)
    )


def attempt(engine: Engine, unit: Unit, command: Command) -> Action | None:
    try:
        return actions.accept(engine, unit, command)
    except Refused:
        return None


def _table(engine: Engine, unit: Unit) -> dict[str, int]:
    own = engine.content.monsters[unit.monster].tactics if unit.monster else {"attack": 1}
    weights: dict[str, int] = dict((own or engine.tuning.monsters.tactics).items())
    table = {plan: weights.get(plan, 0) for plan in ("attack", "special", "move")}
    if not unit.skills:
        table["special"] = 0
    return table if any(table.values()) else {"attack": 1}


def _special(engine: Engine, unit: Unit) -> Action | None:
    """A monster's special is its first skill. One that it cannot use gives way to an attack."""
    if not unit.skills:
        return None
    skill = engine.content.skills[unit.skills[0]]
    stem = ("skill", skill.id)
    if skill.target not in AIMED:
        return attempt(engine, unit, stem)
    if skill.target == "enemy":
        ready = actions.is_ready(engine, unit, skill)
        return _strike(engine, unit, stem, skill.reach) if ready else None
    friends = eligible(engine, unit, skill.target)
    friends.sort(key=lambda ally: 1000 * ally.hp // units.stat(engine, ally, "max_hp"))
    return _first_allowed(engine, unit, stem, friends)


def _movement(engine: Engine, unit: Unit) -> Action | None:
    """Back if hurt, else right, else left."""
    tiles = []
    if unit.tile in grid.FRONT_ROW and unit.hp < units.stat(engine, unit, "max_hp"):
        tiles.append(grid.behind(unit.tile))
    tiles += [tile for tile in (unit.tile + 1, unit.tile - 1) if tile in grid.NEIGHBOURS[unit.tile]]
    for tile in tiles:
        if action := attempt(engine, unit, ("move", str(tile))):
            return action
    return None


def _strike(engine: Engine, unit: Unit, stem: Command, reach: str) -> Action | None:
    enemies = units.enemies(engine, unit)
    if not enemies:
        return None
    target = _mark(engine, unit, enemies, reach)
    if _reaches(engine, unit.tile, target, reach):
        # A hook, such as a taunt, may forbid the mark and allow another enemy.
        others = [enemy for enemy in enemies if enemy is not target]
        return _first_allowed(engine, unit, stem, [target, *others])
    goals = [tile for tile in grid.FRONT_ROW if _reaches(engine, tile, target, reach)]
    step = grid.first_step(unit.tile, goals, units.free_tiles(engine, unit.side))
    move = attempt(engine, unit, ("move", str(step))) if step else None
    return move or attempt(engine, unit, ("defend",))


def _mark(engine: Engine, unit: Unit, enemies: list[Unit], reach: str) -> Unit:
    """The enemy opposite if it is in reach, else the only one, else the one that a d6 names."""
    opposite = [enemy for enemy in enemies if grid.column(enemy.tile) == grid.column(unit.tile)]
    if opposite and _reaches(engine, unit.tile, opposite[0], reach):
        return opposite[0]
    if len(enemies) == 1:
        return enemies[0]
    tile = engine.roll(1, 6, "tile")
    return next((enemy for enemy in enemies if enemy.tile == tile), enemies[0])


def _reaches(engine: Engine, tile: int, target: Unit, reach: str) -> bool:
    return reach != "melee" or grid.out_of_melee(engine, tile, target) is None


def _first_allowed(engine: Engine, unit: Unit, stem: Command, targets: list[Unit]) -> Action | None:
    for target in targets:
        if action := attempt(engine, unit, (*stem, target.id)):
            return action
    return None
