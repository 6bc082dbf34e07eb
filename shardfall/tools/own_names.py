"""The names that a mod has for loaded content, for its stubs."""

from collections.abc import Iterator
from typing import Any

from shardfall.mods.content import Content
from shardfall.tools.outline import Member

_LUA_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


class OwnNames:
    def __init__(self, content: Content, mod: str) -> None:
        self._content, self._mod = content, mod

    def of(self, kind: str) -> dict[str, Any]:
        """Each definition, by the shortest name that the mod has for it."""
        known = self._content.definitions.by_kind[kind]
        names = self._content.scripts.names.all_for(known, self._mod)
        shortest = {key: name for name, key in sorted(names.items(), key=lambda n: -len(n[0]))}
        return {shortest[key]: known[key] for key in known if key in shortest}

    def kinds(self) -> dict[str, str]:
        """Each kind's name, with its id."""
        own = {name: each.id for name, each in self.of("kind").items()}
        return {kind: kind for kind in self._content.rules.kinds if ":" not in kind} | own

    def phases(self) -> list[str]:
        schedule = self._content.rules.schedule
        return [*(name for name, each in schedule.phases.items() if each.open), *schedule.called]

    def prompts(self) -> list[str]:
        schedule = self._content.rules.schedule
        return [
            *schedule.open_prompts,
            *schedule.questions,
        ]

    def functions_of(self, kind: str) -> list[str]:
        return sorted({name for each in self.of(kind).values() for name in each.handlers})


def fields_of(declared: Any, suffix: str = "") -> Iterator[Member]:
    """Of a component, a hook or a kind."""
    for name, default in declared.fields.items():
        yield Member(name + suffix, _LUA_TYPES.get(type(default), "table"), "")
