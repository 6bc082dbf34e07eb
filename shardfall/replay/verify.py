"""Playing a run file again, and saying where and why it first differs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec import msgpack

from ecs import snapshot as snapshots
from ecs.references import references_in
from ecs.snapshot import Snapshot
from shardfall import __version__
from shardfall.errors import InputError, ScriptError
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.lua.limits import BACKSTOPS
from shardfall.mods.content import Content, load
from shardfall.mods.installed import with_dependencies
from shardfall.mods.manifest import Mod
from shardfall.replay.lens import Lens
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Checkpoint, Failure, Step
from shardfall.replay.starts import begin
from shardfall.replay.states import Difference, differences, readable
from shardfall.replay.tracing.blame import culprit
from shardfall.replay.tracing.reruns import Before
from shardfall.support.names import BASE

# These word or explain an entry, and may change without the game changing.
_ANNOTATIONS = {"text", "at", "steps", "goal"}


@dataclass
class Divergence:
    command: int
    words: Command
    reason: str
    recorded: list[Entry] = field(default_factory=list)
    replayed: list[Entry] = field(default_factory=list)
    entry: int | None = None  # the first that differs
    differences: list[Difference] = field(default_factory=list)
    at: str = ""  # the script line involved
    defined_at: list[str] = field(default_factory=list)  # and the definition, with its patches
    gaps_at: list[str] = field(default_factory=list)  # where `#` was taken of a table with gaps
    write: dict[str, Any] | None = None  # the first that differs: see tracing/blame.py


@dataclass
class Verdict:
    commands: int  # that were reproduced
    hash: str
    content_hash: str
    problem: str | None = None  # with the file
    divergence: Divergence | None = None

    @property
    def ok(self) -> bool:
        return not self.problem and not self.divergence


def data_of(log: list[Entry]) -> list[Entry]:
    return [{k: v for k, v in entry.items() if k not in _ANNOTATIONS} for entry in log]


def first_difference(old: list[Entry], new: list[Entry]) -> int | None:
    old, new = data_of(old), data_of(new)
    if old == new:
        return None
    return next(
        (i for i, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
        min(len(old), len(new)),
    )


def substitute(mods: list[Mod], replacements: list[Mod]) -> Content:
    """Each replacement takes the place of the mod with its id, or is added."""
    if not replacements:
        return load(mods, recorded=True)
    replaced = {mod.id for mod in replacements}
    return load(
        with_dependencies([*(mod for mod in mods if mod.id not in replaced), *replacements])
    )


class Verifier:
    def __init__(
        self,
        run: RunFile,
        replacements: list[Mod],
        on_print: Callable[[int, str, str], None] = lambda n, at, text: None,
    ) -> None:
        """`on_print` takes a command's number, a script's line and what that prints."""
        self._run, self._replacements, self._on_print = run, replacements, on_print
        self._failures: dict[int, list[Failure]] = defaultdict(list)
        for failure in run.failures:
            if self._must_fail_again(failure):
                self._failures[failure.after].append(failure)

    def _must_fail_again(self, failure: Failure) -> bool:
        """A failed command changed nothing, so it is no matter to the game. A backstop is the
        machine's doing, and what an earlier engine refused may well work by now. But whoever tries
        other content wants to know."""
        if failure.limit in BACKSTOPS:
            return False
        if self._replacements:
            return True
        around = [self._run.engine_at(n) for n in (failure.after - 1, failure.after) if n >= 0]
        return all(each.engine == __version__ for each in around or self._run.engines[:1])

    def verify(self) -> Verdict:
        run = self._run
        content = self._content(0)
        for at, text in content.printed:
            self._on_print(0, at, text)
        verdict = Verdict(0, "", content.hash, run.problem)
        failed_start = self._failures[-1][:1]
        try:
            with self._printing(content, 0):
                game = begin(run.start, content, run.path, replay=run.commands >= 0)
        except ScriptError as error:
            if run.commands >= 0:
                verdict.divergence = Divergence(
                    0, ("start",), f"it fails now: {error}", at=error.at
                )
            return verdict
        with game:
            if failed_start:
                verdict.divergence = _no_longer_fails(failed_start[0])
            for step in run.steps():
                verdict.divergence = self._check(game, step)
                if not verdict.divergence:
                    verdict.commands, verdict.hash = step.n, step.hash
                    verdict.content_hash = game.content.hash
                    verdict.divergence = self._check_failures(game, step.n)
                if verdict.divergence:
                    break
        return verdict

    @contextmanager
    def _printing(self, content: Content, n: int) -> Iterator[None]:
        content.scripts.on_print = partial(self._on_print, n)
        try:
            yield
        finally:
            content.scripts.on_print = None

    def _content(self, n: int) -> Content:
        if not self._replacements:
            return self._run.content_at(n)
        content = substitute(self._run.mods_at(n), self._replacements)
        if content.game != (self._run.header.game or BASE):
            raise InputError(f"{self._run.path}: this is not a game of '{content.game}'")
        return content

    def _apply(self, game: Game, step: Step) -> list[Entry]:
        if step.n == 0:
            return game.opening
        if step.command[0] == "adopt":
            return game.adopt(self._content(step.n))
        return game.apply(step.command)

    def _check(self, game: Game, step: Step) -> Divergence | None:
        origin = game.snapshot() if step.n else self._run.start
        content, earlier = game.content, game.earlier
        try:
            with self._printing(content, step.n):
                log = self._apply(game, step)
            if _same_log(step.log, log) and self._same_state(step, game):
                return None
        except (Refused, ScriptError):
            pass  # it will happen again, and be told
        return self._divergence(step, origin, content, earlier)

    def _divergence(
        self, step: Step, origin: Start | Snapshot, content: Content, earlier: Content | None
    ) -> Divergence:
        """Plays the step again from the state before it, and looks closely."""
        scripts, gaps = content.scripts, list[str]()
        scripts.watch_slips(lambda at, _, code: gaps.append(at) if code == "gaps" else None)
        try:
            with Game(content, origin, earlier=earlier, replay=True) as explained:
                found = self._diagnose(explained, step)
        finally:
            scripts.watch_slips(None)
        found.gaps_at = list(dict.fromkeys(gaps))
        if found.differences and step.command[0] != "adopt":
            before = Before(origin, content.mods, earlier.mods if earlier else None)
            write = culprit(self._run, step.n, before, found.differences[0], found.entry)
            found.write = vars(write) if write else None
            if write and write.at and (not found.at or write.path.startswith("e.")):
                found.at = write.at
        return found

    def _same_state(self, step: Step, game: Game) -> bool:
        state = game.snapshot()
        if snapshots.digest(state) == step.hash:
            checkpoint = self._run.checkpoint_after(step.n)
            return not checkpoint or self._same_checkpoint(checkpoint, snapshots.to_state(state))
        return bool(self._replacements) and not self._differences(step.n, game)

    def _same_checkpoint(self, checkpoint: Checkpoint, state: snapshots.State) -> bool:
        """Its step has been reproduced, so if the state there cannot be read, it is to blame."""
        if msgpack.encode(checkpoint.state) == msgpack.encode(state):  # `==` ignores their order
            return True
        try:
            self._run.snapshot_at(checkpoint.n)
        except InputError:
            raise InputError(
                f"{self._run.path}: the checkpoint of command {checkpoint.n} cannot be read: "
                "its state does not match its hash"
            ) from None
        return checkpoint.state == state

    def _differences(self, n: int, game: Game) -> list[Difference]:
        rules = game.rules
        both = [self._run.readable_at(n), readable(snapshots.to_state(game.snapshot()), rules)]
        if self._replacements:
            both = list(map(rules.part(Lens).without_prose, both))
        return differences(*both)

    def _diagnose(self, game: Game, step: Step) -> Divergence:
        try:
            log = self._apply(game, step)
        except Refused as refused:
            return Divergence(step.n, step.command, f"it is refused now: {refused}", step.log)
        except ScriptError as error:
            return Divergence(step.n, step.command, f"it fails now: {error}", step.log, at=error.at)
        entry = first_difference(step.log, log)
        found = Divergence(
            step.n, step.command, "the log differs", recorded=step.log, replayed=log, entry=entry
        )
        found.differences = self._differences(step.n, game)
        if entry is None:
            found.reason = "the state differs" if found.differences else "its records disagree"
            if found.differences and not any(".memory" in d.field for d in found.differences):
                first = found.differences[0]
                component = first.field.partition(".")[0]
                suspects = [("component", component), *_origins(game, first.entity)]
                found.defined_at = _where_defined(game.content, suspects)
        else:
            culprits = log[entry : entry + 1] + step.log[entry : entry + 1]
            found.at = next((str(e["at"]) for e in culprits if e.get("at")), "")
            suspects = list(game.rules.part(Lens).culprits(log[: entry + 1]))
            found.defined_at = _where_defined(game.content, suspects)
        return found

    def _check_failures(self, game: Game, n: int) -> Divergence | None:
        """A recorded error has to happen again. It leaves the game as it was."""
        for failure in {f.command: f for f in self._failures.get(n, ())}.values():
            try:
                with (
                    Game(game.content, game.snapshot(), False, game.earlier) as strict,
                    self._printing(game.content, n + 1),
                ):
                    strict.apply(failure.command)
            except ScriptError as error:
                if self._replacements and error.message != failure.message:
                    reason = f"it fails in another way now: {error}"
                    return Divergence(n + 1, failure.command, reason, at=error.at)
                continue
            except Refused:
                pass
            return _no_longer_fails(failure)
        return None


def _same_log(recorded: list[Entry], replayed: list[Entry]) -> bool:
    if len(recorded) != len(replayed):
        return False
    for old, new in zip(recorded, replayed, strict=True):
        # The first test is the quicker, and nearly always settles it.
        is_same = new.items() <= old.items() and old.keys() - new.keys() <= _ANNOTATIONS
        if not is_same and data_of([old]) != data_of([new]):
            return False
    return True


def _no_longer_fails(failure: Failure) -> Divergence:
    reason = f"it no longer fails with: {failure.at}: {failure.message}"
    return Divergence(failure.after + 1, failure.command, reason, at=failure.at)


def _origins(game: Game, entity: str) -> Iterator[tuple[str, str]]:
    """The kinds and ids of the definitions behind an entity."""
    data = game.snapshot().get(entity)
    for component in game.rules.components.decode(data) if data else ():
        yield from ((each.kind, each.key) for each in references_in(component) if each.is_origin)


def _where_defined(content: Content, suspects: Iterable[tuple[str, Any]]) -> list[str]:
    """Where the first of these that exists was written and patched."""
    drafts = (content.registry.drafts.get(kind, {}).get(key) for kind, key in suspects)
    draft = next(filter(None, drafts), None)
    return [edit.at for edit in draft.edits] if draft else []
