"""Styled lines of text, and ways to lay them out. All text enters through `line`."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from shardfall.support.text import printable

Lines = list[Text]
Part = str | tuple[str, str] | Text  # a pair is words and their style

CONSOLE = Console()
_ASCII = str.maketrans("─│┌┐└┘├┬═║╔╗╚╝█▒░━┄▶»→←↑↓·…◆", "-|++++++=|++++#%.=->*><^v.~*")


def line(*parts: Part, style: str = "") -> Text:
    """No markup is read, and no control character gets through."""
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        else:
            words, own = (part, "") if isinstance(part, str) else part
            text.append(printable(words).replace("\n", " "), own)
    text.stylize_before(style)
    return text


def joined(parts: Iterable[Part], gap: Part = " ") -> Text:
    return line(gap).join(line(part) for part in parts)


def fit(part: Part, width: int) -> Text:
    """Exactly this wide."""
    text = line(part)
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def cut(text: Text, width: int) -> Text:
    """At most this wide."""
    return fit(text, width) if text.cell_len > width else text


def shortened(text: Text, width: int) -> Text:
    """It loses its middle, because the end is what tells `Goblin` from `Goblin 2`."""
    if text.cell_len <= width:
        return text
    tail = text[-(width // 4) :]
    return line(fit(text, width - tail.cell_len), tail)


def centred(text: Text, width: int) -> Text:
    return line(" " * ((width - text.cell_len) // 2), text)


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end. The right one gives way."""
    gap = width - left.cell_len - right.cell_len
    return line(left, " " * gap, right) if gap > 0 else fit(left, width)


def wrap(part: Part, width: int, lead: Part = "") -> Lines:
    """`lead` starts the first line, and the others are indented to match."""
    first = line(lead)
    rows = line(part).wrap(CONSOLE, max(width - first.cell_len, 2), overflow="fold")
    return [line(" " * first.cell_len if n else first, row) for n, row in enumerate(rows)]


def paragraphs(texts: Iterable[str], style: str = "") -> Lines:
    return [line(row, style=style) for text in texts for row in text.split("\n")]


def wrapped(lines: Iterable[Text], width: int) -> Lines:
    """Each keeps its indent."""
    rows = []
    for text in lines:
        indent = min(len(text) - len(text.plain.lstrip()), width // 2)
        rows += wrap(text[indent:], width, " " * indent)
    return rows


def flow(parts: Sequence[Text], width: int, most: int = 99, gap: Part = " ") -> Lines:
    """As many whole parts on each line as fit. Those beyond the last line are counted."""
    rows: list[Lines] = [[]]
    for number, part in enumerate(parts):
        if rows[-1] and joined([*rows[-1], part], gap).cell_len > width:
            if len(rows) == most:
                left = len(parts) - number
                while rows[-1] and joined(rows[-1], gap).cell_len + len(f" …+{left}") > width:
                    rows[-1].pop()
                    left += 1
                *whole, last = (joined(row, gap) for row in rows)
                return [*whole, line(last, (f" …+{left}", "bold"))]
            rows.append([])
        rows[-1].append(part)
    return [joined(row, gap) for row in rows]


def padded(lines: Lines, height: int) -> Lines:
    return (lines + [Text()] * height)[: max(height, 0)]


def clipped(lines: Lines, height: int, hint: str) -> Lines:
    """If some do not fit, the last line ends with how to see them."""
    if len(lines) <= height or height < 1:
        return lines[: max(height, 0)]
    room = max(text.cell_len for text in lines) - len(hint) - 1
    return [*lines[: height - 1], line(fit(lines[height - 1], room), (f" {hint}", "bold"))]


def beside(*columns: tuple[Lines, int], gap: Part = " ") -> Lines:
    """Columns, each with its width."""
    rows = zip_longest(*(lines for lines, _ in columns), fillvalue=Text())
    return [
        joined((fit(cell, width) for cell, (_, width) in zip(row, columns, strict=True)), gap)
        for row in rows
    ]


def rule(title: Part, width: int, note: str = "") -> Text:
    left = line(("─ ", "dim"), title, " ") if title else Text()
    right = line(f" {note} ", ("─", "dim")) if note else Text()
    return line(left, ("─" * (width - left.cell_len - right.cell_len), "dim"), right)


def boxed(
    title: Text,
    lines: Lines,
    width: int,
    style: str = "dim",
    double: bool = False,
    foot: Part = "",
) -> Lines:
    across, side, *corners = list("═║╔╗╚╝" if double else "─│┌┐└┘")

    def edge(left: str, words: Part, right: str) -> Text:
        text = cut(line(words), width - 2)
        return line((left, style), text, (across * (width - 2 - text.cell_len) + right, style))

    return [
        edge(corners[0], title, corners[1]),
        *(line((side, style), fit(text, width - 2), (side, style)) for text in lines),
        edge(corners[2], foot, corners[3]),
    ]


def bar(value: int, most: int, width: int, style: str, glyphs: str = "█░") -> Text:
    """It is empty only at nothing."""
    least = 1 if value > 0 else 0
    full = min(width, max(least, value * width // max(most, 1)))
    return line((glyphs[0] * full, style), (glyphs[1] * (width - full), "dim"))


def clickable(text: Text, key: str) -> Text:
    """A click on it counts as this key."""
    text = text.copy()
    text.stylize(sends(key))
    return text


@lru_cache(8192)
def sends(key: str) -> Style:
    return Style.from_meta({"key": key})


def in_ascii(text: str) -> str:
    """It stays as wide as it was."""
    return "".join(c if c.isascii() else _lookalike(c) for c in text.translate(_ASCII))


def _lookalike(character: str) -> str:
    letter = unicodedata.normalize("NFKD", character)[0]
    return (letter if " " <= letter <= "~" else "?") * cell_len(character)
