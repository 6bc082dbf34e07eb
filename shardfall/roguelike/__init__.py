"""The roguelike as a client of the engine. `rules.py` is the way in."""
