"""The menu widget: a place in a tree of menus."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text

from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.menus import Entry, Menu

STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -(10**9), "end": 10**9}
STEPS |= {"k": STEPS["up"], "j": STEPS["down"]}
_NUMBERS = "1234567890"
_LEAST_GIST = 24
_NEAR = 60  # entries on each side of the highlight; no more are laid out


@dataclass
class _Level:
    menu: Menu
    cursor: int
    top: int = 0  # the first line in view


class Picker:
    def __init__(self, root: Menu) -> None:
        self._levels = [_Level(root, root.default)]

    @property
    def menu(self) -> Menu:
        return self._levels[-1].menu

    @property
    def root(self) -> Menu:
        return self._levels[0].menu

    @property
    def cursor(self) -> int:
        return self._levels[-1].cursor

    @property
    def trail(self) -> list[Entry]:
        """The highlighted entry of each open menu."""
        return [level.menu.entries[level.cursor] for level in self._levels]

    @property
    def entry(self) -> Entry:
        return self.trail[-1]

    @property
    def nested(self) -> bool:
        return len(self._levels) > 1

    def renew(self, root: Menu) -> None:
        """Goes to the same place in a new tree, or as near as there is."""
        old, self._levels = self._levels, [_Level(root, root.default)]
        for was in old:
            level = self._levels[-1]
            labels = [_name(entry) for entry in level.menu.entries]
            label = _name(was.menu.entries[was.cursor])
            level.cursor = (
                labels.index(label) if label in labels else min(was.cursor, len(labels) - 1)
            )
            level.top = was.top
            if was is old[-1] or label not in labels or not self._descend():
                return

    def press(self, key: str) -> Entry | None:
        """Returns the entry that the player has taken, if any."""
        level = self._levels[-1]
        count = len(level.menu.entries)
        pointed = self._pointed_at(key.removeprefix("hover "))
        if pointed is not None:
            level.cursor = pointed
            key = "hover" if key.startswith("hover ") else "enter"
        if key in ("up", "down", "k", "j"):
            level.cursor = (level.cursor + STEPS[key]) % count
        elif key in STEPS:
            level.cursor = max(0, min(level.cursor + STEPS[key], count - 1))
        elif key in ("escape", "left", "backspace") and self.nested:
            self._levels.pop()
        elif key == "escape":
            level.cursor = level.menu.default
        elif key == "right" or (key == "enter" and self.entry.submenu):
            self._descend()
        elif key == "enter" and not self.entry.refusal:
            return self.entry
        return None

    def _pointed_at(self, key: str) -> int | None:
        """By its number, by a click on it, or by a click on what its command aims at."""
        for n, entry in enumerate(self.menu.entries):
            aims = [f"aim {entry.command[-1]}"] if entry.command else []
            if key in (_NUMBERS[n : n + 1], f"pick {n}", *aims):
                return n
        return None

    def _descend(self) -> bool:
        entry = self.entry
        menu = entry.submenu() if entry.submenu and not entry.refusal else None
        if not (menu and menu.entries):
            return False
        self._levels.append(_Level(menu, menu.default))
        return True

    def _near(self) -> dict[int, Entry]:
        """By their place in the menu."""
        level = self._levels[-1]
        first = max(0, level.cursor - _NEAR)
        return dict(enumerate(level.menu.entries[first : level.cursor + _NEAR], first))

    def width(self) -> int:
        """At which no label wraps."""
        return max(line(_label(entry)).cell_len for entry in self._near().values()) + 8

    def draw(self, width: int, height: int, note: Callable[[Entry], str] = lambda _: "") -> Lines:
        """A note ends its entry's row. With room to spare, the start of the detail follows."""
        level = self._levels[-1]
        near = self._near()
        notes = {n: note(entry) for n, entry in near.items()}
        labels = self.width() + max(line(words).cell_len for words in notes.values())
        spare = width - 2 - labels if width - labels > _LEAST_GIST else 0
        rows = [[Text()]] * min(near)  # stand-ins for the entries before those
        rows += [
            _row(n, entry, n == level.cursor, notes[n], width - 2 - spare, spare)
            for n, entry in near.items()
        ]
        lines = [text for row in rows for text in row]
        start = sum(map(len, rows[: level.cursor]))
        top = max(level.top, start + len(rows[level.cursor]) - height)
        level.top = top = max(0, min(top, start, len(lines) - height))
        return with_arrows(lines[top : top + height], top > 0, top + height < len(lines))

    def detail(self, width: int, most: int) -> Lines:
        """As tall as the tallest of this menu's, so that nothing jumps as the highlight moves."""
        tallest = max(len(ink.wrap(about(entry), width, " ")) for entry in self._near().values())
        lines = ink.clipped(ink.wrap(about(self.entry), width, " "), most, "(d: all)")
        return ink.padded(lines, min(tallest, most))


def _name(entry: Entry) -> str:
    """`Mods: none` is the same entry as `Mods: frost`."""
    return entry.label.partition(": ")[0]


def _label(entry: Entry) -> str:
    return f"{entry.label} [{entry.key}]" if entry.key else entry.label


def marked(entry: Entry, label: str) -> str:
    """With its key, or with the sign of a submenu."""
    if entry.submenu:
        return f"{label} …"
    return f"{label} [{entry.key}]" if entry.key else label


def lead(n: int, entry: Entry, current: bool) -> str:
    return f"{'▶' if current else ' '}{_NUMBERS[n : n + 1]:1}{'x' if entry.refusal else ' '} "


def pickable(text: Text, n: int, entry: Entry, current: bool) -> Text:
    """A line of an entry's row, with its highlight and its click."""
    style = "dim" if entry.refusal else ""
    if current:
        style = f"reverse {style}".strip()
    return ink.clickable(line(text, style=style), f"pick {n}")


def with_arrows(shown: Lines, above: bool, below: bool) -> Lines:
    """They tell of the lines that are out of view."""
    for edge, more, arrow, key in ((0, above, "↑", "pageup"), (-1, below, "↓", "pagedown")):
        if more and shown:
            shown[edge] = line(shown[edge], ink.clickable(line((f" {arrow}", "bold")), key))
    return shown


def about(entry: Entry) -> Text:
    refusal = [(f"No: {entry.refusal} ", "bold red")] if entry.refusal else []
    return line(*refusal, entry.detail)


def _row(n: int, entry: Entry, current: bool, note: str, width: int, spare: int) -> Lines:
    note_width = line(note).cell_len + 1 if note else 0
    *lines, last = ink.wrap(marked(entry, entry.label), width - note_width, lead(n, entry, current))
    last.rstrip()
    last = ink.spread(last, line(note), width)
    if spare:
        gist = entry.refusal or entry.detail.removeprefix(note).lstrip("| ")
        last = line(last, (f"  {gist}", "" if current else "dim"))
    return [pickable(ink.fit(text, width + spare), n, entry, current) for text in (*lines, last)]
