"""The six tiles of a side: 1 2 3 in front, 4 5 6 behind. Tile 1 faces the other side's tile 1."""

from collections.abc import Collection

from systems.components import Unit
from systems.engine import Engine
from systems.log import Move

FRONT_ROW = (1, 2, 3)
NEIGHBOURS = {1: (2, 4), 2: (1, 3, 5), 3: (2, 6), 4: (1, 5), 5: (2, 4, 6), 6: (3, 5)}


def column(tile: int) -> int:
    return (tile - 1) % 3


def behind(tile: int) -> int:
    return tile + 3


def in_words(tile: int) -> str:
    row = "front" if tile in FRONT_ROW else "back"
    return f"{row} {('left', 'middle', 'right')[column(tile)]}"


def covered(engine: Engine, unit: Unit) -> bool:
    return any(
        other.hp and other.side == unit.side and behind(other.tile) == unit.tile
        for other in engine.units.values()
    )


def out_of_melee(engine: Engine, tile: int, target: Unit) -> str | None:
    """Why a melee attack from this tile cannot reach the target, if it cannot."""
    if tile not in FRONT_ROW:
        return "Out of reach: melee needs the front row."
    if abs((tile - 1) % 3 - (target.tile - 1) % 3) > 1:
        return f"Out of reach: {target.name} is two columns away."
    if target.tile > 3 and covered(engine, target):
        return f"Out of reach: {target.name} is covered."
    return None


def first_step(start: int, goals: Collection[int], free: Collection[int]) -> int | None:
    """The first tile of a shortest free path to a goal. Ties go to the lower tile."""
    paths = [(tile, tile) for tile in NEIGHBOURS[start] if tile in free]  # where, and first step
    for _ in free:
        if arrived := [path for path in paths if path[0] in goals]:
            return min(arrived)[1]
        paths = list({(t, step) for at, step in paths for t in NEIGHBOURS[at] if t in free})
    return None


def place(engine: Engine, unit: Unit, tile: int) -> None:
    engine.note(Move(unit.id, unit.tile, tile))
    unit.tile = tile
