"""`shardfall replay`."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from shardfall import RULES_VERSION
from shardfall.commands.shared import force_option, json_option, print_json, print_table, say
from shardfall.commands.watch import watch
from shardfall.errors import InputError, ModError, ScriptError, ShardfallError
from shardfall.game import Entry, Refused
from shardfall.mods.files import base_mod
from shardfall.mods.library import find_mod
from shardfall.mods.manifest import Mod
from shardfall.narration import counted
from shardfall.replay import reports
from shardfall.replay.journal import Journal, free_name
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.states import readable
from shardfall.replay.verify import Divergence, Verifier, substitute

_PATH = click.Path(path_type=Path)
_file_argument = click.argument("path", metavar="FILE", type=_PATH)
_at_option = click.option(
    "--at", type=int, metavar="N", help="After command N; -1 is the one before the last."
)
_output_option = click.option("-o", "--output", type=_PATH, help="The file to write.")


def _content_options(function: Callable[..., None]) -> Callable[..., None]:
    installed = click.option(
        "--installed", is_flag=True, help="Use the installed base game in place of the file's."
    )
    mods = click.option(
        "--mod",
        "mods",
        multiple=True,
        metavar="PATH_OR_ID",
        help="Use this mod in place of the file's with its id, or add it. May be repeated.",
    )
    return installed(mods(function))


def _replacements(installed: bool, mods: tuple[str, ...]) -> list[Mod]:
    return [*[base_mod()] * installed, *map(find_mod, mods)]


def _open(path: Path) -> RunFile:
    run = read_run(path)
    if run.problem:
        say(f"note: {path}: {run.problem}", err=True)
    return run


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


@click.group()
def replay() -> None:
    """Verify, read, step through and cut down run files."""


@replay.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=_PATH)
@_content_options
@json_option
def verify(paths: tuple[Path, ...], installed: bool, mods: tuple[str, ...], as_json: bool) -> None:
    """Play run files again, and report the first difference in each."""
    replacements = _replacements(installed, mods)
    results, status = [], 0
    for path in paths:
        result: dict[str, Any] = {"file": str(path), "ok": False, "commands": 0}
        result |= {"hash": None, "content_hash": None}
        try:
            lines = list(_verify(read_run(path), replacements, result))
            code = int(not result["ok"])
        except ShardfallError as error:
            result["error"], code, lines = str(error), error.exit_code, []
            say(f"error: {error}", err=True)
        results.append(result)
        status = max(status, code)
        if not as_json:
            _print(lines)
        elif lines and code:
            say(lines[0], err=True)
    if as_json:
        many = {"ok": not status, "commands": sum(r["commands"] for r in results), "files": results}
        print_json(results[0] if len(results) == 1 else many)
    raise click.exceptions.Exit(status)


def _verify(run: RunFile, replacements: list[Mod], result: dict[str, Any]) -> Iterable[str]:
    verdict = Verifier(run, replacements).verify()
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
        **({"divergence": _divergence_json(found)} if found else {}),
    )
    if found:
        first, *rest = reports.divergence_lines(found)
        yield from (f"{run.path}: {first}", *rest)
    elif verdict.problem:
        yield f"{run.path}: {verdict.problem}. What precedes that plays out as recorded."
    else:
        errors = f", with {counted(len(run.failures), 'script error')}" * bool(run.failures)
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


def _divergence_json(found: Divergence) -> dict[str, Any]:
    return {
        **vars(found),
        "differences": [difference._asdict() for difference in found.differences],
    }


@replay.command()
@_file_argument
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
    run = _open(path)
    filtered = bool(units or kinds or text)

    def wanted(entry: Entry) -> bool:
        named = (str(entry.get(key)) for key in ("unit", "source", "target"))
        return (
            (not units or any(n in units or n.partition("#")[0] in units for n in named))
            and (not kinds or entry["kind"] in kinds)
            and (not text or text.lower() in str(entry.get("text")).lower())
        )

    first, last = (
        (run.check_number(first, "--from"), run.check_number(last, "--to"))
        if run.commands >= 0
        else (0, -1)
    )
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
    for step, log in steps:
        while failures and failures[0].after < step.n:
            _print(reports.failure_lines(failures.pop(0)))
        _print(reports.step_lines(step, log, explain or bool(kinds)))
    for failure in failures:
        _print(reports.failure_lines(failure))


@replay.command()
@_file_argument
@_at_option
@click.option("--all", "everything", is_flag=True, help="List the fields at their default too.")
@json_option
def state(path: Path, at: int | None, everything: bool, as_json: bool) -> None:
    """Print the entities and their components; by default at the end."""
    run = _open(path)
    n = run.check_number(at)
    entities, digest = run.checked_state_at(n), run.step(n).hash
    if as_json:
        print_json({"command": n, "hash": digest, "entities": readable(entities)})
    else:
        say(f"After command {n} of {run.commands}, hash {digest}")
        print_table(
            [("entity", "component", "field", "value"), *reports.state_rows(entities, everything)]
        )


@replay.command()
@_file_argument
@_at_option
def debug(path: Path, at: int | None) -> None:
    """Step through a run file. It takes its commands from stdin; `help` lists them."""
    from shardfall.replay.debugger import Debugger

    run = _open(path)
    debugger = Debugger(run, run.check_number(at or 0))
    typing, failed = sys.stdin.isatty(), False
    if typing:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` a history)
    _print(debugger.show())
    with suppress(EOFError, KeyboardInterrupt):
        while (line := input(debugger.prompt).lstrip("\ufeff").strip()) not in (
            "q",
            "quit",
            "exit",
        ):
            if not typing:
                say(line)
            try:
                if typing or (line and not line.startswith("#")):
                    _print(debugger.do(line))
            except InputError as error:
                failed = True
                say(f"error: {error}", err=True)
    say()
    raise click.exceptions.Exit(InputError.exit_code if failed and not typing else 0)


@replay.command()
@click.argument("first", metavar="A", type=_PATH)
@click.argument("second", metavar="B", type=_PATH)
@json_option
def diff(first: Path, second: Path, as_json: bool) -> None:
    """Say where two run files part, and how. The exit status is 1 if they do."""
    from shardfall.replay.compare import compare

    parting = compare(_open(first), _open(second))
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
        same = "They play the same game."
        say(
            same
            if parting.command is None
            else f"They part at command {parting.command}: {parting.reason}"
        )
        if parting.steps:
            a, b = parting.steps
            _print(reports.side_by_side(a.log, b.log, parting.entry, (first.name, second.name)))
            _print(
                ["State, A -> B:", *reports.difference_lines(parting.differences)]
                * bool(parting.differences)
            )
        _print(
            ["Content that differs:", *(f"  {c}" for c in parting.content)] * bool(parting.content)
        )
    raise click.exceptions.Exit(int(parting.command is not None))


@replay.command()
@_file_argument
@_at_option
@_output_option
@force_option
@_content_options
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
    run = _open(path)
    n = run.check_number(at)
    content = substitute(run.mods_at(n), _replacements(installed, mods))
    with Journal.fork(run, n, output or free_name(path, "fork"), force) as journal:
        try:
            if content.hash != journal.game.content.hash:
                journal.game.adopt(content)
        except Refused as refused:
            raise ModError(f"{journal.path} keeps the file's own content: {refused}") from None
    if as_json:
        print_json({"file": str(journal.path), "commands": journal.commands})
    else:
        say(f"Forked at command {n}. Go on with: shardfall play --continue {journal.path}")


@replay.command()
@_file_argument
@click.option("--when", metavar="CONDITION", help="A Lua expression, as for the debugger's until.")
@_output_option
@click.option("--test", "test_path", type=_PATH, help="Write the battle as a test for mod test.")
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
    from shardfall.mods.scaffold import regression_test
    from shardfall.replay.conditions import Condition
    from shardfall.replay.shrink import Shrinker

    run = _open(path)
    output = output or free_name(path, "shrunk")
    if output.exists() and output.samefile(path):
        raise InputError(f"{output}: the short file needs a name of its own")
    if test_path and test_path.exists() and not force:
        raise InputError(f"{test_path} exists already; choose another name, or add --force")
    shrinker = Shrinker(run, Condition(when) if when else None)
    shrunk = shrinker.shrink()
    with suppress(ScriptError), Journal.begin(output, shrunk.content, shrunk.start, force) as short:
        for command in shrunk.commands:
            short.game.apply(command)
    if test_path and shrunk.scenario:
        fault = f"{shrinker.failure.at}: {shrinker.failure.message}" if shrinker.failure else None
        test_path.parent.mkdir(parents=True, exist_ok=True)
        test_path.write_text(regression_test(shrunk.scenario, fault, when), "utf-8")

    if as_json:
        print_json(
            {"file": str(output), "commands": len(shrunk.commands), "scenario": shrunk.scenario}
        )
    else:
        shape = " in a battle by itself" if shrunk.scenario else ""
        say(
            f"{output}: {counted(len(shrunk.commands), 'command')}{shape}, down from {run.commands}"
        )
        if test_path and shrunk.scenario:
            say(f"{test_path}: the battle as a test")
    if test_path and not shrunk.scenario:
        raise ShardfallError("no test was written: the fault does not show in a battle by itself")


@replay.command()
@_file_argument
@_output_option
@force_option
def export(path: Path, output: Path | None, force: bool) -> None:
    """Write a run file as JSON Lines; by default to stdout."""
    from shardfall.replay import exchange

    lines = exchange.export(_open(path))
    if output and output.exists() and (not force or output.samefile(path)):
        raise InputError(f"{output} exists already; choose another name, or add --force")
    with click.open_file(output or "-", "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


@replay.command("import")
@_file_argument
@_output_option
@force_option
@_content_options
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
    commands = exchange.import_run(path, output, _replacements(installed, mods), force)
    if as_json:
        print_json({"file": str(output), "commands": commands})
    else:
        say(f"{output}: {counted(commands, 'command')}")


replay.add_command(watch)
