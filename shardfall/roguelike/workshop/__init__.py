"""What a modder's tools need to know of the roguelike."""
