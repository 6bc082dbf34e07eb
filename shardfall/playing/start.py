"""How a game begins."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ecs.definitions import Definitions
from ecs.rules import Rules
from ecs.schemas import with_additions
from ecs.snapshot import Snapshot, State, from_state
from shardfall.declared import settings
from shardfall.errors import InputError
from shardfall.lua import saved
from shardfall.lua.limits import MAX_STATE
from shardfall.support.schema import Invalid, expected


class Start(msgspec.Struct, omit_defaults=True):
    """With the content, all that a game's first state depends on. Run files have these names."""

    seed: str
    permadeath: bool = False
    battle: Any = None  # a set-up of the rules' own type, in place of their usual beginning
    state: State | None = None  # a state to go on from, in place of a beginning
    settings: dict[str, Any] = {}  # by id; the others have their defaults
    profile: dict[str, Any] = {}  # by mod: its `ctx.profile`, as a table or as that table's text


def in_full(start: Start, content: Definitions) -> Start:
    """With every setting, and with its profile as text. Raises InputError."""
    if start.state or not (start.settings or start.profile or settings.declared(content)):
        return start
    profile = {mod: text for mod, table in start.profile.items() if (text := _text_of(mod, table))}
    return replace(start, settings=settings.settled(content, start.settings), profile=profile)


def _text_of(mod: str, table: Any) -> str:
    try:
        if type(table) is str and saved.is_table(table):
            table = saved.load(table)
        if type(table) not in (dict, list):
            raise expected("a table", table)
        if len(text := saved.dump(table, "ctx.profile")) > MAX_STATE:
            raise Invalid(f"it may hold {MAX_STATE} bytes at most")
    except Invalid as invalid:
        raise InputError(f"the profile of '{mod}': {invalid}") from None
    return text


def with_setup(start: Start, rules: Rules) -> Start:
    """For one that has been decoded. Raises msgspec.ValidationError."""
    return replace(start, battle=msgspec.convert(start.battle, rules.setup | None))


def opening_state(start: Start, rules: Rules) -> Snapshot:
    """Of one that has a `state`. Raises msgspec.ValidationError unless that is well formed."""
    return from_state(with_additions(start.state or {}, rules.components), rules.components)
