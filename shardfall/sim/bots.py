"""Bots for any game."""

from typing import Protocol

from ecs.dice import seed_stream
from shardfall.errors import ShardfallError
from shardfall.game import Command, Game

_MASK = (1 << 64) - 1


class Bot(Protocol):
    def choose(self, game: Game) -> Command: ...


class Luck:
    """A bot's own dice. They start afresh at each stop, so that a bot's game goes the same way
    whether or not it was stopped there and continued."""

    def __init__(self, seed: str) -> None:
        self._seed, self._events = seed, -1
        self._state = seed_stream("bot", seed)

    def follow(self, game: Game) -> bool:
        """Call before each choice. True at a new stop."""
        if not game.at_a_stop or game.events == self._events:
            return False
        self._events = game.events
        self._state = seed_stream("bot", self._seed, self._events)
        return True

    def below(self, size: int) -> int:
        """A linear congruential generator: quick to seed and to draw from, and good enough."""
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return self._state * size >> 64


class RandomBot:
    """Picks any legal command, with dice of its own. A last resort it leaves to the last."""

    def __init__(self, seed: str) -> None:
        self.luck = Luck(seed)

    def choose(self, game: Game) -> Command:
        self.luck.follow(game)
        question, candidates = game.question, game.candidates()
        assert question
        resorts = [each for each in candidates if question.commands[each[0]].last_resort]
        # Drawing until one is legal is as uniform as listing the legal ones, and cheaper.
        left = [command for command in candidates if command not in resorts]
        while left:
            command = left.pop(self.luck.below(len(left)))
            if game.refusal(command) is None:
                return command
        if not resorts:
            raise ShardfallError(f"the bot finds no way on: all is refused at '{game.prompt}'")
        return resorts[0]
