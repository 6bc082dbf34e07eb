"""What a game draws into the full screen's frame."""

from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from ecs.rules import Part
from shardfall.game import Command, Game
from shardfall.game import Entry as LogEntry
from shardfall.ui.face import Face
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.log import Log
from shardfall.ui.full.picker import Picker
from shardfall.ui.full.table import Form
from shardfall.ui.menus import Entry, Menu


@dataclass
class Moment:
    """A part of a command's log, and the scene that goes with it."""

    scene: Any
    log: list[LogEntry]  # the moments' logs add up to the command's
    flashes: dict[str, Text] = field(default_factory=dict)  # by entity; these pass by themselves
    title: str = ""
    news: Lines = field(default_factory=list)  # these wait to be read


@dataclass
class View:
    """A scene, and what the player is pointing at in it. This one draws the game's plain lines."""

    face: Face
    content: Any
    scene: Any
    log: Log
    flashes: dict[str, Text] = field(default_factory=dict)

    def follow(self, game: Game, picker: Picker) -> None:
        """Takes in what is highlighted in the menu."""

    def heading(self, width: int) -> Text:
        return line()

    def stage(self, width: int, height: int) -> Lines:
        return ink.wrapped(ink.paragraphs(self.face.board(self.content, self.scene)), width)

    def least_height(self, width: int) -> int:
        """The rows that the stage must have, even if the menu has to give them up."""
        return 0

    def log_width(self, usual: int, width: int) -> int:
        """Where the log has a column of its own."""
        return usual

    def sheet(self) -> tuple[str, list[str]]:
        """The title and the rows of all that there is to inspect."""
        return "Everything", list(self.face.sheet(self.content, self.scene))

    def question(self) -> list[str]:
        """What a replay shows in place of the menu."""
        return []

    def menu_width(self, picker: Picker, usual: int, width: int) -> int:
        return max(usual, picker.width())

    def note(self, entry: Entry) -> str:
        """For the end of a row of the top menu."""
        return ""

    def table(self, menu: Menu) -> list[Form]:
        """The forms of the top menu, if it is to be a table. They take the place of notes."""
        return []

    def shortcuts(self, menu: Menu) -> dict[str, Command]:
        """Keys that take a command from under the top menu at once."""
        return {}

    def keys(self, menu: Menu) -> dict[str, str]:
        """Those shortcuts, for the footer."""
        return {}


class Stagecraft(Part):
    legend = ""  # the help on the game's signs
    view_type = View

    def view(self, content: Any, scene: Any, log: Log, flashes: dict[str, Text]) -> View:
        return self.view_type(self.rules.part(Face), content, scene, log, flashes)

    def moments(self, content: Any, before: Any, log: list[LogEntry], after: Any) -> list[Moment]:
        return [Moment(after, log)]

    def keeps_place(self, prompt: str) -> bool:
        """Whether a submenu stays open after a command that leads to the same prompt."""
        return False

    def ending(self, game: Game) -> str:
        """The title of the last menu, when the game is over or the sitting is."""
        return f"Outcome: {game.outcome}" if game.over else "Stopped"
