"""Who is in a battle, and whether it is decided."""

from ecs.hooks import refresh_listeners
from systems import grid, hooks, statuses, units
from systems.battle import log
from systems.components import HEROES, Battle, Unit
from systems.engine import Engine


def open_battle(engine: Engine, battle: Battle) -> None:
    engine.world.create(Battle.sole, battle)
    engine.go("battle_start")


def decided(engine: Engine) -> bool:
    """Sets the outcome once there is one. Summons cannot carry on without a hero."""
    battle = engine.battle
    assert battle
    if battle.outcome:
        return True
    heroes = monsters = False
    for unit in engine.units.values():
        if unit.hp:
            if unit.side != HEROES:
                monsters = True
            elif not unit.summoned:
                heroes = True
            if heroes and monsters:
                return False
    battle.outcome = "win" if heroes else "loss"
    return True


def enlist(engine: Engine, monster: str, side: str, level: int, tile: int | None) -> Unit | None:
    """Puts a monster on a free tile: melee ones in front if they can, others behind."""
    free = units.free_tiles(engine, side)
    melee = engine.content.monsters[monster].reach == "melee"
    usual = (2, 1, 3, 5, 4, 6) if melee else (5, 4, 6, 2, 1, 3)
    wishes = (tile,) if tile else usual
    tile = next((wish for wish in wishes if wish in free), None)
    if tile is None:
        return None
    unit = units.create_monster(engine, engine.new_id(monster), monster, side, level, tile)
    twins = [other for other in engine.units.values() if other.monster == monster]
    if len(twins) > 1:
        unit.name = f"{unit.name} {len(twins)}"
    units.arrive(engine, unit)
    return unit


def summon(engine: Engine, monster: str, side: str, level: int, tile: int | None) -> Unit | None:
    """The newcomer acts from the next round, and leaves when the battle ends."""
    unit = enlist(engine, monster, side, level, tile)
    if unit is None:
        engine.note(log.NoRoom(monster))
        return None
    unit.summoned = True
    engine.note(log.Summon(unit.id, monster, side, unit.tile))
    hooks.Entered(unit.id).fire(engine)
    return unit


def dismiss(engine: Engine, unit: Unit) -> bool:
    """Takes a unit off the grid without a death. Its entity stays until the battle ends."""
    if not unit.tile:
        return False
    engine.note(log.Dismiss(unit.id))
    unit.hp = unit.tile = 0
    unit.stages = {}
    for status in units.statuses_of(engine, unit):
        statuses.remove(engine, status, "death")
    return True


def shove(engine: Engine, unit: Unit, tile: int) -> bool:
    """Moves a unit to any open tile of its side."""
    if not unit.hp or tile not in open_tiles(engine, unit.side):
        return False
    for body in units.side(engine, unit.side):
        if body.tile == tile:
            grid.place(engine, body, unit.tile)
    grid.place(engine, unit, tile)
    return True


def open_tiles(engine: Engine, side: str) -> list[int]:
    """Those that a unit can move to."""
    give_way = engine.tuning.battle.fallen_give_way
    taken = {unit.tile for unit in units.side(engine, side) if unit.hp or not give_way}
    return [tile for tile in units.TILES if tile not in taken]


def swap(engine: Engine, unit: Unit, other: Unit) -> bool:
    if unit is other or unit.side != other.side or not (unit.tile and other.tile):
        return False
    for mover, tile in ((unit, other.tile), (other, unit.tile)):
        grid.place(engine, mover, tile)
    return True


def remove_units(engine: Engine, leaving: list[Unit]) -> None:
    for unit in leaving:
        for status in units.statuses_of(engine, unit):
            engine.world.destroy(status.id)
        for crystal in units.crystals_of(engine, unit):
            crystal.bearer = ""
        engine.world.destroy(unit.id)
    if leaving:
        refresh_listeners(engine)
