"""`shardfall mod`."""

from itertools import groupby

import click

from shardfall.commands.shared import json_option, mod_option, print_json, say
from shardfall.errors import ModError
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.mods.library import find_mod, with_dependencies
from shardfall.mods.manifest import Mod
from shardfall.names import BASE
from shardfall.narration import counted

_target_argument = click.argument("target", metavar="[PATH_OR_ID]", default=".")


@click.group()
def mod() -> None:
    """Make, check, test, share and install mods."""


def _find(target: str) -> Mod:
    return base_mod() if target == BASE else find_mod(target)


@mod.command()
@_target_argument
@mod_option
@click.option(
    "--tries",
    type=click.IntRange(0, 10_000),
    default=150,
    show_default=True,
    help="The most games for each definition while lines have not run. 0 only loads.",
)
@json_option
def check(target: str, mods: tuple[str, ...], tries: int, as_json: bool) -> None:
    """Load a mod and play all that it adds, reporting every problem.

    Each skill, status, item, monster and event is played in random games, restored from a save
    after every command, and replayed in a second process. `base` checks the base game.
    """
    from shardfall.mods.exercise import Findings, exercise

    findings, warnings = Findings(), []
    try:
        subject = _find(target)
        content = load(with_dependencies([subject, *map(find_mod, mods)]))
    except ModError as error:
        errors = list(error.problems)
    else:
        findings = exercise(content, subject.id, tries)
        errors = list(findings.errors.values())
        warnings = content.warnings
    never_ran = [] if errors else findings.never_ran

    if as_json:
        print_json(
            {
                "ok": not errors,
                "errors": errors,
                "warnings": warnings,
                "never_ran": never_ran,
                "exercised": findings.subjects,
                "games": findings.games,
            }
        )
    for problem in errors:
        say(f"error: {problem}", err=True)
    if not as_json:
        for warning in warnings:
            say(f"warning: {warning}")
        for file, places in groupby(never_ran, key=lambda at: at.rpartition(":")[0]):
            first, *others = (at.rpartition(":")[2] for at in places)
            say(f"note: {file}:{first} never ran{', nor did ' * bool(others)}{', '.join(others)}")
        tried = ", ".join(f"{count} {kind}" for kind, count in findings.subjects.items())
        played = f" Played {tried} in {counted(findings.games, 'game')}." if findings.games else ""
        say(f"{counted(len(errors), 'problem')}.{played}" if errors else f"OK.{played}")
    if errors:
        raise click.exceptions.Exit(1)
