"""The game page: it draws the scene, offers the prompt's menus, and sends commands."""

from collections.abc import Callable

from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Command, Refused
from shardfall.game import Entry as LogEntry
from shardfall.sitting import Sitting
from shardfall.ui.full import dialogs, ink
from shardfall.ui.full.feedback import Moment, moments
from shardfall.ui.full.ink import Lines
from shardfall.ui.full.layout import LEAST_LOG, StagePage
from shardfall.ui.full.log import Log
from shardfall.ui.full.picker import Picker, commands_under
from shardfall.ui.full.view import View, in_battle
from shardfall.ui.menus import Entry, Menu, Menus
from shardfall.ui.panels import without_secrets

_BEAT = 0.6  # seconds that a blow stays in view
_RELOAD_EVERY = 1.0
_COST_WIDTH = len("Lightning 99 MP")
_AT_LEISURE = ("trip", "destination", "shop")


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
        self.log = Log(details)
        self.failure: ScriptError | None = None  # the autopilot's, which the player cannot avoid
        self._sitting, self._game, self._recap = sitting, sitting.game, recap
        self._autopilot, self._goes_on, self._on_close = autopilot, goes_on, on_close
        self._scene = self._game.scene()
        self._moments: list[Moment] = []  # the first is on show
        self._waited = 0.0
        self._hero = ""
        self.picker = Picker(self._root())

    def open(self) -> None:
        opens_battle = any(entry["kind"] == "battle" for entry in self._recap)
        self.log.add(self._visible(self._recap, in_battle(self._scene) and not opens_battle))
        self._advance([])

    def close(self) -> None:
        self._on_close()

    @property
    def interrupted(self) -> bool:
        return self._sitting.interrupted

    def printed(self, text: str) -> None:
        self.log.add([{"kind": "print", "text": text}])

    def view(self) -> View:
        content = self._game.content.definitions
        if self._moments:
            moment = self._moments[0]
            return View(content, moment.scene, flashes=moment.flashes)
        view = View(content, self._scene, hero=self._hero)
        if self._scene.prompt in ("choice", "shop"):
            view.story = self.log.story()
        if self._scene.prompt == "destination":
            view.destinations = [c[1] for c in self._game.candidates() if c[0] == "travel"]
        entry = self.picker.entry
        if entry.command and not entry.refusal:
            view.aimed = self._aimed(entry.command)
        if in_battle(self._scene):
            peers = self.picker.menu.entries if self.picker.nested else [entry]
            view.out_of_reach = {
                target.command[-1]
                for target in (entry.submenu().entries if entry.submenu else peers)
                if target.command and "reach" in (target.refusal or "")
            }
        return view

    def _aimed(self, command: Command) -> set[str]:
        verb, last = command[0], command[-1]
        if verb in ("go", "travel", "move", "place"):
            return {last}
        if not in_battle(self._scene) or verb not in ("attack", "skill", "item"):
            return set()
        if len(command) > (1 if verb == "attack" else 2):
            return {last}
        effects = self._game.preview(command).effects
        return {e["unit"] for e in effects if e["kind"] in ("damage", "heal", "status", "stage")}

    def caption(self) -> str:
        return "" if self._moments else self.picker.menu.title

    def panel(self, width: int, height: int) -> Lines:
        return [] if self._moments else self.picker.draw(width, height, self._cost)

    def panel_width(self, width: int) -> int:
        if self._moments:
            return super().panel_width(width)
        if in_battle(self._scene):  # targets are compared by their forecasts
            wanted = min(self.picker.width() + _COST_WIDTH, width - LEAST_LOG)
            return width if self.picker.nested else max(super().panel_width(width), wanted)
        if self._scene.prompt in ("creation", "choice", "shop"):
            return width  # the stage tells the story
        return max(super().panel_width(width), self.picker.width())

    def detail(self, width: int, most: int) -> Lines:
        lines = self.picker.detail(width, most)
        return ink.padded([], len(lines)) if self._moments else lines

    def _cost(self, entry: Entry) -> str:
        """A skill's type and mana, for its row of the menu."""
        if self._scene.prompt != "action" or self.picker.nested:
            return ""
        command = next(commands_under(entry), ("",))
        if command[0] != "skill":
            return ""
        content = self._game.content.definitions
        kind = content.types.get(content.skills[command[1]].type)
        mana = self._scene.units[self._scene.actor].skills[command[1]]
        return f"{kind.name if kind else ''} {mana:2} MP".lstrip()

    def keys(self) -> dict[str, str]:
        if self._moments:
            return {" ": "(or any key) skip", "q": "quit"}
        if self.log.cursor is not None:
            return self.reading_keys()
        return {
            "enter": "take",
            **({"escape": "back"} if self.picker.nested else {"↑↓": "choose"}),
            "tab": "log",
            "i": "inspect",
            **({"g": "grant"} if self._sitting.dev else {"s": "settings"}),
            "?": "help",
            "q": "quit",
        }

    def press(self, key: str) -> None:
        if self._moments:
            if not key.startswith("hover "):
                self._next_moment(skipping=True)
        elif self.shared_key(key):
            pass
        elif key == "d":
            self.desk.push(dialogs.describe(self.picker.entry))
        elif key == "g" and self._sitting.dev:
            grant = self._sitting.grant_command
            self.desk.push(dialogs.Ask("Grant", lambda typed: self._send(grant(f"grant {typed}"))))
        else:
            nested = self.picker.nested
            if taken := self.picker.press(key):
                self._take(taken)
            elif nested != self.picker.nested:
                self._hero = self._open_hero()

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        if self._moments and self._waited >= _BEAT:
            self._next_moment()
            return True
        return not self._moments and self._waited >= _RELOAD_EVERY and self._reload()

    def _open_hero(self) -> str:
        """The hero whom every command of the open submenu is about."""
        if not self.picker.nested or self._scene.prompt not in ("trip", "destination"):
            return ""
        subjects = {command[1:2] for command in commands_under(self.picker.trail[0])}
        return next((hero.id for hero in self._scene.heroes if subjects == {(hero.id,)}), "")

    def _root(self) -> Menu:
        if self._game.over or self.failure or not self._goes_on():
            outcome = self._scene.outcome
            title = (
                f"Outcome: {outcome}" if outcome else "The end" if self._game.over else "Stopped"
            )
            return Menu(title, [Entry("Leave")])
        return Menus(self._game, self._scene).root()

    def _take(self, entry: Entry) -> None:
        command = entry.command
        if command is None:
            self.desk.pop()
        elif entry.grave:
            self.desk.push(dialogs.confirm(entry, lambda: self._send(command)))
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

    def _report(self, error: ScriptError) -> None:
        advice = "" if self.failure else "\n\nNothing has changed. Choose something else, or quit."
        text = self._sitting.report(error).removeprefix("error: ") + advice
        if self._sitting.stuck and not self.failure:
            root = self._root()
            root.entries.append(
                Entry("Abandon this event", "Its script fails.", ("grant", "abandon"))
            )
            self.picker, self._hero = Picker(root), ""
            text += " The menu now has a way to abandon this event."
        self.desk.push(dialogs.complaint(text, "A script failed"))

    def _reload(self) -> bool:
        self._waited = 0.0
        try:
            log = self._sitting.reload()
        except (ShardfallError, Refused) as error:
            self.desk.push(
                dialogs.complaint(str(error), "The reload failed: the old content stays")
            )
            return True
        if log is not None:
            self._advance(log)
        return log is not None

    def _visible(self, log: list[LogEntry], fighting: bool) -> list[LogEntry]:
        return log if self._sitting.dev else without_secrets(log, fighting)

    def _advance(self, log: list[LogEntry]) -> None:
        """Plays on to the player's next prompt, and starts to show what happened on the way."""
        log = list(log)
        try:
            while not (self._game.over or self.failure) and (more := self._autopilot()) is not None:
                log += more
        except ScriptError as error:
            self.failure = error
        before, self._scene = self._scene, self._game.scene()
        log = self._visible(log, in_battle(before))
        if self.picker.nested and before.prompt == self._scene.prompt in _AT_LEISURE:
            self.picker.renew(self._root())
        else:
            self.picker = Picker(self._root())
        self._hero = self._open_hero()
        content = self._game.content.definitions
        self._moments = [Moment(before, []), *moments(content, before, log, self._scene)]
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
