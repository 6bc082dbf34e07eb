"""What the replay tools print."""

import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ecs.rules import Rules
from ecs.snapshot import State
from shardfall.game import Entry
from shardfall.mods.manifest import Mod
from shardfall.playing.telling import Teller
from shardfall.replay.records import Failure, Step
from shardfall.replay.states import Difference, readable
from shardfall.replay.verify import Divergence, data_of

_CONTEXT = 4  # entries shown on each side of the first that differs
_DIFFERENCES_SHOWN = 12


def value(data: Any) -> str:
    return "none" if data is None else json.dumps(data, ensure_ascii=False, default=str)


def step_lines(rules: Rules, step: Step, log: Iterable[Entry], explain: bool) -> Iterator[str]:
    yield f"#{step.n} {' '.join(step.command)}"
    yield from (f"    {line}" for line in rules.part(Teller).story(log, explain) if line)


def failure_lines(failure: Failure) -> Iterator[str]:
    yield f"#{failure.after + 1} {' '.join(failure.command)}  (failed, and was rolled back)"
    yield f"    {failure.at}: {failure.message}"
    yield from (f"      {line}" for line in failure.traceback)


def state_rows(
    state: State, rules: Rules, everything: bool = False
) -> Iterator[tuple[str, str, str, str]]:
    """Entity, component, field and value. Without `everything`, no field at its default."""
    for entity, components in readable(state, rules).items():
        label = entity
        for component, fields in components.items():
            shown = {k: v for k, v in fields.items() if everything or k in state[entity][component]}
            for name, data in shown.items() or [("", "")]:
                text = value(data) if name else ""
                if not everything and len(text) > 200:
                    text = f"{text[:200]}..."
                yield label, component, name, text
                label = component = ""


def side_by_side(
    old: list[Entry], new: list[Entry], entry: int | None, titles: tuple[str, str]
) -> Iterator[str]:
    if entry is None:
        return
    width = (max(60, shutil.get_terminal_size((110, 24)).columns) - 8) // 2
    yield f"    {titles[0]:{width}} | {titles[1]}"
    pairs = list(zip_longest(old, new, fillvalue={"text": ""}))
    for index in range(max(0, entry - _CONTEXT), min(len(pairs), entry + _CONTEXT + 1)):
        left, right = pairs[index]
        mark = " " if data_of([left]) == data_of([right]) else ">"
        columns = (
            textwrap.wrap(str(side.get("text", side.get("kind"))), width) for side in (left, right)
        )
        for first, second in zip_longest(*columns, fillvalue=""):
            yield f"  {mark} {first:{width}} | {second}".rstrip()
            mark = " "
    left, right = data_of(list(pairs[entry]))
    if left.get("kind") == right.get("kind"):
        keys = [key for key in left | right if left.get(key) != right.get(key)]
        changes = (f"{key} {value(left.get(key))} -> {value(right.get(key))}" for key in keys)
        yield f"  In the first differing entry ({left.get('kind')}): {', '.join(changes)}"


def difference_lines(found: list[Difference]) -> Iterator[str]:
    for entity, name, old, new in found[:_DIFFERENCES_SHOWN]:
        if name:
            yield f"  {entity} {name}: {value(old)[:100]} -> {value(new)[:100]}"
        else:
            yield f"  {entity}: only in the {'second' if old is None else 'first'}"
    if more := found[_DIFFERENCES_SHOWN:]:
        yield f"  and {len(more)} more"


def divergence_lines(found: Divergence) -> Iterator[str]:
    yield f"diverged at command {found.command} ({' '.join(found.words)}): {found.reason}"
    yield from side_by_side(found.recorded, found.replayed, found.entry, ("recorded", "replayed"))
    if found.differences:
        yield "State, recorded -> replayed:"
        yield from difference_lines(found.differences)
    if write := found.write:
        which = "The write that is missing" if write["missing"] else "The first write that differs"
        by = f"at {write['at']}" if write["at"] else "by the engine"
        change = f"{value(write['old'])[:100]} -> {value(write['new'])[:100]}"
        yield f"{which}: {write['path']} {change} {by}"
        yield from (f"  in {link}" for link in reversed(write["chain"]))
    if found.at:
        yield f"Script: {found.at} (mod '{found.at.partition('/')[0]}')"
    if found.defined_at:
        yield f"Defined at {', patched at '.join(found.defined_at)}"
    for at in found.gaps_at:
        yield f"{at} takes the length of a table with gaps, which can differ between processes"


def content_changes(old: list[Mod], new: list[Mod]) -> list[str]:
    """Each file that differs, with its first line that does."""
    before, after = (
        {f"{m.id}/{path}": text for m in mods for path, text in m.files.items()}
        for mods in (old, new)
    )
    changes = []
    for path in sorted(before | after):
        if path not in before or path not in after:
            changes.append(f"{path} ({'removed' if path in before else 'added'})")
        elif before[path] != after[path]:
            pairs = zip_longest(before[path].split("\n"), after[path].split("\n"))
            line = next(number for number, (a, b) in enumerate(pairs, 1) if a != b)
            changes.append(f"{path}:{line}")
    return changes
