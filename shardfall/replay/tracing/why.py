"""Why a field is what it is: the last command that changed it, and each write to it there."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from ecs.rules import Rules
from shardfall.errors import InputError
from shardfall.mods.manifest import Mod, script_text
from shardfall.replay.lens import Lens
from shardfall.replay.paths import Path
from shardfall.replay.reader import RunFile
from shardfall.replay.records import ANEW
from shardfall.replay.tracing.reruns import Attempt, Before, Reruns
from shardfall.replay.tracing.tracer import Node
from shardfall.support import collector

MOST_WRITES = 10_000  # beyond these, only the last is kept


@dataclass
class Write:
    old: Any
    new: Any
    at: str | None  # None for the engine's own
    chain: list[str]  # what led there, the outermost first


@dataclass
class Answer:
    path: str
    command: int
    words: tuple[str, ...]
    value: Any = None  # after that command
    writes: list[Write] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)  # the text of each write's line
    left_out: int = 0  # writes before the last
    doubt: str = ""


def why(reruns: Reruns, path: Path, last: int) -> Answer:
    """Raises InputError if there has never been such a field."""
    run = reruns.run
    n = last_change(run, path, last)
    if n is None:
        near = _last_near(run, path, last)
        path.value_in(run.checked_state_at(near), run.rules_at(near), strict=True)
        n = 0
    tracer, on_old_code = reruns.tracer, set[str | None]()

    def note_old_code(node: Node) -> None:
        """An event that began before an adoption still has the lines that it had."""
        if tracer.sessions and tracer.sessions[-1].scripts is tracer.live.scripts.earlier:
            on_old_code.add(node.at)

    answer = writes_to(reruns, path, n, listener=note_old_code)
    answer.value = path.value_in(run.checked_state_at(n), run.rules_at(n))
    mods, old_mods = run.mods_at(n), run.mods_before_event(max(n - 1, 0))
    for at in sorted({write.at for write in answer.writes if write.at}):
        answer.sources[at] = _source_at(at, old_mods if old_mods and at in on_old_code else mods)
    return answer


def _source_at(at: str, mods: list[Mod]) -> str:
    script, _, number = at.rpartition(":")
    lines, index = script_text(mods, script).split("\n"), int(number) - 1
    return lines[index].strip() if 0 <= index < len(lines) else ""


def _last_near(run: RunFile, path: Path, last: int) -> int:
    """The last command after which as much of a wrong path was there as ever."""
    for part in path.shortened():
        n = last_change(run, part, last)
        if n is None:
            continue
        for each in (n, max(n - 1, 0)):
            if part.value_in(run.checked_state_at(each), run.rules_at(each)) is not None:
                return each
    return last


def writes_to(
    reruns: Reruns,
    path: Path,
    n: int,
    before: Before | None = None,
    listener: Callable[[Node], None] = lambda node: None,
) -> Answer:
    """Whichever way a path leads to its value, a write is one to it if it changes that."""
    tracer, lens = reruns.tracer, reruns.run.rules.part(Lens)
    answer = Answer(path.text, n, reruns.run.step(n).command)
    known: list[Any] = []

    def value() -> Any:
        assert tracer.shadow
        return path.value_in_readable(lens.with_belongings(tracer.shadow.state, path.roots), lens)

    def hear(node: Node) -> None:
        listener(node)
        if node.kind == "write" and not _same(new := value(), known[0]):
            if len(answer.writes) > MOST_WRITES:
                answer.writes.pop()
                answer.left_out += 1
            answer.writes.append(Write(known[0], deepcopy(new), node.at, tracer.chain()))
            known[0] = answer.writes[-1].new

    tracer.listener, tracer.on_shadow = hear, lambda: known.append(deepcopy(value()))
    answer.doubt = reruns.play(Attempt(n), True, before).doubt
    return answer


def _same(old: Any, new: Any) -> bool:
    return bool(old == new and type(old) is type(new))


@collector.paused()
def last_change(run: RunFile, path: Path, last: int) -> int | None:
    for stretch in run.stretches(last):
        try:
            changes = list(_changes_in(run, path, stretch))
        except (KeyError, TypeError, AttributeError) as error:
            list(run.history(stretch.start))  # if a state is to blame, this says so
            raise InputError(f"{run.path}: a state in it is not a game's") from error
        if changes:
            return changes[-1]
    return None


def _signs_of_change(path: Path, rules: Rules) -> re.Pattern[bytes] | None:
    """Where a path names a field or a component outright, a change that matters to it has that name
    in its bytes, or else msgpack's nil or the mark of an entity that is made anew."""
    kinds, name = rules.components.types, "".join(path.keys[1:2])
    names = {kind.__name__.rpartition(":")[2] for kind in kinds}
    names.update(field for kind in kinds if not kind.watched for field in kind.__struct_fields__)
    signs = (re.escape(name.encode()), b"\xc0", ANEW.encode())
    return re.compile(b"|".join(signs)) if name in names else None


def _changes_in(run: RunFile, path: Path, stretch: range) -> Iterator[int]:
    """It follows only the path's entity. Unless the path names a part of that, it also follows what
    belongs to the entity, and so each new one."""
    lens, first = run.rules.part(Lens), stretch.start
    whole = run.state_at(first - 1) if first else {}
    signs = _signs_of_change(path, run.rules_at(first))
    own = {root: whole[root] for root in path.roots if root in whole}
    state = own if signs else lens.with_belongings(whole, path.roots)
    others = whole.keys() - state.keys()
    value = path.value_in(state, run.rules_at(max(first - 1, 0)))

    def wanted(changes: dict[str, Raw]) -> list[str]:
        if not signs:
            return [entity for entity in changes if entity in state or entity not in others]
        roots = (root for root in path.roots if root in changes)
        return [root for root in roots if root not in state or signs.search(changes[root])]

    for n in stretch:
        if changed := run.follow(state, n, wanted):
            state = lens.with_belongings(state, path.roots)
            others.update(entity for entity in changed if entity not in state)
            others.difference_update(path.roots)
            old, value = value, path.value_in(state, run.rules_at(n))
            if not _same(old, value):
                yield n
