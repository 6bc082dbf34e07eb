"""Ways to play without thought, to measure the game against."""

from shardfall.game import Command, Game
from systems.grid import FRONT_ROW, column


def biggest_number(game: Game) -> Command:
    """It never heals, defends or reads an intent. With nobody in reach, it steps toward them."""
    scene, legal = game.scene(), game.legal()
    foes = {unit.id: unit for unit in scene.monsters if unit.hp}

    def damage(command: Command) -> int:
        effects = game.preview(command, rough=True).effects
        return sum(e["amount"] for e in effects if e["kind"] == "hit" and e["target"] in foes)

    def gap(tile: int) -> int:
        across = min(abs(column(tile) - column(foe.tile)) for foe in foes.values())
        return (0 if tile in FRONT_ROW else 1) + max(0, across - 1)

    blows = {command: damage(command) for command in legal if command[0] in ("attack", "skill")}
    if any(blows.values()):
        return max(blows, key=blows.__getitem__)
    here = gap(scene.units[scene.actor].tile)
    return next((c for c in legal if c[0] == "move" and gap(int(c[1])) < here), ("wait",))
