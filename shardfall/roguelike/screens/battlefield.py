"""The battle stage: two grids face to face, with the order of turns between them."""

from typing import NamedTuple

from rich.text import Text

from shardfall.roguelike.scene import UnitView
from shardfall.roguelike.screens.panels import intent_in_words
from shardfall.roguelike.screens.view import (
    RoguelikeView,
    badges,
    gauges,
    hp_bar,
    mana_bar,
    pool_badges,
    pool_bars,
    rank,
    unit_name,
)
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from systems.components import HEROES, MONSTERS

_FRONT, _BACK = (1, 2, 3), (4, 5, 6)
_ROOM_FOR_BOXES = 21
_THEN = (" → ", "dim")


class _Fit(NamedTuple):
    boxes: bool
    names: int  # the most lines for each
    badges: int
    order: int
    steady: bool = False  # a line is kept for badges, so that the first moves nothing


# From the roomiest to the tightest.
_BOXED = [_Fit(True, 3, 4, 3, steady=True), _Fit(True, 2, 3, 2)]
_BARE = [
    _Fit(False, 3, 4, 2, steady=True),
    _Fit(False, 3, 4, 2),
    _Fit(False, 2, 3, 1),
    _Fit(False, 1, 3, 1),
    _Fit(False, 1, 2, 1),
    _Fit(False, 1, 1, 1),
]


def battle(view: RoguelikeView, width: int, height: int) -> Lines:
    fits = _BOXED + _BARE if height >= _ROOM_FOR_BOXES else _BARE
    for fit in fits:
        lines = [
            *_row(view, MONSTERS, _BACK, width, fit),
            *_row(view, MONSTERS, _FRONT, width, fit),
            *_order(view, width, fit.order),
            *_row(view, HEROES, _FRONT, width, fit),
            *_row(view, HEROES, _BACK, width, fit),
            *_warnings(view, width),
        ]
        if len(lines) <= height:
            break
    return lines


def _row(view: RoguelikeView, side: str, tiles: tuple[int, ...], width: int, fit: _Fit) -> Lines:
    each = (width - 2) // 3
    cells = [_Cell(view, side, tile) for tile in tiles]
    bodies = [cell.body(each - 2, fit) for cell in cells]
    tallest = max(map(len, bodies))
    drawn = (
        cell.framed(ink.padded(body, tallest), each, fit.boxes)
        for cell, body in zip(cells, bodies, strict=True)
    )
    return ink.beside(*((lines, each) for lines in drawn))


class _Cell:
    def __init__(self, view: RoguelikeView, side: str, tile: int) -> None:
        scene = view.scene
        here = [u for u in scene.units.values() if (u.side, u.tile) == (side, tile)]
        self.view, self.tile = view, tile
        self.unit = unit = max(here, key=lambda unit: unit.hp, default=None)
        actor = scene.units.get(scene.actor)
        # The words by which a command could mean this cell.
        self.words = [unit.id] if unit else []
        self.words += [str(tile)] if actor and actor.side == side else []
        self.aimed = not view.aimed.isdisjoint(self.words)
        self.acting = unit is not None and unit is actor
        self.barred = unit is not None and unit.id in view.out_of_reach
        self.marked = (side, tile) in scene.marks

    def body(self, width: int, fit: _Fit) -> Lines:
        """Pointing at a unit never changes its height."""
        unit, view = self.unit, self.view
        warning = [line(("!!", "bold reverse red"))] if self.marked else []
        if unit is None:
            return [ink.joined([(f"tile {self.tile}", "dim"), *warning])]
        name, kind = unit_name(unit), rank(view, unit) if unit.hp else line(("fallen", "red"))
        *names, last = ink.wrap(name, width)
        if len(names) >= fit.names:
            names, last = [], ink.shortened(name, width)
        found = badges(view, unit) if unit.hp else []
        if unit.hp and not fit.boxes:  # the actor is about to spend them
            pools = pool_badges(view, unit)
            found = [*pools, *found] if self.acting else [*found, *pools]
        found = [*warning, *found]
        right = kind
        if last.cell_len + kind.cell_len >= width:  # no room beside the name
            found.append(kind)
            right = line()
        if self.barred:
            right = line("out of reach")
        tags = ink.flow(found, width, fit.badges) if found or fit.steady else []
        vitals = [_vitals(unit, width)]
        if fit.boxes:
            vitals = [*gauges(unit, width), *pool_bars(view, unit, width)]
        if unit.intent:
            vitals += ink.wrap((intent_in_words(view.content, unit.intent), "bold red"), width)[:2]
        lines = [*names, ink.spread(last, right, width), *vitals, *tags]
        if flash := view.flashes.get(unit.id):
            lines[-1 if tags else 0] = flash
        return lines

    def framed(self, body: Lines, width: int, boxes: bool) -> Lines:
        if self.aimed:
            sign, style = "»", "bold yellow"
        elif self.acting:
            sign, style = "▶", "bold cyan"
        elif self.barred:
            sign, style = "x", "dim"
        else:
            sign, style = "", "dim"
        if self.barred or (self.unit and not self.unit.hp):
            body = [line(text, style="dim") for text in body]
        if self.aimed:
            body = [line(ink.fit(body[0], width - 2), style="reverse"), *body[1:]]
        if boxes:
            lines = ink.boxed(line((f" {sign} ", style)) if sign else line(), body, width, style)
        else:
            edge = "│" if self.unit else " "
            lines = [
                line((f"{edge if n else sign or edge} ", style), text)
                for n, text in enumerate(body)
            ]
        key = f"aim {self.words[0]}" if self.words else "click"
        return [ink.clickable(ink.fit(text, width), key) for text in lines]


def _vitals(unit: UnitView, width: int) -> Text:
    hp = f" {unit.hp}/{unit.stats['max_hp']}"
    if not unit.stats["max_mana"]:
        return line(hp_bar(unit, max(width - len(hp), 1)), hp)
    mana = f" {unit.mana}"
    room = max(width - len(hp) - len(mana) - 1, 2)
    small = max(room // 3, 1)
    return line(hp_bar(unit, room - small), hp, " ", mana_bar(unit, small), (mana, "cyan"))


def _order(view: RoguelikeView, width: int, most: int) -> Lines:
    scene = view.scene
    order = [unit for unit in (scene.actor, *scene.queue) if unit in scene.units]
    for longest in (width - 5, 12, 8):
        names = []
        for n, unit in enumerate(order):
            name = ink.shortened(line(scene.units[unit].name), longest)
            again = "+" if unit in order[:n] else ""
            colour = "cyan" if scene.units[unit].side == HEROES else "red"
            names.append(line(name, again, style=f"{colour} bold" if n == 0 else colour))
        if len(ink.flow(names, width - 4, gap=_THEN)) <= most:
            break
    return [ink.rule(row, width) for row in ink.flow(names, width - 4, most, _THEN)]


def _warnings(view: RoguelikeView, width: int) -> Lines:
    tiles: dict[tuple[str, str], list[str]] = {}
    for (side, tile), warning in view.scene.marks.items():
        tiles.setdefault((side, warning), []).append(str(tile))
    words = "  ".join(
        f"!! {'Your' if side == HEROES else 'Their'} tile {', '.join(numbers)}: {warning}"
        for (side, warning), numbers in tiles.items()
    )
    return ink.wrap((words, "bold red"), width) if words else []
