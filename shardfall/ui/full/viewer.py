"""The replay viewer: the game's stages, drawn from a run file."""

from collections.abc import Iterable

from rich.text import Text

from ecs.snapshot import cursor_of
from shardfall.errors import InputError
from shardfall.playing.telling import Teller
from shardfall.replay.lens import Lens
from shardfall.replay.reader import RunFile
from shardfall.replay.reports import failure_lines, state_rows
from shardfall.replay.tracing import telling
from shardfall.replay.tracing.inquiry import Inquiry
from shardfall.replay.tracing.reruns import attempts_in
from shardfall.ui.full import dialogs, ink
from shardfall.ui.full.ink import Lines, line
from shardfall.ui.full.layout import StagePage
from shardfall.ui.full.log import Log
from shardfall.ui.full.picker import Picker
from shardfall.ui.full.view import Stagecraft, View
from shardfall.ui.menus import Entry, Menu

_SPEEDS = (0.5, 1, 2, 4, 8, 16)  # commands a second
_JUMPS = {"left": -1, "right": 1, "enter": 1, "pageup": -10, "pagedown": 10}
_RECALLED = 30  # commands whose log is shown after a jump


class Viewer(StagePage):
    def __init__(self, run: RunFile, at: int = 0) -> None:
        self._run = run
        self._playing, self._speed, self._waited = False, 1, 0.0
        self._teller, self._craft = run.rules.part(Teller), run.rules.part(Stagecraft)
        self.legend = self._craft.legend
        self._flashes: dict[str, Text] = {}
        self._inquiry, self._asked = Inquiry(run), ""
        self._show(at)
        self._recall()

    def _show(self, n: int) -> None:
        with self._run.game_at(n) as game:
            self._content, self._scene = game.definitions, game.scene()
            self.at, self._prompt, self._flashes = n, game.prompt, {}
            self.panels = game.panels()

    def _recall(self) -> None:
        first = max(0, self.at - _RECALLED)
        prompt = cursor_of(self._run.checked_state_at(first - 1)).phase if first else ""
        entries = [entry for step in self._run.steps(first, self.at) for entry in step.log]
        self.log = Log(self._teller)
        self.log.add(self._teller.without_secrets(entries, prompt))

    def seek(self, n: int) -> None:
        n = max(0, min(n, self._run.commands))
        if n == self.at:
            return
        stepped, before, prompt = n == self.at + 1, self._scene, self._prompt
        self._show(n)
        if not stepped:
            self._recall()
            return
        log = self._teller.without_secrets(self._run.step(n).log, prompt)
        self.log.add(log)
        if self.desk.settings.feedback:
            try:
                for moment in self._craft.moments(self._content, before, log, self._scene):
                    self._flashes |= moment.flashes
            except (KeyError, TypeError, AttributeError):  # the log may come from anybody's file
                self._flashes = {}

    def view(self) -> View:
        return self._craft.view(self._content, self._scene, self.log, self._flashes)

    def caption(self) -> str:
        state = "playing" if self._playing else "paused"
        return f"Command {self.at} of {self._run.commands}, {state} at x{_SPEEDS[self._speed]:g}"

    def panel(self, width: int, height: int) -> Lines:
        run, room = self._run, width - 2
        done = ink.bar(self.at, run.commands, room, "cyan")
        track = (
            ink.clickable(done[x : x + 1], f"seek {x * run.commands // (room - 1)}")
            for x in range(room)
        )
        lines = [line(" ", *track)]
        for label, n in (("Last", self.at), ("Next", self.at + 1)):
            words = " ".join(run.step(n).command) if n <= run.commands else "the file ends"
            lines += ink.wrap(words, width, (f" {label}: ", "cyan"))
        notes = self.view().question()
        notes += [row for f in run.failures if f.after == self.at for row in failure_lines(f)]
        if run.problem and self.at == run.commands:
            notes.append(run.problem)
        return lines + [row for note in notes if note for row in ink.wrap(note, width, " ")]

    def keys(self) -> dict[str, str]:
        if self.log.cursor is not None:
            return self.reading_keys()
        return {
            " ": "pause" if self._playing else "play",
            "left": "back",
            "right": "on",
            "+": "speed",
            "g": "go to",
            "e": "entities",
            "w": "why",
            "t": "trace",
            "?": "help",
            "q": "quit",
        }

    def press(self, key: str) -> None:
        if self.shared_key(key):
            return
        ends = {"home": 0, "end": self._run.commands}
        if key == " ":
            self._playing, self._waited = not self._playing, 0.0
        elif key in ("+", "=", "-"):
            self._speed = max(0, min(self._speed + (-1 if key == "-" else 1), len(_SPEEDS) - 1))
        elif key in _JUMPS or key in ends:
            self._playing = False
            self.seek(ends[key] if key in ends else self.at + _JUMPS[key])
        elif key.startswith("seek "):
            self.seek(int(key.removeprefix("seek ")))
        elif key == "g":
            self.desk.push(dialogs.Ask(f"Go to command (0 to {self._run.commands})", self._go_to))
        elif key == "e":
            self.desk.push(Inspector(self, self._run))
        elif key == "w":
            self._playing = False
            example = self._run.rules.part(Lens).some_path
            title = "Why is this field so?" + ("" if self._asked else f" Such as {example}")
            self.desk.push(dialogs.Ask(title, self._why, self._asked))
        elif key == "t":
            self._playing = False
            self._trace()
        elif key == "escape":
            self.desk.pop()

    def _why(self, path: str) -> None:
        answer = self._inquiry.why(path, self.at)
        self._asked = path
        self._tell("Why", telling.answer_lines(answer))

    def _trace(self) -> None:
        """Of the last command, and then of one that has failed here."""
        traces = [self._inquiry.trace(self.at)]
        if any(each.failure and each.n == self.at + 1 for each in attempts_in(self._run)):
            traces.append(self._inquiry.trace(self.at + 1, failed=True))
        self._tell("Trace", (row for each in traces for row in telling.trace_lines(each)))

    def _tell(self, title: str, rows: Iterable[str]) -> None:
        self.desk.push(dialogs.Notice(title, [line(row) for row in rows]))

    def _go_to(self, typed: str) -> None:
        try:
            self.seek(self._run.check_number(int(typed), "command"))
        except ValueError:
            raise InputError(f"Give a number from 0 to {self._run.commands}.") from None

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        if not self._playing or self.log.cursor is not None:
            return False
        if self._waited * _SPEEDS[self._speed] < 1:
            return False
        self._playing, self._waited = False, 0.0  # so that a step that cannot be read stops it
        self.seek(self.at + 1)
        self._playing = self.at < self._run.commands
        return True


class Inspector(dialogs.Dialog):
    """The entities on the left, and the highlighted one's fields on the right."""

    def __init__(self, viewer: Viewer, run: RunFile) -> None:
        super().__init__("")
        self._viewer, self._run = viewer, run
        self._picker = Picker(self._read())

    def _read(self) -> Menu:
        self.title = f"Entities after command {self._viewer.at}"
        self._fields: dict[str, Lines] = {}
        rows: Lines = []
        state = self._run.checked_state_at(self._viewer.at)
        for entity, component, name, value in state_rows(
            state, self._run.rules_at(self._viewer.at)
        ):
            rows = self._fields.setdefault(entity, []) if entity else rows
            if component:
                rows.append(line((component, "bold")))
            if name:
                rows.append(line((f"  {name} ", "cyan"), value))
        return Menu("", [Entry(entity) for entity in self._fields])

    def body(self, width: int, height: int) -> Lines:
        left = width // 3
        fields = ink.wrapped(self._fields[self._picker.entry.label], width - left - 1)
        entities = ink.padded(self._picker.draw(left, height), height)
        return ink.beside(
            (entities, left), (ink.clipped(fields, height, "(Enter: all)"), width - left - 1)
        )

    def keys(self) -> dict[str, str]:
        return {
            "↑↓": "entity",
            "enter": "in full",
            "left": "back",
            "right": "on",
            "escape": "close",
        }

    def press(self, key: str) -> None:
        if key in ("escape", "e"):
            self.desk.pop()
        elif key in ("left", "right"):
            self._viewer.press(key)
            self._picker.renew(self._read())
        elif (entry := self._picker.press(key)) and key == "enter":
            self.desk.push(dialogs.Notice(entry.label, self._fields[entry.label]))
