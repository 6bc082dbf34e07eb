"""The insides of `Game`."""
