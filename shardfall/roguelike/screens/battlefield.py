"""The battle stage: two grids face to face, with the order of turns between them."""

from typing import NamedTuple

from shardfall.roguelike.screens import threats
from shardfall.roguelike.screens.cards import Card, Fit
from shardfall.roguelike.screens.view import RoguelikeView
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from systems.components import HEROES, MONSTERS

_FRONT, _BACK = (1, 2, 3), (4, 5, 6)
_ROOM_FOR_BOXES = 19
_FEW_WARNINGS = 2
_THEN = (" → ", "dim")


class _Plan(NamedTuple):
    monsters: Fit
    heroes: Fit
    order: int  # the most lines for it


def _alike(fit: Fit, order: int = 1) -> _Plan:
    return _Plan(fit, fit, order)


# From the roomiest to the tightest. Each has every intent, mark and warning.
_BOXED = [
    _alike(Fit(boxed=True, badges=4, steady=True), 3),
    _alike(Fit(boxed=True, badges=3), 2),
    _alike(Fit(boxed=True)),
    _alike(Fit(boxed=True, badges=0)),
]
_BARE = [
    _alike(Fit(names=3, badges=4, steady=True), 2),
    _alike(Fit(names=3, badges=4), 2),
    _alike(Fit(names=2, badges=3)),
    _alike(Fit(badges=2)),
    _alike(Fit()),
    _Plan(Fit(slim=True), Fit(), 1),
    _alike(Fit(slim=True)),
    _alike(Fit(slim=True, badges=0)),
    _alike(Fit(slim=True, badges=0), 0),
]


def battle(view: RoguelikeView, width: int, height: int) -> Lines:
    """With too little room for the tightest plan, it is taller than `height`."""
    rows = [
        [Card(view, side, tile) for tile in tiles]
        for side, tiles in (
            (MONSTERS, _BACK),
            (MONSTERS, _FRONT),
            (HEROES, _FRONT),
            (HEROES, _BACK),
        )
    ]
    warnings = _warnings(view, width)
    each = (width - 2) // 3
    plans = _BOXED + _BARE if height >= _ROOM_FOR_BOXES else _BARE
    for plan in plans if height else plans[-1:]:
        fits = [plan.monsters, plan.monsters, plan.heroes, plan.heroes]
        laid = [_Row(cards, each, fit) for cards, fit in zip(rows, fits, strict=True)]
        order = _order(view, width, plan.order) if plan.order else []
        if sum(row.height for row in laid) + len(order) + len(warnings) <= height:
            break
    back, front, own_front, own_back = (row.lines() for row in laid)
    return [*back, *front, *order, *own_front, *own_back, *warnings]


class _Row:
    """One without units takes a single line."""

    def __init__(self, cards: list[Card], each: int, fit: Fit) -> None:
        self._cards, self._each = cards, each
        self._boxed = fit.boxed and any(card.unit for card in cards)
        self._bodies = [card.body(each - 2, fit) for card in cards]
        self._tallest = max(map(len, self._bodies))
        self.height = self._tallest + 2 if self._boxed else self._tallest

    def lines(self) -> Lines:
        drawn = (
            card.framed(ink.padded(body, self._tallest), self._each, self._boxed)
            for card, body in zip(self._cards, self._bodies, strict=True)
        )
        return ink.beside(*((lines, self._each) for lines in drawn))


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
    """Each starts a line, unless they are many."""
    warnings = [f"!! {warning}" for warning in threats.warnings(view.scene)]
    texts = warnings if len(warnings) <= _FEW_WARNINGS else ["  ".join(warnings)]
    return [row for text in texts for row in ink.wrap((text, "bold red"), width)]
