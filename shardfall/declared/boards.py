"""Mods' panels as rows of spans, which either screen can show."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec.structs import replace
from rich.cells import cell_len

from shardfall.declared.panels import Bar, Grid, Line, Panel, Part, Span, Table
from shardfall.support.text import one_line, printable

Row = list[Span]

_BAR_WIDTH = 20


def safe(text: str) -> str:
    return printable(one_line(text) if len(text) > 1 else text).replace("\n", " ")


def rows_of(part: Line | Bar | Table, parts: list[Part], glyphs: str = "█░") -> list[Row]:
    """`parts` are all of its panel's, since its bars line up."""
    match part:
        case Line(spans):
            return [spans]
        case Bar():
            return [_bar(part, max(cell_len(safe(p.bar)) for p in parts if type(p) is Bar), glyphs)]
    return list(_table(part))


def _bar(bar: Bar, label_width: int, glyphs: str) -> Row:
    """It is empty only at nothing."""
    least = 1 if bar.value > 0 else 0
    full = min(_BAR_WIDTH, max(least, bar.value * _BAR_WIDTH // max(bar.max, 1)))
    return [
        *([padded(Span(bar.bar), label_width + 1)] if label_width else []),
        Span(glyphs[0] * full, bar.colour),
        Span(glyphs[1] * (_BAR_WIDTH - full), "grey"),
        Span(f" {bar.value}/{bar.max}"),
    ]


def _table(table: Table) -> Iterator[Row]:
    header = [[replace(span, bold=True) for span in table.header]] if table.header else []
    columns = []
    for column in zip_longest(*header, *table.table, fillvalue=Span()):
        width = max(cell_len(safe(span.text)) for span in column)
        texts = [span.text for span in column[len(header) :] if span.text]
        is_numbers = bool(texts) and all(text.lstrip("-").isdecimal() for text in texts)
        columns.append([padded(span, width, to_the_right=is_numbers) for span in column])
    for cells in zip(*columns, strict=True):
        yield [span for cell in cells for span in (cell, Span("  "))][:-1]


def padded(span: Span, width: int, to_the_right: bool = False) -> Span:
    text = safe(span.text)
    gap = " " * (width - cell_len(text))
    return replace(span, text=gap + text if to_the_right else text + gap)


def cell_width(grid: Grid) -> int:
    texts: set[str] = set()
    for row in grid.grid:
        texts.update(row if isinstance(row, str) else (span.text for span in row))
    return max([1, *(cell_len(safe(text)) for text in texts)])


def as_text(panels: Iterable[Panel]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it may be wrapped."""
    for panel in panels:
        if panel.title and panel.parts:
            yield f"{safe(panel.title)}:", True
        for part in panel.parts:
            rows = _grid(part) if isinstance(part, Grid) else rows_of(part, panel.parts, "#.")
            for row in rows:
                yield "".join(safe(span.text) for span in row).rstrip(), isinstance(part, Line)


def _grid(grid: Grid) -> Iterator[Row]:
    """Where the player names places, columns and rows have their numbers."""
    columns, width = max(map(len, grid.grid), default=0), cell_width(grid) + grid.gap
    margin = len(str(len(grid.grid))) + 1 if grid.picks else 0
    if grid.picks:
        width = max(width, len(str(columns)) + 1)
        yield [Span(" " * margin), *(padded(Span(str(n + 1)), width) for n in range(columns))]
    for y in range(len(grid.grid)):
        lead = [Span(f"{y + 1:>{margin - 1}} ")] if margin else []
        yield [*lead, *(padded(span, width) for span in grid.spans(y))]
