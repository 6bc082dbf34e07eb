"""The `random` bot."""

from typing import Any

from shardfall.bots.luck import Luck
from shardfall.game import Command, Entry, Game, Refused
from systems.battle.targets import AIMED


class RandomBot:
    """Picks any legal command, with dice of its own. It never gives up while it can recover."""

    def __init__(self, seed: str) -> None:
        self._luck = Luck(seed)

    def choose(self, game: Game) -> Command:
        self._luck.follow(game)
        # Drawing until one is legal is as uniform as listing the legal ones, and cheaper.
        left = [command for command in game.candidates() if command != ("give_up",)]
        while left:
            command = left.pop(self._luck.below(len(left)))
            if game.refusal(command) is None:
                return command
        return ("give_up",)

    def use_any(self, game: Game, skills: list[str]) -> list[Entry]:
        """Applies one of these skills, uniform over the usable ones; else an attack, else waits."""
        definitions, left = game.content.definitions.skills, skills.copy()
        while True:
            skill = left.pop(self._luck.below(len(left))) if left else None
            stem: Command = ("skill", skill) if skill else ("attack",)
            kind = definitions[skill].target if skill else "enemy"
            targets: list[Any] = game.targets(kind) if kind in AIMED else [None]
            while targets:
                target = targets.pop(self._luck.below(len(targets)) if len(targets) > 1 else 0)
                try:
                    return game.apply((*stem, target) if target else stem)
                except Refused:
                    continue
            if not skill:
                return game.apply(("wait",))
