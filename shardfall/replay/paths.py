"""Paths to a part of a state, such as `ada.hp`, `party.memory.bank.marks` or `e#7.heat.value`."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from ecs.rules import Rules
from ecs.snapshot import State
from shardfall.errors import InputError, unknown
from shardfall.replay.lens import Lens
from shardfall.replay.states import readable, with_short_names

# Where a value is: its entity, its component, its field, and the keys inside that.
Address = tuple[str | int, ...]

_PLAIN = r"""[^\s.\[\]"']+"""
_KEY = re.compile(rf"""\["([^"]*)"\]|\['([^']*)'\]|({_PLAIN})""")
_WHOLE = re.compile(rf"""(?:[\s.]|{_PLAIN}+|\[(?:"[^"]*"|'[^']*'|-?\d+)\])*+""")


class Path:
    def __init__(self, text: str) -> None:
        self.text = text
        self.keys = ["".join(key) for key in _KEY.findall(text.removeprefix("units."))]
        if not self.keys or not _WHOLE.fullmatch(text):
            raise InputError("name an entity or a field, such as ada.hp or world.deck.cards[2]")
        self.roots = (self.keys[0], f"@{self.keys[0]}")  # the ids that its entity may have

    def value_in(self, state: State, rules: Rules, strict: bool = False) -> Any:
        """Unless `strict`, what is not there is None."""
        lens = rules.part(Lens)
        if not strict:  # a search looks after every command, so it reads no more than it must
            state = lens.with_belongings(state, self.roots)
        return self.value_in_readable(readable(state, rules), lens, strict)

    def value_in_readable(self, state: State, lens: Lens, strict: bool = False) -> Any:
        shortcuts = lens.shortcuts(state)
        found: Any = {
            entity: {k: v for fields in parts.values() for k, v in fields.items()}
            | with_short_names(parts)
            | shortcuts.get(entity, {})
            for entity, parts in state.items()
        }
        found |= {key[1:]: found[key] for key in state if key[0] == "@" and key[1:] not in found}
        if len(self.keys) == 1 and self.keys[0] in found:
            return state.get(self.roots[0], state.get(self.roots[1]))
        for key in self.keys:
            if isinstance(found, list):
                found = {str(number): item for number, item in enumerate(found, 1)}
            known = found if isinstance(found, dict) else {}
            if key not in known:  # a saved table writes the key 3 as #3, and an id has a prefix
                meant = [each for each in known if each == f"#{key}" or each.endswith(f":{key}")]
                if len(meant) != 1:
                    if strict:
                        raise InputError(_not_there(key, known))
                    return None
                key = meant[0]
            found = known[key]
        return found

    def shortened(self) -> Iterator["Path"]:
        """To each value on the way, the nearest first."""
        for length in range(len(self.keys) - 1, 0, -1):
            path = copy(self)
            path.keys = self.keys[:length]
            yield path


def _not_there(key: str, known: dict[str, Any]) -> str:
    if key == "state" and "memory" in known:
        return "unknown name 'state'; a script's saved table is memory.MOD here"
    for name, value in known.items():
        if isinstance(value, dict) and str(value.get("name")).lower() == key.lower():
            return f"unknown name '{key}'; a path takes the id, which is '{name}'"
    return unknown("name", key, known)


def spelled(address: Address, components: Sequence[str]) -> str:
    """The shortest path to it. `components` are the names of all that there are."""
    entity, *keys = map(str, address)
    if keys and ":" in keys[0]:
        short = keys[0].rpartition(":")[2]
        if sum(name.endswith(f":{short}") for name in components) == 1:
            keys[0] = short
    elif len(keys) > 1:
        del keys[0]
    parts = (f".{key}" if re.fullmatch(_PLAIN, key) else f'["{key}"]' for key in keys)
    return entity.removeprefix("@") + "".join(parts)
