"""Writing a run file, one whole record at a time."""

import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

import msgspec

from ecs import snapshot as snapshots
from ecs.snapshot import Snapshot
from shardfall import RULES_VERSION, __version__
from shardfall.errors import InputError, ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game, Start
from shardfall.mods.content import Content
from shardfall.replay.frames import MAGIC, MAX_FRAMES
from shardfall.replay.reader import MAX_FILE, RunFile, read_bytes
from shardfall.replay.records import (
    FORMAT,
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

CHECKPOINT_EVERY = 100


class CannotSave(ShardfallError):
    """The command has been rolled back, and the file is as it was before it."""


class Journal:
    """A game and the file that follows it. Closing it writes a checkpoint, and seals the file."""

    game: Game

    def __init__(self, path: Path, file: FileIO) -> None:
        self.path = path
        self.commands = -1
        self.durable = False  # wait for the disk after each command, to outlast a power cut too
        self.notices: list[str] = []  # what the player should know of a file that was continued
        self.recap: list[Entry] = []  # the log of the last command before this sitting
        self._file = file
        self._size = self._records = 0
        self._state: Snapshot = {}
        self._checkpoint = -1

    @classmethod
    def begin(cls, path: Path, content: Content, start: Start, force: bool = False) -> Self:
        """Starts a game in a new file."""
        try:
            start.seed.encode()
        except UnicodeError:
            raise InputError("the seed has bytes in it that are not text; type another") from None
        journal = cls(path, _open_new(path, force))
        header = Header(FORMAT, __version__, RULES_VERSION, msgspec.to_builtins(start))
        try:
            journal._write(MAGIC)
            journal._append(header, _mods_record(content))
            try:
                journal.game = Game(content, start)
            except ScriptError as error:
                journal.failed(("start",), error)
                journal._append(Seal(-1))
                raise
            journal.applied(("start",), journal.game.opening, journal.game.snapshot())
        except BaseException:
            journal._file.close()
            raise
        journal.game.observer = journal
        return journal

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Goes on in the same file, mending a torn tail. A damaged file is left as it is, and the
        game goes on in a copy of its good part."""
        file = _open_locked(path, os.O_RDWR)
        try:
            run = RunFile(path, read_bytes(path, file))
            if run.tail != "damaged":
                return cls(path, file)._go_on(run, run.check_number(None), copy=False)
        except BaseException:
            file.close()
            raise
        file.close()
        return cls.fork(run, run.check_number(None), free_name(path, "recovered"))

    @classmethod
    def fork(cls, run: RunFile, n: int, path: Path, force: bool = False) -> Self:
        """Goes on from step `n` in a new file."""
        if path.exists() and run.path.exists() and path.samefile(run.path):
            raise InputError(f"{path}: a fork needs a file of its own")
        file = _open_new(path, force)
        try:
            return cls(path, file)._go_on(run, n, copy=True)
        except BaseException:
            file.close()
            path.unlink(missing_ok=True)
            raise

    def _go_on(self, run: RunFile, n: int, copy: bool) -> Self:
        self.game = run.game_at(n)
        self.commands, self._state = n, self.game.snapshot()
        self._checkpoint = n if run.checkpoint_after(n) else -1
        kept = run.bytes_through(n)
        self._records = sum(frame.end <= len(kept) for frame in run.frames)
        if copy:
            self._write(kept)
        else:
            self._size = self._file.truncate(len(kept))
        if run.engine_at(n) != Upgrade(__version__, RULES_VERSION):
            self._append(Upgrade(__version__, RULES_VERSION))
        self.recap = run.step(n).log
        if run.problem and n == run.commands:
            remedy = (
                f"it is left as it is, and the run goes on in {self.path}" if copy else "mended"
            )
            self.notices.append(f"{run.path}: {run.problem}; {remedy}")
        if run.engine_at(n).rules != RULES_VERSION:
            self.notices.append("the engine's rules have changed since this run was last played")
        self.game.observer = self
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._file.closed:
            return
        try:
            due = self._checkpoint != self.commands
            self._append(
                *[self._checkpoint_record(self.commands, self._state)] * due, Seal(self.commands)
            )
        finally:
            self._file.close()
            self.game.close()

    def applied(self, command: Command, log: list[Entry], state: Snapshot) -> None:
        n = self.commands + 1
        step = Step(n, command, log, changes_between(self._state, state), snapshots.digest(state))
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
            self._append(Failure(self.commands, command, error.message, error.at, error.traceback))

    def copy_to(self, path: Path) -> None:
        """A sealed copy of the file as it stands, such as one that ends in an error."""
        self._file.seek(0)
        with _open_new(path, force=False) as copy:
            Journal(path, copy)._write(self._file.readall() + encode(Seal(self.commands)))

    def _checkpoint_record(self, n: int, state: Snapshot) -> Checkpoint:
        return Checkpoint(n, snapshots.to_state(state))

    def _append(self, *records: Record) -> None:
        try:
            if self._records + len(records) > MAX_FRAMES:
                raise OSError(0, f"a run file may have {MAX_FRAMES} records at most")
            data = b"".join(map(encode, records))
        except OSError as error:
            raise CannotSave(f"{self.path}: cannot save: {error.strerror}") from None
        self._write(data)
        self._records += len(records)

    def _write(self, data: bytes) -> None:
        file, rest = self._file, memoryview(data)
        try:
            if self._size + len(data) > MAX_FILE:
                raise OSError(0, f"a run file may be {MAX_FILE >> 20} MB at most")
            file.seek(self._size)
            while rest:
                rest = rest[file.write(rest) :]
            if self.durable:
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                file.truncate(self._size)
            raise CannotSave(
                f"{self.path}: cannot save: {error.strerror}. All up to command "
                f"{max(self.commands, 0)} is safe: make room, then use play --continue"
            ) from None
        self._size += len(data)


def _mods_record(content: Content) -> Mods:
    return Mods(content.hash, [mod.files for mod in content.mods])


def free_name(path: Path, tag: str) -> Path:
    """`run-tag.shard`, or `run-tag-2.shard` if that is taken."""
    number = 1
    while (
        free := path.with_name(f"{path.stem}-{tag}{f'-{number}' * (number > 1)}.shard")
    ).exists():
        number += 1
    return free


def _open_new(path: Path, force: bool) -> FileIO:
    with suppress(OSError):  # opening will say what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    file = _open_locked(path, os.O_RDWR | os.O_CREAT)
    if os.fstat(file.fileno()).st_size:
        if not force:
            file.close()
            raise InputError(f"{path} exists already; choose another name, or add --force")
        file.truncate(0)
    return file


def _open_locked(path: Path, flags: int) -> FileIO:
    """The system drops the lock when the process ends, however it ends."""
    try:
        file = FileIO(os.open(path, flags | getattr(os, "O_BINARY", 0), 0o666), "r+")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(MAX_FILE + 1)  # Windows locks out readers too, so lock a byte past any data
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise InputError(
            f"{path} is being played by another process; quit that one first"
        ) from None
    return file
