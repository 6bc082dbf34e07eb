"""Which of a mod's scripts the time goes to.

The same games are played twice: once against the clock, and once counting instructions, which
would upset the clock.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from ecs.words import counted
from shardfall.errors import ScriptError
from shardfall.game import Command, Game, Refused
from shardfall.lua.probe import Probe
from shardfall.lua.sandbox import Sandbox, Server
from shardfall.lua.session import Session
from shardfall.mods.content import Content, load_probed
from shardfall.replay.reader import RunFile
from shardfall.replay.starts import begin
from shardfall.support import collector
from shardfall.tools.exercise import subjects_of
from shardfall.tools.looking import with_mods_own
from shardfall.tools.workshop import Trial, Workshop

# Of Lua, for games that sweep large worlds or go on for ever. A command counts for some anyway.
_STEPS_IN_A_COMMAND, _STEPS_IN_A_GAME, _STEPS_IN_ALL = 10_000, 10_000_000, 30_000_000
_MOST_FAILURES = 3
_SHOWN = 25
_HEADINGS = ("time", "ms", "calls", "instructions", "verbs", "reads", "script", "busiest line")


@dataclass
class Figures:
    """Of one script. All but `total_seconds` leave out the scripts that it sets off."""

    name: str
    mod: str
    at: str
    calls: int = 0
    instructions: int = 0
    verbs: int = 0
    reads: int = 0
    seconds: float = 0.0  # with the engine's work for its verbs
    total_seconds: float = 0.0
    busiest: str | None = None  # the line that has the most instructions


@dataclass
class Profile:
    games: int = 0
    commands: int = 0
    seconds: float = 0.0  # in all, with the engine's own
    scripts: list[Figures] = field(default_factory=list)  # the slowest first
    errors: dict[str, str] = field(default_factory=dict)  # one for each place
    notes: list[str] = field(default_factory=list)

    def table(self, mod: str) -> list[tuple[object, ...]]:
        own = [each for each in self.scripts if each.mod == mod]
        rows = (
            (
                self._share([each]),
                f"{1000 * each.seconds:.1f}",
                each.calls,
                each.instructions,
                each.verbs,
                each.reads,
                each.name,
                each.busiest or each.at,
            )
            for each in own[:_SHOWN]
        )
        return [_HEADINGS, *rows] if own else []

    def summary(self, mod: str) -> str:
        own = [each for each in self.scripts if each.mod == mod]
        others = [each for each in self.scripts if each.mod != mod]
        more = f" --json has {len(own) - _SHOWN} more." if len(own) > _SHOWN else ""
        return (
            f"{counted(self.commands, 'command')} in {counted(self.games, 'game')} took "
            f"{1000 * self.seconds:.0f} ms: {self._share(own)} in {counted(len(own), 'script')} "
            f"of '{mod}', {self._share(others)} in other mods', and the rest in the engine.{more}"
        )

    def _share(self, scripts: list[Figures]) -> str:
        return f"{sum(each.seconds for each in scripts) / (self.seconds or 1):.1%}"


class Plan(NamedTuple):
    start: Callable[[Content], Game]
    commands: Callable[[Game], Iterator[Command]]
    is_bounded: bool = True  # it is cut short if it takes long


Plans = Callable[[Content], Iterator[Plan]]


def trials_of(mod: str, games: int) -> Plans:
    """Those of `mod check`: at least one for each thing that the mod adds or changes."""

    def plans(content: Content) -> Iterator[Plan]:
        trials, subjects = content.rules.part(Workshop).trials(content), subjects_of(content, mod)
        for number in range(max(1, games // len(subjects)) if subjects else 0):
            for subject in subjects:
                yield _plan(trials.make(subject, number))

    return plans


def _plan(trial: Trial) -> Plan:
    return Plan(
        lambda content: Game(content, trial.start, explain=False),
        lambda game: with_mods_own(game, trial.commands(game)),
    )


def play_of(run: RunFile) -> Plans:
    """With the menus and panels that a player would have seen."""

    def commands(game: Game) -> Iterator[Command]:
        for step in run.steps(1):
            if step.command[0] != "adopt":
                game.choices()
                game.scene()
                game.panels()
                yield step.command

    plan = Plan(lambda content: begin(run.start, content, run.path, True), commands, False)
    return lambda _: iter([plan])


def profile(content: Content, plans: Plans) -> Profile:
    found, figures = Profile(), dict[tuple[str, str], Figures]()
    lengths, steps = [], 0
    stopwatch, failures = _Stopwatch(figures), 0
    timed = load_probed(content.mods, stopwatch)
    with collector.paused():  # it would strike whichever script was running
        for plan in plans(timed):
            began = time.perf_counter()
            commands, spent, failed = _play(timed, plan, None, found)
            # Getting over an error takes long, and is no part of play.
            found.seconds += (stopwatch.last if failed else time.perf_counter()) - began
            if failed:
                failures += 1
            lengths.append(commands)
            steps += spent
            if steps > _STEPS_IN_ALL or failures == _MOST_FAILURES:
                break
    counter = _Counter(figures)
    slow = load_probed(content.mods, counter)
    for length, plan in zip(lengths, plans(slow), strict=False):
        _play(slow, plan, length, Profile())
    counter.conclude()
    found.games, found.commands = len(lengths), sum(lengths)
    found.scripts = sorted(figures.values(), key=lambda each: -each.seconds)
    return found


def _play(
    content: Content, plan: Plan, length: int | None, found: Profile
) -> tuple[int, int, bool]:
    """How many commands it has given, how many steps those have taken, and whether one failed."""
    given = steps = 0
    try:
        with plan.start(content) as game:
            for command in islice(plan.commands(game), length):
                given += 1
                game.apply(command)
                steps += max(game.spent[0], _STEPS_IN_A_COMMAND)
                if length is None and plan.is_bounded and steps > _STEPS_IN_A_GAME:
                    break
    except ScriptError as error:
        found.errors.setdefault(error.at, str(error))
        return given, steps, True
    except Refused as refused:
        found.notes.append(f"it ends at command {given}, which is refused now: {refused}")
    return given, steps, False


class _Meter(Probe):
    """Shares out some growing number among the scripts, as they run inside one another."""

    def __init__(self, figures: dict[tuple[str, str], Figures]) -> None:
        self._figures = figures
        self.running: list[Figures] = []

    def settle(self, sandbox: Sandbox) -> None:
        """Gives the innermost script what has come since the last call."""

    def serve(self, session: Session, task: str) -> Server:
        return session.serve

    def run(self, session: Session, task: str, script: Callable[[Server], Any]) -> Any:
        call, sandbox = session.call, session.scripts.sandbox
        name = f"{call.role} of {call.definition.category} {call.definition.id}"
        key = (name, call.script.at)
        if key not in self._figures:
            self._figures[key] = Figures(name, call.script.mod, call.script.at)
        self.settle(sandbox)
        self.running.append(self._figures[key])
        try:
            return script(self.serve(session, task))
        finally:
            self.settle(sandbox)
            self.running.pop()


class _Stopwatch(_Meter):
    last = 0.0

    def settle(self, sandbox: Sandbox) -> None:
        now = time.perf_counter()
        if self.running:
            self.running[-1].seconds += now - self.last
        for each in {id(each): each for each in self.running}.values():
            each.total_seconds += now - self.last
        self.last = time.perf_counter()


class _Counter(_Meter):
    modules = ("counting",)

    def __init__(self, figures: dict[tuple[str, str], Figures]) -> None:
        super().__init__(figures)
        self._last = 0
        self._lines: dict[int, Counter[str]] = {}

    def attach(self, sandbox: Sandbox) -> None:
        super().attach(sandbox)
        sandbox.allow(1)
        sandbox.direct("counting", "start")

    def settle(self, sandbox: Sandbox) -> None:
        now, lines = sandbox.direct("counting", "total"), sandbox.direct("counting", "lines")
        if self.running:
            self.running[-1].instructions += now - self._last
            self._lines.setdefault(id(self.running[-1]), Counter()).update(dict(lines.items()))
        self._last = now

    def serve(self, session: Session, task: str) -> Server:
        figures, requests = self.running[-1], session.scripts.requests
        if task != "remote":  # that is an event's way to its entities
            figures.calls += 1

        def count(name: str, *given: Any) -> Any:
            request = requests.get(name)
            if request and request.is_field:
                figures.reads += 1
            elif request:
                figures.verbs += 1
            return session.serve(name, *given)

        return count

    def conclude(self) -> None:
        for figures in self._figures.values():
            lines = self._lines.get(id(figures))
            figures.busiest = max(sorted(lines), key=lines.__getitem__) if lines else None
