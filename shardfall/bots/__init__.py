"""Players that are programs. They see what a player sees, and none of the game's dice."""

from shardfall.bots.chance import RandomBot

__all__ = ["RandomBot"]
