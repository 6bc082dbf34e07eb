"""What a game shows as plain lines, on both screens."""

from collections.abc import Iterable
from typing import Any

from ecs.definitions import Definition
from ecs.rules import Part
from shardfall.game import Command, Entry, Game
from shardfall.ui import menus

Topics = dict[str, list[tuple[str, str]]]  # terms and their meanings, under titles


class Face(Part):
    legend = ""  # the plain screen's help on the game's signs
    dev_help = ""  # and on its grants
    way_out: Command | None = None  # of an event whose script fails whatever the player does

    def board(self, content: Any, scene: Any) -> Iterable[str]:
        """What stands above the menu."""
        return [str(scene)]

    def hanging_indent(self, scene: Any) -> str | None:
        """For the board's long lines, if not the usual one."""
        return None

    def sheet(self, content: Any, scene: Any) -> Iterable[str]:
        """All that there is to inspect."""
        return self.board(content, scene)

    def topics(self, content: Any) -> Topics:
        """The parts of the help that depend on the content."""
        return {}

    def menu(self, game: Game, scene: Any) -> menus.Menu:
        return menus.Menus(game, scene).root()

    def quick_start(self, game: Game) -> Command | None:
        """The next choice of a start that asks nothing. None once the game is under way."""
        return None

    def gist(self, content: Any, scene: Any, entry: menus.Entry) -> str:
        """What an entry's submenu would say, for its row in the plain menu."""
        return ""

    def typed(self, scene: Any, words: str) -> Command | None:
        """The command that these words are short for in the plain menu."""
        return None

    def about(self, content: Any, definition: Definition) -> str:
        text: str = content.description(definition)
        return text

    def introduces(self, content: Any, entry: Entry) -> Definition | None:
        """What an entry brings up, which gets a footnote the first time."""
        return None

    def grant(self, content: Any, typed: str) -> Command:
        """A modder's words, from `grant` on, as a command."""
        return tuple(typed.split())
