"""A bot's own dice."""

from ecs.dice import seed_stream
from shardfall.game import Game


class Luck:
    """It starts afresh at each stop on the map, so that a bot's run goes the same way whether or
    not it was stopped there and continued."""

    def __init__(self, seed: str) -> None:
        self._seed, self._events = seed, -1
        self._state = seed_stream("bot", seed)

    def follow(self, game: Game) -> bool:
        """Call before each choice. True at a new stop."""
        if game.prompt not in ("trip", "destination") or game.events == self._events:
            return False
        self._events = game.events
        self._state = seed_stream("bot", self._seed, self._events)
        return True

    def below(self, size: int) -> int:
        """A linear congruential generator: quick to seed and to draw from, and good enough."""
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % (1 << 64)
        return self._state * size >> 64
