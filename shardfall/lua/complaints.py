"""The sandbox's errors in a modder's words."""

import re

from shardfall.lua import limits

_OUTSIDE = "scripts cannot reach outside the game"
_INSIDE = "it would reach into the sandbox"

# Names that read as nil even in a mod's own scripts, since portable code asks for them. By library:
# some names, and why they are missing or what to use.
_ABSENT = {
    "_G": {
        "dofile loadfile python arg": _OUTSIDE,
        "unpack": "Lua 5.4 has table.unpack",
        "loadstring": "Lua 5.4 has load",
        "setfenv getfenv module": "Lua 5.4 has _ENV",
        "bit bit32": "Lua 5.4 has the operators & | ~ << >>",
        "jit ffi newproxy gcinfo warn love ngx vim": "it belongs to another host of Lua",
    },
    "math": {
        "pow ldexp frexp": "Lua 5.4 has the operator ^",
        "atan2": "Lua 5.4 has math.atan(y, x)",
        "log10": "Lua 5.4 has math.log(x, 10)",
        "cosh sinh tanh mod": "Lua 5.4 has dropped it",
    },
    "string": {"dump": _INSIDE, "gfind": "Lua 5.4 has string.gmatch"},
    "table": {"getn setn maxn foreach foreachi new clear create": "Lua 5.4 does not have it"},
    "os": {
        "clock date difftime time": "a game must not depend on the clock; ctx.minutes is its own",
        "execute exit getenv remove rename setlocale tmpname": _OUTSIDE,
    },
    "io": {
        "close flush input lines open output popen read stderr stdin stdout tmpfile type write": (
            f"{_OUTSIDE}; print writes to the debug log"
        )
    },
    "debug": {
        "debug gethook getinfo getlocal getmetatable getregistry getupvalue getuservalue sethook "
        "setlocal setmetatable setupvalue setuservalue upvalueid upvaluejoin": _INSIDE
    },
    "package": {"loaders loadlib searchers searchpath seeall": _OUTSIDE},
}
ABSENT = {
    library: {name: reason for names, reason in groups.items() for name in names.split()}
    for library, groups in _ABSENT.items()
}

# What Lua's own errors mostly mean when they come from someone used to another language.
_HINTS = {
    r"near '!'": "Lua writes != as ~=, and ! as not",
    r"syntax error near '[-+*/]'": "Lua has no +=; write x = x + 1",
    r"attempt to add a 'string'|arithmetic on a string": "Lua joins text with ..",
    r"for iterator": "write: for _, each in ipairs(list) do",
    r"attempt to call a string value$": 'a new type is damage_type "id" { ... }',
    r"nil value \(field 'owner'\)": "a rule's, quest's or biome's hook has no owner; use e.unit",
    r"nil value \(field 'target'\)": "a skill with several targets has ctx.targets",
}
_POSITION = re.compile(r"^(?:\.\.\.)?([^\n]*?\.lua):(\d+): ")


def about_limit(limit: str | None, scale: int) -> str | None:
    endless = "is there an endless loop?"
    return {
        "instructions": (
            f"the script ran for more than {limits.MAX_INSTRUCTIONS * scale} instructions; "
            f"{endless}"
        ),
        "requests": (
            f"scripts used more than {limits.MAX_REQUESTS * scale} verbs and reads in one "
            f"command; {endless}"
        ),
        "log": (
            f"one command may add {limits.MAX_LOG * scale} entries to the log at most; {endless}"
        ),
        "text": (
            f"scripts may hand the game {limits.MAX_LONG_TEXT} characters of long text in one "
            f"command at most; {endless}"
        ),
        "calls": "functions are nested too deep; is there endless recursion?",
        "depth": f"scripts have set each other off {limits.MAX_DEPTH} deep; do hooks form a loop?",
        "memory": f"the script used more than {limits.MAX_MEMORY >> 20} MB of memory",
        "time": "the script took too long; is there an endless loop, or very long text?",
    }.get(limit or "")


def with_hint(message: str, library: str | None, name: str) -> str:
    """`library` is given if the message is about a nil that its `name` has read as."""
    if library:
        shown = name if library == "_G" else f"{library}.{name}"
        return f"{message} ('{shown}' is not available: {ABSENT[library][name]})"
    hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, message)), None)
    return f"{message} ({hint})" if hint else message


def code_of(message: str) -> str:
    """Lua tells its own errors apart only by their words, so this is where those are read."""
    if re.search(r" near |binary chunk", message):
        return "syntax"
    return "nil" if "nil" in message and "attempt to call" not in message else ""


def split_position(message: str, at: str) -> tuple[str, str]:
    """A message without its leading `file:line`, and that place, or else `at`."""
    position = _POSITION.match(message)
    if not position:
        return message, at
    file, line = position.groups()
    in_full = at.rpartition(":")[0]
    if in_full.endswith(file):  # Lua shortens a long file name from the left
        file = in_full
    return message[position.end() :], f"{file}:{line}"
