"""One sitting at a game: its journal, signals, script errors, and a modder's reloads."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import FrameType
from typing import Self, TextIO

from ecs.components import Paused
from ecs.snapshot import paused_in
from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game
from shardfall.mods.content import Content
from shardfall.mods.installed import home
from shardfall.replay.journal import Journal, free_name
from shardfall.support.platforms import on_quit_signals
from shardfall.support.text import printable
from shardfall.ui import prints
from shardfall.ui.keeper import Keeper
from shardfall.ui.menus import Routine

_OLD_CODE = "This event began before the content changed, so it still runs its old code."


class Quit(Exception):
    """The player is done for now."""


def _note(text: str) -> None:
    print(printable(f"note: {text}"), file=sys.stderr)


class Sitting:
    """`watch` gives today's content; with it, the sitting is a modder's. One `by_hand` is a
    person's at a run, which may change their profile."""

    def __init__(
        self,
        game: Game,
        journal: Journal | None,
        watch: Callable[[], Content] | None = None,
        quiet: bool = False,
        echo: bool = False,
        by_hand: bool = False,
    ) -> None:
        self.game, self.journal = game, journal
        self.out: TextIO = sys.stderr if quiet else sys.stdout  # stdout may be kept for JSON
        self.dev = watch is not None
        self.interrupted = False
        self.stuck = False  # a script has just failed inside an event
        self._watch = watch
        self._echo = echo or self.dev  # scripts' `print` goes to stderr too
        self._last_complaint = ""
        self._reproductions: dict[str, Path] = {}
        self._waiting = False
        self._keeper = Keeper(journal, _note) if journal and by_hand else None

    def __enter__(self) -> Self:
        """A signal waits for the command in hand, so that none is half saved."""
        self._on_exit = ExitStack()
        self._on_exit.enter_context(on_quit_signals(self._interrupt))
        prints.listen(self.game.content, self._echo)
        return self

    def __exit__(self, *_: object) -> None:
        self.game.content.scripts.on_print = None
        with self._on_exit, closing(self.journal or self.game):
            if self._keeper:
                self._keeper.close()

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self.interrupted = True
        if self._waiting:
            raise KeyboardInterrupt

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Around waiting for the player."""
        try:
            self._waiting = True
            if self.interrupted:
                raise KeyboardInterrupt
            yield
        finally:
            self._waiting = False

    def apply(self, command: Command) -> list[Entry]:
        log = self.game.apply(command)
        self.stuck = False
        if self._keeper:
            self._keeper.keep()
        return log

    def follow(self, routine: Routine) -> Iterator[list[Entry]]:
        """Applies its commands, and gives the log of each."""
        log: list[Entry] = []
        while not self.interrupted and (command := routine(log)):
            log = self.apply(command)
            yield log

    def report(self, error: ScriptError) -> str:
        """The error for the player. It leaves behind a run file that ends in it."""
        self.stuck = Paused.sole in self.game.snapshot()
        lines = [str(error)]
        if self.on_old_code(error):
            lines.append(_OLD_CODE)
        if self.journal:
            lines.append(self._reproduce(self.journal, error.at))
        return "\n".join(lines)

    def _reproduce(self, journal: Journal, at: str) -> str:
        if at not in self._reproductions:
            folder = home() / "errors"
            try:
                path = free_name(folder / journal.path.name, "error")
                journal.copy_to(path)
            except (ShardfallError, OSError) as error:
                cause = getattr(error, "strerror", None) or error
                return f"No copy of the run could be kept in {folder}: {cause}"
            self._reproductions[at] = path
        return f"This file reproduces it: {self._reproductions[at]}"

    def on_old_code(self, error: ScriptError) -> bool:
        """Whether it is that of an open event which began before the content last changed."""
        paused = paused_in(self.game.peek())
        return bool(paused.get("outdated")) and ("play", paused["event"]) in error.scripts

    @property
    def reload_fails(self) -> bool:
        return bool(self._last_complaint)

    def reload(self) -> list[Entry] | None:
        """Adopts today's content if it has changed. Each failure is raised once."""
        if not self._watch:
            return None
        try:
            content = self._watch()
            log = self.game.adopt(content) if content.hash != self.game.content.hash else None
        except Exception as error:
            complaint, self._last_complaint = self._last_complaint, str(error)
            if complaint == str(error):
                return None
            raise
        self._last_complaint = ""
        if log is not None:
            prints.listen(self.game.content, self._echo)
        return log
