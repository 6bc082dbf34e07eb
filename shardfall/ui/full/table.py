"""A top menu as a table: a line for each entry, with figures that line up under a heading."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.picker import lead, marked, pickable, with_arrows
from shardfall.ui.menus import Entry

_LONGEST_COLUMN = 11  # entries; more go into two columns where those fit
_LEAST_LABEL, _LONGEST_LABEL = 15, 40
_LEAST_GIST, _LEAST_DETAIL = 4, 20
_MARGINS = len("▶1x " + " " + " ↓")


class Row(NamedTuple):
    label: str
    figures: Text  # never cut to make room for anything else
    gist: str = ""  # follows them, as far as there is room


class Form(NamedTuple):
    """One way to set out the rows."""

    heading: Text  # over the figures
    rows: list[Row]


class Table:
    def __init__(self, entries: list[Entry], forms: Sequence[Form]) -> None:
        """`forms` go from the fullest to the leanest."""
        self.entries, self._top = entries, 0
        self._forms = [_Measured(entries, form) for form in forms]

    def width(self, most: int) -> int | None:
        """Of one column, if one fits."""
        form = self._form(most)
        return min(form.width, most) if form.least <= most else None

    def columns(self, width: int) -> int:
        is_long = len(self.entries) > _LONGEST_COLUMN
        return 2 if is_long and self.width(width // 2) else 1

    def height(self, width: int) -> int:
        """At which it does not scroll."""
        return -(-len(self.entries) // self.columns(width))

    def _form(self, width: int) -> "_Measured":
        return next((form for form in self._forms if form.width <= width), self._forms[-1])

    def rule(self, caption: Text, width: int) -> Text:
        """The line over the table, which has the heading in it."""
        each = width // self.columns(width)
        form = self._form(each)
        words = form.heading[len(form.heading) - len(form.heading.plain.lstrip()) :]
        start = _MARGINS - 2 + form.labels(each) + form.heading.cell_len - words.cell_len
        heading = line(" ", words, " ") if words else line()
        parts = []
        for n in range(self.columns(width)):
            title = line() if n else ink.cut(caption, start - 4)
            begun = line(ink.rule(title, start - 1), heading)
            parts += [begun, ink.rule("", each - begun.cell_len)]
        return line(*parts)

    def draw(self, cursor: int, width: int, height: int) -> Lines:
        count, tall = len(self.entries), self.height(width)
        each = width // self.columns(width)
        form, at = self._form(each), cursor % tall
        top = self._top = max(0, min(max(self._top, at + 1 - height), at, tall - height))
        lines = [
            ink.joined((form.line(n, n == cursor, each) for n in range(y, count, tall)), "  ")
            for y in range(top, min(top + height, tall))
        ]
        return with_arrows(lines, top > 0, top + height < tall)


class _Measured:
    def __init__(self, entries: list[Entry], form: Form) -> None:
        self._entries, self._rows, self.heading = entries, form.rows, form.heading
        pairs = zip(entries, form.rows, strict=True)
        self._names = [line(marked(entry, row.label)) for entry, row in pairs]
        self._longest = min(max(name.cell_len for name in self._names), _LONGEST_LABEL)
        self._rest = _MARGINS + max(row.figures.cell_len for row in form.rows)
        self.width = self._rest + self._longest
        self.least = self._rest + min(self._longest, _LEAST_LABEL)

    def labels(self, width: int) -> int:
        """The width that is left for them."""
        return max(min(self._longest, width - self._rest), 1)

    def line(self, n: int, current: bool, width: int) -> Text:
        entry, row, name = self._entries[n], self._rows[n], self._names[n]
        labels = self.labels(width)
        if row.figures or name.cell_len <= labels:
            name = ink.fit(name, labels)
        text = line(lead(n, entry, current), name, " ", row.figures)
        room = width - 2 - text.cell_len
        if row.gist and room >= _LEAST_GIST:
            text = line(text, row.gist)
        elif room >= _LEAST_DETAIL and not row.figures:
            text = line(text, (entry.detail, "" if current else "dim"))
        if current:  # colours would turn into patches
            text = line(text.plain)
        return pickable(ink.fit(text, width - 2), n, entry, current)
