"""What all kinds of content have in common."""

import re
from collections.abc import Callable
from copy import copy
from typing import Any, ClassVar, Self

import msgspec

from ecs.fields import Script


class Definition(msgspec.Struct, kw_only=True):
    # Fields that came with API 2. To an earlier mod, such a name is one of its own. Their default
    # is None, which keeps them out of what scripts read.
    later: ClassVar[tuple[str, ...]] = ()

    name: str
    description: str = ""
    tags: list[str] = []
    handlers: dict[str, Script] = {}

    # Filled in by the loader.
    id: str = ""
    category: str = ""
    extra: dict[str, Any] = {}  # fields that only scripts read


class Owner(Definition, kw_only=True):
    """A definition that can have hooks."""

    on: dict[str, Script] = {}
    priority: int = 0


class ComponentOwner(Owner, kw_only=True):
    """The definition of a component. Its hooks are in force for each entity that has one."""


class Definitions:
    """All loaded content by kind and id, in load order."""

    player: ClassVar[str] = "the player"  # in the engine's own sentences

    def __init__(self, by_kind: dict[str, dict[str, Any]], tuning: Any) -> None:
        self.by_kind: dict[str, dict[str, Definition]] = by_kind
        self.tuning = tuning
        components = by_kind.get("component", {}).values()
        self.component_owners: list[ComponentOwner] = [each for each in components if each.on]

        # Filled in by the loader.
        self.own_tuning: dict[str, dict[str, Any]] = {}  # the groups that mods have added
        self.wrapped: list[Script] = []
        self.describers: dict[tuple[str, str], Script] = {}  # descriptions that are functions
        self._tell: Callable[[Definition], str] = lambda definition: ""

    def description(self, definition: Definition) -> str:
        """One that is a function needs a game: see `telling`. In a text, `{name}` stands for the
        number in the definition's own field of that name."""
        if (definition.category, definition.id) in self.describers:
            return self._tell(definition)

        def filled(found: re.Match[str]) -> str:
            number = definition.extra.get(found[1])
            return str(number) if type(number) in (int, float) else found[0]

        return re.sub(r"\{(\w+)\}", filled, definition.description)

    def telling(self, tell: Callable[[Definition], str]) -> Self:
        """The same content, with a way to run its `describers`."""
        twin = copy(self)
        twin._tell = tell
        return twin

    def name(self, kind: str, key: str) -> str:
        """As the player sees it. The id stands in for a definition that is nameless or gone."""
        definition = self.by_kind[kind].get(key)
        return definition.name if definition and definition.name else key
