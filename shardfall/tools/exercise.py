"""Plays all that a mod adds or changes, to find errors, lost state and lines that never run."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from ecs.definitions import Definition
from ecs.words import counted
from shardfall.errors import ModError, ScriptError
from shardfall.game import Game
from shardfall.mods.content import Content
from shardfall.mods.drafts import holds_function
from shardfall.mods.registry import Addition, Edit
from shardfall.support.names import BASE
from shardfall.tools import sameness
from shardfall.tools.looking import with_mods_own
from shardfall.tools.sameness import Plan
from shardfall.tools.variety import Variety
from shardfall.tools.workshop import Trial, Workshop

_THOROUGH_TRIES = 2  # these are also restored after each command, and replayed in another process
_USUAL_TRIES = 4
_OTHERS_IN_A_TURN = 12
# Games that sweep mods' components are slow, and more so while their lines are watched.
# A command counts for some steps however little it does.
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


def exercise(content: Content, mod: str, tries: int, show: Callable[[str], None]) -> Findings:
    """Each subject gets a few games, and up to `tries` while lines of its file have not run.
    `show` hears how far it has come."""
    subjects = subjects_of(content, mod)
    findings = Findings(subjects=Counter(subject.category for subject in subjects))
    try:
        trials = content.rules.part(Workshop).trials(content)
    except ModError as broken:
        return Findings(errors={problem: problem for problem in broken.problems})
    coverage = _Coverage(content, mod)
    thorough: list[Plan] = []
    has_met_a_limit, steps_in_all, variety = False, 0, Variety(content)
    is_one_whole = content.rules.part(Workshop).is_one_whole

    def note_slip(at: str, message: str, code: str | None) -> None:
        if at.startswith(f"{mod}/scripts/"):
            findings.slips.setdefault(at, f"{at}: {message}")

    content.scripts.watch_slips(note_slip)
    try:
        for number in range(tries):
            wanting = {at.rpartition(":")[0] for at in coverage.never_ran()}
            resting = _resting(subjects, mod, number)
            for subject in subjects:
                edits = content.registry.drafts[subject.category][subject.id].changes
                rests = (subject.category, subject.id) in resting
                files = wanting if is_one_whole else {e.at.rpartition(":")[0] for e in edits}
                is_wanted = files & wanting and steps_in_all <= _STEPS_IN_ALL
                is_stated = trials.is_stated(subject, number)
                if number >= _USUAL_TRIES and (rests or not (is_wanted or is_stated)):
                    continue
                findings.games += 1
                show(f"Playing game {findings.games}, in round {number + 1} of {tries} at most")
                coverage.watch()
                trial = trials.make(subject, number)
                terms = "" if is_stated else variety.vary(trial, number)
                plan, steps, error = _play(content, trial, number < _USUAL_TRIES, variety)
                steps_in_all += steps
                if error and not error.limit:
                    findings.errors.setdefault(
                        error.at, f"{error}\n  (while trying{terms} {trial})"
                    )
                elif error:  # watching lines upsets the limits
                    thorough.append(plan)
                    has_met_a_limit = True
                elif number < _THOROUGH_TRIES and (not rests or _has_code_of(mod, edits)):
                    thorough.append(plan)
            if (findings.errors or has_met_a_limit) and number >= _USUAL_TRIES:
                break
        findings.never_ran = coverage.never_ran()
    finally:
        content.scripts.watch_lines(None)
        content.scripts.watch_slips(None)
    _compare(content, thorough, findings.errors, show)
    return findings


def _resting(subjects: list[Definition], mod: str, number: int) -> set[tuple[str, str]]:
    """A loop that changes many of others' definitions needs only the usual games of them all."""
    others = [each for each in subjects if mod != BASE and not each.id.startswith(f"{mod}:")]
    resting = Random(number).sample(others, max(0, len(others) - _OTHERS_IN_A_TURN))
    return {(each.category, each.id) for each in resting}


def _has_code_of(mod: str, changes: list[Edit | Addition]) -> bool:
    values = (
        list(each.fields.values()) if isinstance(each, Edit) else each.value
        for each in changes
        if each.mod == mod
    )
    return any(map(holds_function, values))


class _Coverage:
    """Line coverage that outlives a runtime, which an error replaces."""

    def __init__(self, content: Content, mod: str) -> None:
        self._scripts = content.scripts
        self._own = f"{mod}/scripts/"  # nobody needs the whole of a library
        # The end of a loop has an instruction, which a `return` in the loop may always forestall.
        self._ends = {
            f"{mod}/{path}:{number}"
            for path, text in next(each for each in content.mods if each.id == mod).files.items()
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
            self._live = self._scripts.watch_lines(self._own)

    def _collect(self) -> None:
        for at, ran in self._live.items():
            self._lines[at] = ran or self._lines.get(at, False)

    def never_ran(self) -> list[str]:
        self._collect()
        idle = {at for at, ran in self._lines.items() if not ran} - self._ends
        return sorted(idle, key=lambda at: (at.rpartition(":")[0], int(at.rpartition(":")[2])))


def _play(
    content: Content, trial: Trial, explain: bool, variety: Variety
) -> tuple[Plan, int, ScriptError | None]:
    """What was played, the steps that it counts for, and the error that has ended it."""
    plan, steps = Plan(trial.name, trial.start, []), 0
    try:
        with Game(content, trial.start, explain) as game:
            for command in with_mods_own(game, trial.commands(game)):
                plan.commands.append(command)
                game.apply(command)
                if content.rules.components.watched:
                    steps += max(game.spent[0], _STEPS_IN_A_COMMAND)
                if steps > _STEPS_IN_A_GAME:
                    break
            variety.profile = game.profile_texts or variety.profile
    except ScriptError as error:
        return plan, steps, error
    return plan, steps, None


def _compare(
    content: Content, plans: list[Plan], errors: dict[str, str], show: Callable[[str], None]
) -> None:
    if not plans:
        return
    show(f"Playing {counted(len(plans), 'game')} again in another process")
    (remote,) = sameness.elsewhere([([mod.files for mod in content.mods], plans)])
    for number, (plan, remote_trail) in enumerate(zip(plans, remote, strict=True), 1):
        show(f"Playing game {number} of {len(plans)} again from saves")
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
