"""The page that the game and the replay viewer share: a stage, a panel under it, and the log."""

from collections.abc import Sequence

from rich.text import Text

from shardfall.declared.boards import as_text
from shardfall.declared.panels import Panel
from shardfall.game import Command
from shardfall.ui.face import Topics
from shardfall.ui.full import boards, ink
from shardfall.ui.full.dialogs import Notice, Preferences
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.log import Log
from shardfall.ui.full.pages import Page
from shardfall.ui.full.table import Table
from shardfall.ui.full.view import View

_WIDE = 120  # from here the log has a column of its own
_LEAST_PANEL, _LEAST_BESIDE_PANELS = 8, 6  # rows for the menu
_TIGHTEST_PANEL = 4  # where the stage cannot do without the others
_FAIR_STAGE = 15  # rows that a long table leaves to it
_AROUND_TABLE = 3  # rows for the caption and the detail
_MORE = "(i: the rest)"
LEAST_LOG = 30  # columns
_BAR = ("│", "dim")


class StagePage(Page):
    log: Log
    panels: Sequence[Panel] = ()  # the mods'

    def aimed(self) -> Command:
        """The command that is highlighted."""
        return ()

    def view(self) -> View:
        raise NotImplementedError

    def caption(self) -> str:
        raise NotImplementedError

    def panel(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def panel_width(self, width: int) -> int:
        """The log takes what is left, if that is enough."""
        return width * 9 // 20

    def detail(self, width: int, most: int) -> Lines:
        return []

    def table(self) -> Table | None:
        """The top menu, if it is one. It keeps its room while a submenu is open."""
        return None

    def heading(self, caption: Text, width: int) -> Text:
        """The line over the panel."""
        return ink.rule(caption, width)

    def topics(self) -> Topics:
        view = self.view()
        return view.face.topics(view.content)

    def draw(self, width: int, height: int) -> Lines:
        view, table = self.view(), self.table()
        side = view.log_width(max(42, width * 3 // 10), width) if width >= _WIDE else 0
        main = width - side - 2 if side else width
        rest = height - 1
        # A table that needs the whole width runs on under the log.
        spans = bool(side and table and (table.columns(width) > 1 or not table.width(main)))
        under = width if spans else main
        rows = table.height(under if side else self.panel_width(width)) if table else 0
        least = min(view.least_height(main), rest - _TIGHTEST_PANEL)
        if any(panel.parts for panel in self.panels):
            room = max(least, rest - max(_LEAST_BESIDE_PANELS, rest // 5))
            lines = self._with_panels(view, main, room, least)
        else:
            wanted = min(rows + _AROUND_TABLE, rest - _FAIR_STAGE)
            room = max(least, rest - max(_LEAST_PANEL, rest * 3 // 10, wanted))
            lines = ink.clipped(view.stage(main, room), room, _MORE)
        below = self._below(under, rest - len(lines), rows, with_log=not side)
        if not spans:
            lines, below = ink.padded(lines + below, rest), []
        if side:
            lines = ink.beside((lines, main + 1), (self.log.draw(side, len(lines)), side), gap=_BAR)
        return [view.heading(width), *lines, *below]

    def _with_panels(self, view: View, width: int, height: int, least: int) -> Lines:
        """They stand under the stage, which gives up a third of its room for them if it must."""
        wanted = boards.draw(self.panels, self.aimed(), width, height)
        room = max(least, height - min(len(wanted), height // 3))
        stage = ink.clipped(view.stage(width, room), room, _MORE)
        room = height - len(stage)
        if len(wanted) > room and stage:
            wanted = boards.draw(self.panels, self.aimed(), width, room)
        return stage + ink.clipped([ink.fit(text, width) for text in wanted], room, _MORE)

    def _below(self, width: int, height: int, rows: int, with_log: bool) -> Lines:
        """The detail leaves the panel its `rows`, as far as it can."""
        reading = self.log.cursor is not None
        caption = line(("Log" if reading else self.caption(), "bold"))
        fits = caption.cell_len <= width - 4
        top = [ink.rule(caption if fits else "", width)]
        if not fits:
            top += ink.wrap(caption, width, " ")[: height // 2]
        room = height - len(top)
        if reading:
            return top + self._reading(width, room, with_log)
        detail = self.detail(width, max(2, min(room // 3, room - rows - 1)) if room > 4 else 1)
        if detail and room > max(9, rows + len(detail)):
            detail = [ink.rule("", width), *detail]
        room -= len(detail)
        left = self.panel_width(width) if with_log else width
        left = width if width - left < LEAST_LOG else left
        if fits:
            heading = self.heading(caption, left)
            top = [line(heading, ink.rule("", width - heading.cell_len))]
        if left == width:
            return top + self.panel(width, room) + detail
        right = width - left - 1
        panel, log = ink.padded(self.panel(left, room), room), self.log.draw(right, room)
        return top + ink.beside((panel, left), (log, right), gap=_BAR) + detail

    def _reading(self, width: int, height: int, with_log: bool) -> Lines:
        """In place of the panel: the explanation of the log's selected line."""
        detail = [line(" ", row) for row in ink.wrapped(self.log.explanation(), width - 1)]
        if not with_log:
            return ink.clipped(detail, height, "(Enter: all)")
        detail = [ink.rule("", width), *ink.clipped(detail, height // 3, "(Enter: all)")]
        room = height - height // 3 - 1
        return ink.padded(self.log.draw(width, room), room) + detail

    def reading_keys(self) -> dict[str, str]:
        return {"↑↓": "line", "enter": "explain", "escape": "back", "?": "help", "q": "quit"}

    def shared_key(self, key: str) -> bool:
        """Returns whether the key has been dealt with."""
        if self.log.press(key):
            return True
        if key == "i":
            title, rows = self.view().sheet()
            lines = [line(row, style="" if row[:1] == " " else "bold") for row in rows]
            lines += [line(row) for row, _ in as_text(self.panels)]
            self.desk.push(Notice(title, lines))
        elif key == "s":
            self.desk.push(Preferences(self.desk.settings))
        elif self.log.cursor is None:
            return False
        elif key == "enter":
            self.desk.push(Notice("Explanation", self.log.explanation()))
        elif key.startswith(("pick ", "aim ", "click")):
            self.log.cursor = None
        return True
