"""Run files as JSON Lines, for editing by hand or by a script."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.game import Refused, Start
from shardfall.mods.content import Content
from shardfall.mods.files import from_record
from shardfall.mods.games import pick_rules
from shardfall.mods.manifest import Mod
from shardfall.playing.start import with_setup
from shardfall.replay.journal import Journal
from shardfall.replay.reader import RunFile, read_bytes
from shardfall.replay.records import FORMAT, Malformed, check_nesting
from shardfall.replay.starts import begin
from shardfall.replay.verify import substitute
from shardfall.support.text import BadText, decode


class Line(msgspec.Struct):
    """What importing reads of a line. Logs and hashes are worked out anew."""

    record: str = "command"
    format: int = FORMAT
    start: Start | None = None
    game: str = ""
    mods: list[dict[str, str]] = []
    command: list[str | int] | str = []


def export(run: RunFile) -> Iterator[str]:
    for record in _records(run):
        yield json.dumps(record, default=str)


def _records(run: RunFile) -> Iterator[dict[str, Any]]:
    def content(n: int) -> dict[str, Any]:
        return {"record": "content", "mods": [mod.files for mod in run.mods_at(n)]}

    failures: dict[int, list[dict[str, Any]]] = {}  # by the command before them
    for failure in run.failures:
        record = {"record": "failure", **msgspec.structs.asdict(failure)}
        failures.setdefault(failure.after, []).append(record)
    yield {"record": "header", **msgspec.structs.asdict(run.header)}
    yield content(0)
    yield from failures.get(-1, ())
    for step in run.steps():
        if step.command[0] == "adopt":
            yield content(step.n)
        yield {
            "record": "command",
            "n": step.n,
            "command": step.command,
            "hash": step.hash,
            "log": step.log,
        }
        yield from failures.get(step.n, ())


def import_run(source: Path, target: Path, replacements: list[Mod], force: bool) -> int:
    """Plays the commands into a new run file, and returns their number."""
    lines = _read(source)
    if target.exists() and target.samefile(source):
        raise InputError(f"{target}: the run file needs a name of its own")
    if len(lines) < 2 or lines[0][1].start is None or lines[1][1].record != "content":
        raise InputError(
            f"{source}: it must begin with a header and a content line, as export writes"
        )
    (_, header), (place, first), *rest = lines
    assert header.start
    if header.format > FORMAT:
        raise InputError(f"{source}: this has format {header.format}; upgrade Shardfall to read it")

    def content(line: Line, where: str) -> Content:
        return substitute([from_record(texts, where) for texts in line.mods], replacements)

    with suppress(ScriptError):  # that is for the file to record
        begin(header.start, content(first, place), source).close()
    with Journal.begin(
        target, content(first, place), header.start, force, at_close=True
    ) as journal:
        for place, line in rest:
            words = line.command.split() if isinstance(line.command, str) else line.command
            command = tuple(map(str, words))
            try:
                if line.record == "content":
                    journal.game.adopt(content(line, place))
                elif command[:1] not in (("start",), ("adopt",)):
                    journal.game.apply(command)
            except Refused as refused:
                raise ShardfallError(
                    f"{place}: '{' '.join(command)}' is refused: {refused} "
                    f"{target} has the {journal.commands} commands before it."
                ) from None
            except ScriptError as error:
                if line.record != "failure":
                    raise ShardfallError(
                        f"{place}: '{' '.join(command)}' fails: {error}\n{target} ends there."
                    ) from None
        return journal.commands


def _read(source: Path) -> list[tuple[str, Line]]:
    try:
        text = decode(read_bytes(source), str(source))
    except BadText as error:
        raise InputError(str(error)) from None
    lines = []
    for number, row in enumerate(text.split("\n"), 1):
        if not row.strip():
            continue
        place = f"{source}:{number}"
        try:
            line = msgspec.json.decode(row, type=Line)
            if line.start:
                check_nesting(msgspec.to_builtins(line.start))
                line.start = with_setup(line.start, pick_rules(line.game))
        except (msgspec.DecodeError, Malformed, RecursionError) as error:
            raise InputError(f"{place}: {error}") from None
        if line.record not in ("header", "content", "command", "failure"):
            raise InputError(f"{place}: unknown record '{line.record}'")
        lines.append((place, line))
    return lines
