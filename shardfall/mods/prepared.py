"""The base game, as far as it can be loaded ahead. That is done once, and kept in the cache.

Its scripts still run at each load, since a Lua function cannot be stored with what it refers to.
They are spared the compiler, and their definitions the checks.
"""

import pickle
from typing import NamedTuple

from shardfall.mods.games import pick_rules
from shardfall.mods.loader import Loader, Run
from shardfall.mods.manifest import Mod, content_hash
from shardfall.mods.validation import Ready, Validator
from shardfall.support import cache
from shardfall.support.names import BASE


class Prepared(NamedTuple):
    run: Run | None = None
    definitions: Ready | None = None


def prepared(first: Mod) -> Prepared:
    """A copy of its own each time. It is empty for another game, and for a base with problems,
    which loading then reports."""
    if first.id != BASE or first.manifest.game:
        return Prepared()
    key = content_hash([first])
    data = cache.read(key)
    if data is None:
        data = pickle.dumps(_prepare(first), pickle.HIGHEST_PROTOCOL)
        cache.write(key, data)
    copy: Prepared = pickle.loads(data)
    return copy


def _prepare(base: Mod) -> Prepared:
    rules = pick_rules()
    loader = Loader(rules, [base])
    if run := loader.record():
        return Prepared(run, Validator(rules, [base], loader.registry, run.scripts, False).ahead())
    return Prepared()
