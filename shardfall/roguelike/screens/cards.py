"""One tile of a battle's grid, and the card of the unit that stands on it."""

from typing import NamedTuple

from rich.text import Text

from shardfall.roguelike.scene import UnitView
from shardfall.roguelike.screens import threats
from shardfall.roguelike.screens.view import (
    RoguelikeView,
    badges,
    hp_bar,
    mana_bar,
    pool_badges,
    pool_bars,
    rank,
    unit_name,
)
from shardfall.ui.full import ink
from shardfall.ui.full.ink import Lines, line
from systems import describe
from systems.components import HEROES

_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT = 9, 3
_LEAST_BESIDE_PORTRAIT = 12
_LEAST_NAME = 4
_MARK = ("!!", "bold reverse red")


class Fit(NamedTuple):
    """How much room a card may take."""

    boxed: bool = False
    names: int = 1  # the most lines for each
    badges: int = 1  # with none, they share another line
    steady: bool = False  # a line is kept under the bars, so that the first badge moves nothing
    slim: bool = False  # the name shares its line with the HP


class Card:
    """Pointing at a unit never changes its height."""

    def __init__(self, view: RoguelikeView, side: str, tile: int) -> None:
        scene = view.scene
        here = [u for u in scene.units.values() if (u.side, u.tile) == (side, tile)]
        self.view, self.tile = view, tile
        self.unit = unit = max(here, key=lambda unit: unit.hp, default=None)
        actor = scene.units.get(scene.actor)
        is_own = actor is not None and actor.side == side
        # The words by which a command could mean this tile.
        self.words = [unit.id] if unit else []
        self.words += [str(tile)] if is_own else []
        self.aimed = not view.aimed.isdisjoint(self.words)
        self.acting = unit is not None and unit is actor
        self.barred = unit is not None and unit.id in view.out_of_reach
        self.marked = threats.is_struck(scene, side, tile)
        self.incoming = threats.incoming(scene, unit) if unit else 0
        self.prospect = view.prospects.get(unit.id) if unit else None
        self.step = view.steps.get(tile, "") if is_own else ""

    def body(self, width: int, fit: Fit) -> Lines:
        unit = self.unit
        if unit is None:
            mark = [_MARK] if self.marked else []
            text = ink.joined([(f"tile {self.tile}", "dim"), *mark, (self.step, "cyan")])
            return [text[len("tile ") :] if text.cell_len > width else text]
        return self._boxed(unit, width, fit) if fit.boxed else self._bare(unit, width, fit)

    def _boxed(self, unit: UnitView, width: int, fit: Fit) -> Lines:
        view = self.view
        portrait = self._portrait(unit) if width > _PORTRAIT_WIDTH + _LEAST_BESIDE_PORTRAIT else []
        room = width - _PORTRAIT_WIDTH - 1 if portrait else width
        found = self._badges(unit)
        first = self._rank(unit)
        if not fit.badges and found:
            first, found = ink.flow([*found, first], room, 1)[0], []
        hp, mana = f"{unit.hp}/{unit.stats['max_hp']}", f"{unit.mana}/{unit.stats['max_mana']}"
        digits = max(len(hp), len(mana))
        bars = max(room - digits - 1, 1)
        last = line(mana_bar(unit, bars), f" {mana:>{digits}}") if mana != "0/0" else line()
        lines = [first, line(self._bar(unit, bars), f" {hp:>{digits}}"), self._forecast() or last]
        if portrait:
            lines = ink.beside((portrait, _PORTRAIT_WIDTH), (lines, room))
        tags = ink.flow(found, width, fit.badges) if found or fit.steady else []
        return [*lines, *pool_bars(view, unit, width), *tags]

    def _portrait(self, unit: UnitView) -> Lines:
        content = self.view.content
        hero_class = content.classes.get(unit.hero.hero_class) if unit.hero else None
        source = hero_class or content.monsters.get(unit.monster)
        rows = ((source and source.portrait) or [])[:_PORTRAIT_HEIGHT]
        lines = [line(row, style="cyan" if unit.side == HEROES else "yellow") for row in rows]
        for text in lines:
            text.truncate(_PORTRAIT_WIDTH, overflow="crop")
        indent = (_PORTRAIT_WIDTH - max((text.cell_len for text in lines), default=0)) // 2
        return [line(" " * indent, text) for text in lines]

    def _bare(self, unit: UnitView, width: int, fit: Fit) -> Lines:
        found = self._badges(unit)
        if unit.hp:  # the actor is about to spend them
            pools = pool_badges(self.view, unit)
            found = [*pools, *found] if self.acting else [*found, *pools]
        if fit.slim:
            lines = [self._slim(unit, width)]
        else:
            lines, left_over = self._names(unit, width, fit)
            lines.append(self._vitals(unit, width))
            found += left_over
        outlook = self._outlook(unit, width)
        if outlook is None:
            rest = ink.flow(found, width, fit.badges or 1) if found or fit.steady else []
        elif unit.side == HEROES or not fit.badges:
            rest = _after(outlook, found, width, max(fit.badges, 1))
        else:
            rest = [outlook, *(ink.flow(found, width, fit.badges) if found else [])]
        flash = self.view.flashes.get(unit.id)
        if flash and rest:
            rest[0] = flash
        elif flash:
            lines[0] = flash
        return [*lines, *rest]

    def _names(self, unit: UnitView, width: int, fit: Fit) -> tuple[Lines, Lines]:
        """And the rank, if not even its type has room beside them."""
        name, kind = unit_name(unit), self._rank(unit)
        width -= 1  # for the tile's number
        *names, last = ink.wrap(name, width)
        if len(names) >= fit.names:
            names, last = [], ink.shortened(name, width)
        types = line(describe.types(self.view.content, unit.type, unit.second_type))
        for right in (kind, types) if unit.hp and types else (kind,):
            if last.cell_len + right.cell_len < width:
                return [*names, ink.spread(last, right, width)], []
        return [*names, last], [kind] if fit.names > 1 else []

    def _slim(self, unit: UnitView, width: int) -> Text:
        mana = line((f" {unit.mana}", "cyan")) if unit.stats["max_mana"] else line()
        hp, forecast = line(f"{unit.hp}/{unit.stats['max_hp']}"), self._forecast()
        right = line(hp, " ", forecast) if forecast else line(hp, mana)
        if right.cell_len + _LEAST_NAME + 2 > width:
            right = hp
        name = ink.shortened(unit_name(unit), max(width - 2 - right.cell_len, _LEAST_NAME))
        return ink.spread(name, right, width - 1)

    def _vitals(self, unit: UnitView, width: int) -> Text:
        hp = f" {unit.hp}/{unit.stats['max_hp']}"
        if forecast := self._forecast():
            room = width - len(hp) - forecast.cell_len - 1
            gauge = line(self._bar(unit, room), hp) if room > 0 else hp.lstrip()
            return line(gauge, " ", forecast)
        if not unit.stats["max_mana"]:
            return line(self._bar(unit, max(width - len(hp), 1)), hp)
        mana = f" {unit.mana}"
        room = max(width - len(hp) - len(mana) - 1, 2)
        small = max(room // 3, 1)
        return line(self._bar(unit, room - small), hp, " ", mana_bar(unit, small), (mana, "cyan"))

    def _bar(self, unit: UnitView, width: int) -> Text:
        dealt = self.prospect.damage if self.prospect else None
        return hp_bar(unit, width, at_stake=self.incoming or dealt or 0)

    def _rank(self, unit: UnitView) -> Text:
        return rank(self.view, unit) if unit.hp else line(("fallen", "red"))

    def _badges(self, unit: UnitView) -> Lines:
        return badges(self.view, unit) if unit.hp else []

    def _forecast(self) -> Text:
        """What the highlighted row would do to this foe."""
        prospect = self.prospect
        if self.barred:
            return line(("out of reach", "dim"))
        if prospect is None or prospect.out_of_reach:
            return line()
        if prospect.taken_by:
            return line((f"guarded by {prospect.taken_by}", "yellow"))
        words = f"-{prospect.damage}{'*' if prospect.fatal else ''}" if prospect.damage else "0"
        if prospect.status:
            status = self.view.content.statuses[prospect.status]
            words = status.glyph or status.name
        style = "bold reverse yellow" if prospect.fatal else "bold yellow"
        return line((words, style), (f" {prospect.odds}%", "yellow"))

    def _outlook(self, unit: UnitView, width: int) -> Text | None:
        """The mark on its tile, the damage coming to it, and its intent."""
        parts = [line(_MARK)] if self.marked else []
        if self.incoming >= unit.hp > 0:
            parts.append(line((f"FATAL {self.incoming}", "bold reverse red")))
        elif self.incoming:
            parts.append(line((f"takes {self.incoming}", "bold red")))
        room = width - sum(part.cell_len + 1 for part in parts)
        if unit.intent and unit.hp and (unit.side != HEROES or room > 2 * _LEAST_NAME):
            parts.append(self._intent(unit, room))
        elif threats.is_unknown(self.view.scene, unit):
            parts.append(line(("?", "bold red")))
        return ink.joined(parts) if parts else None

    def _intent(self, unit: UnitView, width: int) -> Text:
        """The hint gives way first, then the name, and then the tiles."""
        intent, scene = unit.intent, self.view.scene
        assert intent
        what, where, amount, hint = threats.gist(self.view.content, scene, unit, intent)
        if unit.side == HEROES or threats.finds_nobody(scene, unit, intent):
            style = "green"
        elif intent.amount is None and not intent.fixed:
            style = "yellow"
        else:
            style = "bold reverse red" if intent.fixed else "bold red"
        if intent.fixed:
            where = f" [{where.strip()}]"
        if len(where + amount) + 2 > width:
            where = ""
        name = ink.cut(line(what), width - len(where + amount))
        text = line(name, where, amount, style=style)
        hinted = line(text, (hint, "magenta"))
        return hinted if hinted.cell_len <= width else text

    def framed(self, body: Lines, width: int, boxed: bool) -> Lines:
        if self.aimed:
            sign, style = "»", "bold yellow"
        elif self.acting:
            sign, style = "▶", "bold cyan"
        else:
            sign, style = "x" if self.barred else "", "red" if self.marked else "dim"
        if self.unit and not self.unit.hp:
            body = [line(text, style="dim") for text in body]
        frame = self._in_a_box if boxed else self._with_an_edge
        lines = frame(body, width, sign, style)
        key = f"aim {self.words[0]}" if self.words else "click"
        return [ink.clickable(ink.fit(text, width), key) for text in lines]

    def _in_a_box(self, body: Lines, width: int, sign: str, style: str) -> Lines:
        unit = self.unit
        if unit is None:
            title = line((f" {sign}tile {self.tile} ", style))
            foot = line(" ", _MARK, " ") if self.marked else line()
            body = ink.padded(
                [line(), ink.centred(line((self.step, "cyan")), width - 2)], len(body)
            )
            return ink.boxed(title, body, width, style, foot=foot)
        lead = line((f"{sign or ' '}{self.tile} ", style))
        name = ink.shortened(unit_name(unit), width - 3 - lead.cell_len)
        title = line(lead, line(name, style="reverse" if self.aimed else ""), " ")
        outlook = self.view.flashes.get(unit.id) or self._outlook(unit, width - 4)
        foot = line(" ", outlook, " ") if outlook else line()
        return ink.boxed(title, body, width, style, foot=foot)

    def _with_an_edge(self, body: Lines, width: int, sign: str, style: str) -> Lines:
        edge = "│" if self.unit else " "
        first = line((f"{sign or edge}{self.tile if self.unit else ''} ", style))
        name = ink.fit(body[0], width - first.cell_len)
        return [
            line(first, line(name, style="reverse" if self.aimed else "")),
            *(line((f"{edge} ", style), text) for text in body[1:]),
        ]


def _after(first: Text, tags: Lines, width: int, most: int) -> Lines:
    """The tags follow on its line, and never push it out."""
    lines = ink.flow([first, *tags], width, most) if first else ink.flow(tags, width, most)
    return lines if lines[0].plain.startswith(first.plain) else [first]
