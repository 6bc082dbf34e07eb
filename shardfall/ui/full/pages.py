"""A stack of pages. The top one takes each key at once, so typing ahead never goes astray."""

from shardfall.ui.face import Topics
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.settings import Settings

_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "tab": "Tab", " ": "Space"}
_KEY_NAMES |= {"left": "Left", "right": "Right", "up": "Up", "down": "Down"}


class Page:
    """A key is a character, a name such as `enter`, or what a click sends, such as `pick 3`."""

    desk: "Desk"
    typing = False  # letters are text, not commands
    legend = ""  # the help on its game's signs

    def open(self) -> None:
        """It has been put on the desk."""

    def close(self) -> None:
        """It has been taken off."""

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def keys(self) -> dict[str, str]:
        """For the footer."""
        return {}

    def topics(self) -> Topics:
        """The help on its game's content."""
        return {}

    def press(self, key: str) -> None:
        raise NotImplementedError

    def tick(self, seconds: float) -> bool:
        """Time has passed. Returns whether there is something new to draw."""
        return False

    def printed(self, text: str) -> None:
        """A script has called `print`."""

    @property
    def interrupted(self) -> bool:
        return False


class Desk:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pages: list[Page] = []

    def push(self, page: Page) -> None:
        page.desk = self
        self.pages.append(page)
        page.open()

    def pop(self) -> None:
        self.pages.pop().close()

    def quit(self) -> None:
        while self.pages:
            self.pop()

    def draw(self, width: int, height: int) -> Lines:
        page = self.pages[-1]
        keys = [
            ink.clickable(line((_KEY_NAMES.get(key, key), "bold cyan"), f" {does}"), key)
            for key, does in page.keys().items()
        ]
        footer = ink.flow(keys, width - 1, 1, gap="  ")[0]
        return [*ink.padded(page.draw(width, height - 1), height - 1), line(" ", footer)]
