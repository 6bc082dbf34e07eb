"""How a game begins."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ecs.definitions import Definitions
from ecs.rules import Rules
from ecs.schemas import with_additions
from ecs.snapshot import Snapshot, State, from_state
from shardfall.declared import settings
from shardfall.errors import InputError, unknown
from shardfall.lua import saved
from shardfall.mods.content import Content
from shardfall.support.names import BASE
from shardfall.support.schema import Invalid, Problem, expected

Terms = tuple[dict[str, Any], dict[str, Any]]  # settings and a profile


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
    checked_seed(start.seed)
    if start.state:
        return start
    if not (start.settings or start.profile):
        return replace(start, settings=settings.defaults(content))
    try:
        given, profile = _checked(content, start.settings, start.profile)
    except Invalid as invalid:
        raise InputError(str(invalid)) from None
    return replace(start, settings=settings.defaults(content) | given, profile=profile)


def prepared(start: Start, content: Content) -> Start | Snapshot:
    """What a game begins from. Raises InputError, or msgspec.ValidationError for its `state`."""
    start = in_full(start, content.definitions)
    return opening_state(start, content.rules) if start.state else start


def written(content: Content, mod: str, given: Any, profile: Any) -> Terms:
    """The `settings` and the `profile` of a scenario, or of a test of `mod`. Raises Invalid."""
    mods = [each.id for each in content.mods]
    for name in profile if type(profile) is dict else ():
        if name not in mods:
            hint = "" if mod == BASE else f"; write profile = {{ {mod} = {{ ... }} }}"
            raise Invalid(Problem(("profile", name), unknown("mod", name, mods) + hint))
    return _checked(content.definitions, given, profile, mod)


def _checked(content: Definitions, given: Any, profile: Any, mod: str = BASE) -> Terms:
    try:
        values = settings.checked(content, given, mod)
    except Invalid as invalid:
        raise Invalid(*invalid.within("settings")) from None
    try:
        if type(profile) is not dict:
            raise expected("a table for each mod", profile)
        texts = {str(name): saved.canonical(table, str(name)) for name, table in profile.items()}
    except Invalid as invalid:
        raise Invalid(*invalid.within("profile")) from None
    return values, {name: texts[name] for name in sorted(texts) if texts[name]}


def with_setup(start: Start, rules: Rules) -> Start:
    """For one that has been decoded. Raises msgspec.ValidationError."""
    return replace(start, battle=msgspec.convert(start.battle, rules.setup | None))


def opening_state(start: Start, rules: Rules) -> Snapshot:
    """Of one that has a `state`. Raises msgspec.ValidationError unless that is well formed."""
    return from_state(with_additions(start.state or {}, rules.components), rules.components)


def checked_seed(seed: str) -> str:
    """Raises InputError."""
    try:
        seed.encode()
    except UnicodeError:
        raise InputError("the seed has bytes in it that are not text; type another") from None
    return seed
