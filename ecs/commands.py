"""Commands, each declared once, and the prompts that offer them.

Accepting a command is apart from carrying it out, so that a menu can say what would be refused, and
a refusal has nothing to undo.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from ecs.components import Component
from ecs.engine import Engine
from ecs.fields import MAX_NUMBER

Command = tuple[str, ...]  # a word, and its arguments
Deed = Callable[[], object]
AGAIN = object()  # a deed that returns this has its prompt asked again, without its phase's systems


class Refused(Exception):
    """A command that the rules do not allow now. It has cost nothing. The text says why."""

    def __init__(self, reason: str, code: str = "") -> None:
        super().__init__(reason)
        self.code = code  # for a program that needs to tell this reason from others


class Label(Struct):
    """How a menu shows a command, or a submenu."""

    text: str
    detail: str = ""
    title: str = ""  # of the menu that it opens, if not its text
    under: "Label | None" = None  # the submenu for commands that differ only in their last word
    forecast: str | None = None  # shows the preview, in which this entity goes without its name
    rank: int = 0  # a menu is sorted by this, and otherwise in the order of the prompt
    asks: str = ""  # for a text, which replaces the command's last word
    grave: bool = False  # it ends the game, so it needs confirming
    secret: bool = False  # it is left out while it is refused


class CommandDef:
    """All of one command. Its docstring is its line in the reference. `label` and `accept` take the
    engine and then the command's arguments, whose names and number are those of `accept`."""

    word: str
    previewed = False  # a preview would show the player nothing hidden
    last_resort = False  # the random bot takes it only if nothing else is legal

    title = ""  # for the list of keys
    keys: Mapping[str, Command] = MappingProxyType({})  # the arguments for each key that takes it

    label: Callable[..., Label]
    accept: Callable[..., Deed]  # gives the effect, or raises Refused. It changes nothing

    def options(self, engine: Any, *subject: Any) -> Iterable[Command]:
        """The arguments worth offering, those that would be refused included."""
        return [()]

    def candidates(self, engine: Engine, *subject: str) -> list[Command]:
        return [(self.word, *arguments) for arguments in self.options(engine, *subject)]

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.accept).parameters.values())[1:]

    @property
    def lengths(self) -> tuple[int, int]:
        """The least and the most words that it may have, its own included."""
        named = [each for each in self.parameters if each.kind is not each.VAR_POSITIONAL]
        least = len([each for each in named if each.default is each.empty])
        return 1 + least, 1 + len(named) if named == self.parameters else MAX_NUMBER


@dataclass(frozen=True)
class Submenu:
    """With `each`, there is one for each subject that it gives. The subject is passed to `label`,
    and to the `options` of all commands inside."""

    label: Callable[..., Label] | str
    offers: Sequence["CommandDef | Submenu"]
    each: Callable[[Any], Iterable[str]] | None = None
    optional: bool = False  # it is left out while it is empty

    def candidates(self, engine: Engine, *subject: str) -> list[Command]:
        subjects = [(one,) for one in self.each(engine)] if self.each else [subject]
        return [
            command
            for one in subjects
            for offer in self.offers
            for command in offer.candidates(engine, *one)
        ]


def not_now(engine: Engine, command: Command) -> Refused:
    return Refused(f"'{' '.join(command)}' is not a command here.")


@dataclass
class Prompt:
    """A question to the player. The order of `offers` is that of `Game.legal`, which bots see."""

    doc: str
    title: Callable[[Any], str] | str
    offers: Sequence[CommandDef | Submenu]
    within: Sequence[type[Component]] = ()  # the sole components that are there only for it
    is_stop: bool = False  # nothing is under way, so a bot's game may be cut off here
    unknown: Callable[[Any, Command], Refused] = not_now
    # Takes a mod's command by its word, its deed and whether it is free, and gives all that the
    # command does here. It may raise Refused.
    host: Callable[[Any, str, Deed, bool], Deed] | None = None
    hides: Callable[[Any, Command], bool] | None = None  # what it hides is not legal either
    step: Callable[[Any], CommandDef] | None = None  # gives the only one that is offered now

    def __post_init__(self) -> None:
        self.commands = {command.word: command for command in _commands_in(self.offers)}
        self._forms = {word: (each.accept, *each.lengths) for word, each in self.commands.items()}
        # A mod's prefix may go where that leaves no doubt.
        short = [word.rpartition(":")[2] for word in self.commands]
        pairs = zip(short, self.commands, strict=True)
        self._in_full = {name: word for name, word in pairs if short.count(name) == 1}

    @cached_property
    def keys(self) -> dict[str, Command]:
        """The command that each key takes. The first to want a key has it."""
        keys: dict[str, Command] = {}
        for word, declared in self.commands.items():
            for key, arguments in declared.keys.items():
                keys.setdefault(key, (word, *arguments))
        return keys

    def in_full(self, command: Command) -> Command:
        return (self._in_full.get(command[0], command[0]), *command[1:]) if command else command

    def candidates(self, engine: Engine) -> list[Command]:
        """Every command worth offering, those that would be refused included."""
        offers = self.offers_now(engine)
        found = [command for offer in offers for command in offer.candidates(engine)]
        return self.shown(engine, found)

    def offers_now(self, engine: Engine) -> Sequence[CommandDef | Submenu]:
        return [self.step(engine)] if self.step else self.offers

    def shown(self, engine: Engine, commands: list[Command]) -> list[Command]:
        hides = self.hides
        return [each for each in commands if not hides(engine, each)] if hides else commands

    def accept(self, engine: Engine, command: Command) -> Deed:
        """Raises Refused."""
        if command and command[0] in self._forms:
            accept, least, most = self._forms[command[0]]
            if least <= len(command) <= most and not (self.hides and self.hides(engine, command)):
                return accept(engine, *command[1:])
        elif command and command[0] in self._in_full:
            return self.accept(engine, self.in_full(command))
        raise self.unknown(engine, command)


def _commands_in(offers: Sequence[CommandDef | Submenu]) -> Iterator[CommandDef]:
    for offer in offers:
        if isinstance(offer, Submenu):
            yield from _commands_in(offer.offers)
        else:
            yield offer


def number(text: str, low: int, high: int, what: str) -> int:
    """A command's word as a number."""
    if text not in map(str, range(low, high + 1)):
        raise Refused(f"There is no {what} '{text}': choose from {low} to {high}.")
    return int(text)


def numbers(count: int) -> list[Command]:
    """The options from 1 to `count`."""
    return [(str(n + 1),) for n in range(count)]
