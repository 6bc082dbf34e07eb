"""A set of mods, loaded and ready to play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b

import msgspec

from ecs.definitions import Definitions
from shardfall import collector
from shardfall.errors import ModError
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.lua.sandbox import Sandbox
from shardfall.lua.scripts import Scripts
from shardfall.mods.loader import Loader
from shardfall.mods.manifest import Mod
from shardfall.mods.order import load_order
from shardfall.mods.registry import Registry
from shardfall.mods.validation import Validator

_KEPT = 8
_loaded: dict[str, "Content"] = {}


@dataclass(frozen=True)
class Content:
    mods: list[Mod]  # in load order
    hash: str
    definitions: Definitions
    scripts: Scripts
    registry: Registry  # who defined and changed what
    warnings: list[str]
    printed: list[tuple[str, str]]  # what scripts printed while loading, and where


def content_hash(mods: list[Mod]) -> str:
    files = [list(mod.files.items()) for mod in mods]
    return blake2b(msgspec.msgpack.encode(files), digest_size=16).hexdigest()


def load(mods: Iterable[Mod], recorded: bool = False) -> Content:
    """Loads the base game and mods, given in any order. Raises ModError with every problem. Those
    `recorded` in a run file have loaded before, so the limits are lenient with them."""
    ordered = load_order(mods)
    digest = content_hash(ordered)
    content = _loaded.pop(digest, None) or _load(ordered, digest, REPLAY_SLACK if recorded else 1)
    _loaded[digest] = content
    if len(_loaded) > _KEPT:
        del _loaded[next(iter(_loaded))]
    return replace(content, mods=ordered)


@collector.paused()
def _load(mods: list[Mod], digest: str, slack: int) -> Content:
    loader = Loader(mods, slack).run()
    validator = Validator(mods, loader.registry, loader.scripts)
    definitions = validator.run()
    # What a broken file would have defined is not worth a complaint of its own.
    echoes = tuple(f"unknown {kind} '" for kind in loader.registry.drafts) if loader.failed else ()
    problems = loader.problems + [p for p in validator.problems if not any(e in p for e in echoes)]
    if problems or definitions is None:
        raise ModError(*problems)
    scripts = Scripts(definitions, loader.sandbox, partial(_runtime, mods), loader.registry.remover)
    return Content(
        mods, digest, definitions, scripts, loader.registry, validator.warnings, loader.printed
    )


def _runtime(mods: list[Mod]) -> Sandbox:
    """Another one, for mods that have loaded before."""
    loader = Loader(mods, REPLAY_SLACK).run()
    if loader.failed:
        raise ModError(*loader.problems)
    return loader.sandbox
