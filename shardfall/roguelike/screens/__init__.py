"""What the roguelike draws into the frame of each screen."""
