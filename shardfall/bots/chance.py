"""The `random` bot."""

from ecs import dice
from ecs.components import Dice
from shardfall.game import Command, Entry, Game, Refused
from systems.battle.targets import AIMED


class RandomBot:
    """Picks any legal command, with dice of its own. It never gives up while it can recover."""

    def __init__(self, seed: str) -> None:
        self._dice = Dice(seed)

    def choose(self, game: Game) -> Command:
        # Drawing until one is legal is as uniform as listing the legal ones, and cheaper.
        left = [command for command in game.candidates() if command != ("give_up",)]
        while left:
            command = left.pop(dice.draw(self._dice, "bot", len(left)))
            if game.refusal(command) is None:
                return command
        return ("give_up",)

    def use_any(self, game: Game, skills: list[str]) -> list[Entry]:
        """Applies one of these skills, uniform over the usable ones; else an attack, else waits."""
        definitions, left = game.content.definitions.skills, list(skills)
        while left:
            skill = left.pop(dice.draw(self._dice, "bot", len(left)))
            log = self._try(game, ("skill", skill), definitions[skill].target)
            if log is not None:
                return log
        log = self._try(game, ("attack",), "enemy")
        return game.apply(("wait",)) if log is None else log

    def _try(self, game: Game, stem: Command, kind: str) -> list[Entry] | None:
        left = [(*stem, unit) for unit in game.targets(kind)] if kind in AIMED else [stem]
        while left:
            try:
                return game.apply(
                    left.pop(dice.draw(self._dice, "bot", len(left)) if left[1:] else 0)
                )
            except Refused:
                continue
        return None
