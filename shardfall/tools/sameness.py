"""Whether a game plays out the same in one sitting, restored after each command, and elsewhere."""

import os
import subprocess
import sys
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from shardfall.errors import ModError, ScriptError
from shardfall.game import Command, Game, Refused, Start
from shardfall.mods.content import Content, load
from shardfall.mods.manifest import from_files
from shardfall.playing.start import with_setup

RESTORED, ELSEWHERE = "after a save and restore", "in another process"
UNRECORDED = "when it is not recorded"


class Plan(msgspec.Struct):
    name: str
    start: Start
    commands: list[Command]


class Mark(NamedTuple):
    """What came of one command."""

    outcome: str  # a hash of the log, or else why there is none
    failed_at: str = ""
    spent: tuple[int, int] = (0, 0)  # of the limits on instructions and requests
    state: str = ""  # its hash, if that was taken

    def differs_from(self, other: "Mark") -> bool:
        return self._replace(state=self.state if other.state else "") != other


Trail = list[Mark]  # from the start, which is command 0
Job = tuple[list[dict[str, str]], list[Plan]]  # each mod's files, and the games to play on them


def straight(content: Content, plan: Plan, hashed: bool = True) -> Trail:
    """One sitting, in which the player looks before each command. That warms every cache. Unless it
    is `hashed`, nothing brings the world up to date until the end, as in `sim`."""
    try:
        game = Game(content, plan.start, explain=False)
    except ScriptError as error:
        return [_failure(error)]
    with game:
        trail = [Mark("start", state=game.hash if hashed else "")]
        for n, command in enumerate(plan.commands, 1):
            game.preview(command)
            trail.append(_apply(game, command, hashed or n == len(plan.commands)))
    return trail


def restored(content: Content, plan: Plan, new_runtimes: bool = False) -> Trail:
    """Each command from a save, with the runtime's caches emptied, or with a new runtime."""
    try:
        with Game(content, plan.start, explain=False) as game:
            trail, saved = [Mark("start", state=game.hash)], game.snapshot()
    except ScriptError as error:
        return [_failure(error)]
    for command in plan.commands:
        content.scripts.forget(everything=new_runtimes)
        with Game(content, saved, explain=False) as game:
            trail.append(_apply(game, command))
            saved = game.snapshot()
    return trail


def _apply(game: Game, command: Command, hashed: bool = True) -> Mark:
    try:
        log = game.apply(command)
    except Refused as refused:
        return Mark(f"refused: {refused}")
    except ScriptError as error:
        return _failure(error)
    digest = blake2b(repr(log).encode(), digest_size=8).hexdigest()
    return Mark(digest, spent=game.spent, state=game.hash if hashed else "")


def _failure(error: ScriptError) -> Mark:
    return Mark(str(error), error.at)


def elsewhere(jobs: list[Job]) -> list[list[Trail]]:
    """The straight trails from a process with other hashes and addresses."""
    paths = os.pathsep.join(sys.path)
    answer = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=msgspec.msgpack.encode(jobs),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONHASHSEED": "random", "PYTHONPATH": paths},
        check=True,
    )
    return msgspec.msgpack.decode(answer.stdout, type=list[list[Trail]])


def _trails_here(job: Job) -> list[Trail]:
    mods, plans = job
    try:
        content = load(from_files(files, "a mod") for files in mods)
    except ModError as error:
        return [[Mark(str(error))] for _ in plans]
    for plan in plans:
        plan.start = with_setup(plan.start, content.rules)
    return [straight(content, plan) for plan in plans]


def partings(plan: Plan, trail: Trail, others: dict[str, Trail]) -> Iterator[str]:
    """A complaint for each of the other trails that differs. Keys say how they were played."""
    for how, other in others.items():
        for n, (mark, other_mark) in enumerate(zip(trail, other, strict=False)):
            if mark.differs_from(other_mark):
                words = " ".join(plan.commands[n - 1]) if n else "start"
                errors = [each.outcome for each in (mark, other_mark) if each.failed_at]
                yield "\n  ".join(
                    [
                        f"{plan.name} plays out differently {how}, from command {n}, '{words}'",
                        *errors,
                    ]
                )
                break


if __name__ == "__main__":
    asked = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Job])
    sys.stdout.buffer.write(msgspec.msgpack.encode(list(map(_trails_here, asked))))
