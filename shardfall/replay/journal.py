"""Writing a run file, one whole record at a time."""

import errno
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO, FileIO
from pathlib import Path
from typing import Any, Self

import msgspec

from ecs import snapshot as snapshots
from ecs.schemas import schemas_in
from ecs.snapshot import Snapshot
from shardfall import RULES_VERSION, __version__
from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game, Start
from shardfall.mods.content import Content
from shardfall.playing.start import in_full
from shardfall.replay import own_runs
from shardfall.replay.frames import MAGIC, MAX_FRAMES
from shardfall.replay.reader import MAX_FILE, RunFile, read_bytes
from shardfall.replay.records import (
    FORMAT,
    STREAMS_SINCE,
    Checkpoint,
    Failure,
    Header,
    Mods,
    Record,
    Seal,
    Step,
    Upgrade,
    encode,
)
from shardfall.replay.states import changes_between
from shardfall.replay.streams import StreamWriter
from shardfall.support import disk
from shardfall.support.names import BASE

CHECKPOINT_EVERY = 100
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class CannotSave(ShardfallError):
    """The command has been rolled back, and the file is as it was before it."""


class Journal:
    """A game and the file that follows it. Closing it writes a checkpoint, and seals the file.

    A new file begins in memory. It goes to the disk once it holds a whole beginning, or with
    `at_close` once it is complete, which suits a tool. Until then, an old file of its name stays.
    """

    game: Game

    def __init__(self, path: Path, file: FileIO | None = None, force: bool = False) -> None:
        self.path = path
        self.commands = -1
        self.durable = False  # wait for the disk after each command, to outlast a power cut too
        self.notices: list[str] = []  # what the player should know of a file that was continued
        self.recap: list[Entry] = []  # the log of the last command before this sitting
        self._file: FileIO | BytesIO = file or BytesIO()
        self._force = force
        self._format = FORMAT  # a file keeps the one that it began with
        self._stream = StreamWriter()
        self._size = self._records = 0
        self._state: Snapshot = {}
        self._checkpoint = -1

    @classmethod
    def begin(
        cls, path: Path, content: Content, start: Start, force: bool = False, at_close: bool = False
    ) -> Self:
        """Starts a game in a new file."""
        start = in_full(start, content.definitions)
        journal = cls._new(path, force)
        game = "" if content.game == BASE else content.game
        header = Header(FORMAT, __version__, RULES_VERSION, msgspec.to_builtins(start), game)
        journal._write(MAGIC)
        journal._append(header, _mods_record(content))
        try:
            journal.game = Game(content, start)
        except ScriptError as error:
            journal.failed(("start",), error)
            journal._append(Seal(-1))
            journal._put_on_disk()
            journal._file.close()
            raise
        with journal._attaching(at_close):
            journal.applied(("start",), journal.game.opening, journal.game.snapshot())
        return journal

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Goes on in the same file, mending a torn tail. A damaged file is left as it is, and the
        game goes on in a copy of its good part."""
        with _opening(path):
            file = disk.open_locked(path)
        try:
            run = RunFile(path, read_bytes(path, file))
            if not run.damage:
                return cls(path, file)._go_on(run, run.check_number(None))
        except BaseException:
            file.close()
            raise
        file.close()
        journal = cls.fork(run, run.check_number(None), free_name(path, "recovered"))
        if own_runs.has(path):
            own_runs.add(journal.path)
        return journal

    @classmethod
    def fork(
        cls, run: RunFile, n: int, path: Path, force: bool = False, at_close: bool = False
    ) -> Self:
        """Goes on from step `n` in a new file."""
        if path.exists() and run.path.exists() and path.samefile(run.path):
            raise InputError(f"{path}: a fork needs a file of its own")
        return cls._new(path, force)._go_on(run, n, at_close)

    @classmethod
    def _new(cls, path: Path, force: bool) -> Self:
        with _opening(path):
            disk.check_free(path, force)
        return cls(path, force=force)

    def _go_on(self, run: RunFile, n: int, at_close: bool = False) -> Self:
        self.game, self._format = run.game_at(n), run.header.format
        with self._attaching(at_close):
            self.commands, self._state = n, self.game.snapshot()
            self._checkpoint = n if run.checkpoint_after(n) else -1
            self.recap = run.step(n).log
            kept = run.bytes_through(n)
            self._records = sum(1 for frame in run.frames if frame.end <= len(kept))
            if run.problem and n == run.commands:
                copied = f"it is left as it is, and the run goes on in {self.path}"
                remedy = "mended" if self._on_disk else copied
                self.notices.append(f"{run.path}: {run.problem}; {remedy}")
            if run.engine_at(n).rules != RULES_VERSION:
                self.notices.append(
                    "the engine's rules have changed since this run was last played"
                )
            if self._on_disk:
                self._cut_to(len(kept))
            else:
                self._write(kept)
            if run.engine_at(n) != Upgrade(__version__, RULES_VERSION):
                self._append(Upgrade(__version__, RULES_VERSION))
        return self

    @contextmanager
    def _attaching(self, at_close: bool) -> Iterator[None]:
        """Around writing the beginning, after which the file follows the game."""
        try:
            yield
            if not at_close:
                self._put_on_disk()
        except BaseException:
            self._let_go()
            raise
        self.game.observer = self

    @property
    def _on_disk(self) -> bool:
        return not isinstance(self._file, BytesIO)

    def _put_on_disk(self) -> None:
        if isinstance(self._file, BytesIO):
            with _opening(self.path):
                self._file = disk.create(self.path, self._file.getvalue(), self._force)
            own_runs.discard(self.path)  # it may have replaced one

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """A tool's file may end where its game fails, but not where the tool was cut short."""
        cut_short = isinstance(error, CannotSave) or not isinstance(error, ShardfallError | None)
        if cut_short and not self._on_disk:
            self._let_go()
        self.close()

    def close(self) -> None:
        if self._file.closed:
            return
        try:
            records: list[Record] = [Seal(self.commands)]
            if self._checkpoint != self.commands:
                records.insert(0, self._checkpoint_record(self.commands, self._state))
            self._append(*records)
            self._put_on_disk()
        finally:
            self._let_go()

    def _let_go(self) -> None:
        self._file.close()
        self.game.close()

    def applied(self, command: Command, log: list[Entry], state: Snapshot) -> None:
        n = self.commands + 1
        changes: Any = changes_between(self._state, state, self._format)
        step = Step(n, command, log, changes, hash=snapshots.digest(state))
        records: list[Record] = [step]
        if command[0] == "adopt":
            records.insert(0, _mods_record(self.game.content))
        if due := n % CHECKPOINT_EVERY == 0:
            records.append(self._checkpoint_record(n, state))
        self._append(*records)
        self.commands, self._state = n, state
        self._checkpoint = n if due else self._checkpoint

    def failed(self, command: Command, error: ScriptError) -> None:
        if command[0] != "adopt":  # that content never became the run's
            self._append(
                Failure(
                    after=self.commands,
                    command=command,
                    message=error.message,
                    at=error.at,
                    traceback=error.traceback,
                    limit=error.limit,
                )
            )

    def copy_to(self, path: Path) -> None:
        """A sealed copy of the file as it stands, such as one that ends in an error."""
        self._file.seek(0)
        data = self._file.read() + encode(Seal(self.commands))
        disk.create(path, data, replace=False).close()

    def _checkpoint_record(self, n: int, state: Snapshot) -> Checkpoint:
        entities: Any = ((entity, snapshots.unpack_entity(data)) for entity, data in state.items())
        return Checkpoint(n, entities)

    def _append(self, *records: Record) -> None:
        try:
            self._write(self._encoded(records))
        except BaseException:
            self._stream.restart()
            raise
        self._records += len(records)

    def _encoded(self, records: tuple[Record, ...]) -> bytes:
        pack_step = self._stream.pack if self._format >= STREAMS_SINCE else zlib.compress
        try:
            if self._records + len(records) > MAX_FRAMES:
                raise OSError(0, f"a run file may have {MAX_FRAMES} records at most")
            return b"".join(encode(record, pack_step) for record in records)
        except OSError as error:
            raise CannotSave(f"{self.path}: cannot save: {error.strerror}") from None

    def _write(self, data: bytes) -> None:
        try:
            if self._size + len(data) > MAX_FILE:
                raise OSError(0, f"a run file may be {MAX_FILE >> 20} MB at most")
            disk.write_all(self._file, data)
            if self.durable:
                disk.sync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._cut_to(self._size)
            complaint = f"{self.path}: cannot save: {error.strerror}"
            if self._on_disk:
                complaint += f". All up to command {self.commands} is safe"
            if error.errno in _NO_ROOM:
                complaint += ": make room, then use play --continue"
            raise CannotSave(complaint) from None
        self._size += len(data)

    def _cut_to(self, size: int) -> None:
        self._size = self._file.seek(size)
        self._file.truncate()


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    """Tells a disk that fails from a path that will not do."""
    try:
        yield
    except OSError as error:
        if error.errno in (*_NO_ROOM, errno.EIO):
            raise CannotSave(
                f"{path}: cannot save: {error.strerror}; nothing was written"
            ) from None
        raise InputError(f"{path}: {error.strerror}") from None


def _mods_record(content: Content) -> Mods:
    return Mods(
        content.hash, [mod.files for mod in content.mods], schemas_in(content.rules.components)
    )


def free_name(path: Path, tag: str) -> Path:
    """`run-tag.shard`, or `run-tag-2.shard` if that is taken."""
    free, number = path.with_name(f"{path.stem}-{tag}.shard"), 1
    while free.exists():
        number += 1
        free = path.with_name(f"{path.stem}-{tag}-{number}.shard")
    return free
