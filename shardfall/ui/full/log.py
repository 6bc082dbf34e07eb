"""The log widget: the story so far, in which any line can be selected and explained."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.text import Text

from shardfall.game import Entry
from shardfall.ui import panels
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.picker import STEPS

_KEPT = 2000
PRIZES = ("level_up", "learn", "unlock", "crystal", "recruit", "quest_complete", "goal")
_STYLES = {
    **dict.fromkeys(PRIZES, "bold yellow"),
    **dict.fromkeys(("event", "section", "battle", "battle_end", "fell", "defeat"), "bold"),
    **dict.fromkeys(("gain", "mystery", "gold", "exp", "heal", "revive"), "green"),
    **dict.fromkeys(("round", "miss", "print"), "dim"),
    "choice": "cyan",
    "status": "magenta",
}


class Told(NamedTuple):
    text: Text
    entries: list[Entry]  # the line's own entry, after the untold ones that led up to it

    @property
    def kind(self) -> str:
        return str(self.entries[-1]["kind"])


def tell(log: Iterable[Entry], details: bool = False) -> list[Told]:
    read: list[Entry] = []

    def reading() -> Iterator[Entry]:
        for entry in log:
            read.append(entry)
            yield entry

    told, behind = [], list[Entry]()
    for words in panels.story(reading(), details):
        behind = read.copy() or behind
        read.clear()
        prize = "◆ " * (behind[-1]["kind"] in PRIZES)
        for text in ink.paragraphs([prize + words], _STYLES.get(behind[-1]["kind"], "")):
            told += [Told(text, behind)] * bool(text)
    return told


class Log:
    def __init__(self, details: bool = False) -> None:
        self.lines: list[Told] = []
        self.cursor: int | None = None  # while the player is reading back
        self._details = details
        self._last = 0  # the last line in view, while reading back

    def add(self, log: Iterable[Entry]) -> None:
        self.lines = (self.lines + tell(log, self._details))[-_KEPT:]
        self.cursor = None

    def story(self) -> Lines:
        """What has been told since the player last chose a way or an answer, or won a fight."""
        lines: Lines = []
        for told in reversed(self.lines):
            if told.kind in ("battle_end", "section"):
                break
            lines.insert(0, told.text)
            if told.kind in ("event", "choice") or any(e["kind"] == "event" for e in told.entries):
                break
        return lines

    def explanation(self) -> Lines:
        assert self.cursor is not None
        return ink.paragraphs(panels.story(self.lines[self.cursor].entries, details=True))

    def press(self, key: str) -> bool:
        """Returns whether the key was the log's."""
        last, word = len(self.lines) - 1, key.removeprefix("log ")
        if last < 0 or (self.cursor is None and key not in ("tab", "x") and word == key):
            return False
        if self.cursor is None:
            self.cursor = self._last = last
        elif key in ("tab", "x", "escape"):
            self.cursor = None
            return True
        if word in STEPS:
            self.cursor = max(0, min(self.cursor + STEPS[word], last))
        elif word != key and word.isdigit():
            self.cursor = min(int(word), last)
        else:
            return key in ("tab", "x")
        return True

    def draw(self, width: int, height: int) -> Lines:
        cursor = self.cursor
        last = len(self.lines) - 1 if cursor is None else max(self._last, cursor)
        while True:
            rows: Lines = []
            first = last + 1
            while first > 0 and len(rows) < height:
                first -= 1
                rows[:0] = self._rows(first, width)
            if cursor is None or cursor == last or cursor >= first + (len(rows) > height):
                self._last = last
                return rows[-height:] if height > 0 else []
            last -= 1

    def _rows(self, n: int, width: int) -> Lines:
        current = n == self.cursor
        return [
            ink.clickable(line(ink.fit(row, width), style="reverse" * current), f"log {n}")
            for row in ink.wrap(self.lines[n].text, width, "▶" if current else " ")
        ]
