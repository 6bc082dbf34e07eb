"""Commands that say whether, and where, games differ."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from ecs.words import counted
from shardfall import RULES_VERSION
from shardfall.commands.replay.options import (
    PATH,
    content_options,
    open_run,
    print_lines,
    replacements_for,
)
from shardfall.commands.shared import json_option, print_json, say
from shardfall.errors import ShardfallError
from shardfall.mods.manifest import Mod
from shardfall.replay import reports
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.verify import Divergence, Verifier, substitute


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=PATH)
@content_options
@json_option
def verify(paths: tuple[Path, ...], installed: bool, mods: tuple[str, ...], as_json: bool) -> None:
    """Play run files again, and report the first difference in each."""
    replacements = replacements_for(installed, mods)
    results, status = [], 0
    for path in paths:
        result: dict[str, Any] = {"file": str(path), "ok": False, "commands": 0}
        result |= {"hash": None, "content_hash": None}
        try:
            lines = list(_verify(read_run(path), replacements, result))
            code = 0 if result["ok"] else 1
        except ShardfallError as error:
            result["error"], code, lines = str(error), error.exit_code, []
            say(f"error: {error}", err=True)
        results.append(result)
        status = max(status, code)
        if not as_json:
            print_lines(lines)
        elif lines and code:
            say(lines[0], err=True)
    if as_json:
        many = {"ok": not status, "commands": sum(r["commands"] for r in results), "files": results}
        print_json(results[0] if len(results) == 1 else many)
    raise click.exceptions.Exit(status)


def _verify(run: RunFile, replacements: list[Mod], result: dict[str, Any]) -> Iterable[str]:
    verdict = (Verifier(run, replacements, _print) if replacements else Verifier(run, [])).verify()
    own = run.mods_at(verdict.commands)
    changes = reports.content_changes(own, substitute(own, replacements).mods)
    found = verdict.divergence
    result.update(
        ok=verdict.ok,
        commands=verdict.commands,
        hash=verdict.hash or None,
        content_hash=verdict.content_hash,
        problem=verdict.problem,
        script_errors=len(run.failures),
        rules_changed=bool(run.other_rules),
        content_changes=changes,
    )
    if found:
        result["divergence"] = _divergence_json(found)
        first, *rest = reports.divergence_lines(found)
        yield from (f"{run.path}: {first}", *rest)
    elif verdict.problem:
        yield f"{run.path}: {verdict.problem}. What precedes that plays out as recorded."
    else:
        errors = f", with {counted(len(run.failures), 'script error')}" if run.failures else ""
        commands = counted(verdict.commands, "command")
        yield f"{run.path}: verified, {commands}{errors}, hash {verdict.hash}"
    if run.other_rules:
        yield (
            f"The rules have changed since this was recorded (version {run.other_rules[0]}, "
            f"now {RULES_VERSION}). replay show and play --continue work all the same."
        )
    if changes:
        yield "Content that differs from the file's:"
        yield from (f"  {change}" for change in changes)


def _print(n: int, at: str, text: str) -> None:
    say(f"#{n} {at}: {text}", err=True)


def _divergence_json(found: Divergence) -> dict[str, Any]:
    return {
        **vars(found),
        "differences": [difference._asdict() for difference in found.differences],
    }


@click.command()
@click.argument("first", metavar="A", type=PATH)
@click.argument("second", metavar="B", type=PATH)
@json_option
def diff(first: Path, second: Path, as_json: bool) -> None:
    """Say where two run files part, and how. The exit status is 1 if they do."""
    from shardfall.replay.compare import compare

    parting = compare(open_run(first), open_run(second))
    if as_json:
        print_json(
            {
                "same": parting.command is None,
                "command": parting.command,
                "reason": parting.reason or None,
                "logs": [step.log for step in parting.steps or ()],
                "differences": [difference._asdict() for difference in parting.differences],
                "content_changes": parting.content,
            }
        )
    else:
        if parting.command is None:
            say("They play the same game.")
        else:
            say(f"They part at command {parting.command}: {parting.reason}")
        if parting.steps:
            a, b = parting.steps
            print_lines(
                reports.side_by_side(a.log, b.log, parting.entry, (first.name, second.name))
            )
            if parting.differences:
                print_lines(["State, A -> B:", *reports.difference_lines(parting.differences)])
        if parting.content:
            print_lines(["Content that differs:", *(f"  {c}" for c in parting.content)])
    raise click.exceptions.Exit(0 if parting.command is None else 1)
