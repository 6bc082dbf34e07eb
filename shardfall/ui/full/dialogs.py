"""Panels that open over a page."""

from collections.abc import Callable

from shardfall.ui.face import Topics
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.pages import Page
from shardfall.ui.full.picker import STEPS, Picker, about
from shardfall.ui.full.settings import Settings
from shardfall.ui.menus import Entry, Menu

LONGEST_ANSWER = 200
_WIDEST = 100
_LONGEST_TERM = 16
_HELP = """\
Keys
  Up Down, 1-9, 0   move the highlight, or take a choice by its number
  Enter             take the highlighted choice; one marked x is shut
  Esc, Left         go back
  Tab or x          read back in the log; Enter explains the line
  i                 inspect everyone and everything
  d                 the highlighted choice's description in full
  s                 settings: ASCII, and battle feedback
  q or Ctrl-C       quit; every command is saved as you go
  Mouse             click a choice, a target, a log line or a footer key
  Arrows            aim at a place, on a mod's grid

"""
_MORE_HELP = """\
Watching a replay
  Space             play or pause; + and - change the speed
  Left Right        step; PgUp and PgDn take ten steps
  Home End, g       go to the start, the end or a command's number
  e                 inspect the entities
  w, t              ask why a field is what it is; trace the last command

With --dev, changed mods reload as you play
  g                 a grant, such as: rolls PURPOSE 1
                    in the roguelike also: level 20, gold 500, event ID
                    and skill, item, relic or companion with an id"""


class Dialog(Page):
    def __init__(self, title: str, style: str = "cyan") -> None:
        self.title, self._style = title, style

    def body(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Lines:
        pages = self.desk.pages
        under = ink.padded(pages[pages.index(self) - 1].draw(width, height), height)
        lines = [line((text.plain, "dim")) for text in under]
        outer = min(width, _WIDEST)
        body = [line(" ", text) for text in self.body(outer - 4, height - 2)]
        box = ink.boxed(line((f" {self.title} ", "bold")), body, outer, self._style, double=True)
        top = max(0, (height - len(box)) // 2)
        lines[top : top + len(box)] = [ink.centred(text, width) for text in box]
        return lines


class Notice(Dialog):
    """Something to read. It scrolls."""

    def __init__(
        self, title: str, lines: Lines, style: str = "cyan", then: Callable[[], None] | None = None
    ) -> None:
        super().__init__(title, style)
        self._lines, self._then = lines, then
        self._top, self._rows = 0, dict[int, Lines]()
        self._at_end = False

    def laid_out(self, width: int) -> Lines:
        return ink.wrapped(self._lines, width)

    def body(self, width: int, height: int) -> Lines:
        if width not in self._rows:
            self._rows = {width: self.laid_out(width)}
        rows = self._rows[width]
        if len(rows) <= height:
            return rows
        self._top = max(0, min(self._top, len(rows) - height + 1))
        end = self._top + height - 1
        self._at_end = end == len(rows)
        place = f"↑↓ lines {self._top + 1}-{end} of {len(rows)}"
        return [*rows[self._top : end], ink.clickable(ink.rule("", width, place), "pagedown")]

    def keys(self) -> dict[str, str]:
        return {"enter": "go on", "↑↓": "scroll", "?": "help", "q": "quit"}

    def press(self, key: str) -> None:
        self._top += STEPS.get(key, 0)
        if key in ("enter", "escape", " ", "click"):
            self.desk.pop()
            if self._then:
                self._then()


class Help(Notice):
    def __init__(self, legend: str, topics: Topics | None = None) -> None:
        super().__init__("Help", [])
        self._legend, self._topics = legend, topics or {}
        self._starts: list[int] = []  # of the sections

    def laid_out(self, width: int) -> Lines:
        rows = _sections(_HELP + self._legend, width)
        for title, terms in self._topics.items():
            rows.append(line((title, "bold")))
            widest = min(max((line(term).cell_len for term, _ in terms), default=0), _LONGEST_TERM)
            for term, meaning in terms:
                rows += ink.wrap(meaning, width, line("  ", ink.fit((term, "cyan"), widest), "  "))
        rows += _sections(_MORE_HELP, width)
        self._starts = [n for n, text in enumerate(rows) if text.plain[:1].isalpha()]
        return rows

    def keys(self) -> dict[str, str]:
        return {"enter": "go on", "↑↓": "scroll", "tab": "next section", "q": "quit"}

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
        else:
            self._top = 0 if self._at_end else next((n for n in self._starts if n > self._top), 0)


def _sections(text: str, width: int) -> Lines:
    rows = filter(None, text.split("\n"))
    return ink.wrapped((line(row, style="bold" if row[0].isalpha() else "") for row in rows), width)


def describe(entry: Entry) -> Notice:
    return Notice(entry.label, [about(entry)])


def complaint(text: str, title: str = "That did not work") -> Notice:
    return Notice(title, ink.paragraphs([text]), "red")


class Confirm(Dialog):
    """Before a choice that ends the run."""

    def __init__(self, entry: Entry, then: Callable[[], None]) -> None:
        super().__init__("Are you sure?")
        self._yes, self._then = Entry(f"Yes: {entry.label}"), then
        self._picker = Picker(Menu("", [Entry("No, go back"), self._yes]))

    def body(self, width: int, height: int) -> Lines:
        return [line("This ends the run."), line(), *self._picker.draw(width, height)]

    def keys(self) -> dict[str, str]:
        return {"↑↓": "choose", "enter": "take", "escape": "back"}

    def press(self, key: str) -> None:
        if (entry := self._picker.press(key)) or key == "escape":
            self.desk.pop()
        if entry is self._yes:
            self._then()


class Ask(Dialog):
    """A line of text. An empty answer stands for `default`."""

    typing = True

    def __init__(self, title: str, then: Callable[[str], None], default: str = "") -> None:
        super().__init__(f"{title} [{default}]" if default else title)
        self._then, self._default, self._answer = then, default, ""

    def body(self, width: int, height: int) -> Lines:
        return ink.wrap(line(self._answer, ("_", "bold")), width, "> ")

    def keys(self) -> dict[str, str]:
        return {"enter": "done", "escape": "back"}

    def press(self, key: str) -> None:
        if len(key) == 1:
            self._answer = (self._answer + key)[:LONGEST_ANSWER]
        elif key == "backspace":
            self._answer = self._answer[:-1]
        elif key in ("enter", "escape"):
            self.desk.pop()
            if key == "enter":
                self._then(self._answer.strip() or self._default)


class Preferences(Dialog):
    def __init__(self, settings: Settings) -> None:
        super().__init__("Settings")
        self._settings = settings
        self._picker = Picker(self._menu())

    def _menu(self) -> Menu:
        labels = {"feedback": "Show each blow in battle", "ascii": "Draw with ASCII only"}
        entries = [
            Entry(f"[{'x' if getattr(self._settings, name) else ' '}] {label}", command=(name,))
            for name, label in labels.items()
        ]
        return Menu("", entries)

    def body(self, width: int, height: int) -> Lines:
        return self._picker.draw(width, height)

    def keys(self) -> dict[str, str]:
        return {"↑↓": "choose", "enter": "switch", "escape": "back"}

    def press(self, key: str) -> None:
        if key == "escape":
            self.desk.pop()
        elif (entry := self._picker.press(key)) and entry.command:
            try:
                self._settings.toggle(entry.command[0])
            finally:  # it holds for this sitting even if it cannot be saved
                self._picker.renew(self._menu())
