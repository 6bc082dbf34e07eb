"""What the replay tools need to know of the roguelike's states."""
