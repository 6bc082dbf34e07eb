"""Units' pools, and the skills that draw on them."""

from ecs.commands import Refused
from systems import hooks, log
from systems.components import Unit
from systems.definitions import PoolDef, SkillDef
from systems.engine import Engine


def value(unit: Unit, pool: PoolDef) -> int:
    return min(unit.pools.get(pool.id, pool.start), pool.max)


def change(engine: Engine, unit: Unit, pool: PoolDef, by: int, paid: bool = False) -> int:
    """Returns the real change."""
    old = value(unit, pool)
    new = max(0, min(old + by, pool.max))
    if new == old or not unit.tile:
        return 0
    unit.pools[pool.id] = new
    engine.note(log.Pool(unit.id, pool.id, new - old, new, paid))
    hooks.PoolChanged(unit.id, pool.id, new - old, new).fire(engine)
    return new - old


def costs(engine: Engine, unit: Unit, skill: SkillDef) -> dict[str, int]:
    return {
        pool: hooks.PoolCost(unit.id, skill.id, pool, amount).fire(engine).value
        for pool, amount in (skill.costs or {}).items()
    }


def check_costs(engine: Engine, unit: Unit, skill: SkillDef) -> None:
    """Raises Refused."""
    for key, amount in costs(engine, unit, skill).items():
        pool = engine.content.pools[key]
        if amount > value(unit, pool):
            raise Refused(f"Not enough {pool.name}: {skill.name} costs {amount}.")


def pay(engine: Engine, unit: Unit, skill: SkillDef) -> None:
    for pool, amount in costs(engine, unit, skill).items():
        change(engine, unit, engine.content.pools[pool], -amount, paid=True)


def end_battle(engine: Engine, unit: Unit) -> None:
    pools = engine.content.pools
    unit.pools = {key: each for key, each in unit.pools.items() if pools[key].lasts == "run"}
