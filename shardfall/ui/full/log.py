"""The log widget: the story so far, in which any line can be selected and explained."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.text import Text

from shardfall.game import Entry
from shardfall.playing.telling import Teller
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.picker import STEPS

_KEPT = 2000


class Told(NamedTuple):
    text: Text
    entries: list[Entry]  # the line's own entry, after the untold ones that led up to it

    @property
    def kind(self) -> str:
        return str(self.entries[-1]["kind"])


def tell(teller: Teller, log: Iterable[Entry], details: bool = False) -> list[Told]:
    read: list[Entry] = []

    def reading() -> Iterator[Entry]:
        for entry in log:
            read.append(entry)
            yield entry

    told, behind = [], list[Entry]()
    for words in teller.story(reading(), details):
        behind = read.copy() or behind
        read.clear()
        kind = behind[-1]["kind"]
        if kind in teller.prizes:
            words = f"◆ {words}"
        rows = ink.paragraphs([words], teller.styles.get(kind, ""))
        told += [Told(text, behind) for text in rows if text]
    return told


class Log:
    def __init__(self, teller: Teller, details: bool = False) -> None:
        self.lines: list[Told] = []
        self.cursor: int | None = None  # while the player is reading back
        self._teller, self._details = teller, details
        self._last = 0  # the last line in view, while reading back

    def add(self, log: Iterable[Entry]) -> None:
        self.lines = (self.lines + tell(self._teller, log, self._details))[-_KEPT:]
        self.cursor = None

    def explanation(self) -> Lines:
        assert self.cursor is not None
        return ink.paragraphs(self._teller.story(self.lines[self.cursor].entries, details=True))

    def press(self, key: str) -> bool:
        """Returns whether the key was the log's."""
        if not self.lines:
            return False
        toggles, by_mouse = key in ("tab", "x"), key.startswith("log ")
        last, word = len(self.lines) - 1, key.removeprefix("log ")
        if self.cursor is None:
            if not (toggles or by_mouse):
                return False
            self.cursor = self._last = last
        elif toggles or key == "escape":
            self.cursor = None
            return True
        if word in STEPS:
            self.cursor = max(0, min(self.cursor + STEPS[word], last))
        elif by_mouse and word.isdigit():
            self.cursor = min(int(word), last)
        else:
            return toggles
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
            first_whole = first + 1 if len(rows) > height else first
            if cursor is None or cursor == last or cursor >= first_whole:
                self._last = last
                return rows[-height:] if height > 0 else []
            last -= 1

    def _rows(self, n: int, width: int) -> Lines:
        lead, style = ("▶", "reverse") if n == self.cursor else (" ", "")
        return [
            ink.clickable(line(ink.fit(row, width), style=style), f"log {n}")
            for row in ink.wrap(self.lines[n].text, width, lead)
        ]
