"""What a modder's tools need to know of a game."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from ecs.definitions import Definition
from ecs.rules import Part
from shardfall.game import Command, Game, Start
from shardfall.mods.content import Content
from shardfall.mods.registry import Keys
from shardfall.support.schema import Scope
from shardfall.tools.bench import Bench
from shardfall.tools.glossary import Glossary

Slip = tuple[Keys, str]  # a definition's field, and what is wrong with it


class Trial(Protocol):
    """A short random game, built to bring one definition into play. As text, it says which."""

    name: str
    start: Start

    def commands(self, game: Game) -> Iterator[Command]: ...


class Trials(Protocol):
    """Each definition's games, by their number."""

    def make(self, subject: Definition, number: int) -> Trial: ...

    def is_stated(self, subject: Definition, number: int) -> bool:
        """Whether a mod has set this one up itself, so that it must be played."""


class Workshop(Part):
    glossary: Glossary

    # For the checks that read the scripts' text.
    id_fields: ClassVar[Mapping[str, Sequence[str]]] = {}  # what gives ids, and of which kinds
    id_keys: ClassVar[Mapping[str, str]] = {}  # keys that take an id, beside the kinds' own names
    taken_by_no_verb: Container[str] = ()  # kinds

    # For `mod test`.
    bench: type[Bench]
    bench_setups: Sequence[type] = ()  # the tables that start one, for the reference

    def open_bench(self, how: str, setup: Any, content: Content, mod: str, scope: Scope) -> Bench:
        """`how` is the test's global, such as `run`. Raises Invalid."""
        raise NotImplementedError

    is_one_whole = False  # any game that `mod check` plays may reach any line

    def subjects(self, content: Content, touched: list[Definition]) -> list[Definition]:
        """What `mod check` plays, of all that a mod has defined or changed."""
        return touched

    def trials(self, content: Content) -> Trials:
        """Raises ModError."""
        raise NotImplementedError

    def idle_fields(self, definition: Definition) -> Iterable[tuple[str, str]]:
        """The fields that the rules would pass over in this definition, and why."""
        return ()

    def slips(self, definition: Definition, content: Content) -> Iterable[Slip]:
        return ()
