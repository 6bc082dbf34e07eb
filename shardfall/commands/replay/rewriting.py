"""Commands that make one file from another."""

import json
from contextlib import suppress
from pathlib import Path

import click

from ecs.words import counted
from shardfall.commands.replay.options import (
    PATH,
    at_option,
    content_options,
    file_argument,
    open_run,
    output_option,
    replacements_for,
)
from shardfall.commands.shared import force_option, json_option, print_json, say
from shardfall.errors import InputError, ModError, ScriptError, ShardfallError
from shardfall.game import Refused
from shardfall.replay.journal import Journal, free_name
from shardfall.replay.verify import substitute
from shardfall.support import disk
from shardfall.support.platforms import quoted


@click.command()
@file_argument
@at_option
@output_option
@force_option
@content_options
@json_option
def fork(
    path: Path,
    at: int | None,
    output: Path | None,
    force: bool,
    installed: bool,
    mods: tuple[str, ...],
    as_json: bool,
) -> None:
    """Copy a run file up to command N, to play on from there."""
    run = open_run(path)
    n = run.check_number(at)
    content = substitute(run.mods_at(n), replacements_for(installed, mods))
    output = output or free_name(path, "fork")
    with Journal.fork(run, n, output, force, at_close=True) as journal:
        try:
            if content.hash != journal.game.content.hash:
                journal.game.adopt(content)
        except Refused as refused:
            raise ModError(f"{journal.path} keeps the file's own content: {refused}") from None
    if as_json:
        print_json({"file": str(journal.path), "commands": journal.commands})
    else:
        say(f"Forked at command {n}. Go on with: shardfall play --continue {quoted(journal.path)}")


@click.command()
@file_argument
@click.option("--when", metavar="CONDITION", help="A Lua expression, as for the debugger's until.")
@output_option
@click.option("--test", "test_path", type=PATH, help="Write the battle as a test for mod test.")
@force_option
@json_option
def shrink(
    path: Path,
    when: str | None,
    output: Path | None,
    test_path: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Cut a run file down to a short one that has the same script error, or meets a condition."""
    from shardfall.replay.conditions import Condition
    from shardfall.replay.shrink import Shrinker
    from shardfall.tools.scaffold import regression_test

    run = open_run(path)
    output = output or free_name(path, "shrunk")
    if output.exists() and output.samefile(path):
        raise InputError(f"{output}: the short file needs a name of its own")
    if test_path and test_path.exists() and not force:
        raise InputError(f"{test_path} exists already; choose another name, or add --force")
    if test_path:
        if test_path.resolve() in (path.resolve(), output.resolve()):
            raise InputError(f"{test_path}: the test needs a name of its own")
        disk.check_free(test_path, force)
    shrinker = Shrinker(run, Condition(when, run.rules) if when else None)
    shrunk = shrinker.shrink()
    with (
        suppress(ScriptError),
        Journal.begin(output, shrunk.content, shrunk.start, force, at_close=True) as short,
    ):
        for command in shrunk.commands:
            short.game.apply(command)
    if test_path and shrunk.scenario:
        fault = f"{shrinker.failure.at}: {shrinker.failure.message}" if shrinker.failure else None
        disk.write_whole(test_path, regression_test(shrunk.scenario, fault, when).encode())

    if as_json:
        print_json(
            {"file": str(output), "commands": len(shrunk.commands), "scenario": shrunk.scenario}
        )
    else:
        shape = " in a battle by itself" if shrunk.scenario else ""
        before = shrinker.length
        change = "down from" if len(shrunk.commands) < before else "where the file has"
        say(f"{output}: {counted(len(shrunk.commands), 'command')}{shape}, {change} {before}")
        if test_path and shrunk.scenario:
            say(f"{test_path}: the battle as a test")
    if test_path and not shrunk.scenario:
        raise ShardfallError("no test was written: the fault does not show in a battle by itself")


@click.command()
@file_argument
@output_option
@force_option
@json_option
def export(path: Path, output: Path | None, force: bool, as_json: bool) -> None:
    """Write a run file as JSON Lines; by default to stdout."""
    from shardfall.replay import exchange

    lines = exchange.export(open_run(path))
    if output and output != Path("-"):
        if output.exists() and output.samefile(path):
            raise InputError(f"{output} is the run file itself; choose another name")
        if output.exists() and not force:
            raise InputError(f"{output} exists already; choose another name, or add --force")
        disk.create(output, "".join(f"{line}\n" for line in lines).encode(), force).close()
        if as_json:
            print_json({"file": str(output)})
    elif as_json:
        print_json([json.loads(line) for line in lines])
    else:
        for line in lines:
            click.echo(line)


@click.command("import")
@file_argument
@output_option
@force_option
@content_options
@json_option
def import_(
    path: Path,
    output: Path | None,
    force: bool,
    installed: bool,
    mods: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play the commands of exported, perhaps edited, JSON Lines into a new run file."""
    from shardfall.replay import exchange

    output = output or free_name(path, "imported")
    commands = exchange.import_run(path, output, replacements_for(installed, mods), force)
    if as_json:
        print_json({"file": str(output), "commands": commands})
    else:
        say(f"{output}: {counted(commands, 'command')}")
