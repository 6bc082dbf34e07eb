"""The title page. It loads no content and reads no save until the player asks."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from ecs.schedule import OVER
from ecs.snapshot import cursor_of
from shardfall import __version__
from shardfall.declared.settings import shown
from shardfall.errors import InputError
from shardfall.game import Entry as LogEntry
from shardfall.mods.games import pick_rules
from shardfall.replay import saves
from shardfall.replay.journal import Journal
from shardfall.replay.lens import Lens
from shardfall.replay.reader import read_run
from shardfall.ui import prints
from shardfall.ui.face import Face
from shardfall.ui.full import dialogs, ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.new_run import NewRun
from shardfall.ui.full.pages import Page
from shardfall.ui.full.picker import Picker
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.view import Stagecraft
from shardfall.ui.full.viewer import Viewer
from shardfall.ui.keeper import begin_own_run, records
from shardfall.ui.menus import Entry, Menu
from shardfall.ui.sitting import Sitting

_SAVES_A_PAGE = 20
_WIDTH = 76
_SKY = ("◆           ·               ◆          ", "      ·            ◆              ·    ")


class Title(Page):
    def __init__(self) -> None:
        self.played: Path | None = None  # the latest run of this sitting
        self.legend = pick_rules().part(Stagecraft).legend

    def open(self) -> None:
        self._new = NewRun(self.desk.settings)
        self.picker = Picker(self._root())

    def _root(self) -> Menu:
        return Menu(
            "",
            [
                Entry("New run", "Make a hero, and set out.", submenu=self._new.menu),
                Entry("Continue", "Go on with a saved run.", submenu=partial(_saves, False)),
                Entry("Mods", "Switch installed mods on and off.", submenu=self._new.mod_menu),
                Entry("Past runs", "Scores, and replays.", submenu=partial(_saves, True)),
                Entry("Quick start", "Set out at once, with a sound hero.", ("quick",), key="s"),
                Entry("Records", "Your best runs, and the bestiary.", ("records",)),
                Entry("Settings", "ASCII, and battle feedback.", ("settings",)),
                Entry("Help", "The keys, and what the signs mean.", ("help",)),
                Entry("Quit", "", ("quit",)),
            ],
        )

    def draw(self, width: int, height: int) -> Lines:
        inner = min(width, _WIDTH)
        name = line(("S H A R D F A L L", "bold"))
        banner = [line((row, "cyan")) for row in _SKY] + [line(), name, line((__version__, "dim"))]
        lines = [line()] * (height // 12) + [ink.centred(row, inner) for row in banner]
        lines += [line(), ink.rule(line((self.picker.menu.title, "bold")), inner)]
        detail = [ink.rule("", inner), *self.picker.detail(inner, 4)]
        lines += self.picker.draw(inner, height - len(lines) - len(detail)) + detail
        return [line(" " * ((width - inner) // 2), row) for row in lines]

    def keys(self) -> dict[str, str]:
        own = {"escape": "back"} if self.picker.nested else {"s": "quick start"}
        return {"enter": "take", "↑↓": "choose", **own, "?": "help", "q": "quit"}

    def press(self, key: str) -> None:
        if key == "d":
            self.desk.push(dialogs.describe(self.picker.entry))
            return
        if key == "s" and not self.picker.nested:
            self._begin(quick=True)
            return
        entry = self.picker.press(key)
        if entry is None:
            return
        match entry.command or ("back",):
            case ("begin",):
                self._begin(quick=False)
            case ("quick",):
                self._begin(quick=True)
            case ("daily",):
                self._set_seed(saves.daily_seed())
            case ("continue", path):
                journal = Journal.resume(Path(path))
                self._play(journal, journal.notices)
            case ("watch", path):
                self.desk.push(Viewer(read_run(Path(path))))
            case ("seed",):
                self.desk.push(
                    dialogs.Ask("Seed (leave it empty for a random one)", self._set_seed)
                )
            case ("permadeath",):
                self._new.permadeath = not self._new.permadeath
                self.picker.renew(self._root())
            case ("mod", mod):
                try:
                    self.desk.settings.toggle_mod(mod)
                finally:  # it holds for this sitting even if it cannot be saved
                    self.picker.renew(self._root())
            case ("set", setting, value):
                self._set(setting, value)
            case ("choose", setting, value):
                self.picker.press("escape")
                self._set(setting, value)
            case ("ask", setting, question, value):
                self.desk.push(dialogs.Ask(question, partial(self._set, setting), value))
            case ("records",):
                content, notes = self._new.content()
                rows = records(content, notes.append)
                self.desk.push(dialogs.Notice("Records", [line(row) for row in notes + rows]))
            case ("settings",):
                self.desk.push(dialogs.Preferences(self.desk.settings))
            case ("help",):
                self.desk.push(dialogs.Help(self.legend))
            case ("back",):
                self.picker.press("escape")
            case ("quit",):
                self.desk.quit()

    def _begin(self, quick: bool) -> None:
        content, notes = self._new.content()
        with prints.heard(content):
            journal = begin_own_run(saves.new_save(), content, self._new.start(content))
        earlier, self._new.notices = self._new.notices, []
        self._play(journal, list(dict.fromkeys([*notes, *earlier, *journal.notices])), quick)

    def _set_seed(self, seed: str) -> None:
        self._new.seed = seed
        self.picker.renew(self._root())

    def _set(self, setting: str, value: str) -> None:
        self._new.choose(setting, value)
        self.picker.renew(self._root())

    def _play(self, journal: Journal, notes: list[str], quick: bool = False) -> None:
        self.played, self.picker = journal.path, Picker(self._root())
        journal.durable = True
        with ExitStack() as stack:
            sitting = stack.enter_context(Sitting(journal.game, journal, by_hand=True))
            saves.remember(journal.path)

            def autopilot() -> list[LogEntry] | None:
                game = sitting.game
                command = game.rules.part(Face).quick_start(game) if quick else None
                return sitting.apply(command) if command else None

            page = GamePage(sitting, journal.recap, autopilot, on_close=stack.pop_all().close)
            self.desk.push(page)
        if notes:
            self.desk.push(dialogs.Notice("Note", ink.paragraphs(notes)))


def _saves(finished: bool) -> Menu:
    title = "Past runs" if finished else "Continue"
    none = Entry("No run has ended yet" if finished else "There is no unfinished run")

    def page(entries: Iterator[Entry]) -> Menu:
        shown = list(islice(entries, _SAVES_A_PAGE))
        if older := next(entries, None):
            shown.append(Entry("Older", submenu=cache(lambda: page(chain([older], entries)))))
        # The newest, even if it cannot be read: Enter must not go on with an older run unasked.
        return Menu(title, shown or [none], preset=0)

    return page(filter(None, (_save(path, finished) for path in saves.all_saves())))


def _save(path: Path, finished: bool) -> Entry | None:
    """From the recorded state alone: a file may be anybody's, so no script of it runs."""
    try:
        file = read_run(path)
        if file.failed_to_start:
            return None
        last = file.check_number(None)
        state, lens = file.checked_state_at(last), file.rules.part(Lens)
        if not lens.is_a_run(state) or (cursor_of(state).phase == OVER) != finished:
            return None
        facts, terms = lens.caption(file.start, state, file.step(last).log)
        facts = f"{file.header.game}: {facts}" if file.header.game else facts
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    except (InputError, OSError, KeyError, TypeError, AttributeError) as error:
        cause = str(error) if isinstance(error, InputError) else "It cannot be read as a run."
        return None if finished else Entry(path.name, refusal=cause)
    terms += [f"{key} {shown(value)}" for key, value in file.start.settings.items()]
    detail = f"{', '.join([f'Seed {file.start.seed}', *terms])}. {path}"
    if finished:
        return Entry(f"{when}  {facts}", f"Enter watches it. {detail}", ("watch", str(path)))
    return Entry(f"{when}  {facts}", detail, ("continue", str(path)))
