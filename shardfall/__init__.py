"""Shardfall: a moddable, deterministic roguelike with JRPG battles."""

__version__ = "0.2.0"

# Goes up when the same content and commands would play out differently.
RULES_VERSION = 1
