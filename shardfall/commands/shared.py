"""Options and output that several commands have."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ecs.definitions import Definitions
from shardfall.declared import settings
from shardfall.errors import InputError
from shardfall.mods.content import Content
from shardfall.mods.installed import installed_paths, load_content
from shardfall.support import collector
from shardfall.support.names import BASE, typed_id
from shardfall.support.platforms import is_closed_pipe, mute
from shardfall.support.schema import Invalid
from shardfall.support.text import printable

_CONFLICTS_SHOWN = 5


def complete_file(_: click.Context, __: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


def complete_mod(ctx: click.Context, option: click.Parameter, typed: str) -> list[Any]:
    """A shell offers either words or files, so installed mods come only once one is begun."""
    ids = [path.stem for path in installed_paths() if typed and path.stem.startswith(typed)]
    return ids or complete_file(ctx, option, typed)


mod_option = click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="PATH_OR_ID",
    shell_complete=complete_mod,
    help="Load this mod: a folder, a zip or an installed mod's id. May be repeated.",
)
seed_option = click.option("--seed", help="Any text or number. The same seed gives the same dice.")
set_option = click.option(
    "--set",
    "chosen",
    multiple=True,
    metavar="SETTING=VALUE",
    help="Choose a setting; shardfall show settings lists them. May be repeated.",
)
record_option = click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help="Write the run file here."
)
force_option = click.option("--force", is_flag=True, help="Overwrite the file to be written.")
ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw the full screen with ASCII only."
)
max_commands_option = click.option(
    "--max-commands",
    type=click.IntRange(0),
    metavar="N",
    help="Stop when a game has had N commands in all. A bot in a mod's own game: 10000 by default.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def put(text: str, err: bool = False) -> None:
    """A reader that has left, as `head` does, stops nothing: the exit status is still due."""
    try:
        click.echo(text, err=err, nl=False)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        mute((sys.stderr if err else sys.stdout).fileno())


def say(text: str = "", err: bool = False) -> None:
    put(f"{printable(text)}\n", err)


def note(text: str) -> None:
    say(f"note: {text}", err=True)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """For long work at a terminal. Each text takes the place of the last, and none stays."""
    width = 0

    def show(text: str) -> None:
        nonlocal width
        if sys.stderr.isatty():
            put(f"{text:{width}}\r", err=True)
            width = len(text)

    try:
        yield show
    finally:
        show("")


def print_json(document: Any) -> None:
    put(f"{json.dumps(document, default=str)}\n")


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        put("  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True)).rstrip() + "\n")


def content_with(mods: Sequence[str]) -> Content:
    with collector.starting("loading"):
        content = load_content(mods)
    conflicts = [*content.notices, *content.registry.conflicts()]
    for conflict in conflicts[:_CONFLICTS_SHOWN]:
        say(f"warning: {conflict}", err=True)
    if more := conflicts[_CONFLICTS_SHOWN:]:
        say(f"warning: and {len(more)} more; shardfall mod check lists them all", err=True)
    return content


def only_in_the_base_game(content: Content, **given: object) -> None:
    """Raises InputError if any of these was given for a mod's own game."""
    if content.game == BASE:
        return
    for name, value in given.items():
        if value is not None and value is not False and value != ():
            what = name if name.isupper() else f"--{name.replace('_', '-')}"
            raise InputError(
                f"{what} is for the base game, and '{content.game}' is a game of its own"
            )


def settings_from(content: Content, chosen: Sequence[str]) -> dict[str, settings.Value]:
    """What the `--set` options say."""
    values: dict[str, settings.Value] = {}
    for each in chosen:
        name, equals, value = each.partition("=")
        try:
            key = settings.named(content.definitions, name.strip())
            if not equals:
                allowed = settings.range_of(settings.declared(content.definitions)[key])
                raise Invalid(f"write {name}=VALUE, with {allowed}")
            values |= settings.checked(content.definitions, {key: value})
        except Invalid as invalid:
            raise InputError(f"--set: {invalid}") from None
    return values


def option_id(content: Definitions, kind: str, typed: str, option: str) -> str:
    try:
        return typed_id(content.by_kind[kind], kind, typed)
    except Invalid as invalid:
        raise InputError(f"{option}: {invalid}") from None
