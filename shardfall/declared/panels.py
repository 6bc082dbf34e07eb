"""What a mod shows: panels, and badges on units."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct, structs

from ecs.behaviour import Bearer
from ecs.engine import Engine
from ecs.fields import MAX_NUMBER, Between, Positive, Ref
from shardfall.declared.asking import as_list, as_text, ask
from shardfall.declared.kinds import RECORDS, ComponentDef, PanelDef
from shardfall.errors import ScriptError, unknown
from shardfall.support.schema import Invalid, Scope, converter

MAX_PARTS = 500  # of one panel
MAX_BADGE = 24  # characters

_Dark = Literal["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey"]
_Bright = Literal[
    "bright_red", "bright_green", "bright_yellow", "bright_blue", "bright_magenta", "bright_cyan",
    "bright_white",
]  # fmt: skip
Colour = Literal[_Dark, _Bright]
Amount = Annotated[int, Between(-MAX_NUMBER, floor=True)]


class Span(Struct):
    """Text in a colour. Wherever a span can stand, plain text or a number will do."""

    listed: ClassVar[str] = "text"

    text: Any = ""
    colour: Colour | None = None
    background: Colour | None = None
    bold: bool = False


class Line(Struct):
    spans: list[Span]


class Bar(Struct):
    """`bar` is its label."""

    bar: str
    value: Amount
    max: Amount
    colour: Colour = "green"


class Table(Struct):
    """A list of rows, each a list of spans. A column of numbers is set to the right."""

    table: list[Any]
    header: list[Any] = []


class Grid(Struct):
    """A list of rows, each a text with a cell for each character, or a list of spans. `colours` has
    the colour of each cell by its text, and `gap` is the space between cells. `picks` names the
    commands whose options are places: a column, or a column and a row, counted from 1. A grid too
    large for the screen keeps `focus`, a column and a row, in view."""

    grid: list[Any]
    colours: dict[str, Colour] = {}
    gap: Annotated[int, Between(0, 4)] = 0
    picks: list[Annotated[str, Ref("command")]] = []
    focus: list[Positive] = []

    def spans(self, row: int) -> Iterator[Span]:
        """That row's, counted from 0."""
        for cell in self.grid[row]:
            span = Span(cell) if isinstance(cell, str) else cell
            colour = span.colour or self.colours.get(span.text)
            yield span if colour == span.colour else structs.replace(span, colour=colour)


Part = Line | Bar | Table | Grid


class Panel(Struct):
    id: str
    title: str
    parts: list[Part]
    error: ScriptError | None = None  # of its `draw`; then that is all that its parts say


def records(engine: Engine) -> list[Panel]:
    """Those for the title's Records page."""
    known: dict[str, Any] = engine.content.by_kind.get("panel", {})
    return [_drawn(engine, each) for each in known.values() if RECORDS in each.prompt]


def panels(engine: Engine) -> list[Panel]:
    """Those of this prompt."""
    known: dict[str, Any] = engine.content.by_kind.get("panel", {})
    prompt = engine.cursor.prompt
    shown = [each for each in known.values() if not each.prompt or prompt in each.prompt]
    return [_drawn(engine, each) for each in shown]


def _drawn(engine: Engine, panel: PanelDef) -> Panel:
    try:
        return Panel(panel.id, panel.name, ask(engine, panel, "draw", _parts))
    except ScriptError as error:
        complaint = Line([Span(f"error: {error.at}: {error.message}", "red")])
        return Panel(panel.id, panel.name, [complaint], error)


def picked_by(panels: Iterable[Panel]) -> set[str]:
    """The commands whose options are places on these panels."""
    grids = (part for each in panels for part in each.parts if isinstance(part, Grid))
    return {command for grid in grids for command in grid.picks}


def badges(engine: Engine, entity: str) -> Iterator[str | ScriptError]:
    """From each of its components that has one."""
    known: dict[str, Any] = engine.content.by_kind["component"]
    for key, definition in known.items():
        assert isinstance(definition, ComponentDef)
        kind = engine.world.catalogue.named[key]
        if definition.badge and engine.world.get(entity, kind) is not None:
            try:
                if text := ask(engine, definition, "badge", as_text, Bearer(entity)):
                    yield text[:MAX_BADGE]
            except ScriptError as error:
                yield error


def _parts(value: Any, scope: Scope) -> list[Part]:
    if value is None or value == {}:
        return []
    is_one = type(value) is str or (type(value) is dict and not any(type(k) is int for k in value))
    parts = as_list(_part, [value] if is_one else value, scope)
    if len(parts) > MAX_PARTS:
        raise Invalid(f"a panel may have {MAX_PARTS} parts at most")
    return parts


def _part(value: Any, scope: Scope) -> Part:
    if type(value) is list or value == {}:
        return Line(as_list(_span, value, scope))
    if type(value) is not dict or "text" in value or 1 in value:
        return Line([_span(value, scope)])
    if "bar" in value:
        bar: Bar = converter(Bar)(value, scope)
        return bar
    if "table" in value:
        table: Table = converter(Table)(value, scope)
        table.header = _within("header", _span, table.header, scope)
        table.table = _within("table", _spans, table.table, scope)
        return table
    if "grid" in value:
        grid: Grid = converter(Grid)(value, scope)
        grid.grid = _within("grid", _cells, grid.grid, scope)
        return grid
    likeliest = min(value, key=lambda key: key in _OF_ANY_PART)
    raise Invalid(unknown("part of a panel", likeliest, ("text", "bar", "table", "grid")))


_OF_ANY_PART = {field for part in (Span, Bar, Table, Grid) for field in part.__struct_fields__}


def _within(key: str, convert: Any, values: Any, scope: Scope) -> list[Any]:
    try:
        return as_list(convert, values, scope)
    except Invalid as invalid:
        raise Invalid(*invalid.within(key)) from None


def _span(value: Any, scope: Scope) -> Span:
    span: Span = converter(Span)(value, scope) if type(value) is dict else Span(value)
    span.text = as_text(span.text, scope)
    return span


def _spans(value: Any, scope: Scope) -> list[Span]:
    return as_list(_span, value, scope)


def _cells(value: Any, scope: Scope) -> str | list[Span]:
    return as_text(value, scope) if type(value) is str else _spans(value, scope)
