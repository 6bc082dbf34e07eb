"""The log: what a command has done, as typed entries that each know their sentence."""

from collections.abc import Callable
from typing import Any, ClassVar

import msgspec

from ecs.definitions import Definitions
from ecs.references import references_in
from ecs.words import snake_case

# An entry as it leaves the engine, and as run files have it: its `kind`, and its fields.
Entry = dict[str, Any]


class LogEntry(msgspec.Struct, tag=snake_case, tag_field="kind", gc=False):
    """Its kind is its class's name, and its docstring is its line in the reference. Replays compare
    its fields, so a released entry keeps those, but never its sentence."""

    wording: ClassVar[str] = ""

    def sentence(self, content: Any) -> str:
        """A template. A field that refers to content or an entity is filled in with its name."""
        return self.wording


class Say(LogEntry):
    """A script has added a line to the story."""

    text: str


def narrate(entry: LogEntry, content: Definitions, name_of: Callable[[str], str]) -> str:
    """`name_of` gives an entity's name."""
    names: dict[str, list[str]] = {}
    for field, kind, key, is_entity, *_ in references_in(entry):
        if key:
            names.setdefault(field, []).append(
                name_of(key) if is_entity else content.name(kind, key)
            )
    fields = msgspec.structs.asdict(entry)
    fields.update((field, ", ".join(each)) for field, each in names.items())
    return entry.sentence(content).format_map(fields)


def literal(text: str) -> str:
    """Text that stands as it is in a template."""
    return text.replace("{", "{{").replace("}", "}}")


def kind_of(entry: type[LogEntry]) -> str:
    return str(entry.__struct_config__.tag)
