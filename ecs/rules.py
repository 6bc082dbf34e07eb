"""The seam between the engine and a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from msgspec import Struct

from ecs.commands import CommandDef
from ecs.components import Catalogue, Handled
from ecs.definitions import Definition, Definitions
from ecs.engine import Engine
from ecs.hooks import ANY, Hook
from ecs.log import LogEntry
from ecs.schedule import Schedule

T = TypeVar("T")
P = TypeVar("P", bound="Part")


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """All that the engine knows of a game. Each function takes the game's `engine` first."""

    # State and content.
    components: Catalogue
    kinds: Mapping[str, type[Definition]]
    tuning: type[Struct]  # its fields are the groups of numbers that content must give
    definitions: type[Definitions] = Definitions
    engine: type[Engine] = Engine

    # Scripts.
    hooks: Mapping[str, type[Hook]]
    verbs: Sequence[Any]  # each a shardfall.lua.api.Request
    actor: type[Handled] | None = None  # what `ctx.user`, `ctx.target` and `e.unit` are
    own_kinds: Sequence[str] = ()  # in a script of such a kind, `ctx.<kind>` is `ctx.self`
    # Given an event and the field that a hook has just set: why that is likely to be a mistake.
    slip: Callable[[Any, Any, str], str | None] = lambda engine, event, field: None

    # Play.
    start: Callable[[Any, Any], None]  # takes the `Start`, and leads into the schedule
    setup: Any = dict  # the type of a `Start`'s set-up
    schedule: Schedule  # with the commands of each prompt
    # By word: commands that are done on the spot, at any prompt, and never offered.
    anytime: Mapping[str, CommandDef] = field(default_factory=dict)
    at_prompt: Callable[[Any], None] = lambda engine: None  # the last thing that a command does
    # On new content. It must call the function that it is given, which tells the mods.
    adopt: Callable[[Any, Callable[[], None]], None] = lambda engine, migrate: migrate()

    # What comes of it.
    entries: Sequence[type[LogEntry]]
    scene: Callable[[Any], Any]  # all that the player may know
    progress: Callable[[Any], int]  # how many of the game's events are over
    result: Callable[[Any], str]  # how it has ended; empty until then
    is_assisted: Callable[[Any], bool] = lambda engine: False  # it has had a modder's grant

    # Where its `Part` of each sort is, as "module:Class" by the name of the class that it extends.
    # They go by name so that each tool imports only those that it uses.
    parts: Mapping[str, str] = field(default_factory=dict)
    _made: dict[type, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def by_role(self) -> dict[str, tuple[type[Hook], bool]]:
        """For each key of an `on` table: its hook, and whether it hears of everyone."""
        overheard = {ANY + name: (hook, True) for name, hook in self.hooks.items()}
        return overheard | {name: (hook, False) for name, hook in self.hooks.items()}

    def part(self, sort: type[P]) -> P:
        """The game's own, or else the plain one."""
        if sort not in self._made:
            module, _, name = self.parts.get(sort.__name__, "").partition(":")
            self._made[sort] = (getattr(import_module(module), name) if module else sort)(self)
        part: P = self._made[sort]
        return part


class Part:
    """What one package of the engine needs to know of a game, such as how to draw it. The package
    has the class, and a game extends it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


def declared_in(modules: Iterable[ModuleType], sort: type[T]) -> list[type[T]]:
    """The public subclasses that these modules define, in the order of their source."""
    return [
        value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, sort)
        and value.__module__ == module.__name__
        and not name.startswith("_")
    ]
