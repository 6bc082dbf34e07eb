"""The roguelike's verbs, and the fields that its scripts read."""
