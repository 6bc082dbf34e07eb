"""What a game that is a mod must have."""

from collections.abc import Iterator

from shardfall.mods.registry import Registry
from shardfall.mods.validation import Checks


class BlankChecks(Checks):
    def lacking(self, registry: Registry) -> Iterator[str]:
        places = [draft.edits[0].at for draft in registry.drafts["game"].values()]
        if not places:
            yield "a mod with game = true needs game { start = function(ctx) ... end } in a script"
        for at in places[1:]:
            yield f'{at}: the game is defined at {places[0]}; use patch("game", ...) to change it'
