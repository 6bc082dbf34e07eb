"""The verbs and fields that scripts use. Importing this fills `shardfall.lua.api.REQUESTS`."""

from shardfall.lua.verbs import battle, dice, fields, run

__all__ = ["battle", "dice", "fields", "run"]
