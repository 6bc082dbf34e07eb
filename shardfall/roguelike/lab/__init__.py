"""What `sim` plays and measures of the roguelike."""
