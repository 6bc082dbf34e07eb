"""Where two run files part."""

from dataclasses import dataclass, field

from shardfall.replay.reader import RunFile
from shardfall.replay.records import Step
from shardfall.replay.reports import content_changes
from shardfall.replay.states import Difference, differences
from shardfall.replay.verify import first_difference


@dataclass
class Parting:
    command: int | None = None  # the first at which they differ
    reason: str = ""
    steps: tuple[Step, Step] | None = None
    entry: int | None = None
    differences: list[Difference] = field(default_factory=list)
    content: list[str] = field(default_factory=list)


def compare(first: RunFile, second: RunFile) -> Parting:
    shared = min(first.check_number(None), second.check_number(None))
    for a, b in zip(first.steps(0, shared), second.steps(0, shared), strict=True):
        entry = first_difference(a.log, b.log)
        if a.command != b.command:
            reason = f"the commands differ: '{' '.join(a.command)}' and '{' '.join(b.command)}'"
        elif a.hash == b.hash and entry is None:
            continue
        elif a.n == 0:
            reason = (
                "the seeds differ" if first.start.seed != second.start.seed else "the starts differ"
            )
        else:
            reason = f"the same command, '{' '.join(a.command)}', has different results"
        found = differences(first.readable_at(a.n), second.readable_at(a.n))
        content = content_changes(first.mods_at(a.n), second.mods_at(a.n))
        return Parting(a.n, reason, steps=(a, b), entry=entry, differences=found, content=content)

    content = content_changes(first.mods_at(shared), second.mods_at(shared))
    if first.commands == second.commands:
        return Parting(content=content)
    longer = max(first, second, key=lambda run: run.commands)
    return Parting(shared + 1, f"only {longer.path} goes on, to {longer.commands}", content=content)
