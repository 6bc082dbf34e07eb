"""The write at which a command on other content parts from the same command in its run file."""

from contextlib import closing
from dataclasses import dataclass

from shardfall.replay.paths import Path, spelled
from shardfall.replay.reader import RunFile
from shardfall.replay.states import Difference
from shardfall.replay.tracing.reruns import Before, Reruns
from shardfall.replay.tracing.tracer import Node, Tracer
from shardfall.replay.tracing.why import Write, writes_to


@dataclass
class Culprit(Write):
    path: str
    missing: bool = False  # it is the file's own content that has it


def culprit(
    run: RunFile, n: int, before: Before, difference: Difference, entry: int | None
) -> Culprit | None:
    """Of the changes to hooks' events before the log's `entry`, and else of the writes to the field
    that differs: the first that is not the same in both. If all are, the last."""
    keys = difference.field.split(".") if difference.field else []
    path = Path(spelled((difference.entity, *keys), list(run.rules_at(n).components.named)))
    with closing(Reruns(run, Tracer())) as reruns:
        old_sets, old = _watched(reruns, path, n, None, entry)
        new_sets, new = _watched(reruns, path, n, before, entry)
    return _first_other(old_sets, new_sets) or _first_other(old, new) or (new[-1] if new else None)


def _watched(
    reruns: Reruns, path: Path, n: int, before: Before | None, entry: int | None
) -> tuple[list[Culprit], list[Culprit]]:
    sets, entries = [], 0

    def hear(node: Node) -> None:
        nonlocal entries
        if node.is_entry:
            entries += 1
        if node.kind == "set" and entry is not None and entries <= entry:
            sets.append(Culprit(node.old, node.new, node.at, reruns.tracer.chain(), node.text))

    writes = writes_to(reruns, path, n, before, hear).writes
    return sets, [Culprit(**vars(write), path=path.text) for write in writes]


def _first_other(old: list[Culprit], new: list[Culprit]) -> Culprit | None:
    same = 0
    for a, b in zip(old, new, strict=False):
        if a.path != b.path or repr(a.new) != repr(b.new):
            break
        same += 1
    old, new = old[same:], new[same:]
    if len(new) < len(old) and not (new and new[0].at == old[0].at):
        old[0].missing = True
        return old[0]
    return new[0] if new else None
