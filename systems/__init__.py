"""The roguelike's rules. `systems.schedule` has their order."""
