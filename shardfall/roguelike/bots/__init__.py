"""The smart bot. It sees what a player sees, and none of the game's dice."""
