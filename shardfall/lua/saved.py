"""Scripts' saved tables, as canonical JSON text.

JSON has only text keys, so the whole-number key 3 is written "#3", and a text key that starts with
"#" gets a second one.
"""

import json
from functools import lru_cache
from typing import Any

from shardfall.lua.limits import MAX_NESTING, MAX_STATE
from shardfall.support.schema import FUNCTION, HANDLE, LOOP, Invalid, Path, Problem, describe

_LUA_INTEGERS = range(-(1 << 63), 1 << 63)


def dump(value: Any, name: str) -> str:
    """Nothing and an empty table are both "". `name` is what the script calls the table."""
    if value is None or value == {}:
        return ""
    text = json.dumps(_encode(value, (name,)), ensure_ascii=False, separators=(",", ":"))
    if len(text) > MAX_STATE:
        raise Invalid(f"{name} may hold {MAX_STATE} bytes at most")
    return text


def canonical(table: Any, name: str) -> str:
    """The text that a script would save, for a table or a table's text from outside the game."""
    if type(table) is str and is_table(table):
        table = load(table)
    if type(table) not in (dict, list):
        raise Invalid(Problem((name,), f"expected a table, got {describe(table)}"))
    try:
        text = dump(_in_order(table, (name,)), name)
        text.encode()
    except UnicodeError:
        raise Invalid(Problem((name,), "it has bytes in it that are not text")) from None
    return text


def _in_order(value: Any, path: Path) -> Any:
    if len(path) > MAX_NESTING:
        raise Invalid(Problem(path[:1], f"tables may be nested {MAX_NESTING} deep at most"))
    if type(value) is list:
        value = dict(enumerate(value, 1))
    texts = value if type(value) is dict else [value]
    if any(type(text) is str and "" < text < "\x04" for text in texts):
        raise Invalid(Problem(path, "text may not start with a control character"))
    if type(value) is not dict:
        return value
    if any(type(key) not in (int, str) for key in value):
        raise Invalid(Problem(path, "a key must be text or a whole number"))
    keys = sorted(value, key=lambda key: (type(key) is str, key))
    table = {key: _in_order(value[key], (*path, key)) for key in keys}
    return list(table.values()) if keys and keys == list(range(1, len(keys) + 1)) else table


def load(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_decode_table) if text else {}
    except (ValueError, RecursionError):
        raise Invalid("a saved table in the run file is malformed") from None


@lru_cache(maxsize=8)  # most commands leave most tables as they are
def is_table(text: str) -> bool:
    """Whether text from a file is a table that a script could have saved."""
    try:
        table = load(text)
        json.dumps(_encode(table, ()), ensure_ascii=False).encode()
    except (Invalid, UnicodeError, RecursionError):
        return False
    return isinstance(table, dict | list)


def _encode(value: Any, path: Path) -> Any:
    if type(value) is list:
        return [_encode(item, (*path, number)) for number, item in enumerate(value, 1)]
    if type(value) is dict:
        if any(type(key) is int and key not in _LUA_INTEGERS for key in value):
            raise Invalid(Problem(path, "a key is too large a number"))
        return {encode_key(key): _encode(item, (*path, key)) for key, item in value.items()}
    if type(value) is float and value.is_integer() and abs(value) < 1 << 53:
        return int(value)  # Lua's 6 / 2
    if (type(value) in (bool, int) and value in _LUA_INTEGERS) or (
        type(value) is str and value[:1] not in (HANDLE, FUNCTION, LOOP)
    ):
        return value
    advice = ""
    if type(value) is float:
        advice = "; round it with // or math.floor"
    elif type(value) is str and value[:1] == HANDLE:
        advice = "; keep the unit's id, and call ctx:unit(id)"
    message = f"only booleans, whole numbers, text and tables can be saved, not {describe(value)}"
    raise Invalid(Problem(path, message + advice))


def encode_key(key: str | int) -> str:
    return f"#{key}" if isinstance(key, int) or key.startswith("#") else key


def _decode_table(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {_decode_key(key): value for key, value in pairs}


def _decode_key(key: str) -> str | int:
    if not key.startswith("#"):
        return key
    return key[1:] if key.startswith("##") else int(key[1:])
