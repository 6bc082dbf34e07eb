"""The one place that picks a game's rules. All else gets them from its content or its run file."""

from collections.abc import Iterable
from importlib import import_module

from ecs.rules import Rules
from shardfall.mods.manifest import Mod
from shardfall.support import collector

# By name, since a game is built on the engine, and not the engine on the game.
RULES_MODULE = "shardfall.roguelike.rules"
BLANK_MODULE = "shardfall.blank.rules"


def game_among(mods: Iterable[Mod]) -> Mod | None:
    """The mod that is a game of its own, and takes the base game's place."""
    return next((mod for mod in mods if mod.manifest.game), None)


def pick_rules(own_game: object = False) -> Rules:
    """As they are before mods have added to them: the roguelike's, or none for a mod's own game."""
    with collector.paused():
        rules: Rules = import_module(BLANK_MODULE if own_game else RULES_MODULE).RULES
    return rules
