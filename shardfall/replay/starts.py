"""Starting a file's game. Its set-up may be anybody's work, and its content another's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shardfall.errors import InputError
from shardfall.game import Game, Start
from shardfall.mods.content import Content
from shardfall.playing.start import opening_state
from shardfall.replay.lens import Lens
from shardfall.replay.records import Malformed
from shardfall.replay.soundness import check_ids, check_state
from shardfall.support.schema import Invalid


def begin(start: Start, content: Content, path: Path, replay: bool = False) -> Game:
    with checked(start, content, path):
        return Game(content, start, explain=False, replay=replay)


@contextmanager
def checked(start: Start, content: Content, path: Path) -> Iterator[None]:
    """Around starting it. Raises InputError."""
    try:
        if start.state:
            snapshot = opening_state(start, content.rules)
            check_state(snapshot, content.rules)
            check_ids(snapshot, content)
        elif start.battle:
            content.rules.part(Lens).check_setup(start.battle, content)
        yield
    except (Malformed, Invalid, LookupError, ValueError, TypeError, OverflowError) as error:
        raise InputError(f"{path}: its game cannot be set up on this content: {error}") from None
