"""What the replay commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from shardfall.commands.shared import complete_mod, note, say
from shardfall.mods.files import base_mod
from shardfall.mods.installed import find_mod
from shardfall.mods.manifest import Mod
from shardfall.replay.reader import RunFile, read_run

PATH = click.Path(path_type=Path)
file_argument = click.argument("path", metavar="FILE", type=PATH)
at_option = click.option(
    "--at", type=int, metavar="N", help="After command N; -1 is the one before the last."
)
output_option = click.option("-o", "--output", type=PATH, help="The file to write.")


def content_options(function: Callable[..., None]) -> Callable[..., None]:
    installed = click.option(
        "--installed", is_flag=True, help="Use the installed base game in place of the file's."
    )
    mods = click.option(
        "--mod",
        "mods",
        shell_complete=complete_mod,
        multiple=True,
        metavar="PATH_OR_ID",
        help="Use this mod in place of the file's with its id, or add it. May be repeated.",
    )
    return installed(mods(function))


def replacements_for(installed: bool, mods: tuple[str, ...]) -> list[Mod]:
    base = [base_mod()] if installed else []
    return [*base, *map(find_mod, mods)]


def open_run(path: Path) -> RunFile:
    run = read_run(path)
    if run.problem:
        note(f"{path}: {run.problem}")
    return run


def print_lines(lines: Iterable[str]) -> None:
    if listed := list(lines):
        say("\n".join(listed))
