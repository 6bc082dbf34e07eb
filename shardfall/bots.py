"""Players that are programs. They see what a player sees, and none of the game's dice."""

from shardfall.roguelike.bots.smart import BOTS, SmartBot
from shardfall.sim.bots import Bot, RandomBot

__all__ = ["BOTS", "Bot", "RandomBot", "SmartBot"]
