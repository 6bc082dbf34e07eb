"""What all kinds of content have in common."""

from typing import Any, ClassVar

import msgspec

from ecs.fields import Script


class Definition(msgspec.Struct, kw_only=True):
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

    def name(self, kind: str, key: str) -> str:
        """As the player sees it. The id stands in for a definition that is nameless or gone."""
        definition = self.by_kind[kind].get(key)
        return definition.name if definition and definition.name else key
