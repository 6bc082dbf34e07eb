"""The base game's shared Lua modules, as a page and as stubs. Both come from their doc comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shardfall.mods.files import base_mod
from shardfall.support.names import BASE
from shardfall.tools.outline import markdown_row

_FILE = re.compile(r"scripts/lib/(\w+)\.lua")
_COMMENT = r"^((?:---.*\n)*)"


class Function(NamedTuple):
    name: str  # with its module's: "loot.gold"
    parameters: str  # as in its head
    comment: str


class Module(NamedTuple):
    name: str
    comment: str
    functions: list[Function]

    @property
    def class_name(self) -> str:
        return f"{BASE}.lib.{self.name}"

    @property
    def usage(self) -> str:
        """The Lua Language Server cannot follow a `require` with a colon, which neither a `@meta`
        name nor a file on Windows may have. So the module is a class, and a mod names it."""
        return f'local {self.name} = require "{BASE}:lib.{self.name}" ---@type {self.class_name}'


def modules() -> list[Module]:
    files = sorted(base_mod().files.items())
    return [_read(found[1], text) for path, text in files if (found := _FILE.fullmatch(path))]


def _read(name: str, source: str) -> Module:
    """A module is `local NAME = {}` and each `function NAME.member(...)`, below their comments."""
    table = re.search(rf"{_COMMENT}local {name} = ", source, re.MULTILINE)
    heads = re.finditer(rf"{_COMMENT}function ({name}\.\w+)\(([^)]*)\)", source, re.MULTILINE)
    functions = [Function(head[2], head[3], head[1]) for head in heads]
    return Module(name, table[1] if table else "", functions)


def stub_files() -> dict[str, str]:
    """For the Lua Language Server, by path in a mod."""
    return {f"types/{BASE}/lib/{module.name}.lua": _stub(module) for module in modules()}


def _stub(module: Module) -> str:
    parts = [
        "---@meta _",  # so that an editor offers no `require` of this file
        f"-- `shardfall mod stubs` writes this file anew. For completion, write:\n"
        f"-- {module.usage}",
        f"{module.comment}---@class {module.class_name}\nlocal {module.name} = {{}}",
        *(f"{f.comment}function {f.name}({f.parameters}) end" for f in module.functions),
        f"return {module.name}\n",
    ]
    return "\n\n".join(parts)


def page() -> Iterator[str]:
    yield from ("# The base game's library", "")
    yield (
        "Any mod of the roguelike can require these modules of `scripts/lib/`. The `---@type` "
        "comment after each `require` below makes an editor complete and check the module's "
        "functions, from the stubs that `shardfall mod stubs` writes. The game does not need it."
    )
    yield ""
    yield (
        "Many functions read fields of the running definition, `ctx.self`: a skill with "
        "`use = skills.afflict_targets` sets `inflicts` and `chance` beside it. A parameter ending "
        "in `?` may be left out. [Verbs and handles](verbs.md) has `Ctx`, `Unit` and the tables, "
        "and a type such as `StatEvent` is the `e` of that [hook](hooks.md)."
    )
    for module in modules():
        yield from ("", f"## {module.name}", "", _text(module.comment), "")
        yield from ("```lua", module.usage, "```")
        yield from ("", "| Function | Returns | Meaning |", "| --- | --- | --- |")
        yield from map(_row, module.functions)


def _row(function: Function) -> str:
    parameters = ", ".join(each.replace(" ", ": ", 1) for each in _tags(function.comment, "param"))
    results = ", ".join(f"`{each}`" for each in _tags(function.comment, "return"))
    return markdown_row(f"`{function.name}({parameters})`", results, _text(function.comment))


def _text(comment: str) -> str:
    return " ".join(re.findall(r"^---([^@\n].*)", comment, re.MULTILINE))


def _tags(comment: str, tag: str) -> list[str]:
    return re.findall(rf"^---@{tag} (.*)", comment, re.MULTILINE)
