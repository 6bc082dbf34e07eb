"""A set of mods, loaded and ready to play."""

import gc
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ecs.rules import Rules
from shardfall.errors import ModError
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.lua.probe import Probe
from shardfall.lua.sandbox import Sandbox
from shardfall.lua.scripts import Scripts
from shardfall.mods.games import game_among, pick_rules
from shardfall.mods.loader import Loader
from shardfall.mods.manifest import Mod, content_hash
from shardfall.mods.order import load_order
from shardfall.mods.prepared import prepared
from shardfall.mods.registry import Registry
from shardfall.mods.validation import Validator
from shardfall.support import collector
from shardfall.support.names import BASE

_KEPT = 8
_loaded: dict[str, "Content"] = {}


@dataclass(frozen=True)
class Content:
    rules: Rules
    mods: list[Mod]  # in load order
    hash: str
    definitions: Any  # of the rules' own type
    scripts: Scripts
    registry: Registry  # who defined and changed what
    warnings: list[str]
    notices: list[str]  # of declarations that never come into play; a player sees these too
    printed: list[tuple[str, str]]  # what scripts printed while loading, and where

    @property
    def game(self) -> str:
        """The id of the mod that is the game."""
        mod = game_among(self.mods)
        return mod.id if mod else BASE


def load(mods: Iterable[Mod], recorded: bool = False) -> Content:
    """Loads a game and its mods, given in any order. Raises ModError with every problem. Those
    `recorded` in a run file have loaded before, so the limits are lenient with them."""
    ordered = load_order(mods)
    digest = content_hash(ordered)
    content = _loaded.pop(digest, None) or _load(ordered, digest, REPLAY_SLACK if recorded else 1)
    _loaded[digest] = content
    if len(_loaded) == 2 * _KEPT:
        _free_the_oldest()
    return replace(content, mods=ordered)


def _free_the_oldest() -> None:
    """A runtime is a cycle, whose size Python cannot see. Left to the collector, dozens would pile
    up, and go in a pause so long that a script which it falls into meets its limit on time."""
    for digest in list(_loaded)[:_KEPT]:
        del _loaded[digest]
    gc.collect()


def load_probed(mods: Iterable[Mod], probe: Probe) -> Content:
    """Mods that have loaded before, on a runtime that no other game shares."""
    ordered = load_order(mods)
    return _load(ordered, content_hash(ordered), REPLAY_SLACK, probe)


@collector.paused()
def _load(mods: list[Mod], digest: str, slack: int, probe: Probe | None = None) -> Content:
    rules, modules = pick_rules(game_among(mods)), probe.modules if probe else ()
    ahead = prepared(mods[0])
    loader = Loader(rules, mods, slack, modules).run(ahead.run)
    validator = Validator(
        rules, mods, loader.registry, loader.scripts, loader.failed, ahead.definitions
    )
    validated = validator.run()
    problems = loader.problems + validator.problems
    if problems or validated is None:
        raise ModError(*problems)
    registry, rebuild = loader.registry, partial(_runtime, rules, mods, modules)
    rules, definitions = validated
    scripts = Scripts(
        rules, definitions, loader.sandbox, rebuild, registry.remover, registry.names, probe
    )
    return Content(
        rules=rules,
        mods=mods,
        hash=digest,
        definitions=definitions,
        scripts=scripts,
        registry=registry,
        warnings=validator.warnings,
        notices=validator.notices,
        printed=loader.printed,
    )


@collector.paused()
def _runtime(rules: Rules, mods: list[Mod], modules: tuple[str, ...]) -> Sandbox:
    """Another one, for mods that have loaded before."""
    loader = Loader(rules, mods, REPLAY_SLACK, modules).run(prepared(mods[0]).run)
    if loader.failed:
        raise ModError(*loader.problems)
    return loader.sandbox
