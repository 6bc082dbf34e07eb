"""A prompt's declared commands as a tree of menus, which any screen can draw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ecs.commands import CommandDef, Label, Submenu
from shardfall.game import Command, Game
from shardfall.game import Entry as LogEntry
from shardfall.playing.telling import Preview, Teller

# Gives one command after another, each from the log of the last, and then None.
Routine = Callable[[list[LogEntry]], Command | None]


@dataclass
class Entry:
    label: str
    detail: str = ""
    command: Command | None = None
    refusal: str | None = None
    submenu: "Callable[[], Menu] | None" = None
    asks: str = ""  # for a text, which replaces the command's last word
    grave: bool = False  # it ends the run, so it needs confirming
    code: str = ""  # of the refusal
    subject: str = ""  # the entity that all of its submenu is about
    key: str = ""  # that takes it at once
    preview: Preview | None = None  # which its detail was made from
    routine: Routine | None = None  # in place of one command

    @property
    def word(self) -> str:
        """The first of its command, if it has one."""
        return self.command[0] if self.command else ""


@dataclass
class Menu:
    title: str
    entries: list[Entry] = field(default_factory=list)
    preset: int | None = None  # the default, in place of the first entry that is open

    @property
    def default(self) -> int:
        """The entry that Enter takes."""
        if self.preset is not None:
            return self.preset
        return next((n for n, entry in enumerate(self.entries) if not entry.refusal), 0)


def leaves(entry: Entry) -> Iterator[Entry]:
    """The entry, or all those in the menus that it opens."""
    if entry.submenu is None:
        yield entry
    else:
        for child in entry.submenu().entries:
            yield from leaves(child)


Ranked = tuple[int, Entry]


class Menus:
    def __init__(self, game: Game, scene: Any) -> None:
        self._game, self._scene = game, scene
        keys = game.question.keys if game.question else {}
        self._keys = {command: key for key, command in reversed(keys.items())}

    def root(self) -> Menu:
        question = self._game.question
        assert question
        title = question.title
        return Menu(
            title if isinstance(title, str) else self._game.look(title),
            self._entries(self._game.look(question.offers_now), ()),
        )

    def _entries(self, offers: Sequence[CommandDef | Submenu], subject: Command) -> list[Entry]:
        ranked: list[Ranked] = []
        for offer in offers:
            if isinstance(offer, CommandDef):
                ranked += self._options(offer, subject)
            elif self._is_hidden(offer, subject):
                continue
            elif offer.each:
                ranked += [self._about_one(offer, one) for one in self._game.look(offer.each)]
            elif (entries := self._entries(offer.offers, subject)) or not offer.optional:
                ranked.append(_opening(self._label(offer, subject), entries))
        return [entry for _, entry in sorted(ranked, key=lambda row: row[0])]

    def _shown(self, commands: list[Command]) -> list[Command]:
        assert self._game.question
        return self._game.look(self._game.question.shown, commands)

    def _is_hidden(self, submenu: Submenu, subject: Command) -> bool:
        commands = [] if submenu.each else self._game.look(submenu.candidates, *subject)
        return bool(commands) and not self._shown(commands)

    def _label(self, submenu: Submenu, subject: Command) -> Label:
        label = submenu.label
        return Label(label) if isinstance(label, str) else self._game.look(label, *subject)

    def _about_one(self, submenu: Submenu, subject: str) -> Ranked:
        """Its previews take time, so it is made only when it is opened."""
        label = self._label(submenu, (subject,))

        def menu() -> Menu:
            return Menu(label.title or label.text, self._entries(submenu.offers, (subject,)))

        return label.rank, Entry(label.text, label.detail, submenu=menu, subject=subject)

    def _options(self, declared: CommandDef, subject: Command) -> Iterator[Ranked]:
        look = self._game.look
        labelled = [
            (command, look(declared.label, *command[1:]))
            for command in self._shown(look(declared.candidates, *subject))
        ]
        for _, group in groupby(labelled, lambda pair: pair[0][:-1] if pair[1].under else pair[0]):
            rows = [(label, self._entry(command, label)) for command, label in group]
            rows = [(label, entry) for label, entry in rows if not (label.secret and entry.refusal)]
            if rows and (shared := rows[0][0].under):
                yield _opening(shared, [entry for _, entry in rows])
            else:
                yield from ((label.rank, entry) for label, entry in rows)

    def _entry(self, command: Command, label: Label) -> Entry:
        game = self._game
        entry = Entry(label.text, label.detail, command, asks=label.asks, grave=label.grave)
        entry.key = self._keys.get(command, "")
        if not label.asks and (refused := game.objection(command)):
            entry.refusal, entry.code = str(refused), refused.code
        elif label.forecast is not None:
            entry.preview = game.preview(command)
            forecast = game.rules.part(Teller).forecast(
                game.definitions, self._scene, entry.preview, label.forecast
            )
            entry.detail = " | ".join(filter(None, [forecast, label.detail]))
        return entry


def _opening(label: Label, entries: list[Entry]) -> Ranked:
    """An entry that opens a menu. It is shut if all that it leads to is."""
    menu = Menu(label.title or label.text, entries)
    refusals = [entry.refusal for entry in entries] or ["There is nothing here."]
    refusal = refusals[0] if all(refusals) else None
    return label.rank, Entry(label.text, label.detail, refusal=refusal, submenu=lambda: menu)
