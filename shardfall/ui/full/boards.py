"""Mods' panels on the full screen: side by side where they fit, with a place to point at."""

from collections.abc import Sequence
from itertools import islice

from rich.text import Text

from shardfall.declared import boards
from shardfall.declared.panels import Grid, Panel, Span
from shardfall.game import Command
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.menus import Entry

Place = tuple[int, ...]  # a column, and perhaps a row; from 1

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_GAP = 3  # between panels
_LEAST_GRID = 3  # rows


def draw(panels: Sequence[Panel], aimed: Command, width: int, height: int) -> Lines:
    """`aimed` is the highlighted command. Grids give up rows before anything is cut off."""
    shown = [panel for panel in panels if panel.parts]
    lines = _flow([_panel(each, aimed, width - 1, height) for each in shown], width)
    if len(lines) > height:
        tallest = max([0, *(len(p.grid) for each in shown for p in each.parts if type(p) is Grid)])
        rows = max(_LEAST_GRID, min(tallest, height) - (len(lines) - height))
        lines = _flow([_panel(each, aimed, width - 1, rows) for each in shown], width)
    return lines


def _flow(drawn: list[Lines], width: int) -> Lines:
    shelves: list[list[tuple[Lines, int]]] = []
    for lines in drawn:
        own = max([1, *(text.cell_len for text in lines)])
        if not shelves or sum(each + _GAP for _, each in shelves[-1]) + own >= width:
            shelves.append([])
        shelves[-1].append((lines, own))
    return [line(" ", text) for shelf in shelves for text in ink.beside(*shelf, gap=" " * _GAP)]


def _panel(panel: Panel, aimed: Command, width: int, grid_rows: int) -> Lines:
    lines = ink.wrap((panel.title, "bold cyan"), width) if panel.title else []
    for part in panel.parts:
        if isinstance(part, Grid):
            lines += _grid(part, aimed, width, grid_rows)
            continue
        for row in boards.rows_of(part, panel.parts):
            text = line(*((span.text, _style(span)) for span in row))
            lines += [text] if text.cell_len <= width else ink.wrap(text, width)
    return lines


def _style(span: Span) -> str:
    colour, background = (
        "bright_black" if each == "grey" else each for each in (span.colour, span.background)
    )
    words = ["bold" if span.bold else "", colour, f"on {background}" if background else ""]
    return " ".join(filter(None, words))


def _grid(grid: Grid, aimed: Command, width: int, height: int) -> Lines:
    each = boards.cell_width(grid)
    is_here = bool(aimed) and aimed[0] in grid.picks
    place = place_of(aimed) if is_here else ()
    clicked = aimed[:1] if is_here else grid.picks[:1]
    focus = (*(place or grid.focus), 1, 1)
    columns, rows = max(map(len, grid.grid), default=0), len(grid.grid)
    fits = (width + grid.gap) // (each + grid.gap)
    is_cut = columns > fits or rows > height
    room = height - 1 if is_cut else height  # the note takes a row
    across, down = _window(columns, fits, focus[0]), _window(rows, room, focus[1])
    lines = []
    for y in down:
        text = Text()
        for x, span in islice(enumerate(grid.spans(y)), across.start, across.stop):
            is_aimed = place and place == (x + 1, y + 1)[: len(place)]
            start = len(text)
            text.append(
                boards.padded(span, each).text, _style(span) + (" reverse" if is_aimed else "")
            )
            if clicked:
                text.stylize(ink.sends(f"place {clicked[0]} {x + 1} {y + 1}"), start)
            text.append(" " * grid.gap if x + 1 < across.stop else "")
        lines.append(text)
    if is_cut:
        note = f"columns {across.start + 1}-{across.stop}, rows {down.start + 1}-{down.stop}"
        lines.append(line((f"{note} of {columns}x{rows}", "dim")))
    return lines


def _window(size: int, room: int, focus: int) -> range:
    first = max(0, min(focus - 1 - room // 2, size - room))
    return range(first, min(size, first + max(room, 1)))


def place_of(command: Command) -> Place:
    words = command[1:]
    is_place = len(words) <= 2 and all(word.isdecimal() and len(word) < 9 for word in words)
    return tuple(map(int, words)) if is_place else ()


def neighbour(entries: Sequence[Entry], command: Command, way: str) -> int | None:
    """The entry of the same command that is nearest in this direction."""
    (x, y, *_), (dx, dy) = (*place_of(command), 0, 0), WAYS[way]
    found = []
    for number, entry in enumerate(entries):
        if entry.command and entry.command[0] == command[0] and place_of(entry.command):
            column, row, *_ = (*place_of(entry.command), 0)
            ahead = (column - x) * dx + (row - y) * dy
            aside = abs((column - x) * dy) + abs((row - y) * dx)
            if ahead > 0:
                found.append((ahead + 3 * aside, number))
    return min(found)[1] if found else None
