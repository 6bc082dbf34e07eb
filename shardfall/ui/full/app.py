"""The terminal: Textual brings keys, clicks and time to the pages, and shows their lines."""

import codecs
import io
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.strip import Strip
from textual.widget import Widget

from shardfall.errors import ShardfallError
from shardfall.support.platforms import on_quit_signals
from shardfall.ui.full import dialogs, ink
from shardfall.ui.full.pages import Desk, Page
from shardfall.ui.full.settings import Settings

_TICK = 0.05
_SMALLEST = (60, 20)


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self._lines: ink.Lines = []
        self._ascii = False

    def show(self, lines: ink.Lines, ascii_only: bool) -> None:
        self._lines, self._ascii = lines, ascii_only
        self.refresh()

    def render_line(self, y: int) -> Strip:
        segments = list(self._lines[y].render(ink.CONSOLE)) if y < len(self._lines) else []
        if self._ascii:
            segments = [Segment(ink.in_ascii(text), style) for text, style, _ in segments]
        return Strip(segments).adjust_cell_length(self.size.width).apply_style(self.rich_style)


class Terminal(App[None], inherit_bindings=False):
    TITLE = "Shardfall"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, first: Page, ascii_only: bool = False) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours
        self.desk = Desk(Settings.read())
        self.desk.settings.ascii |= ascii_only
        self.failure: Exception | None = None
        self.signalled = False
        self._first, self._canvas = first, Canvas()
        self._ticked, self._hovered = time.monotonic(), ""

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.begin_capture_print(self, stdout=False)
        self.set_interval(_TICK, self._tick)
        self._do(lambda: self.desk.push(self._first))

    def on_unmount(self) -> None:
        self.desk.quit()

    def on_resize(self) -> None:
        self.call_next(self._redraw)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._press(event.character if event.is_printable and event.character else event.key)

    def on_paste(self, event: events.Paste) -> None:
        if self.desk.pages and self.desk.pages[-1].typing:
            for character in filter(str.isprintable, event.text[: dialogs.LONGEST_ANSWER]):
                self._press(character)

    def on_click(self, event: events.Click) -> None:
        self._press(event.style.meta.get("key", "click"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        last, self._hovered = self._hovered, event.style.meta.get("key", "")
        if self._hovered != last and self._hovered.startswith(("pick ", "aim ")):
            self._press(f"hover {self._hovered}")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, "up")

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, "down")

    def on_print(self, event: events.Print) -> None:
        if event.text.strip():
            for page in self.desk.pages:
                page.printed(event.text)
            self._redraw()

    def _redraw(self) -> None:
        self._do(lambda: bool(self.desk.pages))

    def _wheel(self, event: events.MouseEvent, way: str) -> None:
        self._press(f"log {way}" if event.style.meta.get("key", "").startswith("log ") else way)

    def _press(self, key: str) -> None:
        if self.desk.pages:
            self._do(lambda: self._route(key))

    def _route(self, key: str) -> None:
        desk = self.desk
        page = desk.pages[-1]
        if key in ("ctrl+c", "ctrl+q") or (
            key == "q" and (self._is_too_small() or not page.typing)
        ):
            desk.quit()
        elif self._is_too_small():
            pass  # nothing is to happen unseen
        elif key == "?" and not page.typing and not isinstance(page, dialogs.Help):
            game = next((each for each in reversed(desk.pages) if each.legend), page)
            desk.push(dialogs.Help(game.legend, game.topics()))
        else:
            page.press(key)

    def _tick(self) -> None:
        last, self._ticked = self._ticked, time.monotonic()
        pages = self.desk.pages
        if self.signalled or any(page.interrupted for page in pages):
            self._do(self.desk.quit)
        elif pages and not self._is_too_small():
            self._do(lambda: pages[-1].tick(self._ticked - last))

    def _do(self, deed: Callable[[], bool | None]) -> None:
        """Then draws, unless the deed says that nothing changed."""
        try:
            try:
                if deed() is False:
                    return
            except (ShardfallError, OSError) as error:
                if not self.desk.pages:
                    raise
                self.desk.push(dialogs.complaint(str(error)))
            self._draw()
        except Exception as error:  # the command line reports it, once the terminal is restored
            self.failure = error
            self.exit()

    def _is_too_small(self) -> bool:
        return self.size.width < _SMALLEST[0] or self.size.height < _SMALLEST[1]

    def _draw(self) -> None:
        width, height = self.size
        if not self.desk.pages:
            self.exit()
        elif self._is_too_small():
            self._canvas.show(ink.wrap("Enlarge the window to 80x24, or q to quit.", width), True)
        else:
            self._canvas.show(self.desk.draw(width, height), self.desk.settings.ascii)


class _Output(io.FileIO):
    """Textual waits for ever on a terminal that has hung up, unless writing seems to work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _forgive_stray_bytes() -> None:
    """Textual's reader of keys dies at a byte that is not UTF-8, such as a Latin-1 terminal's é."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient


def show(first: Page, ascii_only: bool = False) -> None:
    """Until the last page closes. A signal waits for the command in hand."""
    app = Terminal(first, ascii_only or not sys.stdout.encoding.lower().startswith("utf"))
    _forgive_stray_bytes()
    # Textual draws on `sys.__stderr__`, but it is stdout that is known to be the terminal.
    output = io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False))
    stderr = sys.__stderr__
    vars(sys)["__stderr__"] = io.TextIOWrapper(output, sys.stdout.encoding, "replace")
    with on_quit_signals(lambda *_: setattr(app, "signalled", True)):
        try:
            app.run()
        finally:
            vars(sys)["__stderr__"] = stderr
            app.desk.quit()
    if app.failure:
        raise app.failure
    if app.return_code:  # Textual has shown why
        raise ShardfallError("the full screen has failed; the run is saved, and --plain needs none")
