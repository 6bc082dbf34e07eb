"""Ways to play without thought, to measure the game against."""

from shardfall.game import Command, Game
from shardfall.roguelike.bots.smart import SmartBot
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


class BiggestNumber(SmartBot):
    """The smart bot on the map, and `biggest_number` in battle."""

    def choose(self, game: Game) -> Command:
        return biggest_number(game) if game.prompt == "action" else super().choose(game)


class Dodger(SmartBot):
    """The smart bot, but it takes no icon of a fight and no risky answer if there is another."""

    def choose(self, game: Game) -> Command:
        command = super().choose(game)
        if command[0] not in ("go", "choose") or not _is_a_risk(game, command):
            return command
        others = (each for each in game.legal() if each[0] == command[0])
        return next((each for each in others if not _is_a_risk(game, each)), command)


def _is_a_risk(game: Game, command: Command) -> bool:
    scene, place = game.scene(), int(command[1]) - 1
    if command[0] == "choose":
        return bool(scene.options[place].risky)
    icon = game.definitions.icons[scene.run.chunks[len(scene.run.path)][place]]
    return bool(icon.kinds) and icon.kinds.keys() <= {"battle", "semi_boss", "boss"}
