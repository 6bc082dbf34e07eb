"""`shardfall replay`."""

import click

from shardfall.commands.replay.checking import diff, verify
from shardfall.commands.replay.reading import debug, show, source, state
from shardfall.commands.replay.rewriting import export, fork, import_, shrink
from shardfall.commands.replay.tracing import dap, trace, why
from shardfall.commands.replay.watching import watch

_READING = [verify, show, state, why, trace, source, debug, dap, watch, diff]


@click.group(commands=[*_READING, fork, shrink, export, import_])
def replay() -> None:
    """Verify, read, step through and cut down run files."""
