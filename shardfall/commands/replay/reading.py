"""Commands that show what a run file holds."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shardfall.commands.replay.options import at_option, file_argument, open_run, print_lines
from shardfall.commands.shared import json_option, note, print_json, print_table, say
from shardfall.errors import InputError, unknown
from shardfall.game import Entry
from shardfall.mods.manifest import script_text
from shardfall.replay import reports
from shardfall.replay.states import readable

if TYPE_CHECKING:
    from shardfall.replay.debugger import Debugger

_AROUND = 6  # lines
_QUIT = ("q", "quit", "exit")


@click.command()
@file_argument
@click.option("--from", "first", type=int, default=0, metavar="N", help="Start at command N.")
@click.option("--to", "last", type=int, metavar="N", help="Stop after command N.")
@click.option("--unit", "units", multiple=True, help="Only entries about this unit's id.")
@click.option("--kind", "kinds", multiple=True, help="Only entries of this kind, such as hit.")
@click.option("--grep", "text", help="Only entries whose text has this in it.")
@click.option("--explain", is_flag=True, help="Add each roll, each number's steps and their lines.")
@json_option
def show(
    path: Path,
    first: int,
    last: int | None,
    units: tuple[str, ...],
    kinds: tuple[str, ...],
    text: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Tell the story from the recorded log. No script runs."""
    run = open_run(path)
    filtered = bool(units or kinds or text)

    def wanted(entry: Entry) -> bool:
        named = (str(entry.get(key)) for key in ("unit", "source", "target"))
        return (
            (not units or any(n in units or n.partition("#")[0] in units for n in named))
            and (not kinds or entry["kind"] in kinds)
            and (not text or text.lower() in str(entry.get("text")).lower())
        )

    if run.commands >= 0:
        first, last = run.check_number(first, "--from"), run.check_number(last, "--to")
    else:  # it holds no game
        first, last = 0, -1
    if 0 <= last < first:
        note(f"--from {first} lies after --to {last}")
    failures = [f for f in run.failures if (first or -1) <= f.after <= last and not filtered]
    steps = ((step, list(filter(wanted, step.log))) for step in run.steps(first, last))
    steps = ((step, log) for step, log in steps if log or not filtered)
    if as_json:
        commands = [
            {"n": s.n, "command": s.command, "hash": s.hash, "log": log} for s, log in steps
        ]
        errors = [{key: getattr(f, key) for key in f.__struct_fields__} for f in failures]
        print_json({"seed": run.start.seed, "commands": commands, "failures": errors})
        return
    told = False
    for step, log in steps:
        told = True
        while failures and failures[0].after < step.n:
            print_lines(reports.failure_lines(failures.pop(0)))
        print_lines(reports.step_lines(run.rules, step, log, explain or bool(kinds)))
    for failure in failures:
        print_lines(reports.failure_lines(failure))
    if filtered and not told:
        entries = [entry for step in run.steps(first, last) for entry in step.log]
        _note_unknown("kind", kinds, entries)
        _note_unknown("unit", units, entries)
        note("no entry passes these filters")


def _note_unknown(key: str, given: tuple[str, ...], entries: list[Entry]) -> None:
    known = {str(entry[key]).partition("#")[0] for entry in entries if entry.get(key)}
    for name in given:
        if name.partition("#")[0] not in known:
            note(f"--{key}: {unknown(key, name, known)}")


@click.command()
@file_argument
@at_option
@click.option("--all", "everything", is_flag=True, help="List the fields at their default too.")
@json_option
def state(path: Path, at: int | None, everything: bool, as_json: bool) -> None:
    """Print the entities and their components; by default at the end."""
    run = open_run(path)
    n = run.check_number(at)
    entities, digest = run.checked_state_at(n), run.step(n).hash
    if as_json:
        print_json({"command": n, "hash": digest, "entities": readable(entities, run.rules_at(n))})
    else:
        say(f"After command {n} of {run.commands}, hash {digest}")
        print_table(
            [
                ("entity", "component", "field", "value"),
                *reports.state_rows(entities, run.rules_at(n), everything),
            ]
        )


@click.command()
@file_argument
@click.argument("place", metavar="[SCRIPT[:LINE]]", default="")
@at_option
@json_option
def source(path: Path, place: str, at: int | None, as_json: bool) -> None:
    """Print a script that the file holds, or the lines around one. Without one, list them."""
    run = open_run(path)
    mods = run.mods_at(run.check_number(at))
    scripts = [f"{mod.id}/{name}" for mod in mods for name in mod.files]
    if not place:
        if as_json:
            print_json({"scripts": scripts})
        else:
            print_lines(scripts)
        return
    script, _, line = place.partition(":")
    if script not in scripts:
        raise InputError(f"{path}: {unknown('script', script, scripts)}")
    lines = list(enumerate(script_text(mods, script).split("\n")[:-1], 1))
    if line and line not in (str(number) for number, _ in lines):
        raise InputError(f"{script} has lines 1 to {len(lines)}")
    shown = [each for each in lines if not line or abs(each[0] - int(line)) <= _AROUND]
    if as_json:
        print_json({"script": script, "lines": [{"line": n, "text": text} for n, text in shown]})
    else:
        for n, text in shown:
            mark = ">" if str(n) == line else " "
            say(f"{mark}{n:4}  {text.expandtabs(4)}".rstrip())


@click.command()
@file_argument
@at_option
@json_option
def debug(path: Path, at: int | None, as_json: bool) -> None:
    """Step through a run file. It takes its commands from stdin; `help` lists them."""
    from shardfall.replay.debugger import Debugger

    run = open_run(path)
    debugger = Debugger(run, run.check_number(at or 0))
    typing, results = sys.stdin.isatty() and not as_json, []
    if not as_json:
        print_lines(debugger.show())
    with suppress(EOFError, KeyboardInterrupt):
        for line in _lines_for(debugger, typing, as_json):
            result = _result_of(debugger, line)
            results.append(result)
            if not as_json:
                print_lines(result["lines"])
    failed = any(result["error"] for result in results)
    if as_json:
        print_json({"ok": not failed, "command": debugger.at, "results": results})
    else:
        say()
    raise click.exceptions.Exit(InputError.exit_code if failed and not typing else 0)


def _lines_for(debugger: "Debugger", typing: bool, quiet: bool) -> Iterator[str]:
    """Those from a file are echoed, and may be empty or comments."""
    if typing:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` a history)
    while (line := input("" if quiet else debugger.prompt).lstrip("\ufeff").strip()) not in _QUIT:
        if not (typing or quiet):
            say(line)
        if typing or (line and not line.startswith("#")):
            yield line


def _result_of(debugger: "Debugger", line: str) -> dict[str, Any]:
    result: dict[str, Any] = {"input": line, "lines": [], "data": None, "error": None}
    try:
        result["lines"], result["data"] = list(debugger.do(line)), debugger.found
    except InputError as error:
        result["error"] = str(error)
        say(f"error: {error}", err=True)
    return result | {"command": debugger.at}
