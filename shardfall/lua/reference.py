"""The API reference. `python -m shardfall.lua.reference` writes its pages into docs/."""

from collections.abc import Iterator
from pathlib import Path
from typing import (
    Any,
    Literal,
    get_args,
    get_origin,
    is_typeddict,
)

from ecs.definitions import KINDS
from shardfall.lua import api, glossary
from shardfall.lua.hook_table import HOOKS
from shardfall.lua.outline import Member, Types, doc_of, members_of
from shardfall.mods.testbench import RunSetup
from systems import hooks

_GENERATED = "<!-- Made by `python -m shardfall.lua.reference`. Change the API, not this page. -->"


def pages() -> dict[str, str]:
    """By file name."""
    made = {
        "content.md": _content_page(),
        "verbs.md": _verbs_page(),
        "hooks.md": _hooks_page(),
        "tests.md": _tests_page(),
    }
    return {name: "\n".join([_GENERATED, *lines, ""]) for name, lines in made.items()}


def _table(heading: str, members: list[Member], prefix: str = "") -> Iterator[str]:
    yield from ("", f"| {heading} | Type | Meaning |", "| --- | --- | --- |")
    for name, kind, doc, parameters in members:
        if parameters is not None:
            name += f"({', '.join(f'{key}: {value}' for key, value in parameters.items())})"
            name = prefix.replace(".", ":") + name
        else:
            name = prefix + name
        cells = (f"`{name}`", kind and f"`{kind}`", doc)
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _tables(types: Types) -> Iterator[str]:
    yield from ("", "## Tables", "")
    for name, table in types.met():
        fields = ", ".join(f"`{field.name}: {field.type}`" for field in types.fields(table))
        doc = "" if is_typeddict(table) else doc_of(table)
        yield f"- **{name}**: {fields}. {doc}".rstrip()


def _content_page() -> Iterator[str]:
    types = Types(ids=True)
    yield from ("# Content", "")
    yield (
        'Define one in Lua as `skill "id" { ... }`, or in TOML as `[skill.id]`. A name ending in '
        "`?` may be left out. Further fields are the mod's own, and scripts read them through "
        "`ctx.self`. `shardfall show tuning` lists the numbers of the kind `tuning`."
    )
    yield from ("", "## Globals")
    yield from _table("Function", members_of(glossary.GLOBALS))
    shared = types.fields(KINDS["status"], "status")[:6]
    yield from ("", "## Fields of every kind", "")
    yield "Skills, types, events and icons have no hooks. Events and rules need no `name`."
    yield from _table("Field", shared)
    names = {field.name.removesuffix("?") for field in shared}
    for kind, struct in KINDS.items():
        yield from ("", f"## {kind}", "", glossary.KINDS[kind])
        if own := [f for f in types.fields(struct, kind) if f.name.removesuffix("?") not in names]:
            yield from _table("Field", own)
    yield from _tables(types)


def _verbs_page() -> Iterator[str]:
    types = Types(ids=True)
    yield from ("# Verbs and handles", "")
    yield (
        "Every script gets `ctx`. Verbs return what really happened, and do nothing to a unit that "
        "has fallen or left. A fraction in an amount rounds down. Handles are read-only and always "
        "up to date. Ids that the game hands out carry their mod's prefix."
    )
    members = types.members("ctx")
    yield from ("", "## Fields of ctx")
    yield from _table("Field", [m for m in members if m.parameters is None], "ctx.")
    titles = {
        "look": "Verbs that only look (queries may use these)",
        "act": "Verbs that act or roll",
        "wait": "Verbs that wait (only in an event's `play`)",
    }
    for effect, title in titles.items():
        verbs = [
            m for m in members if m.parameters is not None and api.REQUESTS[m.name].effect == effect
        ]
        yield from ("", f"## {title}", *_table("Verb", verbs, "ctx."))
    for owner in ("unit", "status", "crystal"):
        yield from ("", f"## {owner.title()}", *_table("Field", types.members(owner), f"{owner}."))
    yield from _tables(types)


def _hooks_page() -> Iterator[str]:
    yield from ("# Hooks", "")
    yield (
        "A hook is `function(ctx, e)` in a definition's `on` table. It answers by setting fields "
        "of `e`: those that are bold here. It lasts as long as its owner does."
    )
    yield from ("", (hooks.__doc__ or "").partition("\n\n")[2].strip())
    intros = {
        "query": "Queries\n\nA query may neither roll nor change anything.",
        "interceptor": "Interceptors\n\nThese come first. Cancelling ends the chain.",
        "notification": "Notifications\n\nThese come afterwards.",
    }
    for kind, intro in intros.items():
        yield from ("", f"## {intro}", "", "| Hook | When | Fields of `e` |", "| --- | --- | --- |")
        for name, hook in HOOKS.items():
            if hook.kind == kind:
                fields = (_hook_field(key, info) for key, info in hook.fields.items())
                yield f"| `{name}` | {hook.doc} | {'; '.join(fields)} |"


def _hook_field(key: str, info: Any) -> str:
    name = f"**`{key}`**" if info.writable else f"`{key}`"
    annotation = info.annotation
    literal = next(
        (a for a in (annotation, *get_args(annotation)) if get_origin(a) is Literal), None
    )
    values = f" ({', '.join(get_args(literal))})" if literal else ""
    return name if key in ("unit", "cancel") else f"{name}: {info.doc}{values}"


def _tests_page() -> Iterator[str]:
    types = Types(ids=True)
    types.of(RunSetup)
    yield from ("# The test API", "")
    yield (
        "`shardfall mod test` runs each Lua file in a mod's `tests` folder. A test fails on any "
        "error, its own or a script's, and then the end of the game's log is shown. "
        "`content` and `all` work here too, and [scenarios](../scenarios.md) "
        "lists the keys of `battle`."
    )
    yield from _table("Function", members_of(glossary.TEST_GLOBALS))
    yield from ("", "## TestGame", *_table("Member", types.bench(), "game."))
    yield from _tables(types)


if __name__ == "__main__":
    for file_name, text in pages().items():
        page = Path("docs", "reference", file_name)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8")
