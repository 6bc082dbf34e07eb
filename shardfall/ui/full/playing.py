"""The game page: it draws the scene, offers the prompt's menus, and sends commands."""

from collections.abc import Callable

from rich.text import Text

from shardfall.declared.panels import picked_by
from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Command, Refused
from shardfall.game import Entry as LogEntry
from shardfall.playing.telling import Teller
from shardfall.ui.face import Face
from shardfall.ui.full import boards, dialogs, ink
from shardfall.ui.full.ink import Lines
from shardfall.ui.full.layout import LEAST_LOG, StagePage
from shardfall.ui.full.log import Log
from shardfall.ui.full.picker import Picker
from shardfall.ui.full.table import Table
from shardfall.ui.full.view import Moment, Stagecraft, View
from shardfall.ui.menus import Entry, Menu, Routine
from shardfall.ui.sitting import Sitting

_BEAT = 0.6  # seconds that a blow stays in view
_RELOAD_EVERY = 1.0
_GIST = 12  # columns beyond a table's figures
_ARROWS = {"left": "←", "up": "↑", "down": "↓", "right": "→", " ": "_"}


class _FailedReload(dialogs.Notice):
    """The page under it goes on reloading, and takes it away once that works."""

    def __init__(self, text: str, page: "GamePage") -> None:
        super().__init__("The reload failed: the old content stays", ink.paragraphs([text]), "red")
        self._page = page

    def tick(self, seconds: float) -> bool:
        return self._page.tick(seconds)


class GamePage(StagePage):
    """`autopilot` applies a command that is not the player's to give, or returns None."""

    def __init__(
        self,
        sitting: Sitting,
        recap: list[LogEntry],
        autopilot: Callable[[], list[LogEntry] | None] = lambda: None,
        goes_on: Callable[[], bool] = lambda: True,
        details: bool = False,
        on_close: Callable[[], object] = lambda: None,
    ) -> None:
        rules = sitting.game.rules
        self._teller, self._face = rules.part(Teller), rules.part(Face)
        self._craft = rules.part(Stagecraft)
        self.legend, self.log = self._craft.legend, Log(self._teller, details)
        self.failure: ScriptError | None = None  # the autopilot's, which the player cannot avoid
        self._sitting, self._game, self._recap = sitting, sitting.game, recap
        self._autopilot, self._goes_on, self._on_close = autopilot, goes_on, on_close
        self._scene, self._prompt = self._game.scene(), self._game.prompt
        self.panels = self._game.panels()
        self._moments: list[Moment] = []  # the first is on show
        self._waited = 0.0
        self._tabled: tuple[Menu, Table | None] | None = None
        self.picker = Picker(self._root())

    def open(self) -> None:
        self.log.add(self._visible(self._recap))
        self._advance([], changed=False)

    def close(self) -> None:
        self._on_close()

    @property
    def interrupted(self) -> bool:
        return self._sitting.interrupted

    def printed(self, text: str) -> None:
        self.log.add([{"kind": "print", "text": text}])

    def view(self) -> View:
        content = self._game.definitions
        if self._moments:
            moment = self._moments[0]
            untold = Log(self._teller)  # the log is ahead of this scene
            return self._craft.view(content, moment.scene, untold, moment.flashes)
        view = self._still()
        view.follow(self._game, self.picker)
        return view

    def _still(self) -> View:
        return self._craft.view(self._game.definitions, self._scene, self.log, {})

    def aimed(self) -> Command:
        return self.picker.entry.command or ()

    def caption(self) -> str:
        return "" if self._moments else self.picker.menu.title

    def panel(self, width: int, height: int) -> Lines:
        if self._moments:
            return []
        if self.picker.nested:
            return self.picker.draw(width, height)
        if table := self.table():
            return table.draw(self.picker.cursor, width, height)
        return self.picker.draw(width, height, self._still().note)

    def table(self) -> Table | None:
        root = self.picker.root
        if self._tabled is None or self._tabled[0] is not root:
            forms = [] if self._has_ended() else self._still().table(root)
            self._tabled = root, Table(root.entries, forms) if forms else None
        return self._tabled[1]

    def heading(self, caption: Text, width: int) -> Text:
        table = None if self._moments or self.picker.nested else self.table()
        return table.rule(caption, width) if table else super().heading(caption, width)

    def panel_width(self, width: int) -> int:
        usual = super().panel_width(width)
        if not self.picker.nested and (table := self.table()):
            most = width - LEAST_LOG
            needed = table.width(most)
            if needed is None:  # the log has no room, unless the menu is away for the moment
                return usual if self._moments else width
            return min(most, max(needed + _GIST, usual))
        return usual if self._moments else self._still().menu_width(self.picker, usual, width)

    def detail(self, width: int, most: int) -> Lines:
        lines = self.picker.detail(width, most)
        return ink.padded([], len(lines)) if self._moments else lines

    def keys(self) -> dict[str, str]:
        if self._moments:
            return {" ": "(or any key) skip", "q": "quit"}
        if self.log.cursor is not None:
            return self.reading_keys()
        own = self._own_keys()
        usual = {
            **{key: entry.label.lower() for key, entry in self._routines().items()},
            "enter": "take",
            **self._moving_keys(own),
            **({"escape": "back"} if self.picker.nested else {}),
            "tab": "log",
            "i": "inspect",
            **({"g": "grant"} if self._sitting.dev else {"s": "settings"}),
        }
        if not own:
            return {**usual, "?": "help", "q": "quit"}
        usual = {key: does for key, does in usual.items() if key not in own}
        return {"q": "quit", "?": "help", **self._listed(own), **usual}  # a long list loses its end

    def _moving_keys(self, own: dict[str, Command]) -> dict[str, str]:
        if self._is_aiming():
            return {"←↑↓→" if len(self.aimed()) > 2 else "←→": "aim"}
        if self.picker.nested or "up" in own or "down" in own:
            return {}
        shortcuts = {} if self._has_ended() else self._still().keys(self.picker.root)
        return shortcuts or {"↑↓": "choose"}  # the footer has no room for both

    def _own_keys(self) -> dict[str, Command]:
        """Those of mods' commands. The arrows are the menu's while it needs them."""
        question = self._game.question
        if not question or self._has_ended():
            return {}
        busy = boards.WAYS if self.picker.nested or self._is_aiming() else ()
        keys = question.keys.items()
        return {" " if key == "space" else key: command for key, command in keys if key not in busy}

    def _listed(self, own: dict[str, Command]) -> dict[str, str]:
        """All the keys of one command share a place in the footer."""
        assert self._game.question
        by_word: dict[str, list[str]] = {}
        for key, command in own.items():
            by_word.setdefault(command[0], []).append(key)
        listed = {}
        for word, keys in by_word.items():
            shown = keys[0] if len(keys) == 1 else "".join(_ARROWS.get(key, key) for key in keys)
            listed[shown] = self._game.question.commands[word].title
        return listed

    def _is_aiming(self) -> bool:
        command = self.aimed()
        return bool(boards.place_of(command)) and command[0] in picked_by(self.panels)

    def press(self, key: str) -> None:
        if self._moments:
            if not key.startswith("hover "):
                self._next_moment(skipping=True)
        elif self.log.cursor is None and (command := self._own_keys().get(key)):
            self._send_if_legal(command)
        elif self.shared_key(key):
            pass
        elif key in self._routines():
            self._take(self._routines()[key])
        elif command := self._shortcut(key):
            self._send_if_legal(command)
        elif key.startswith("place "):
            self._click(tuple(key.split()[1:]))
        elif key in boards.WAYS and self._is_aiming():
            self._aim(key)
        elif key == "d":
            self.desk.push(dialogs.describe(self.picker.entry))
        elif key == "g" and self._sitting.dev:
            self.desk.push(dialogs.Ask("Grant", self._grant))
        elif taken := self.picker.press(key):
            self._take(taken)

    def _shortcut(self, key: str) -> Command | None:
        if self._has_ended() or (self.picker.nested and key.startswith("aim ")):
            return None
        return self._still().shortcuts(self.picker.root).get(key)

    def _aim(self, way: str) -> None:
        """Where no place lies that way, up and down go on through the menu."""
        number = boards.neighbour(self.picker.menu.entries, self.aimed(), way)
        if number is not None:
            self.picker.press(f"hover pick {number}")
        elif way in ("up", "down"):
            self._leave_places(way)

    def _leave_places(self, way: str) -> None:
        entries, word = self.picker.menu.entries, self.aimed()[0]
        others = [n for n, each in enumerate(entries) if each.word != word]
        if len(self.aimed()) == 2:
            self.picker.press(way)
        elif others:
            self.picker.press(f"hover pick {others[0 if way == 'down' else -1]}")

    def _click(self, place: Command) -> None:
        offered = () if self._has_ended() else self._game.candidates()
        if command := next((each for each in (place, place[:-1]) if each in offered), None):
            self._send_if_legal(command)

    def _send_if_legal(self, command: Command) -> None:
        """Walking into a wall is not worth a dialog."""
        if refusal := self._game.refusal(command):
            self.printed(refusal)
        else:
            self._send(command)

    def _grant(self, typed: str) -> None:
        command = "grant " + typed.strip().removeprefix("grant ")
        self._send(self._face.grant(self._game.definitions, command))

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        if self._moments and self._waited >= _BEAT:
            self._next_moment()
            return True
        return not self._moments and self._waited >= _RELOAD_EVERY and self._reload()

    def _has_ended(self) -> bool:
        return bool(self._game.over or self.failure or not self._goes_on())

    def _root(self) -> Menu:
        if self._has_ended():
            return Menu(self._craft.ending(self._game), [Entry("Leave")])
        return self._face.menu(self._game, self._scene)

    def _take(self, entry: Entry) -> None:
        command = entry.command
        if entry.routine:
            self._follow(entry.routine)
        elif command is None:
            self.desk.pop()
        elif entry.grave:
            self.desk.push(dialogs.Confirm(entry, lambda: self._send(command)))
        elif entry.asks:
            self.desk.push(
                dialogs.Ask(entry.asks, lambda text: self._send((*command[:-1], text)), command[-1])
            )
        else:
            self._send(command)

    def _send(self, command: Command) -> None:
        try:
            log = self._sitting.apply(command)
        except Refused as refused:
            self.desk.push(dialogs.complaint(str(refused)))
        except ScriptError as error:
            self._report(error)
        else:
            self._advance(log)

    def _follow(self, routine: Routine) -> None:
        log: list[LogEntry] = []
        try:
            for more in self._sitting.follow(routine):
                log += more
        except ScriptError as error:
            self._advance(log)
            self._report(error)
        else:
            self._advance(log)

    def _routines(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in self.picker.root.entries if entry.routine}

    def _report(self, error: ScriptError) -> None:
        advice = "" if self.failure else "\n\nNothing has changed. Choose something else, or quit."
        text = self._sitting.report(error) + advice
        if self._sitting.stuck and self._face.way_out and not self.failure:
            root = self._root()
            root.entries.append(
                Entry("Abandon this event", "Its script fails.", self._face.way_out)
            )
            self.picker = Picker(root)
            text += " The menu now has a way to abandon this event."
        self.desk.push(dialogs.complaint(text, "A script failed"))

    def _reload(self) -> bool:
        self._waited = 0.0
        try:
            log = self._sitting.reload()
        except (ShardfallError, Refused) as error:
            self._drop_complaint()
            self.desk.push(_FailedReload(str(error), self))
            return True
        was_failing = not self._sitting.reload_fails and self._drop_complaint()
        if log is not None:
            self._advance(log)
        return was_failing or log is not None

    def _drop_complaint(self) -> bool:
        is_shown = isinstance(self.desk.pages[-1], _FailedReload)
        if is_shown:
            self.desk.pop()
        return is_shown

    def _visible(self, log: list[LogEntry]) -> list[LogEntry]:
        return log if self._sitting.dev else self._teller.without_secrets(log, self._prompt)

    def _advance(self, log: list[LogEntry], changed: bool = True) -> None:
        """Plays on to the player's next prompt, and starts to show what happened on the way."""
        try:
            while not (self._game.over or self.failure) and (more := self._autopilot()) is not None:
                log, changed = log + more, True
        except ScriptError as error:
            self.failure, changed = error, True
        log = self._visible(log)
        before, again = self._scene, self._prompt == self._game.prompt
        self._scene, self._prompt = self._game.scene(), self._game.prompt
        self.panels = self._game.panels()
        has_place = self.picker.nested or self._game.cursor.question
        if changed and has_place and again and self._craft.keeps_place(self._prompt):
            self.picker.renew(self._root())
        elif changed:  # a menu's previews take time
            self.picker = Picker(self._root())
        content = self._game.definitions
        moments = self._craft.moments(content, before, log, self._scene)
        self._moments = [Moment(before, []), *moments]
        self._next_moment()

    def _next_moment(self, skipping: bool = False) -> None:
        """On to the next that is worth a pause. News is never skipped."""
        self._waited = 0.0
        del self._moments[0]
        while self._moments:
            moment = self._moments[0]
            self.log.add(moment.log)
            if moment.news:
                self.desk.push(
                    dialogs.Notice(moment.title, moment.news, "yellow", self._next_moment)
                )
                return
            if moment.flashes and self.desk.settings.feedback and not skipping:
                return
            del self._moments[0]
        if self.failure:
            self._report(self.failure)
