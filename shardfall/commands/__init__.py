"""The command line. Each command's module is imported only when that command runs."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from shardfall import __version__
from shardfall.errors import ShardfallError, unknown, visible
from shardfall.support import collector
from shardfall.support.platforms import is_closed_pipe, mute

# Python would search everything for cycles on its way out, which takes a tenth of a short command.
atexit.register(gc.freeze)

_COMMANDS = ("play", "battle", "sim", "event", "replay", "mod", "show", "profile")


class _App(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(visible(unknown("command", cmd_name, _COMMANDS)))
        with collector.starting("importing"):
            command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--debug` may stand anywhere."""
        rest = [arg for arg in args if arg != "--debug"]
        return super().parse_args(ctx, ["--debug", *rest] if rest != args else args)

    def invoke(self, ctx: click.Context) -> Any:
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            if getattr(sys, name) is None:  # it was closed, as by <&-
                setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
            if reconfigure := getattr(getattr(sys, name), "reconfigure", None):
                reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from shardfall.commands.shared import say

            if is_closed_pipe(error):  # under a game, or another stream that has no verdict
                mute(sys.stdout.fileno())
                ctx.exit(0)
            if ctx.params["debug"]:
                import traceback

                say(traceback.format_exc(), err=True)
            say(explain(error), err=True)
            ctx.exit(exit_code(error))


def exit_code(error: Exception) -> int:
    return error.exit_code if isinstance(error, ShardfallError) else 1


def explain(error: Exception) -> str:
    if isinstance(error, ShardfallError):
        return f"error: {error}"
    if isinstance(error, OSError):
        return f"error: {error.filename or 'a file'}: {error.strerror or error}"
    return (
        f"internal error: {error!r}\nThis is a bug in Shardfall. Run with --debug for the details."
    )


@click.group(cls=_App, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="shardfall")
@click.option("--debug", is_flag=True, help="Show Python tracebacks.")
def main(debug: bool) -> None:
    """Shardfall: a moddable, deterministic roguelike with JRPG battles."""
