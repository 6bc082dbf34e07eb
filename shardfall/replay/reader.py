"""Reading a run file. Nothing here runs a script, but for `content_at` and `game_at`."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import msgspec

from ecs import snapshot as snapshots
from ecs.rules import Rules
from ecs.schemas import schemas_in
from ecs.snapshot import Snapshot, State
from shardfall import RULES_VERSION
from shardfall.declared.extension import with_components
from shardfall.errors import InputError
from shardfall.game import Game, Start
from shardfall.mods import files
from shardfall.mods.content import Content, load
from shardfall.mods.games import game_among, pick_rules
from shardfall.mods.manifest import Mod, content_hash
from shardfall.playing.start import with_setup
from shardfall.replay import frames, grammar, records
from shardfall.replay.records import (
    FORMAT,
    KINDS,
    Checkpoint,
    Failure,
    Header,
    Malformed,
    Mods,
    R,
    Seal,
    Step,
    Upgrade,
)
from shardfall.replay.soundness import check_ids, check_state
from shardfall.replay.states import apply_changes, readable
from shardfall.replay.streams import StreamReader

MAX_FILE = 512 << 20


class Unstarted(InputError):
    """The file ends before it holds a game."""

    exit_code = 1


def read_bytes(path: Path, file: BinaryIO | None = None) -> bytes:
    """From `file`, if the path is open already."""
    try:
        if path.stat().st_size > MAX_FILE:
            raise InputError(f"{path}: a run file may be {MAX_FILE >> 20} MB at most")
        if not path.is_file():
            raise InputError(f"{path}: this is not a file")
        return file.read() if file else path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_run(path: Path) -> "RunFile":
    return RunFile(path, read_bytes(path))


class RunFile:
    """The whole records of a file, up to its end, a torn tail, damage or one out of place."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        if not frames.MAGIC.startswith(data[: len(frames.MAGIC)]):
            mangled = data.startswith(frames.MAGIC[:6])
            hint = "; was it copied as text, with its line ends changed?" if mangled else ""
            raise InputError(f"{path}: this is not a Shardfall run file{hint}")
        self.frames, self._tail = frames.scan(data)
        if self._tail == "excess":
            raise InputError(f"{path}: a run file may have {frames.MAX_FRAMES} records at most")
        self.damage = "damaged" if self._tail == "damaged" else ""  # of the record after the last
        if (misplaced := grammar.first_misplaced(self.frames, data)) is not None:
            del self.frames[misplaced:]
            self.damage = "out of place"
        self._where: dict[bytes, list[int]] = {kind: [] for kind in KINDS.values()}
        for index, frame in enumerate(self.frames):
            self._where.setdefault(frame.kind, []).append(index)
        self._steps = self._where[KINDS[Step]]
        self._streams = StreamReader(lambda n: self._payload(self._steps[n]))
        self.header = self._read_header()
        self.rules = pick_rules(self.header.game)  # without the mods' components: see `rules_at`
        self._rules_by_record: dict[int, Rules] = {}
        self._last_mods: tuple[int, list[Mod]] = -1, []
        if not self._where[KINDS[Mods]]:
            raise self._unstarted()

    def _read_header(self) -> Header:
        if self._where[KINDS[Header]][:1] != [0]:
            raise self._unstarted()
        try:
            fields = records.parse(self._payload(0))
        except Malformed:
            fields = None
        version = fields.get("format") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise InputError(
                f"{self.path}: this file has format {version}, and this Shardfall reads up to "
                f"{FORMAT}; upgrade Shardfall to open it"
            )
        return self._record(Header, 0)

    def _unstarted(self) -> InputError:
        if self.damage:
            return InputError(f"{self.path}: {self.problem}, before the game begins")
        if self.failed_to_start:
            return Unstarted(f"{self.path}: its game never began, because a script failed")
        return Unstarted(f"{self.path}: the file is incomplete: it ends before the game begins")

    @property
    def commands(self) -> int:
        """The number of the last step: 0 for a game with no command yet, and -1 for none at all."""
        return len(self._steps) - 1

    @property
    def sealed(self) -> bool:
        return self._tail == "clean" and not self.damage and bool(self._all(Seal))

    @property
    def failed_to_start(self) -> bool:
        """It holds no game, only the script error that kept one from starting."""
        return self.commands < 0 and self.sealed

    @property
    def problem(self) -> str | None:
        if self.damage:
            offset = self.frames[-1].end if self.frames else len(frames.MAGIC)
            after = f", after command {self.commands}" if self._steps else ""
            return f"record {len(self.frames) + 1} is {self.damage} (at byte {offset}{after})"
        if not self.sealed:
            return f"the file is incomplete: it breaks off after command {max(self.commands, 0)}"
        return None

    @cached_property
    def start(self) -> Start:
        try:
            return with_setup(msgspec.convert(self.header.start, Start), self.rules)
        except msgspec.ValidationError as error:
            raise self._malformed(0, error) from None

    @property
    def engines(self) -> list[Upgrade]:
        """Each engine that has played a part of this game."""
        return [Upgrade(self.header.engine, self.header.rules), *self._all(Upgrade)]

    def engine_at(self, n: int) -> Upgrade:
        """The one that last had the file before step `n` + 1."""
        return self.engines[bisect_right(self._where[KINDS[Upgrade]], self._end_of(n))]

    @property
    def other_rules(self) -> list[int]:
        return sorted({engine.rules for engine in self.engines} - {RULES_VERSION})

    @cached_property
    def failures(self) -> list[Failure]:
        return self._all(Failure)

    def check_number(self, n: int | None, option: str = "--at") -> int:
        """A command's number as the user gave it: None is the last, and -1 the one before."""
        if self.commands < 0:
            raise self._unstarted()
        if n is None:
            return self.commands
        number = self.commands + n if n < 0 else n
        if not 0 <= number <= self.commands:
            raise InputError(f"{option} {n}: {self.path} has commands 0 to {self.commands}")
        return number

    def step(self, n: int) -> Step:
        step = self._record(Step, self._steps[n])
        if step.n != n:
            raise self._malformed(self._steps[n], f"it is command {step.n}, where {n} is due")
        if not step.command or any(type(entry.get("kind")) is not str for entry in step.log):
            raise self._malformed(self._steps[n], f"it is not a whole command {n}")
        if (step.command[0] == "adopt") != (n in self._adoptions):
            raise self._malformed(self._steps[n], "an adoption and its content must stand together")
        return step

    @cached_property
    def _adoptions(self) -> dict[int, int]:
        """For each step that has new content just before it, the index of that record."""
        return {bisect_right(self._steps, index): index for index in self._where[KINDS[Mods]][1:]}

    def steps(self, first: int = 0, last: int | None = None) -> Iterator[Step]:
        return map(self.step, range(first, (self.commands if last is None else last) + 1))

    def checkpoint_after(self, n: int) -> Checkpoint | None:
        for index in range(self._steps[n] + 1, self._end_of(n)):
            if self.frames[index].kind == KINDS[Checkpoint]:
                return self._checkpoint(index)
        return None

    def _checkpoint(self, index: int) -> Checkpoint:
        checkpoint, due = self._record(Checkpoint, index), bisect_right(self._steps, index) - 1
        if checkpoint.n != due:
            cause = f"it is the checkpoint of command {checkpoint.n}, where that of {due} is due"
            raise self._malformed(index, cause)
        return checkpoint

    def state_at(self, n: int) -> State:
        """The nearest checkpoint, with the changes since."""
        checkpoints = self._where[KINDS[Checkpoint]]
        state: State = {}
        first = 0
        if position := bisect_right(checkpoints, self._end_of(n) - 1):
            index = checkpoints[position - 1]
            state, first = self._checkpoint(index).state, bisect_right(self._steps, index)
        for step in self.steps(first, n):
            self._advance(state, step)
        return state

    def _advance(self, state: State, step: Step) -> None:
        try:
            apply_changes(state, step.changes)
        except Malformed as error:
            raise self._malformed(self._steps[step.n], error) from None

    def stretches(self, last: int) -> list[range]:
        """The steps up to `last` for a search backwards: the latest first, and each stretch half as
        long as all before it. They start at checkpoints, where a state is quick to get."""
        edges = [last + 1]
        for index in reversed(self._where[KINDS[Checkpoint]]):
            start = bisect_right(self._steps, index)
            if edges[-1] - start > (last + 1 - edges[-1]) // 2:
                edges.append(start)
        return [range(start, stop) for stop, start in pairwise([*edges, 0])]

    def follow(self, state: State, n: int, wanted: records.Wanted) -> list[str]:
        """Changes the `wanted` entities of a state as step `n` does, and returns those that it
        has changed. It is much quicker than reading the whole step."""
        try:
            changes = records.some_changes(self._unpacked(Step, self._steps[n]), wanted)
            apply_changes(state, changes)
        except Malformed as error:
            raise self._malformed(self._steps[n], error) from None
        return list(changes)

    def snapshot_at(self, n: int) -> Snapshot:
        return self._checked(self.state_at(n), self.step(n))

    def history(self, first: int = 0) -> Iterator[tuple[Step, State]]:
        """Each step from `first` on, with the checked state after it."""
        state = self.state_at(first - 1) if first else {}
        for step in self.steps(first):
            self._advance(state, step)
            self._checked(state, step)
            yield step, dict(state)

    def search(self, first: int, stops: Callable[[Step, State], bool]) -> int | None:
        """The first step from `first` on at which `stops` holds. To check every state would take
        longer than playing the game again, so this checks the one at which the search ends."""
        state = self.state_at(first - 1) if first else {}
        for step in self.steps(first):
            self._advance(state, step)
            try:
                found = stops(step, state)
            except Exception:
                self._checked(state, step)  # if the state is to blame, this says so
                raise
            if found or step.n == self.commands:
                self._checked(state, step)
            if found:
                return step.n
        return None

    def _checked(self, state: State, step: Step) -> Snapshot:
        rules = self.rules_at(step.n)
        try:
            snapshot = snapshots.from_state(state, rules.components)
            if snapshots.digest(snapshot) != step.hash:
                player = f"it was last played by Shardfall {self.engines[-1].engine}"
                raise Malformed(f"its state does not match its hash ({player})")
            check_state(snapshot, rules)
        except (msgspec.ValidationError, Malformed) as error:
            raise self._malformed(self._steps[step.n], error) from None
        return snapshot

    def checked_state_at(self, n: int) -> State:
        return snapshots.to_state(self.snapshot_at(n))

    def _mods_index(self, n: int) -> int:
        records = self._where[KINDS[Mods]]
        return records[bisect_right(records, self._steps[n]) - 1] if n > 0 else records[0]

    def rules_at(self, n: int) -> Rules:
        """With the components that mods have declared by step `n`, and nothing else of theirs."""
        index = self._mods_index(n)
        if index not in self._rules_by_record:
            schemas = self._record(Mods, index).components
            if any(name in self.rules.components.named for name in schemas):
                raise self._malformed(index, "a component of a mod's has the name of the game's")
            self._rules_by_record[index] = with_components(self.rules, schemas)
        return self._rules_by_record[index]

    def readable_at(self, n: int) -> State:
        return readable(self.checked_state_at(n), self.rules_at(n))

    def mods_at(self, n: int) -> list[Mod]:
        """The content in use after step `n`. That of an adoption stands just before its step."""
        at = max((at for at in self._adoptions if at <= n), default=None)
        if at is None:
            return self._mods(self._where[KINDS[Mods]][0])
        mods = self._mods(self._adoptions[at])
        if self.step(at).command != ("adopt", content_hash(mods)):
            raise self._malformed(self._adoptions[at], f"command {at} adopted other content")
        return mods

    def all_mods(self) -> Iterator[Mod]:
        """Of each content that it has had, the latest first."""
        for n in [*reversed(self._adoptions), 0]:
            yield from self.mods_at(n) if n <= max(self.commands, 0) else ()

    def mods_before_event(self, n: int) -> list[Mod] | None:
        """The content that the event open after step `n` began on, if it has changed since."""

        def outdated(at: int) -> bool:
            return bool(snapshots.paused_in(self.state_at(at)).get("outdated"))

        if not self._adoptions or not outdated(n):
            return None
        adoptions = reversed(self._adoptions)
        return self.mods_at(
            next((at - 1 for at in adoptions if 0 < at <= n and not outdated(at - 1)), 0)
        )

    def content_at(self, n: int) -> Content:
        content = load(self.mods_at(n), recorded=True)
        if schemas_in(content.rules.components) != schemas_in(self.rules_at(n).components):
            raise self._malformed(self._mods_index(n), "its components are not those of its mods")
        return content

    def game_at(self, n: int, explain: bool = True) -> Game:
        """A game that goes on from step `n`, whichever rules it was recorded under."""
        snapshot = self.snapshot_at(n)
        content, earlier = self.content_at(n), self.mods_before_event(n)
        with self.restoring(n, snapshot, content):
            return Game(
                content, snapshot, explain, load(earlier, recorded=True) if earlier else None
            )

    @contextmanager
    def restoring(self, n: int, snapshot: Snapshot, content: Content) -> Iterator[None]:
        """Around making a game of the state after step `n`."""
        try:
            check_ids(snapshot, content)
            yield
        except Malformed as error:
            raise self._malformed(self._steps[n], error) from None
        except (KeyError, ValueError) as error:
            raise self._malformed(self._steps[n], f"its state is not a game's ({error})") from None

    def bytes_through(self, n: int) -> bytes:
        """The file up to step `n` and what belongs to it, without a seal."""
        after = self.frames[self._steps[n] : self._end_of(n)]
        ends = (frame.start for frame in after if frame.kind in (KINDS[Seal], KINDS[Mods]))
        return self.data[: next(ends, after[-1].end)]

    def _end_of(self, n: int) -> int:
        return self._steps[n + 1] if n < self.commands else len(self.frames)

    def _mods(self, index: int) -> list[Mod]:
        if self._last_mods[0] != index:
            self._last_mods = index, self._read_mods(index)
        return self._last_mods[1]

    def _read_mods(self, index: int) -> list[Mod]:
        record = self._record(Mods, index)
        mods = [
            files.from_record(texts, f"{self.path}, record {index + 1}") for texts in record.mods
        ]
        if content_hash(mods) != record.hash:
            raise self._malformed(index, "its content does not match its hash")
        game = game_among(mods)
        if (game.id if game else "") != self.header.game:
            raise self._malformed(index, "its content is that of another game")
        return mods

    def _all(self, kind: type[R]) -> list[R]:
        return [self._record(kind, index) for index in self._where[KINDS[kind]]]

    def _payload(self, index: int) -> bytes:
        frame = self.frames[index]
        return self.data[frame.body : frame.end]

    def _unpacked(self, kind: type, index: int) -> bytes:
        if kind is Step and self.header.format >= records.STREAMS_SINCE:
            return self._streams.unpack(bisect_right(self._steps, index) - 1)
        return records.inflated(kind, self._payload(index))

    def _record(self, kind: type[R], index: int) -> R:
        try:
            return records.decode(kind, self._unpacked(kind, index))
        except Malformed as error:
            raise self._malformed(index, error) from None

    def _malformed(self, index: int, cause: object) -> InputError:
        return InputError(f"{self.path}: record {index + 1} cannot be read: {cause}")
