"""A game that is a mod, in plain lines. Its panels show all there is to see."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from shardfall.blank.rules import STOPPED, Scene
from shardfall.game import Entry
from shardfall.playing.telling import Teller
from shardfall.ui.face import Face


class BlankTeller(Teller):
    styles: ClassVar[Mapping[str, str]] = {"finish": "bold", "print": "dim"}

    def without_secrets(self, log: list[Entry], prompt: str) -> list[Entry]:
        """Rolls would give away the order of a deck."""
        return [entry for entry in log if entry["kind"] != "roll"]


class BlankFace(Face):
    dev_help = "  grant rolls PURPOSE [NUMBER...]"

    def board(self, content: Any, scene: Scene) -> list[str]:
        return []


def summary(scene: Scene) -> Iterator[str]:
    yield f"Outcome: {scene.outcome or STOPPED}."
    yield from (f"  {name}: {number}" for name, number in scene.numbers.items())
    yield f"  Seed: {scene.seed}"
