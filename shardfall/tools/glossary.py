"""The words of the API reference that have no function or hook to stand beside."""

from typing import NamedTuple

# Name -> parameters, result, and what it does.
Functions = dict[str, tuple[dict[str, str], str, str]]


class Glossary(NamedTuple):
    """A game's own words."""

    ctx_fields: dict[str, tuple[str, str]]  # with their Lua types; trusted/context.lua has these
    kinds: dict[str, str]
    fields: dict[str, str]  # by "kind.field", or by "field" if it means the same in every kind
    test_globals: Functions  # those that start a game
    on_kinds: str  # where kinds differ in the fields that they share
    on_hooks: str  # who hears one, and in which order


HANDLE_STATE = "The mod's saved table for it."
NEEDS_API_2 = "Needs `api = 2`."

GLOBALS: Functions = {
    "patch": (
        {"kind": "string", "id": "string", "fields": "table"},
        "",
        "Changes a definition. Named tables merge key by key; any other value, a list too, is "
        "replaced. `NONE` as a value takes a field away.",
    ),
    "remove": (
        {"kind": "string", "id": "string"},
        "",
        "Removes a definition. It drops out of the lists and tables that name it.",
    ),
    "final": (
        {"f": "fun()"},
        "",
        "Runs a function after every mod has loaded. There it may change any mod's content.",
    ),
    "content": (
        {"kind": "string", "id": "string"},
        "table?",
        "A definition's fields, without its functions; or nil.",
    ),
    "all": (
        {"kind": "string"},
        "table[]",
        "The same for every definition of a kind, in load order.",
    ),
    "require": (
        {"name": "string"},
        "any",
        'What a file returns: `"lib.util"` is the mod\'s `scripts/lib/util.lua` or else '
        '`vendor/lib/util.lua`, and `"base:lib.loot"` is a file of a mod that it depends on.',
    ),
}
LATER_GLOBALS: Functions = {
    "definer": (
        {"kind": "KindName"},
        "fun(id: string): fun(fields: table)",
        "The function that defines one of a kind that another file or mod has declared.",
    ),
    "wrap": (
        {"kind": "KindName", "id": "string", "path": "string", "layer": "function"},
        "",
        'Puts a function around one of a definition\'s, such as `"use"` or `"on.tick"`. The layer '
        "gets the original first, then its arguments, and runs as its own mod.",
    ),
    "append": (
        {"kind": "KindName", "id": "string", "lists": "table"},
        "",
        "Adds to the end of a definition's lists, by their fields. Unlike a patch, it keeps what "
        "other mods have added.",
    ),
    "export": (
        {"functions": "any"},
        "any",
        "Makes a function, or each in a table, run as this mod whoever calls it: with its "
        "`ctx.state`, its `ctx.profile` and its short names.",
    ),
    "tuning": (
        {"id": "string"},
        "fun(values: table)",
        'A group of the mod\'s own numbers, which others may patch: `content("tuning", id)`.',
    ),
}

# What API 2 gives ctx, and trusted/opening.lua answers. Each has its effect first.
LATER_FIELDS = {
    "world": ("World", "The entity that has each component with `world = true`."),
    "profile": ("table", "The mod's saved table that outlasts the run."),
}
LATER_VERBS: dict[str, tuple[str, dict[str, str], str, str]] = {
    "query": (
        "look",
        {"filter": "Filter"},
        "Entity[]",
        'A new list of the entities that match, oldest first: `{ "heat", without = { "wall" } }`.',
    ),
    "entity": (
        "look",
        {"id": "string"},
        "Entity",
        "The entity with this id. If there is none, its `exists` is false.",
    ),
    "spawn": (
        "act",
        {"components?": "Components"},
        "Entity",
        "Makes an entity: `{ heat = { value = 5 }, wall = {} }`. Other fields have their defaults.",
    ),
    "despawn": (
        "act",
        {"entity": "Entity"},
        "boolean",
        "Ends an entity that `spawn` has made. False if it had gone already.",
    ),
    "add": (
        "act",
        {"entity": "Entity", "component": "ComponentId", "fields?": "table"},
        "",
        "Gives an entity a component, in place of one of that name that it has.",
    ),
    "remove": (
        "act",
        {"entity": "Entity", "component": "ComponentId"},
        "boolean",
        "Takes a component away. False if the entity lacked it.",
    ),
    "quick_roll": (
        "roll",
        {"sides": "integer"},
        "integer",
        "A number from 1 to `sides`, for rolling by the thousand. The log has one roll for all "
        "that a script makes, and they cannot be forced.",
    ),
}
ENTITY_FIELDS = {
    "id": ("string", "Never used again for another entity."),
    "exists": ("boolean", "False once it has gone."),
}

TEST_GLOBALS: Functions = {
    "test": ({"name": "string", "body": "fun()"}, "", "Adds a test."),
    "expect": (
        {"actual": "any", "expected": "any", "what?": "string"},
        "",
        "Fails the test unless the two are equal. Tables are compared by what they hold.",
    ),
}
