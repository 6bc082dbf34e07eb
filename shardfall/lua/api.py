"""The register of everything that scripts can ask for.

The bridge, the reference and the type stubs all come from it. A function's annotations say how its
arguments are checked and how its result reaches Lua; its docstring is its documentation.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, is_typeddict

from ecs.components import Crystal, Status, Unit
from ecs.definitions import KINDS
from ecs.fields import Between
from shardfall.schema import Converter, converter

F = TypeVar("F", bound=Callable[..., Any])

# "look" changes nothing, so queries may use it. "wait" works only in an event's `play`.
Effect = Literal["look", "act", "wait"]

Amount = Annotated[int, Between(0, (1 << 63) - 1, floor=True)]
Change = Annotated[int, Between(-1_000_000_000, floor=True)]

# The global that defines each kind. `type` is taken: it is one of Lua's own functions.
DEFINERS = {kind: "damage_type" if kind == "type" else kind for kind in KINDS}

_SHAPES: dict[Any, str] = {
    Unit: "unit",
    Unit | None: "unit",
    Status | None: "status",
    list[Unit]: "units",
    list[Status]: "statuses",
    list[Crystal]: "crystals",
}


@dataclass(slots=True)
class Parameter:
    name: str
    annotation: Any
    convert: Converter
    default: Any  # inspect.Parameter.empty if it is required


@dataclass(slots=True)
class Request:
    owner: str  # "ctx", "unit", "status" or "crystal"
    name: str
    function: Callable[..., Any]
    parameters: list[Parameter]
    returns: Any
    shape: str | None
    effect: Effect
    is_field: bool
    hooked: bool = False  # reading it may run query hooks


REQUESTS: dict[str, Request] = {}


def shape_of(annotation: Any) -> str | None:
    if is_typeddict(annotation):
        return "record"
    return _SHAPES.get(annotation)


def _register(owner: str, effect: Effect, is_field: bool, hooked: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        signature = inspect.signature(function)
        name = function.__name__.removeprefix(f"{owner}_").rstrip("_")
        parameters = [
            Parameter(p.name, p.annotation, converter(p.annotation), p.default)
            for p in list(signature.parameters.values())[1:]
            if not is_field
        ]
        returns = signature.return_annotation
        key = name if owner == "ctx" and not is_field else f"{owner}.{name}"
        REQUESTS[key] = Request(
            owner, name, function, parameters, returns, shape_of(returns), effect, is_field, hooked
        )
        return function

    return register


def verb(effect: Effect = "act") -> Callable[[F], F]:
    """`ctx:name(...)`. The function takes the `Call`, then the script's arguments."""
    return _register("ctx", effect, is_field=False)


def method(owner: str) -> Callable[[F], F]:
    """`handle:name(...)`."""
    return _register(owner, "look", is_field=False)


def field(owner: str, hooked: bool = False) -> Callable[[F], F]:
    """`ctx.name` or `handle.name`. The function takes the `Call`, then a handle's component."""
    return _register(owner, "look", is_field=True, hooked=hooked)


@cache
def for_lua() -> dict[str, Any]:
    """What trusted/context.lua builds its stubs from."""
    import shardfall.lua.verbs  # noqa: F401  (importing it fills the register)
    from shardfall.lua.hook_table import HOOKS

    spec: dict[str, Any] = {"fields": {}, "methods": {}}
    for key, request in REQUESTS.items():
        table = spec["fields" if request.is_field else "methods"].setdefault(request.owner, {})
        table[request.name] = key
    spec["shapes"] = {key: request.shape for key, request in REQUESTS.items() if request.shape}
    spec["hooks"] = {
        name: {key: shape_of(info.annotation) or "plain" for key, info in hook.fields.items()}
        for name, hook in HOOKS.items()
    }
    return spec
