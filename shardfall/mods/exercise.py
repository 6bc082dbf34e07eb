"""Plays all that a mod adds or changes, to find errors, lost state and lines that never run."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field

import msgspec

from ecs.definitions import Definition, EventDef
from shardfall.errors import ScriptError
from shardfall.game import Command, Game, Start
from shardfall.mods.content import Content, load
from shardfall.mods.manifest import from_files
from shardfall.mods.setups import Setups, read_setups
from shardfall.mods.trials import Trial

_THOROUGH_TRIES = 2  # these are also restored after each command, and replayed in another process
_USUAL_TRIES = 4


class Played(msgspec.Struct):
    subject: str
    start: Start
    commands: list[Command]
    hash: str


@dataclass
class Findings:
    errors: dict[str, str] = field(default_factory=dict)  # one for each place
    never_ran: list[str] = field(default_factory=list)  # file:line
    subjects: Counter[str] = field(default_factory=Counter)  # by kind
    games: int = 0


def subjects_of(content: Content, mod: str) -> list[Definition]:
    """A story event is left to the quest or the event that leads to it."""
    by_kind, drafts = content.definitions.by_kind, content.registry.drafts
    touched = [
        definition
        for kind, definitions in by_kind.items()
        for key, definition in definitions.items()
        if kind not in ("type", "icon") and any(edit.mod == mod for edit in drafts[kind][key].edits)
    ]
    stories = {d.id for d in touched if isinstance(d, EventDef) and d.kind == "story"}
    stories -= {event for icon in content.definitions.icons.values() for event in icon.events}
    quests = [
        quest
        for quest in content.definitions.quests.values()
        if quest not in touched and any(step.event in stories for step in quest.steps)
    ]
    return [d for d in touched if not (d.category == "event" and d.id in stories)] + list(quests)


def exercise(
    content: Content, mod: str, tries: int, subjects: list[Definition] | None = None
) -> Findings:
    """Each subject gets a few games, and up to `tries` while lines of its file have not run."""
    subjects = subjects_of(content, mod) if subjects is None else subjects
    findings = Findings(subjects=Counter(subject.category for subject in subjects))
    setups, problems = read_setups(content)
    if problems:
        return Findings(errors={problem: problem for problem in problems})
    coverage = _Coverage(content)
    thorough: list[Played] = []
    try:
        for number in range(tries):
            wanting = {at.rpartition(":")[0] for at in coverage.never_ran(mod)}
            for subject in subjects:
                edits = content.registry.drafts[subject.category][subject.id].edits
                files = {edit.at.rpartition(":")[0] for edit in edits}
                usual = max(_USUAL_TRIES, len(setups.get((subject.category, subject.id), ())))
                if number >= usual and not files & wanting:
                    continue
                findings.games += 1
                coverage.watch()
                played = _play(content, subject, number, setups, findings.errors)
                if played and number < _THOROUGH_TRIES:
                    thorough.append(played)
            if findings.errors and number >= _USUAL_TRIES:
                break
        findings.never_ran = coverage.never_ran(mod)
    finally:
        content.scripts.watch_lines(False)
    for differing in _replay_elsewhere(content, thorough):
        findings.errors[differing] = f"{differing} plays out differently in another process"
    return findings


class _Coverage:
    """Line coverage that outlives a runtime, which an error replaces."""

    def __init__(self, content: Content) -> None:
        self._scripts = content.scripts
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
        places = [at for at, ran in self._lines.items() if not ran and at.startswith(f"{mod}/")]
        return sorted(places, key=lambda at: (at.rpartition(":")[0], int(at.rpartition(":")[2])))


def _play(
    content: Content, subject: Definition, number: int, setups: Setups, errors: dict[str, str]
) -> Played | None:
    trial = Trial(content.definitions, subject, number, setups)
    name = f"{subject.category} '{subject.id}'"
    commands = []
    try:
        with Game(content, trial.start, explain=number < _USUAL_TRIES) as game:
            for command in trial.commands(game):
                before = game.snapshot() if number < _THOROUGH_TRIES else None
                game.apply(command)
                commands.append(command)
                if before:
                    with Game(content, before, explain=False) as twin:
                        twin.apply(command)
                        if twin.hash != game.hash:
                            errors[name] = f"{name} plays out differently after a save and restore"
            return Played(name, trial.start, commands, game.hash)
    except ScriptError as error:
        errors.setdefault(error.at, f"{error}\n  (while trying {trial})")
        return None


def _replay_elsewhere(content: Content, games: list[Played]) -> list[str]:
    """The subjects whose games end differently in a process with other hashes and addresses."""
    if not games:
        return []
    job = msgspec.msgpack.encode(([mod.files for mod in content.mods], games))
    environment = {
        **os.environ,
        "PYTHONHASHSEED": "random",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-P", "-m", __name__]
    answer = subprocess.run(command, input=job, stdout=subprocess.PIPE, env=environment, check=True)
    return msgspec.msgpack.decode(answer.stdout, type=list[str])


def _replay_here(job: bytes) -> bytes:
    mods, games = msgspec.msgpack.decode(job, type=tuple[list[dict[str, str]], list[Played]])
    content = load(from_files(files, "a mod") for files in mods)
    differing = []
    for played in games:
        with Game(content, played.start, explain=False) as game:
            for command in played.commands:
                if game.refusal(command):
                    break
                game.apply(command)
            if game.hash != played.hash:
                differing.append(played.subject)
    return msgspec.msgpack.encode(differing)


if __name__ == "__main__":
    sys.stdout.buffer.write(_replay_here(sys.stdin.buffer.read()))
