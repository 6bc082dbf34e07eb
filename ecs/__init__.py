"""The game's state: entities, components, content definitions, dice and snapshots."""
