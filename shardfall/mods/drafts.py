"""The plain data in a definition's draft, as scripts read it while mods load."""

import math
from copy import deepcopy
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec

from ecs.definitions import Definition
from ecs.fields import defaults_of
from shardfall.support.schema import FUNCTION, LOOP, plain

FILLED_IN = ("id", "category", "extra")  # by the loader


def data_of(struct: type[Definition] | None, fields: dict[str, Any], api: int) -> dict[str, Any]:
    """With defaults, without functions. From API 2 on, one value for a list reads as the list."""
    data = {k: v for k, v in fields.items() if is_data(v) and not holds_function(v)}
    if struct is None:
        return data
    for name in data.keys() & _list_fields(struct) if api > 1 else ():
        if type(data[name]) is not list and data[name] != {}:
            data[name] = [data[name]]
    return deepcopy(_defaults(struct)) | data


def holds_function(value: Any) -> bool:
    if type(value) in (dict, list):
        return any(map(holds_function, value.values() if type(value) is dict else value))
    return type(value) is str and value[:1] == FUNCTION


def is_data(value: Any) -> bool:
    if type(value) in (dict, list):
        return all(map(is_data, value.values() if type(value) is dict else value))
    if type(value) is int:
        return abs(value) < 1 << 63
    if type(value) is float:
        return math.isfinite(value)
    return type(value) is bool or (type(value) is str and value[:1] != LOOP)


@cache
def _list_fields(struct: type[Definition]) -> set[str]:
    def is_list(annotation: Any) -> bool:
        origin = get_origin(annotation)
        return is_list(get_args(annotation)[0]) if origin is Annotated else origin is list

    return {each.encode_name for each in msgspec.structs.fields(struct) if is_list(each.type)}


@cache
def _defaults(struct: type[Definition]) -> dict[str, Any]:
    return {
        name: plain(value)
        for name, value in defaults_of(struct).items()
        if name not in (*FILLED_IN, "on", "handlers") and value not in (None, "")
    }
