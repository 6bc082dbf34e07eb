"""Options and output that several commands have."""

import json
from collections.abc import Sequence
from typing import Any

import click

from ecs.definitions import Definitions
from shardfall.errors import InputError
from shardfall.names import typed_id
from shardfall.schema import Invalid
from shardfall.text import printable

mod_option = click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="PATH_OR_ID",
    help="Load this mod: a folder, a zip or an installed mod's id. May be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def say(text: str = "", err: bool = False) -> None:
    click.echo(printable(text), err=err)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True)).rstrip())


def option_id(content: Definitions, kind: str, typed: str, option: str) -> str:
    try:
        return typed_id(content.by_kind[kind], kind, typed)
    except Invalid as invalid:
        raise InputError(f"{option}: {invalid}") from None
