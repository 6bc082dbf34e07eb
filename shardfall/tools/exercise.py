"""Plays all that a mod adds or changes, to find errors, lost state and lines that never run."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from ecs.definitions import Definition
from shardfall.errors import ModError, ScriptError
from shardfall.game import Game
from shardfall.mods.content import Content
from shardfall.support.names import BASE
from shardfall.tools import sameness
from shardfall.tools.looking import with_mods_own
from shardfall.tools.sameness import Plan
from shardfall.tools.variety import Variety
from shardfall.tools.workshop import Trial, Workshop

_THOROUGH_TRIES = 2  # these are also restored after each command, and replayed in another process
_USUAL_TRIES = 4
_OTHERS_IN_A_TURN = 12
# Where mods have components. A command counts for some steps however little it does.
_STEPS_IN_A_COMMAND, _STEPS_IN_A_GAME, _STEPS_IN_ALL = 10_000, 10_000_000, 100_000_000


@dataclass
class Findings:
    errors: dict[str, str] = field(default_factory=dict)  # one for each place
    slips: dict[str, str] = field(default_factory=dict)  # the same
    never_ran: list[str] = field(default_factory=list)  # file:line
    subjects: Counter[str] = field(default_factory=Counter)  # by kind
    games: int = 0


def subjects_of(content: Content, mod: str) -> list[Definition]:
    drafts = content.registry.drafts
    touched = [
        definition
        for kind, definitions in content.definitions.by_kind.items()
        for key, definition in definitions.items()
        if mod in drafts[kind][key].mods
    ]
    return content.rules.part(Workshop).subjects(content, touched)


def exercise(
    content: Content, mod: str, tries: int, subjects: list[Definition] | None = None
) -> Findings:
    """Each subject gets a few games, and up to `tries` while lines of its file have not run."""
    subjects = subjects_of(content, mod) if subjects is None else subjects
    findings = Findings(subjects=Counter(subject.category for subject in subjects))
    try:
        trials = content.rules.part(Workshop).trials(content)
    except ModError as broken:
        return Findings(errors={problem: problem for problem in broken.problems})
    coverage = _Coverage(content)
    thorough: list[Plan] = []
    failures, effort, variety = 0, _Effort(), Variety(content)
    is_one_whole = content.rules.part(Workshop).is_one_whole

    def note_slip(at: str, message: str, code: str | None) -> None:
        if at.startswith(f"{mod}/scripts/"):
            findings.slips.setdefault(at, f"{at}: {message}")

    content.scripts.watch_slips(note_slip)
    try:
        for number in range(tries):
            wanting = {at.rpartition(":")[0] for at in coverage.never_ran(mod)}
            for subject in _turn_of(subjects, mod, number):
                edits = content.registry.drafts[subject.category][subject.id].changes
                files = wanting if is_one_whole else {e.at.rpartition(":")[0] for e in edits}
                if (
                    number >= _USUAL_TRIES
                    and (effort.is_spent or not files & wanting)
                    and not trials.is_stated(subject, number)
                ):
                    continue
                findings.games += 1
                coverage.watch()
                trial = trials.make(subject, number)
                terms = "" if trials.is_stated(subject, number) else variety.vary(trial, number)
                plan, error = _play(content, trial, number < _USUAL_TRIES, effort, variety)
                if error and not error.limit:
                    findings.errors.setdefault(
                        error.at, f"{error}\n  (while trying{terms} {trial})"
                    )
                elif number < _THOROUGH_TRIES or error:  # watching lines upsets the limits
                    thorough.append(plan)
                    if error:
                        failures += 1
            if (findings.errors or failures) and number >= _USUAL_TRIES:
                break
        findings.never_ran = coverage.never_ran(mod)
    finally:
        content.scripts.watch_lines(False)
        content.scripts.watch_slips(None)
    _compare(content, thorough, findings.errors)
    return findings


def _turn_of(subjects: list[Definition], mod: str, number: int) -> list[Definition]:
    """A loop that changes many of others' definitions needs no further games of them all."""
    others = [each for each in subjects if mod != BASE and not each.id.startswith(f"{mod}:")]
    if number < _USUAL_TRIES or len(others) <= _OTHERS_IN_A_TURN:
        return subjects
    resting = Random(number).sample(others, len(others) - _OTHERS_IN_A_TURN)
    return [each for each in subjects if each not in resting]


class _Coverage:
    """Line coverage that outlives a runtime, which an error replaces."""

    def __init__(self, content: Content) -> None:
        self._scripts = content.scripts
        # The end of a loop has an instruction, which a `return` in the loop may always forestall.
        self._ends = {
            f"{mod.id}/{path}:{number}"
            for mod in content.mods
            for path, text in mod.files.items()
            for number, line in enumerate(text.split("\n"), 1)
            if line.strip() == "end"
        }
        self._lines: dict[str, bool] = {}
        self._sandbox: object = None
        self._live: dict[str, bool] = {}

    def watch(self) -> None:
        self._scripts.begin()
        if self._sandbox is not self._scripts.sandbox:
            self._collect()
            self._sandbox = self._scripts.sandbox
            self._live = self._scripts.watch_lines(True)

    def _collect(self) -> None:
        for at, ran in self._live.items():
            self._lines[at] = ran or self._lines.get(at, False)

    def never_ran(self, mod: str) -> list[str]:
        self._collect()
        own = f"{mod}/scripts/"  # nobody needs the whole of a library
        idle = {at for at, ran in self._lines.items() if not ran} - self._ends
        places = [at for at in idle if at.startswith(own)]
        return sorted(places, key=lambda at: (at.rpartition(":")[0], int(at.rpartition(":")[2])))


class _Effort:
    """Games that sweep many entities are slow, and more so while their lines are watched."""

    in_all = 0

    @property
    def is_spent(self) -> bool:
        return self.in_all > _STEPS_IN_ALL


def _play(
    content: Content, trial: Trial, explain: bool, effort: _Effort, variety: Variety
) -> tuple[Plan, ScriptError | None]:
    plan, steps = Plan(trial.name, trial.start, []), 0
    try:
        with Game(content, trial.start, explain) as game:
            commands = trial.commands(game)
            for command in with_mods_own(game, commands) if content.scripts.open_mods else commands:
                plan.commands.append(command)
                game.apply(command)
                if content.rules.components.watched:
                    steps += max(game.spent[0], _STEPS_IN_A_COMMAND)
                if steps > _STEPS_IN_A_GAME:
                    break
            variety.profile = game.profile_texts or variety.profile
    except ScriptError as error:
        return plan, error
    finally:
        effort.in_all += steps
    return plan, None


def _compare(content: Content, plans: list[Plan], errors: dict[str, str]) -> None:
    if not plans:
        return
    (remote,) = sameness.elsewhere([([mod.files for mod in content.mods], plans)])
    for plan, remote_trail in zip(plans, remote, strict=True):
        trail = sameness.straight(content, plan)
        others = {
            sameness.RESTORED: sameness.restored(content, plan),
            sameness.ELSEWHERE: remote_trail,
        }
        if content.rules.components.watched:
            others[sameness.UNRECORDED] = sameness.straight(content, plan, hashed=False)
        for parting in sameness.partings(plan, trail, others):
            errors.setdefault(plan.name, parting)
        for mark in trail:
            if mark.failed_at:
                errors.setdefault(mark.failed_at, f"{mark.outcome}\n  (while trying {plan.name})")
