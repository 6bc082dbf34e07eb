"""Players that are programs. They see what a player sees, and none of the game's dice."""

from collections.abc import Callable
from typing import Protocol

from shardfall.bots.chance import RandomBot
from shardfall.bots.smart import SmartBot
from shardfall.game import Command, Game


class Bot(Protocol):
    def choose(self, game: Game) -> Command: ...


BOTS: dict[str, Callable[[str], Bot]] = {"smart": SmartBot, "random": RandomBot}

__all__ = ["BOTS", "Bot", "RandomBot", "SmartBot"]
