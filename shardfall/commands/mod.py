"""`shardfall mod`."""

from itertools import groupby
from pathlib import Path
from typing import Any

import click

from ecs.words import counted
from shardfall.commands.shared import (
    json_option,
    mod_option,
    note,
    print_json,
    print_table,
    say,
    status_line,
)
from shardfall.errors import InputError, ModError, ShardfallError
from shardfall.mods.content import Content, load
from shardfall.mods.files import base_mod_with_tests, read_mod
from shardfall.mods.installed import find_mod, home, installed_paths, with_dependencies
from shardfall.mods.manifest import Mod
from shardfall.support.names import BASE
from shardfall.support.platforms import quoted
from shardfall.support.text import as_id

_target_argument = click.argument("target", metavar="[PATH_OR_ID]", default=".")


@click.group()
def mod() -> None:
    """Make, check, test, profile, share and install mods."""


def _find(target: str) -> Mod:
    return base_mod_with_tests() if target == BASE else find_mod(target)


def _load(subject: Mod, others: tuple[str, ...] = ()) -> Content:
    return load(with_dependencies([subject, *map(find_mod, others)]))


@mod.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--id", "mod_id", help="The mod's id; by default the folder's name.")
@click.option("--game", is_flag=True, help="A game of its own, in place of a mod of the roguelike.")
@json_option
def new(folder: Path, mod_id: str | None, game: bool, as_json: bool) -> None:
    """Write a working mod, with tests, and an editor's completion and debugger."""
    from shardfall.tools.scaffold import new_mod

    mod_id = new_mod(folder, mod_id, game)
    if as_json:
        print_json({"id": mod_id, "folder": str(folder)})
    else:
        say(f"Wrote the mod '{mod_id}'. Its README.md says what to try, starting with:")
        say(f"  shardfall mod test {quoted(folder)}")


@mod.command()
@click.argument(
    "folder", type=click.Path(path_type=Path, exists=True, file_okay=False), default="."
)
@mod_option
@json_option
def stubs(folder: Path, mods: tuple[str, ...], as_json: bool) -> None:
    """Write type stubs into a mod, so that an editor completes the API and the mod's own names.

    It adds the editors' debugger set-up too, where that is missing.
    """
    from shardfall.tools.scaffold import STUBS, write_editor_setup

    subject = None
    try:
        subject = read_mod(folder)
        content = _load(subject, mods)
    except ModError as error:
        note(f"the stubs lack the mod's own names, since it does not load:\n{error}")
        content = None
    write_editor_setup(folder, subject, content)
    if as_json:
        print_json({"file": str(folder / STUBS)})
    else:
        say(f"Wrote {folder / STUBS}, and the editors' set-up files where they were missing.")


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

    Each skill, status, item, monster and event is played in random games: in one sitting, restored
    from a save after every command, and in a second process. `base` checks the base game.
    """
    from shardfall.tools.exercise import Findings, exercise
    from shardfall.tools.slips import slips

    findings, warnings = Findings(), []
    try:
        subject = _find(target)
        content = _load(subject, mods)
    except ModError as error:
        errors = list(error.problems)
    else:
        with status_line() as show:
            findings = exercise(content, subject.id, tries, show)
        errors = list(findings.errors.values())
        warnings = [
            *content.notices,
            *content.warnings,
            *content.registry.conflicts(),
            *slips(content),
            *findings.slips.values(),
        ]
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
            nor = f", nor did {', '.join(others)}" if others else ""
            say(f"note: {file}:{first} never ran{nor}")
        tried = ", ".join(counted(count, kind) for kind, count in findings.subjects.items())
        played = f" Played {tried} in {counted(findings.games, 'game')}." if findings.games else ""
        say(f"{counted(len(errors), 'problem')}.{played}" if errors else f"OK.{played}")
    if errors:
        raise click.exceptions.Exit(1)


@mod.command()
@_target_argument
@mod_option
@click.option("-k", "--only", default="", help="Only the tests with this in their name or file.")
@json_option
def test(target: str, mods: tuple[str, ...], only: str, as_json: bool) -> None:
    """Run the Lua files in a mod's tests folder."""
    from shardfall.tools.testing import run_tests

    subject = _find(target)
    content = _load(subject, mods)
    content.scripts.on_print = lambda at, text: say(f"{at}: {text}", err=True)
    outcomes = []
    try:
        for outcome in run_tests(content, subject, only):
            outcomes.append(outcome)
            if not as_json:
                say(f"{'FAIL' if outcome.failure else 'ok  '}  {outcome.name}")
                for line in (outcome.failure or "").splitlines():
                    say(f"      {line}")
                for line in outcome.log:
                    say(f"      | {line}")
    finally:
        content.scripts.on_print = None
    if not outcomes:
        raise ShardfallError(
            f"{subject.origin}: no test ran; tests are Lua files in its tests folder"
        )
    failed = sum(1 for outcome in outcomes if outcome.failure)
    if as_json:
        counts = {"passed": len(outcomes) - failed, "failed": failed}
        print_json({"ok": not failed, **counts, "tests": list(map(vars, outcomes))})
    else:
        say(f"{len(outcomes) - failed} passed, {failed} failed")
    raise click.exceptions.Exit(1 if failed else 0)


@mod.command("profile")
@_target_argument
@mod_option
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=30,
    show_default=True,
    help="About so many games, and at least one for each definition.",
)
@click.option(
    "--file",
    type=click.Path(path_type=Path),
    help="Play this run file with today's version of the mod, in place of random games.",
)
@json_option
def profile_(
    target: str, mods: tuple[str, ...], games: int, file: Path | None, as_json: bool
) -> None:
    """Say which script makes the game slow: calls, instructions, verbs and time for each."""
    from shardfall.replay.reader import read_run
    from shardfall.replay.verify import substitute
    from shardfall.tools import profiling

    subject = _find(target)
    if file:
        run = read_run(file)
        content = substitute(run.mods_at(run.check_number(None)), [subject, *map(find_mod, mods)])
        if content.game != (run.header.game or BASE):
            raise InputError(f"{file}: this is not a game of '{content.game}'")
        found = profiling.profile(content, profiling.play_of(run))
    else:
        found = profiling.profile(_load(subject, mods), profiling.trials_of(subject.id, games))
    for text in found.notes:
        note(f"{file}: {text}")
    for error in found.errors.values():
        say(f"error: {error}", err=True)
    if as_json:
        details = {"scripts": list(map(vars, found.scripts)), "errors": [*found.errors.values()]}
        print_json({"ok": not found.errors, "mod": subject.id} | vars(found) | details)
    else:
        print_table(found.table(subject.id))
        say(found.summary(subject.id))
    raise click.exceptions.Exit(1 if found.errors else 0)


@mod.command()
@_target_argument
@mod_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="The zip, or a folder for ID-VERSION.zip.",
)
@json_option
def pack(target: str, mods: tuple[str, ...], output: Path | None, as_json: bool) -> None:
    """Make a zip to share, of a mod that loads."""
    from shardfall.mods import packing
    from shardfall.tools.portability import unportable

    subject = find_mod(target)
    if problems := list(unportable(subject)):
        raise ModError(*problems)
    _load(subject, mods)
    output = output or Path()
    if output.is_dir():
        output /= f"{subject.id}-{subject.manifest.version}.zip"
    packing.pack(subject, output)
    _report(subject, output, "Packed", as_json)


@mod.command()
@click.argument("path", type=click.Path(path_type=Path, exists=True))
@json_option
def install(path: Path, as_json: bool) -> None:
    """Install a folder or a zip, so that `--mod ID` finds it."""
    from shardfall.mods import packing

    subject = read_mod(path)
    if subject.id == BASE:
        raise ModError(f"{path}: the id '{BASE}' is the base game's")
    _load(subject)
    _report(subject, packing.install(subject), "Installed", as_json)
    if not as_json:
        say(f"Play with it: shardfall play --mod {subject.id}")


def _report(subject: Mod, path: Path, verb: str, as_json: bool) -> None:
    if as_json:
        print_json({"id": subject.id, "version": subject.manifest.version, "file": str(path)})
    else:
        say(f"{verb} {subject.id} {subject.manifest.version} as {path}")


@mod.command()
@click.argument("mod_id", metavar="ID")
@json_option
def remove(mod_id: str, as_json: bool) -> None:
    """Uninstall a mod. Runs that use it carry their own copy."""
    from shardfall.mods import packing

    done = packing.remove(as_id(mod_id))
    if as_json:
        print_json({"id": as_id(mod_id), "done": done})
    else:
        say("\n".join(done))


@mod.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the installed mods."""
    rows: list[dict[str, Any]] = []
    for path in installed_paths():
        try:
            manifest = read_mod(path).manifest
        except ModError as error:
            rows.append({"id": path.stem, "version": "?", "path": str(path), "error": str(error)})
        else:
            facts = ("id", "version", "name", "description", "depends")
            rows.append({**{key: getattr(manifest, key) for key in facts}, "path": str(path)})
    if as_json:
        print_json(rows)
    elif rows:
        print_table([(r["id"], r["version"], r.get("error") or r["description"]) for r in rows])
    else:
        say(f"No mod is installed in {home() / 'mods'}")
