"""A script's `print` is no part of the game, so it goes to a file of its own."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from shardfall.mods.content import Content
from shardfall.mods.installed import home
from shardfall.support.text import printable

_MAX_DEBUG_LOG = 8 << 20


def listen(content: Content, echo: bool) -> None:
    """With `echo`, it goes to stderr too. What was printed while loading is told once."""
    content.scripts.on_print = partial(_print, echo)
    while content.printed:
        _print(echo, *content.printed.pop(0))


@contextmanager
def heard(content: Content, echo: bool = False) -> Iterator[None]:
    """Around starting a game, which runs scripts before there is a sitting."""
    listen(content, echo)
    try:
        yield
    finally:
        content.scripts.on_print = None


def _print(echo: bool, at: str, text: str) -> None:
    line = printable(f"{at}: {text}")
    if echo:
        print(line, file=sys.stderr)
    with suppress(OSError):
        path = home() / "debug.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _MAX_DEBUG_LOG
        with path.open("w" if full else "a", encoding="utf-8") as file:
            print(time.strftime("%H:%M:%S"), line, file=file)
