"""The game with no rules of its own, which a mod with `game = true` fills in."""
