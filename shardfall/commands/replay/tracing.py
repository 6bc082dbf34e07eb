"""Commands that play a part of a run file again, and watch it."""

import sys
from pathlib import Path

import click

from shardfall.commands.replay.options import at_option, file_argument, open_run, print_lines
from shardfall.commands.shared import json_option, print_json


@click.command()
@file_argument
@click.argument("field", metavar="PATH")
@at_option
@json_option
def why(path: Path, field: str, at: int | None, as_json: bool) -> None:
    """Find the last command that changed a field, and the line of each write to it there.

    PATH is such as warrior.hp, party.gold, party.memory.MOD.KEY (that is ctx.state),
    world.COMPONENT.FIELD or e#7.COMPONENT.FIELD.
    """
    from shardfall.replay.tracing import telling
    from shardfall.replay.tracing.inquiry import Inquiry

    run = open_run(path)
    answer = Inquiry(run).why(field, run.check_number(at))
    if as_json:
        print_json(telling.answer_json(answer))
    else:
        print_lines(telling.answer_lines(answer))
    raise click.exceptions.Exit(1 if answer.doubt else 0)


@click.command()
@file_argument
@click.option("--at", type=int, metavar="N", help="Command N; by default the file's last.")
@click.option("--failed", is_flag=True, help="The last command that ended in a script error.")
@click.option("--all", "everything", is_flag=True, help="Add reads, queries and bookkeeping.")
@json_option
def trace(path: Path, at: int | None, failed: bool, everything: bool, as_json: bool) -> None:
    """Show one command as a tree: systems, hooks, verbs, rolls, writes and prints."""
    from shardfall.replay.tracing import telling
    from shardfall.replay.tracing.inquiry import Inquiry

    found = Inquiry(open_run(path)).trace(at, failed, everything)
    if as_json:
        print_json(telling.trace_json(found))
    else:
        print_lines(telling.trace_lines(found))
    raise click.exceptions.Exit(1 if found.doubt else 0)


@click.command()
@click.option("--json", "as_json", is_flag=True, hidden=True)  # it speaks nothing else
def dap(as_json: bool) -> None:
    """Be an editor's debugger, by the Debug Adapter Protocol on stdin and stdout.

    `launch` takes the run `file`, and perhaps `at`, `stopOnEntry`, `stopAtEnd` and `mods`.
    """
    from shardfall.replay.dap.adapter import Adapter
    from shardfall.replay.dap.connection import Connection

    # A thread that waits in a buffered read would hold its lock when Python shuts down.
    source, sink = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer), sys.stdout.buffer

    def write(data: bytes) -> None:
        sink.write(data)
        sink.flush()

    Adapter(Connection(lambda: source.read(1 << 16), write)).serve()
