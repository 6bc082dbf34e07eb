"""Everything that scripts can ask for.

The bridge, the reference and the type stubs all come from it. A function's annotations say how its
arguments are checked and how its result reaches Lua; its docstring is its documentation.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from types import ModuleType
from typing import Any, Literal, get_args, get_origin, is_typeddict

import msgspec

from ecs.components import PROFILE, Handled
from ecs.fields import Doc, Entity, marked
from ecs.hooks import Hook
from ecs.rules import Part, Rules
from shardfall.support.schema import Converter, converter, handled

# "look" changes nothing, so queries may use it, and a bot may "roll" too. "wait" works only in an
# event's `play`.
Effect = Literal["look", "roll", "act", "wait"]

# What only a mod with `api = 2` has, beside the verbs that say so. trusted/opening.lua has these.
LATER_KINDS = (
    "component",
    "system",
    "command",
    "panel",
    "hook",
    "kind",
    "bot",
    "game",
    "setting",
    "pool",
    "stat",
    "slot",
    "relic",
    "event_kind",
    "harmony",
)
LATER_GLOBALS = ("definer", "wrap", "append", "export", "tuning")
LATER_OF_CTX = (
    "spawn",
    "despawn",
    "add",
    "remove",
    "query",
    "entity",
    "quick_roll",
    "world",
    "profile",
)


@dataclass(slots=True)
class Parameter:
    position: int
    name: str
    convert: Converter
    default: Any  # inspect.Parameter.empty if it is required
    handle: type[Handled] | None  # if it takes one of these


@dataclass(slots=True)
class Request:
    owner: str  # "ctx", or the name of a handle
    name: str
    function: Callable[..., Any]
    parameters: list[Parameter]
    returns: Any
    shape: str | None
    effect: Effect
    is_field: bool
    hooked: bool  # reading it may run query hooks
    api: int = 1  # the first that has it

    @property
    def key(self) -> str:
        """What trusted/context.lua asks for."""
        is_verb = self.owner == "ctx" and not self.is_field
        return self.name if is_verb else f"{self.owner}.{self.name}"


Declaration = Callable[[Callable[..., Any]], Request]


def verb(effect: Effect = "act", api: int = 1) -> Declaration:
    """`ctx:name(...)`. The function takes the `Call`, then the script's arguments."""
    return lambda function: replace(_request("ctx", effect, False, False, function), api=api)


def method(owner: str) -> Declaration:
    """`handle:name(...)`."""
    return partial(_request, owner, "look", False, False)


def field(owner: str, hooked: bool = False) -> Declaration:
    """`ctx.name` or `handle.name`. The function takes the `Call`, then a handle's component."""
    return partial(_request, owner, "look", True, hooked)


def _request(
    owner: str, effect: Effect, is_field: bool, hooked: bool, function: Callable[..., Any]
) -> Request:
    signature = inspect.signature(function)
    name = function.__name__.removeprefix(f"{owner}_").rstrip("_")
    parameters = [
        Parameter(position, p.name, converter(p.annotation), p.default, handled(p.annotation))
        for position, p in enumerate([] if is_field else list(signature.parameters.values())[1:])
    ]
    returns = signature.return_annotation
    return Request(
        owner, name, function, parameters, returns, shape_of(returns), effect, is_field, hooked
    )


def requests_in(*modules: ModuleType) -> list[Request]:
    return [each for module in modules for each in vars(module).values() if type(each) is Request]


def shape_of(annotation: Any) -> str | None:
    """What trusted/context.lua makes of a plain answer: a record, a handle, or a list of them."""
    if is_typeddict(annotation):
        return "record"
    if entity := marked(annotation, Entity):
        return entity.component.lower()
    kind = handled(next(iter(get_args(annotation)), annotation))
    if kind is None:
        return None
    return f"{handle_name(kind)}[]" if get_origin(annotation) is list else handle_name(kind)


def handle_name(kind: type[Handled]) -> str:
    return kind.__name__.lower()


@dataclass
class HookField:
    annotation: Any
    doc: str
    writable: bool

    @cached_property
    def convert(self) -> Converter:
        return converter(self.annotation)


@cache
def hook_fields(hook: type[Hook]) -> dict[str, HookField]:
    fields = {}
    for each in msgspec.structs.fields(hook):
        doc = marked(each.type, Doc) or Doc("")
        fields[each.name] = HookField(each.type, doc.text, doc.writable)
    return fields


@cache
def list_field(hook: type[Hook]) -> str | None:
    """The field that is a list, of which a hook may have one."""
    for name, each in hook_fields(hook).items():
        if any(get_origin(part) is list for part in get_args(each.annotation)):
            return name
    return None


class Api(Part):
    """A game's verbs, handles, hooks and kinds, as the sandbox needs them."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.requests: dict[str, Request] = {request.key: request for request in rules.verbs}
        self.handles = {handle_name(kind): kind for kind in rules.components.handled}
        # The global that defines each kind. `type` is taken: it is one of Lua's own functions.
        self.definers = {
            kind: "damage_type" if kind == "type" else kind
            for kind in rules.kinds
            if ":" not in kind
        }
        self._later_verbs = [each.name for each in rules.verbs if each.api > 1]

    def lacking(self, what: str, name: str) -> str | None:
        """Why a name that some scripts have is unknown to this one."""
        if what == "global" and name == "game" and name not in self.definers:
            return (
                "unknown global 'game'; a game of its own has game = true and api = 2 in mod.toml"
            )
        if what == "verb or field of ctx" and name == "finish" and name not in self.requests:
            return "ctx:finish ends a game of its own, which has game = true in mod.toml"
        later = {
            "global": (*LATER_KINDS, *LATER_GLOBALS),
            "verb or field of ctx": (*LATER_OF_CTX, *self._later_verbs),
        }
        if name in later.get(what, ()):
            return f"unknown {what} '{name}'; it is a part of API 2, so write api = 2 in mod.toml"
        return None

    @cached_property
    def for_lua(self) -> dict[str, Any]:
        """What trusted/context.lua builds its stubs from."""
        rules, owners = self.rules, ["ctx", *self.handles]
        fields: dict[str, dict[str, str]] = {owner: {} for owner in owners}
        methods: dict[str, dict[str, str]] = {owner: {} for owner in owners}
        for key, request in self.requests.items():
            if request.api == 1:
                (fields if request.is_field else methods)[request.owner][request.name] = key
        return {
            "fields": fields,
            "methods": methods,
            "shapes": {key: each.shape for key, each in self.requests.items() if each.shape},
            "records": {
                key: list(each.returns.__annotations__)
                for key, each in self.requests.items()
                if each.shape == "record"
            },
            "hook_fields": {
                name: list(hook.__struct_fields__) for name, hook in rules.hooks.items()
            },
            "hooks": {
                name: {
                    key: shape_of(each.annotation) or "plain"
                    for key, each in hook_fields(hook).items()
                }
                for name, hook in rules.hooks.items()
            },
            "hook_lists": {
                name: listed
                for name, hook in rules.hooks.items()
                if (listed := list_field(hook)) and hook_fields(hook)[listed].writable
            },
            "profile": PROFILE,
            "handles": {
                name: {"defined_by": kind.defined_by, "reads_definition": kind.reads_definition}
                for name, kind in self.handles.items()
            },
            "actor": handle_name(rules.actor) if rules.actor else None,
            "own_kinds": dict.fromkeys(rules.own_kinds, True),
            "definers": self.definers,
            "later_kinds": dict.fromkeys(LATER_KINDS, True),
            "later_verbs": dict.fromkeys(self._later_verbs, True),
        }
