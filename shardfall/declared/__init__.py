"""Rules that mods declare: components, systems, commands, panels, hooks, kinds and whole games."""
