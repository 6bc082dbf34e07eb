"""The game as numbered menus on standard input and output, for pipes and screen readers."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from shardfall.declared.panels import picked_by
from shardfall.errors import ScriptError, ShardfallError
from shardfall.game import Command, Refused
from shardfall.game import Entry as LogEntry
from shardfall.playing.telling import Teller
from shardfall.support.text import one_line, printable
from shardfall.ui.face import Face
from shardfall.ui.menus import Entry, Menu
from shardfall.ui.sitting import Quit, Sitting

_HELP = """\
Type a number or the start of a name, or just Enter for the choice marked *. Also:
  i  inspect everyone and everything
  x  explain the last command's rolls and numbers
  b  back to the menu before
  q  save and quit"""
_HELP_ON = re.compile(r"(?:\?|h\b|help\b) *(.+)?")
_LISTED = 200  # of one command's entries in a menu
_PLACES_LISTED = 9  # if they are places on a grid, which more would push off the screen


def _menu_line(number: int, entry: Entry, is_default: bool, gist: str) -> str:
    line = f"{'*' if is_default else ' '}{number:2}) {entry.label}"
    if entry.key:
        line += f" [{entry.key}]"
    if entry.submenu:
        line += "..."
    if entry.refusal:
        line += f" [no: {entry.refusal}]"
    elif detail := " | ".join(filter(None, [gist, entry.detail])):
        line += f" - {detail}"
    return one_line(line)


def _entry_called(word: str, menu: Menu) -> Entry | None:
    """By its number, by a routine's key, or by a start that no other label has."""
    keyed = {str(number): entry for number, entry in enumerate(menu.entries, 1)}
    keyed |= {entry.key: entry for entry in menu.entries if entry.routine}
    if word in keyed:
        return keyed[word]
    named = [e for e in menu.entries if e.label.lower().rpartition("] ")[2].startswith(word)]
    return named[0] if len(word) > 2 and len(named) == 1 else None


class PlainScreen:
    def __init__(self, sitting: Sitting, details: bool = False, muted: bool = False) -> None:
        self.told: list[LogEntry] = []  # the whole log of this sitting
        self._details, self._muted = details, muted
        self._sitting, self._game = sitting, sitting.game
        self._teller, self._face = self._game.rules.part(Teller), self._game.rules.part(Face)
        self._prompt = self._game.prompt  # that of the next command to be told
        self._glossed: set[tuple[str, str]] = set()
        self._last_log: list[LogEntry] = []
        self._on_a_grid: set[str] = set()  # the commands whose options are places
        self._width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 110)) - 1

    def say(self, lines: Iterable[str], indent: str | None = None) -> None:
        for line in lines:
            for part in printable(line).split("\n"):
                hanging = " " * (len(part) - len(part.lstrip()) + 2)
                # A `file:line` must stay in one piece.
                wrapped = textwrap.fill(
                    part,
                    self._width,
                    subsequent_indent=hanging if indent is None else indent,
                    break_long_words=False,
                    break_on_hyphens=False,
                )
                print(wrapped, file=self._sitting.out)

    def tell(self, log: list[LogEntry]) -> None:
        if log:
            secret = not self._sitting.dev
            self._last_log = self._teller.without_secrets(log, self._prompt) if secret else log
        self._prompt = self._game.prompt
        self.told += log
        if not self._muted:
            self.say(self._teller.story(log, self._details), indent="")
            self.say(map(one_line, self._footnotes(log)))

    def _footnotes(self, log: list[LogEntry]) -> Iterator[str]:
        """What a piece of content is, the first time that it comes up."""
        content = self._game.definitions
        for entry in log:
            definition = self._face.introduces(content, entry)
            if definition and (definition.category, definition.id) not in self._glossed:
                self._glossed.add((definition.category, definition.id))
                if about := self._face.about(content, definition):
                    yield f"  ({definition.name}: {about})"

    def take_turn(self) -> None:
        """Shows the prompt, and goes on asking until something has changed. Raises Quit."""
        scene = self._game.scene()
        self._show(scene)
        stack = [self._face.menu(self._game, scene)]
        self._list(stack[-1], scene)
        while True:
            answer = self._ask("> ")
            if self._reloaded() and not answer:
                return
            entry = self._choose(answer, stack, scene)
            if entry is None:
                continue
            if entry.submenu:
                stack.append(entry.submenu())
                self._list(stack[-1], scene, nested=True)
            elif self._carry_out(entry):
                return

    def _show(self, scene: Any) -> None:
        board = self._face.board(self._game.definitions, scene)
        self.say(["", *map(one_line, board)], self._face.hanging_indent(scene))
        self.show_panels()

    def show_panels(self) -> None:
        panels = self._game.panels()
        self._on_a_grid = picked_by(panels)
        if panels:
            from shardfall.declared.boards import as_text

            for text, may_wrap in as_text(panels):
                if may_wrap:
                    self.say([text])
                else:
                    print(text, file=self._sitting.out)

    def _list(self, menu: Menu, scene: Any, nested: bool = False) -> None:
        self.say([one_line(menu.title if menu.title[-1:] in '?!:."' else f"{menu.title}:")])
        content, numbered = self._game.definitions, enumerate(menu.entries, 1)
        for word, group in groupby(numbered, lambda pair: pair[1].word):
            entries = list(group)
            most = _PLACES_LISTED if word in self._on_a_grid else _LISTED
            for number, entry in entries[:most]:
                gist = self._face.gist(content, scene, entry) if entry.submenu else ""
                self.say([_menu_line(number, entry, number - 1 == menu.default, gist)], " " * 6)
            if more := entries[most:]:
                number, entry = more[0]
                words = " ".join(entry.command) if entry.command else number
                self.say([one_line(f"  and {len(more)} more; type one as in: {words}")])
        if nested:
            self.say(["  b) Back"])

    def _ask(self, prompt: str) -> str:
        print(prompt, end="", flush=True, file=self._sitting.out)
        try:
            with self._sitting.interruptible():
                line = sys.stdin.readline(10_000)
        except KeyboardInterrupt:
            line = ""
        if not line or not sys.stdin.isatty():
            self.say([line.strip()])
        if not line:
            raise Quit
        return line.strip().lstrip("\ufeff")

    def _choose(self, answer: str, stack: list[Menu], scene: Any) -> Entry | None:
        menu, word = stack[-1], answer.lower().rstrip(".)")
        command = (
            self._typed_command(answer)
            or self._typed_place(answer, menu)
            or self._face.typed(scene, word)
        )
        if command:
            return Entry(answer, command=command)
        entry = _entry_called(word, menu) if answer else menu.entries[menu.default]
        if entry:
            if not entry.refusal:
                return entry
            self.say([one_line(entry.refusal)])
        elif word in ("q", "quit", "exit"):
            raise Quit
        elif word in ("b", "back"):
            if len(stack) > 1:
                stack.pop()
            self._list(stack[-1], scene, nested=len(stack) > 1)
        elif word in ("i", "inspect"):
            self.say(map(one_line, self._face.sheet(self._game.definitions, scene)))
            self.show_panels()
        elif word in ("x", "explain"):
            self.say(self._teller.story(self._last_log, details=True))
        elif asked := _HELP_ON.fullmatch(word):
            self._help(asked[1] or "")
        elif word == "abandon" and self._can_abandon:
            return Entry(answer, command=self._face.way_out)
        elif word.startswith("grant") and self._sitting.dev:
            return Entry(answer, command=self._face.grant(self._game.definitions, answer))
        else:
            self.say([f"Type a number from 1 to {len(menu.entries)}, or ? for help."])
        return None

    def _typed_command(self, answer: str) -> Command | None:
        """A mod's command by its key, or by its words."""
        question = self._game.question
        assert question
        command = question.keys.get(answer) or question.in_full(tuple(answer.split()))
        if not (command and ":" in command[0] and command[0] in question.commands):
            return None
        is_a_label = command not in self._game.candidates() and answer not in question.keys
        return None if is_a_label and not answer[-1].isdigit() else command

    def _typed_place(self, answer: str, menu: Menu) -> Command | None:
        """A column and a row, for the menu's first command that takes them."""
        place = answer.replace(",", " ").split()
        if len(place) != 2 or not all(map(str.isdecimal, place)):
            return None
        words = (entry.command[0] for entry in menu.entries if entry.command)
        return next(((word, *place) for word in words if word in self._on_a_grid), None)

    def _help(self, topic: str) -> None:
        topics = self._face.topics(self._game.definitions)
        if topic and (titles := [title for title in topics if title.lower().startswith(topic)]):
            rows = (
                f"  {term}  {text}" if term else f"  {text}" for term, text in topics[titles[0]]
            )
            self.say([f"{titles[0]}:", *map(one_line, rows)])
            return
        listed = [f"  ? {title.lower()}  list the {title.lower()}" for title in topics]
        self.say(filter(None, [_HELP, *listed, self._face.legend]))
        if self._sitting.dev:
            reloading = "Changed scripts are reloaded before each command."
            self.say(filter(None, ["For modders:", self._face.dev_help, reloading]))

    @property
    def _can_abandon(self) -> bool:
        return self._sitting.stuck and self._face.way_out is not None

    def _carry_out(self, entry: Entry) -> bool:
        command = entry.command or ()
        if entry.grave:
            answer = self._ask("This ends the run. Type yes to go on: ")
            if answer.lower() not in ("y", "yes"):
                return False
        if entry.asks:
            command = (*command[:-1], self._ask(f"{entry.asks} [{command[-1]}]: ") or command[-1])
        try:
            if entry.routine:
                for log in self._sitting.follow(entry.routine):
                    self.tell(log)
            else:
                self.tell(self._sitting.apply(command))
        except Refused as refused:
            self.say([str(refused)])
            return False
        except ScriptError as error:
            self.warn(f"error: {self._sitting.report(error)}")
            advice = "Nothing has changed. Choose something else, or q to quit"
            if self._can_abandon:
                advice += ", or type abandon to leave this event"
            self.say([f"{advice}."])
            return entry.routine is not None  # its earlier commands stand
        return True

    def _reloaded(self) -> bool:
        try:
            log = self._sitting.reload()
        except (ShardfallError, Refused) as error:
            self.warn(f"The reload failed, so the old content stays:\n{error}")
            return False
        self.tell(log or [])
        return log is not None

    def warn(self, text: str) -> None:
        self._sitting.out.flush()
        print(printable(text), file=sys.stderr, flush=True)
