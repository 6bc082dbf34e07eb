"""Mods' components and hooks, as trusted/schemas.lua needs them."""

from typing import Any

from ecs.definitions import Definitions
from ecs.fields import Script
from ecs.rules import Rules
from ecs.schemas import declared_types
from shardfall.lua.mirror import unsent_fields
from shardfall.support.names import Names

# The files of trusted/ for API 2, each after those that it needs in order to load.
MODULES = ("schemas", "store", "entities", "sweeps", "calls", "remote", "layers", "opening")

_SORTS = {int: "whole", str: "text", bool: "boolean"}


def for_lua(rules: Rules, definitions: Definitions, names: Names) -> dict[str, Any]:
    components = [
        {
            **_described(kind.__name__, kind.schema.fields | {name: {} for name in kind.tables}),
            "world": kind.schema.world,
            "unsent": unsent_fields(kind),
        }
        for kind in declared_types(rules.components.watched)
    ]
    hooks: dict[str, Any] = definitions.by_kind["hook"]
    return {
        "components": components,
        "hooks": [_described(key, hook.fields) for key, hook in hooks.items()],
        "names": {
            kind: {mod: names.all_for(definitions.by_kind[kind], mod) for mod in names.builds_on}
            for kind in ("component", "hook")
        },
    }


def wraps_for_lua(script: Script) -> dict[str, Any]:
    """For trusted/layers.lua."""
    first, *wraps = script.layers
    inner = {"first": first.number} if isinstance(first, Script) else {"value": first}
    return {"number": script.number, "wraps": [each.number for each in wraps], **inner}


def _described(key: str, defaults: dict[str, Any]) -> dict[str, Any]:
    sorts = {name: _SORTS.get(type(value), "table") for name, value in defaults.items()}
    return {"id": key, "sorts": sorts, "defaults": defaults, "order": sorted(defaults)}
