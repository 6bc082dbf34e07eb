"""The API reference. `python -m shardfall.tools.reference` writes its pages into docs/."""

from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, is_typeddict

import msgspec

from ecs.commands import CommandDef
from ecs.definitions import Definition, Owner
from ecs.fields import Ref, marked
from ecs.hooks import Interceptor, Notification, Query
from ecs.log import kind_of
from ecs.rules import Rules
from shardfall.declared.panels import Bar, Grid, Span, Table
from shardfall.lua.api import LATER_KINDS, HookField, hook_fields
from shardfall.mods.games import pick_rules
from shardfall.tools import glossary, library
from shardfall.tools.outline import Member, Types, doc_of, markdown_row, members_of
from shardfall.tools.workshop import Workshop

_GENERATED = (
    "<!-- Made by `python -m shardfall.tools.reference`. Change the API, not this page. -->"
)


def pages(rules: Rules) -> dict[str, str]:
    """By file name."""
    made = {
        "content.md": _content_page(rules),
        "verbs.md": _verbs_page(rules),
        "hooks.md": _hooks_page(rules),
        "commands.md": _commands_page(rules),
        "tests.md": _tests_page(rules),
        "lib.md": library.page(),
        "engine.md": _engine_page(pick_rules(own_game=True)),
    }
    return {name: "\n".join([_GENERATED, *lines, ""]) for name, lines in made.items()}


def _table(heading: str, members: list[Member], prefix: str = "") -> Iterator[str]:
    yield from ("", f"| {heading} | Type | Meaning |", "| --- | --- | --- |")
    for name, kind, doc, parameters, *_ in members:
        if parameters is not None:
            name += f"({', '.join(f'{key}: {value}' for key, value in parameters.items())})"
            name = prefix.replace(".", ":") + name
        else:
            name = prefix + name
        yield markdown_row(f"`{name}`", f"`{kind}`" if kind else "", doc)


def _tables(types: Types) -> Iterator[str]:
    yield from ("", "## Tables", "")
    for name, table in types.met():
        fields = ", ".join(f"`{field.name}: {field.type}`" for field in types.fields(table))
        doc = "" if is_typeddict(table) else doc_of(table)
        yield f"- **{name}**: {fields}. {doc}".rstrip()


def _content_page(rules: Rules) -> Iterator[str]:
    types = Types(rules, ids=True)
    yield from ("# Content", "")
    yield (
        'Define one in Lua as `skill "id" { ... }`, or in TOML as `[skill.id]`. A name ending in '
        "`?` may be left out. Further fields are the mod's own, and scripts read them through "
        "`ctx.self`. `shardfall show tuning` lists the numbers of the kind `tuning`."
    )
    yield from ("", "## Globals")
    yield from _table("Function", members_of(glossary.GLOBALS))
    of_any_game = set(LATER_KINDS).intersection(pick_rules(own_game=True).kinds)
    own = {kind: struct for kind, struct in rules.kinds.items() if kind not in of_any_game}
    yield from _kinds(types, own, later=LATER_KINDS)
    yield from _tables(types)


def _kinds(
    types: Types, kinds: Mapping[str, type[Definition]], later: Container[str] = ()
) -> Iterator[str]:
    shared = types.fields(Owner, "any")
    yield from ("", "## Fields of every kind", "")
    yield types.words.on_kinds
    yield from _table("Field", shared)
    names = {field.name.removesuffix("?") for field in shared}
    for kind, struct in kinds.items():
        doc = types.words.kinds.get(kind, doc_of(struct))
        yield from ("", f"## {kind}", "", f"{doc} {glossary.NEEDS_API_2}" if kind in later else doc)
        own = [
            field
            for field in types.fields(struct, kind)
            if field.name.removesuffix("?") not in names
            or (kind, field.name) == ("command", "name?")
        ]
        if own:
            yield from _table("Field", own)


def _verbs_page(rules: Rules) -> Iterator[str]:
    types = Types(rules, ids=True)
    yield from ("# Verbs and handles", "")
    yield (
        "Every script gets `ctx`. Verbs return what really happened, and do nothing to a unit that "
        "has fallen or left. A fraction in an amount rounds down. Handles are read-only and always "
        "up to date. Ids that the game hands out carry their mod's prefix."
    )
    of_any_game = {m.name for m in Types(pick_rules(own_game=True), ids=True).members("ctx")}
    yield from _ctx(
        [
            member._replace(doc=f"{member.doc} {glossary.NEEDS_API_2}")
            if member.api > 1
            else member
            for member in types.members("ctx")
            if member.api == 1 or member.name not in of_any_game
        ]
    )
    for owner in types.api.handles:
        yield from ("", f"## {owner.title()}", *_table("Field", types.members(owner), f"{owner}."))
    yield from _tables(types)


def _ctx(members: list[Member]) -> Iterator[str]:
    yield from ("", "## Fields of ctx")
    yield from _table("Field", [m for m in members if m.parameters is None], "ctx.")
    titles = {
        "look": "Verbs that only look (queries may use these)",
        "roll": "Verbs that roll (bots may use these too)",
        "act": "Verbs that act",
        "wait": "Verbs that wait (only in an event's `play`)",
    }
    for effect, title in titles.items():
        if verbs := [member for member in members if member.effect == effect]:
            yield from ("", f"## {title}", *_table("Verb", verbs, "ctx."))


def _engine_page(rules: Rules) -> Iterator[str]:
    types = Types(rules, ids=True)
    yield from ("# The engine's API", "")
    yield (
        "All that a game of its own has. A mod of the roguelike with `api = 2` has it too, but for "
        "`game` and `ctx:finish`. [The engine](../engine.md) says how the parts go together. A "
        "name ending in `?` may be left out."
    )
    yield from ("", "## Globals", "")
    yield "Each kind below has its own, and those for [any content](content.md#globals) work too."
    yield from _table("Function", members_of(glossary.LATER_GLOBALS))
    yield from _kinds(types, rules.kinds)
    yield from _ctx(types.members("ctx"))
    entity = [Member(name, *entry) for name, entry in glossary.ENTITY_FIELDS.items()]
    component = Member("NAME", "table?", "Its component of that name, whose fields can be set.")
    yield from ("", "## Entity", *_table("Field", [*entity, component], "e."))
    yield from ("", "## In tests", *_table("Function", types.test_globals()))
    yield from _table("Member", types.bench(), "game.")
    for table in (*types.workshop.bench_setups, Span, Bar, Table, Grid):
        types.of(table)
    yield from _tables(types)


def _hooks_page(rules: Rules) -> Iterator[str]:
    yield from ("# Hooks", "")
    yield (
        "A hook is `function(ctx, e)` in a definition's `on` table. It answers by setting fields "
        "of `e`: those that are bold here. It lasts as long as its owner does. It may "
        "have a [filter](../mods.md#filtering-a-hook)."
    )
    yield from ("", rules.part(Workshop).glossary.on_hooks)
    titles = {Query: "Queries", Interceptor: "Interceptors", Notification: "Notifications"}
    for sort, title in titles.items():
        yield from ("", f"## {title}", "", doc_of(sort))
        yield from ("", "| Hook | When | Fields of `e` |", "| --- | --- | --- |")
        for name, hook in rules.hooks.items():
            if issubclass(hook, sort):
                fields = (_hook_field(key, each) for key, each in hook_fields(hook).items())
                yield f"| `{name}` | {doc_of(hook)} | {'; '.join(fields)} |"


def _hook_field(key: str, field: HookField) -> str:
    name = f"**`{key}`**" if field.writable else f"`{key}`"
    choices = _choices(field.annotation)
    values = f" ({', '.join(choices)})" if choices else ""
    return name if key in ("unit", "cancel") else f"{name}: {field.doc}{values}"


def _choices(annotation: Any) -> tuple[str, ...]:
    args = get_args(annotation)
    if ref := marked(annotation, Ref):
        return (*ref.also, "or a mod's") if ref.also else ()
    return _choices(args[0]) if args and get_origin(annotation) is not Literal else args


def _commands_page(rules: Rules) -> Iterator[str]:
    yield from ("# Commands and log entries", "")
    yield (
        "A command is a list of words, as `Game.apply`, a test's `game:command` and run files take "
        "it. Entities and content go by their ids. Words in [brackets] may be left out. A command "
        "marked * can be previewed."
    )
    listed: list[CommandDef] = []
    for name, prompt in rules.schedule.prompts.items():
        again = [f"`{word}`" for word, each in prompt.commands.items() if each in listed]
        new = [each for each in prompt.commands.values() if each not in listed]
        listed += new
        also = f" As above, it also takes {', '.join(again)}." if again else ""
        yield from ("", f"## The prompt `{name}`", "", prompt.doc + also, *_commands(new))
    yield from ("", "## At any prompt", *_commands(rules.anytime.values()))
    yield from ("", "## Log entries", "")
    yield (
        "Each has its `kind` and these fields; one whose type ends in `?` may be null or missing. "
        "Unless the game was made with `explain=False`, it also has its `text`, and `at`, the "
        "`file:line` of the script that caused it, if one did."
    )
    yield from ("", "| Kind | Fields | Meaning |", "| --- | --- | --- |")
    types = Types(rules, ids=True)
    for entry in sorted(
        {*rules.entries, *pick_rules(own_game=True).entries}, key=lambda e: (kind_of(e), e.__name__)
    ):
        fields = (f"`{f.encode_name}: {types.of(f.type)}`" for f in msgspec.structs.fields(entry))
        yield markdown_row(f"`{kind_of(entry)}`", ", ".join(fields), doc_of(entry))


def _commands(commands: Iterable[CommandDef]) -> Iterator[str]:
    yield from ("", "| Command | What it does |", "| --- | --- |")
    for command in commands:
        words = [command.word]
        for parameter in command.parameters:
            word = parameter.name.upper()
            if parameter.kind is parameter.VAR_POSITIONAL:
                word = f"{word[:-1]}..." if word.endswith("S") else f"[{word}]"
            words.append(word if parameter.default is parameter.empty else f"[{word}]")
        mark = " *" if command.previewed else ""
        yield markdown_row(f"`{' '.join(words)}`{mark}", doc_of(type(command)))


def _tests_page(rules: Rules) -> Iterator[str]:
    types = Types(rules, ids=True)
    for setup in types.workshop.bench_setups:
        types.of(setup)
    yield from ("# The test API", "")
    yield (
        "`shardfall mod test` runs each Lua file in a mod's `tests` folder. A test fails on any "
        "error, its own or a script's, and then the end of the game's log is shown. "
        "`content` and `all` work here too, and [scenarios](../scenarios.md) "
        "lists the keys of `battle`."
    )
    yield from _table("Function", types.test_globals())
    yield from ("", "## TestGame", *_table("Member", types.bench(), "game."))
    yield from _tables(types)


if __name__ == "__main__":
    for file_name, text in pages(pick_rules()).items():
        page = Path("docs", "reference", file_name)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8")
