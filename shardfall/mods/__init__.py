"""Finding, reading, ordering and loading mods. The base game is one of them."""
