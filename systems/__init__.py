"""The rules. `systems.order` lists the processors in the order in which they act."""
