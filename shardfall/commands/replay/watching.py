"""`shardfall replay watch`."""

from pathlib import Path

import click

from shardfall.commands.shared import ascii_option, at_a_terminal
from shardfall.errors import InputError
from shardfall.replay.reader import read_run


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--at", type=int, default=0, metavar="N", help="Start after command N.")
@ascii_option
def watch(path: Path, at: int, ascii_only: bool) -> None:
    """Watch a run file on the full screen: play, pause, step and seek."""
    run = read_run(path)
    n = run.check_number(at)
    if not at_a_terminal():
        raise InputError("replay watch needs a terminal; without one, use replay show or debug")
    from shardfall.ui.full.app import show
    from shardfall.ui.full.viewer import Viewer

    show(Viewer(run, n), ascii_only)
