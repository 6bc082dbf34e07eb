"""Playing any one command of a run file again, under a tracer."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ecs import snapshot as snapshots
from ecs.engine import Engine
from ecs.schedule import Phase, Schedule
from ecs.snapshot import Snapshot
from shardfall.declared.systems import ScriptedSystem
from shardfall.errors import InputError, ScriptError
from shardfall.game import Command, Refused, Start
from shardfall.lua.limits import REPLAY_SLACK
from shardfall.lua.scripts import Scripts
from shardfall.mods.content import Content, load_probed
from shardfall.mods.manifest import Mod, content_hash
from shardfall.playing.live import Live
from shardfall.playing.pinning import pin
from shardfall.playing.start import prepared
from shardfall.replay import starts
from shardfall.replay.reader import RunFile
from shardfall.replay.records import Failure
from shardfall.replay.tracing.shadow import Shadow
from shardfall.replay.tracing.tracer import Node, Tracer

_RUNTIMES_KEPT = 4


class Attempt(NamedTuple):
    """A command as it was given. One that failed has the number that it would have had."""

    n: int
    failure: Failure | None = None

    def words(self, run: RunFile) -> Command:
        return self.failure.command if self.failure else run.step(self.n).command


def attempts_in(run: RunFile) -> list[Attempt]:
    """In the order of play. Content that could not be adopted is not in the file, so those
    attempts are left out."""
    failed = (
        Attempt(failure.after + 1, failure)
        for failure in run.failures
        if -1 <= failure.after <= run.commands and failure.command[:1] not in ((), ("adopt",))
    )
    return sorted([*failed, *map(Attempt, range(run.commands + 1))], key=lambda each: each.n)


class Outcome(NamedTuple):
    error: ScriptError | None = None
    doubt: str = ""  # how it has gone otherwise than the file says, if it has


class Before(NamedTuple):
    """What a command is played on."""

    origin: Start | Snapshot
    mods: list[Mod]
    earlier: list[Mod] | None  # those that its open event began on


class _TracedLive(Live):
    def __init__(
        self,
        content: Content,
        earlier: Content | None,
        origin: Start | Snapshot,
        slack: int,
        tracer: Tracer,
        with_writes: bool,
    ) -> None:
        self._tracer, self._with_writes = tracer, with_writes
        self._is_new = isinstance(origin, Start)
        super().__init__(content, earlier, origin, with_writes, slack)

    def _use(self, content: Content, earlier: Content | None) -> None:
        super()._use(content, earlier)
        tracer = self._tracer
        tracer.live, self.tap = self, tracer.noted
        if self._with_writes and not tracer.shadow:
            tracer.shadow = Shadow(self, self._is_new)
            tracer.on_shadow()


class Reruns:
    """Close it when done. A command that follows the last one is the quickest to play."""

    def __init__(self, run: RunFile, tracer: Tracer) -> None:
        self.run, self.tracer = run, tracer
        self._contents: dict[str, Content] = {}
        self._before: tuple[int, Before] | None = None
        self._live: Live | None = None
        self._next = -1  # the command that it is ready for

    def close(self) -> None:
        if self._live:
            self._live.close()
        self._live, self._next = None, -1

    def play(self, attempt: Attempt, with_writes: bool, before: Before | None = None) -> Outcome:
        """Lets through what the tracer's listeners raise. Without `before`, it is the file's."""
        tracer, failure = self.tracer, attempt.failure
        step = None if failure else self.run.step(attempt.n)
        goes_on = attempt.n == self._next and not (failure or with_writes or before)
        self._next, tracer.shadow, tracer.stack, tracer.sessions = -1, None, [], []
        try:
            if not goes_on:
                self._begin(attempt, with_writes, before or self._before_in_file(attempt.n))
            if attempt.n:
                self._apply(attempt.n, step.command if step else attempt.words(self.run))
        except ScriptError as error:
            if error.code == "write":
                self._pin(error, attempt, before or self._before_in_file(attempt.n))
            if failure and failure.limit not in (None, error.limit):
                return Outcome(error, f"it fails in another way: {error}")
            return Outcome(error, "" if failure else f"it fails now: {error}")
        except Refused as refused:
            return Outcome(doubt=f"it is refused now: {refused}")
        if step is None:
            return Outcome(doubt="it no longer fails")
        if tracer.shadow:
            tracer.look()
            tracer.write_all(tracer.shadow.leftovers())
            tracer.shadow.close()
        if snapshots.digest(tracer.live.snapshot()) != step.hash:
            return Outcome(doubt="it ends in another state than the file has")
        self._next = attempt.n + 1
        return Outcome()

    def content_of(self, scripts: Scripts) -> Content:
        return next(each for each in self._contents.values() if each.scripts is scripts)

    def _begin(self, attempt: Attempt, with_writes: bool, before: Before) -> None:
        self.close()
        limit = attempt.failure.limit if attempt.failure else None
        self.tracer.prepare(limit)
        content, origin = self._content(before.mods), before.origin
        earlier = self._content(before.earlier) if before.earlier else None
        with (
            starts.checked(origin, content, self.run.path)
            if isinstance(origin, Start)
            else self.run.restoring(attempt.n - 1, origin, content)
        ):
            origin = prepared(origin, content) if isinstance(origin, Start) else origin
            slack = 1 if limit else REPLAY_SLACK
            self._live = _TracedLive(content, earlier, origin, slack, self.tracer, with_writes)

    def _apply(self, n: int, command: Command) -> None:
        assert self._live
        run = self.run
        self._live.engine.offered = {}  # so that the same scripts run as after a restore
        if command[0] == "adopt":
            earlier = run.mods_before_event(n)
            old, new = self._content(run.mods_at(n - 1)), self._content(run.mods_at(n))
            self._live.adopt(old, new, self._content(earlier) if earlier else None)
        else:
            self._live.apply(command)

    def _pin(self, error: ScriptError, attempt: Attempt, before: Before) -> None:
        content, origin = self._content(before.mods), before.origin
        pin(
            error,
            content,
            self._content(before.earlier) if before.earlier else None,
            lambda: prepared(origin, content) if isinstance(origin, Start) else origin,
            (lambda live, _: live.apply(attempt.words(self.run))) if attempt.n else None,
        )

    def _before_in_file(self, n: int) -> Before:
        run = self.run
        if n == 0:
            return Before(run.start, run.mods_at(0), None)
        if not self._before or self._before[0] != n:
            mods, earlier = run.mods_at(n - 1), run.mods_before_event(n - 1)
            self._before = n, Before(run.snapshot_at(n - 1), mods, earlier)
        return self._before[1]

    def _content(self, mods: list[Mod]) -> Content:
        key = content_hash(mods)
        content = self._contents.pop(key, None) or self._traced(load_probed(mods, self.tracer))
        self._contents[key] = content
        if len(self._contents) > _RUNTIMES_KEPT:
            oldest = self._contents.pop(next(iter(self._contents)))
            with suppress(ValueError):
                self.tracer.sandboxes.remove(oldest.scripts.sandbox)
        return content

    def _traced(self, content: Content) -> Content:
        """With each of the game's own systems as a node. A mod's is a script, and so is one."""

        def process(name: str, function: Callable[[Engine], object], engine: Engine) -> None:
            with self.tracer.inside(Node("system", f"system {name}", minor=True)):
                function(engine)

        def traced(phase: Phase) -> Phase:
            twin = copy(phase)
            twin.steps = [
                each.process
                if isinstance(each, ScriptedSystem)
                else partial(process, each.name, each.process)
                for each in phase.systems
            ]
            return twin

        schedule: Schedule = copy(content.rules.schedule)
        schedule.phases = {name: traced(phase) for name, phase in schedule.phases.items()}
        return replace(content, rules=replace(content.rules, schedule=schedule))


def attempt_at(run: RunFile, at: int | None, failed: bool = False) -> Attempt:
    """As the user has asked for it. Without a number, the file's last; with `failed`, or where no
    command has that number, one that has failed."""
    failures = [each for each in attempts_in(run) if each.failure and at in (None, each.n)]
    if failures and (failed or failures[-1].n > run.commands):
        return failures[-1]
    if failed:
        which = "" if at is None else f" at command {at}"
        raise InputError(f"{run.path} has no script error{which} that can be played again")
    return Attempt(run.check_number(at))
