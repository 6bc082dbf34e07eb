"""The API as names, Lua types and sentences: what the reference and the stubs are made from."""

import inspect
from collections.abc import Iterator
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
from msgspec import UnsetType

from ecs.fields import Between, Doc, Entity, Ref, Script, marked
from ecs.ratio import Ratio
from ecs.rules import Rules
from shardfall.lua.api import Api
from shardfall.support.schema import handled, plain
from shardfall.tools import glossary
from shardfall.tools.bench import api_of
from shardfall.tools.workshop import Workshop

_NAMES = {int: "integer", Ratio: "number", str: "string", bool: "boolean", Any: "any", None: ""}
# Lua keeps the values for these, so their Python side has other parameters, and another result.
_IN_LUA = {
    "pick": ({"list": "any[]", "purpose?": "string"}, "any"),
    "weighted": ({"weights": "table<any, number>", "purpose?": "string"}, "any"),
    "call": ({"kind": "KindName", "id": "string", "name": "string", "...": "any"}, "any"),
    "fire": ({"hook": "HookId", "fields?": "table", "subject?": "Entity"}, "table"),
    "run": ({"phase": "PhaseName"}, ""),
    "prompt": ({"name?": "PromptName", "title?": "string"}, ""),
}


class Member(NamedTuple):
    name: str
    type: str  # of a field, or of a function's result
    doc: str
    parameters: dict[str, str] | None = None  # None for a field; an optional one ends in "?"
    effect: str = ""  # of a verb
    api: int = 1


class Types:
    """Lua types for annotations. It keeps the tables that it meets, to describe them later."""

    def __init__(self, rules: Rules, ids: bool) -> None:
        self.api, self.workshop = rules.part(Api), rules.part(Workshop)
        self.words = self.workshop.glossary
        self._ids = ids  # say "skill id" where the stubs need "string"
        self.tables: dict[str, Any] = {}

    def of(self, annotation: Any) -> str:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            if isinstance(args[1], Entity):
                return args[1].component
            if isinstance(ref := args[1], Ref):
                own = f"{ref.kind} id" if self._ids else class_name(ref.kind, "Id")
                return "|".join([*(f'"{name}"' for name in ref.also), own])
            return "number" if isinstance(args[1], Between) and args[1].floor else self.of(args[0])
        if origin in (Union, UnionType):
            given = [arg for arg in args if arg not in (NoneType, UnsetType)]
            members = "|".join(dict.fromkeys(map(self.of, given)))
            return members if len(given) == len(args) else f"{members}?"
        if origin is Literal:
            return "|".join(f'"{arg}"' for arg in args)
        if origin is list:
            item = self.of(args[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is dict:
            if args[1] is Any:
                return "table"
            return f"table<{self.of(args[0])}, {self.of_input(args[1])}>"
        if annotation is Script:
            return "function" if self._ids else "fun(ctx: Ctx, data: any): any, any"
        if annotation in _NAMES:
            return _NAMES[annotation]
        if not handled(annotation):
            self.tables[annotation.__name__] = annotation
        return str(annotation.__name__)

    def of_input(self, annotation: Any) -> str:
        """Input is lenient: one value will do for a list."""
        name = self.of(annotation).removesuffix("?")
        if get_origin(annotation) is Annotated:
            annotation = get_args(annotation)[0]
        listed = next(
            (a for a in (annotation, *get_args(annotation)) if get_origin(a) is list), None
        )
        return f"{name}|{self.of(get_args(listed)[0])}" if listed and not self._ids else name

    def function(self, name: str, function: Any, skip: int) -> Member:
        signature = inspect.signature(function)
        parameters = {
            _marked(p.name, optional=p.default is not p.empty): self.of_input(p.annotation)
            for p in list(signature.parameters.values())[skip:]
        }
        return Member(name, self.of(signature.return_annotation), doc_of(function), parameters)

    def members(self, owner: str) -> list[Member]:
        found = []
        if owner == "ctx":
            found = [Member(name, *entry) for name, entry in self.words.ctx_fields.items()]
        for request in self.api.requests.values():
            if request.owner != owner:
                continue
            if request.is_field:
                found.append(
                    Member(request.name, self.of(request.returns), doc_of(request.function))
                )
                continue
            member = self.function(request.name, request.function, 1 if owner == "ctx" else 2)
            if request.name in _IN_LUA:
                parameters, result = _IN_LUA[request.name]
                member = member._replace(type=result, parameters=parameters)
            found.append(member._replace(effect=request.effect, api=request.api))
        if owner != "ctx":
            return [*found, Member("state", "table", glossary.HANDLE_STATE)]
        found += [Member(name, *entry, api=2) for name, entry in glossary.LATER_FIELDS.items()]
        return found + [
            Member(name, result, doc, parameters, effect, api=2)
            for name, (effect, parameters, result, doc) in glossary.LATER_VERBS.items()
        ]

    def bench(self) -> list[Member]:
        return [
            Member(name, self.of(get_type_hints(member.fget)["return"]), doc_of(member))
            if isinstance(member, property)
            else self.function(name, member, 1)
            for name, member in api_of(self.workshop.bench).items()
        ]

    def fields(self, table: Any, kind: str = "") -> list[Member]:
        if is_typeddict(table):
            return [Member(name, self.of(hint), "") for name, hint in get_type_hints(table).items()]
        found, docs = [], self.words.fields
        for field in msgspec.structs.fields(table):
            name = field.encode_name
            if kind and name in ("id", "category", "extra"):
                continue
            doc = ""
            if kind:
                own = marked(field.type, Doc)
                doc = own.text if own else docs.get(f"{kind}.{name}") or docs.get(name, "")
            if name in getattr(table, "later", ()):
                doc += f" {glossary.NEEDS_API_2}"
            default = plain(field.default)
            if self._ids and isinstance(default, bool | int | str) and default:
                doc += f" Default: `{str(default).lower()}`."
            optional = not field.required or name == getattr(table, "listed", None)
            found.append(Member(_marked(name, optional), self.of_input(field.type), doc.strip()))
        return found

    def test_globals(self) -> list[Member]:
        return members_of(glossary.TEST_GLOBALS | self.words.test_globals)

    def met(self) -> Iterator[tuple[str, Any]]:
        """The tables met so far, and those that describing them brings up."""
        done: set[str] = set()
        while left := [name for name in self.tables if name not in done]:
            done.add(left[0])
            yield left[0], self.tables[left[0]]


def class_name(key: str, suffix: str) -> str:
    """`deck:end_turn` as `DeckEndTurn...`."""
    return key.replace(":", "_").title().replace("_", "") + suffix


def _marked(name: str, optional: bool) -> str:
    return f"{name}?" if optional else name


def doc_of(thing: Any) -> str:
    own = vars(thing).get("__doc__") if isinstance(thing, type) else thing.__doc__
    return " ".join((own or "").split())


def markdown_row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def members_of(table: glossary.Functions) -> list[Member]:
    return [
        Member(name, result, doc, parameters) for name, (parameters, result, doc) in table.items()
    ]
