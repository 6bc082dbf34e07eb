"""The API reference and the type stubs, both made from the API itself.

`python -m shardfall.lua.reference` writes the reference's pages into docs/.
"""

import inspect
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec

from ecs.definitions import KINDS
from ecs.fields import Between, Ref, Script
from ecs.ratio import Ratio
from shardfall.lua import api, glossary
from shardfall.lua.hook_table import HOOKS, STATUS_ONLY
from shardfall.mods.testbench import Bench, RunSetup
from shardfall.schema import plain

_NAMES = {int: "integer", Ratio: "number", str: "string", bool: "boolean", Any: "any", None: ""}
# Lua keeps the list or table for these, so their Python side takes and gives a position.
_IN_LUA = {"pick": ("list", "any[]"), "weighted": ("weights", "table<any, number>")}
_GENERATED = "<!-- Made by `python -m shardfall.lua.reference`. Change the API, not this page. -->"


class Member(NamedTuple):
    name: str
    type: str  # of a field, or of a function's result
    doc: str
    parameters: dict[str, str] | None = None  # None for a field; an optional one ends in "?"


class Types:
    """Lua types for annotations. It keeps the tables that it meets, to describe them later."""

    def __init__(self, ids: bool) -> None:
        self._ids = ids  # say "skill id" where the stubs need "string"
        self.tables: dict[str, Any] = {}

    def of(self, annotation: Any) -> str:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            if isinstance(args[1], Ref) and self._ids:
                return f"{args[1].kind} id"
            return "number" if isinstance(args[1], Between) and args[1].floor else self.of(args[0])
        if origin in (Union, UnionType):
            members = dict.fromkeys(self.of(arg) for arg in args if arg is not NoneType)
            return "|".join(members) + "?" * (NoneType in args)
        if origin is Literal:
            return "|".join(f'"{arg}"' for arg in args)
        if origin is list:
            item = self.of(args[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is dict:
            return (
                "table"
                if args[1] is Any
                else f"table<{self.of(args[0])}, {self.of_input(args[1])}>"
            )
        if annotation is Script:
            return "function" if self._ids else "fun(ctx: Ctx, data: any): any, any"
        if annotation in _NAMES:
            return _NAMES[annotation]
        if annotation.__module__ != "ecs.components":
            self.tables[annotation.__name__] = annotation
        return str(annotation.__name__)

    def of_input(self, annotation: Any) -> str:
        """Input is lenient: one value will do for a list."""
        name = self.of(annotation).removesuffix("?")
        listed = next(
            (a for a in (annotation, *get_args(annotation)) if get_origin(a) is list), None
        )
        return f"{name}|{self.of(get_args(listed)[0])}" if listed and not self._ids else name

    def function(self, name: str, function: Any, skip: int) -> Member:
        signature = inspect.signature(function)
        parameters = {
            p.name + "?" * (p.default is not p.empty): self.of_input(p.annotation)
            for p in list(signature.parameters.values())[skip:]
        }
        return Member(name, self.of(signature.return_annotation), _doc(function), parameters)

    def members(self, owner: str) -> list[Member]:
        api.for_lua()
        found = []
        if owner == "ctx":
            found = [Member(name, *entry) for name, entry in glossary.CTX_FIELDS.items()]
        for request in api.REQUESTS.values():
            if request.owner != owner:
                continue
            if request.is_field:
                found.append(Member(request.name, self.of(request.returns), _doc(request.function)))
                continue
            member = self.function(request.name, request.function, 1 + (owner != "ctx"))
            if request.name in _IN_LUA:
                parameters = dict([_IN_LUA[request.name], ("purpose?", "string")])
                member = member._replace(type="any", parameters=parameters)
            found.append(member)
        return found + [Member("state", "table", glossary.HANDLE_STATE)] * (owner != "ctx")

    def bench(self) -> list[Member]:
        return [
            Member(name, self.of(get_type_hints(member.fget)["return"]), _doc(member))
            if isinstance(member, property)
            else self.function(name, member, 1)
            for name, member in vars(Bench).items()
            if name[0] != "_"
        ]

    def fields(self, table: Any, kind: str = "") -> list[Member]:
        if is_typeddict(table):
            return [Member(name, self.of(hint), "") for name, hint in get_type_hints(table).items()]
        found = []
        for field in msgspec.structs.fields(table):
            name = field.encode_name
            if kind and name in ("id", "category", "extra"):
                continue
            doc = (glossary.FIELDS.get(f"{kind}.{name}") or glossary.FIELDS[name]) if kind else ""
            default = plain(field.default)
            if self._ids and isinstance(default, bool | int | str) and default:
                doc += f" Default: `{str(default).lower()}`."
            optional = not field.required or name == getattr(table, "listed", None)
            found.append(Member(name + "?" * optional, self.of_input(field.type), doc.strip()))
        return found

    def met(self) -> Iterator[tuple[str, Any]]:
        """The tables met so far, and those that describing them brings up."""
        done: set[str] = set()
        while left := [name for name in self.tables if name not in done]:
            done.add(left[0])
            yield left[0], self.tables[left[0]]


def _doc(thing: Any) -> str:
    own = vars(thing).get("__doc__") if isinstance(thing, type) else thing.__doc__
    return " ".join((own or "").split())


def _globals(table: dict[str, Any]) -> list[Member]:
    return [
        Member(name, result, doc, parameters) for name, (parameters, result, doc) in table.items()
    ]


def stubs() -> str:
    """For the Lua Language Server."""
    types = Types(ids=False)
    lines = ["---@meta", "-- Shardfall's API. `shardfall mod stubs` writes this file anew."]
    for name in ("Ctx", "Unit", "Status", "Crystal"):
        lines += _stub_class(name, types.members(name.lower()), open_ended=name == "Status")
    lines += _stub_class("TestGame", types.bench())

    hooks = []
    for name, hook in HOOKS.items():
        event = f"{name.title().replace('_', '')}Event"
        fields = [Member(key, types.of(i.annotation), i.doc) for key, i in hook.fields.items()]
        lines += _stub_class(event, fields)
        names = [name, *[f"any_{name}"] * ("unit" in hook.fields and name not in STATUS_ONLY)]
        hooks += [Member(f"{each}?", f"fun(ctx: Ctx, e: {event})", hook.doc) for each in names]
    lines += _stub_class("Hooks", hooks)

    for kind, struct in KINDS.items():
        fields = [
            f._replace(type="Hooks") if f.name == "on?" else f for f in types.fields(struct, kind)
        ]
        lines += _stub_class(
            struct.__name__, [*fields, Member("id?", "string", "")], open_ended=True
        )
        definer = Member(
            api.DEFINERS[kind],
            f"fun(fields: {struct.__name__})",
            glossary.KINDS[kind],
            {"id": "string"},
        )
        lines += _stub_function("", definer)
    for member in _globals(glossary.GLOBALS | glossary.TEST_GLOBALS):
        lines += _stub_function("", member)
    types.of(RunSetup)
    for name, table in types.met():
        fields = types.fields(table)
        lines += _stub_class(
            name, [*fields, *[Member("[integer]", "any", "")] * hasattr(table, "listed")]
        )
    return "\n".join([*lines, "", "---@type any", "NONE = nil", ""])


def _stub_class(name: str, members: list[Member], open_ended: bool = False) -> list[str]:
    lines = ["", f"---@class {name}"]
    lines += [
        f"---@field {m.name} {m.type} {m.doc}".rstrip() for m in members if m.parameters is None
    ]
    lines += ["---@field [string] any"] * open_ended
    if methods := [member for member in members if member.parameters is not None]:
        lines.append(f"local {name} = {{}}")
        lines += [line for method in methods for line in _stub_function(f"{name}:", method)]
    return lines


def _stub_function(prefix: str, member: Member) -> list[str]:
    parameters = member.parameters or {}
    names = ", ".join(name.removesuffix("?") for name in parameters)
    return [
        "",
        f"---{member.doc}",
        *(f"---@param {name} {kind}" for name, kind in parameters.items()),
        *[f"---@return {member.type}"] * bool(member.type),
        f"function {prefix}{member.name}({names}) end",
    ]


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
        doc = "" if is_typeddict(table) else _doc(table)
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
    yield from _table("Function", _globals(glossary.GLOBALS))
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
    from systems import hooks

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
    yield from _table("Function", _globals(glossary.TEST_GLOBALS))
    yield from ("", "## TestGame", *_table("Member", types.bench(), "game."))
    yield from _tables(types)


if __name__ == "__main__":
    for file_name, text in pages().items():
        page = Path("docs", "reference", file_name)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8")
