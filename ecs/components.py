"""Components, which hold all state, and those that every game has.

State holds no floats. A new field needs a default, so that older run files still open; hashes leave
out fields at their default. msgspec recognises a default by identity, so only values that Python
keeps unique will do: None, booleans, small integers, "" and empty containers.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from types import GenericAlias
from typing import Any, ClassVar, Self

import msgspec

from ecs.fields import defaults_of

PROFILE = "profile:"


class Component(msgspec.Struct, omit_defaults=True, tag=True, tag_field="component"):
    """Its class's name and the order of its fields are in every hash."""

    sole: ClassVar[str] = ""  # the id of the only entity that may have it
    watched: ClassVar[bool] = False  # whoever changes it calls `World.touch`
    tables: ClassVar[Sequence[str]] = ()  # its fields that hold a saved table's text

    def script_texts(self) -> Iterable[str]:
        """What it keeps for scripts, which counts against their limit."""
        return ()


class Cursor(Component):
    """Where the game stands."""

    sole = "@cursor"

    phase: str = ""
    waiting: bool = False  # for a command
    actor: str = ""  # the entity whose turn it is
    held_by: str = ""  # what is about to cost the actor its turn
    queue: list[str] = []  # the actors to come
    serial: int = 0  # the last number used in an entity id
    question: str = ""  # a prompt of a mod's, which is asked in place of the phase's own
    title: str = ""  # of that question

    @property
    def prompt(self) -> str:
        return self.question or self.phase


class Dice(Component):
    sole = "@dice"

    seed: str
    epoch: int = 0  # streams start afresh in each epoch
    streams: dict[str, int] = {}
    forced: dict[str, list[int]] = {}  # by purpose; taken in turn, the last repeating


class Settings(Component):
    """The value of each setting, in a game whose content has any."""

    sole = "@settings"

    values: dict[str, bool | int | str] = {}


class Remembering(Component, kw_only=True):
    """A component that scripts can keep a table on."""

    # JSON text by mod id; the game's shared one also has each mod's profile, under PROFILE and the
    # id. Text compares exactly, where Python finds `true` equal to `1`.
    memory: dict[str, str] = {}

    def script_texts(self) -> Iterable[str]:
        return self.memory.values()


class Handled(Remembering):
    """A component that scripts hold by a handle, which is called after its class."""

    defined_by: ClassVar[str] = ""  # the kind of content whose hooks find it in their `ctx`
    reads_definition: ClassVar[bool] = False  # its handle has that definition's fields too

    id: str

    @classmethod
    def absent(cls, entity: str) -> Self:
        """What a handle reads as once its entity has gone."""
        raise NotImplementedError


class Paused(Component):
    """An event: a script that can wait for the player.

    A coroutine cannot be saved, so this keeps the answer to everything that the event has asked so
    far. The event goes on by running again from its start against that tape.
    """

    sole = "@event"

    event: str
    outdated: bool = False  # the content has changed since it began; it finishes on the old code
    tape: list[Any] = []

    def script_texts(self) -> Iterable[str]:
        return (answer for answer in self.tape if type(answer) is str)


_IN_EVERY_GAME = (Cursor, Dice, Settings)


class Catalogue:
    """A game's types of component. An entity's components always stand in this order, so that two
    equal worlds hash alike in whichever order they were put together."""

    def __init__(self, *types: type[Component]) -> None:
        self.types: tuple[type[Component], ...] = (*_IN_EVERY_GAME, *types)
        self.ranks = {kind: rank for rank, kind in enumerate(self.types)}
        self.named = {kind.__name__: kind for kind in self.types}
        self.watched = [kind for kind in types if kind.watched]
        self.handled = [kind for kind in types if issubclass(kind, Handled)]
        # The one that holds `ctx.state`. A game has it from its start.
        (self.shared,) = (kind for kind in types if issubclass(kind, Remembering) and kind.sole)

    def with_types(self, types: Iterable[type[Component]]) -> "Catalogue":
        return Catalogue(*self.types[len(_IN_EVERY_GAME) :], *types)

    def in_order(self, components: Iterable[Component]) -> tuple[Component, ...]:
        return tuple(sorted(components, key=lambda component: self.ranks[type(component)]))

    @cached_property
    def list_type(self) -> Any:
        """What msgspec takes an entity's components for."""
        return GenericAlias(list, reduce(or_, self.types))

    @cached_property
    def decode(self) -> Callable[[bytes], list[Component]]:
        return msgspec.msgpack.Decoder(self.list_type).decode

    @cached_property
    def defaults(self) -> dict[str, dict[str, Any]]:
        """By component and field."""
        return {name: defaults_of(kind) for name, kind in self.named.items()}
