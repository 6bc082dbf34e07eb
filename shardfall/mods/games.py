"""The one place that picks a game's rules. All else gets them from its content or its run file."""

from importlib import import_module

from ecs.rules import Rules
from shardfall.support import collector

# By name, since the game is built on the engine, and not the engine on the game.
RULES_MODULE = "shardfall.roguelike.rules"


def pick_rules() -> Rules:
    with collector.paused():
        rules: Rules = import_module(RULES_MODULE).RULES
    return rules
