"""Writing files safely. Each appears whole or not at all, and never replaces a save in use.

The bytes go to a hidden draft beside the target, which is synced and only then given its name.
A game holds a lock on its save. The system drops that when the process ends, however it ends.
"""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from shardfall.errors import InputError

# Windows locks out readers too, so the lock is on a byte past the end of the largest run file.
_LOCKED_BYTE = (512 << 20) + 1
# A name such as /dev/stdout stands for a stream, even while that leads to a plain file.
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
_CANNOT_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)


class InUse(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is being played by another process; quit that one first")


def write_whole(path: Path, data: bytes) -> None:
    """Makes the file and its folders, or replaces it. Raises OSError or InUse, and then the old
    file is as it was."""
    create(path, data, replace=True).close()


def create(path: Path, data: bytes, replace: bool) -> FileIO:
    """As `write_whole`, but the file stays open at its end, and locked. Without `replace`, only an
    empty file may have the name already."""
    with _errors_about(path):
        if _is_stream(path):
            with _closed_on_failure(FileIO(path, "a")) as stream:
                write_all(stream, data)
                return stream
        file = _create_from_draft(path, data, replace)
        if not file.closed:
            return file
        with _closed_on_failure(open_locked(path)) as reopened:
            if reopened.readall() != data:  # another process took the name meanwhile
                raise InUse(path)
            return reopened


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Writes all of these files or none, into a folder that is new or has none of their names."""
    with _errors_about(folder):
        target = _real(folder)
        exists = target.exists()
        draft = _draft_in(target if exists else target.parent)
        try:
            for name, data in files.items():
                write_whole(draft / name, data)
            if exists:  # it may be somebody's working folder, so it has to stay
                _move_all(draft, target)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        _sync_folder(draft.parent)


def open_locked(path: Path, flags: int = 0) -> FileIO:
    """Opens a file to read and write, unless a game holds it."""
    descriptor = os.open(path, os.O_RDWR | flags | getattr(os, "O_BINARY", 0), 0o666)
    with _closed_on_failure(FileIO(descriptor, "r+")) as file:
        _lock(file, path)
        if not os.path.samestat(os.fstat(descriptor), path.stat()):
            raise InUse(path)  # it was replaced between opening and locking
        return file


def check_free(path: Path, replace: bool) -> None:
    """Raises what `create` would about a file that is there now, to spare work done in vain."""
    if path.is_file() and not _is_stream(path):
        _claim(path, replace).close()


def write_all(file: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def sync(descriptor: int) -> None:
    """Waits until the disk itself has the file."""
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every file system can go further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise


def _create_from_draft(path: Path, data: bytes, replace: bool) -> FileIO:
    """On Windows, the file comes back closed."""
    target = _real(path)
    draft = _draft_in(target.parent)
    try:
        with _closed_on_failure(FileIO(draft, "x+")) as file:
            _lock(file, path)
            with suppress(OSError):  # there is no old file, or this disk has no modes
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            write_all(file, data)
            sync(file.fileno())
            _close_for_renaming(file)
            try:
                os.link(draft, target)  # of two processes that race for a name, only one gets it
            except OSError:  # the name is taken, or this disk has no hard links
                _rename_over(draft, path, replace)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)
    return file


def _rename_over(draft: Path, path: Path, replace: bool) -> None:
    """Holds the lock of the old file meanwhile, or else that of an empty one made for this."""
    target = _real(path)
    made = not target.exists()
    with _claim(path, replace) as old:
        _close_for_renaming(old)
        try:
            draft.replace(target)
        except OSError:
            if made and not target.stat().st_size:
                target.unlink()
            raise


def _claim(path: Path, replace: bool) -> FileIO:
    with _closed_on_failure(open_locked(path, os.O_CREAT)) as file:
        if os.fstat(file.fileno()).st_size and not replace:
            raise InputError(f"{path} exists already; choose another name, or add --force")
        return file


def _lock(file: FileIO, path: Path) -> None:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InUse(path) from None
    except OSError:
        pass  # this file system has no locks, which is no reason not to play


def _close_for_renaming(file: FileIO) -> None:
    """Windows neither renames nor replaces an open file. That also guards one that a game holds."""
    if sys.platform == "win32":
        file.close()


def _move_all(source: Path, target: Path) -> None:
    with ExitStack() as undo:
        pairs = [(entry, target / entry.name) for entry in sorted(source.iterdir())]
        for entry, place in pairs:  # it grows by what goes into folders that are there already
            if entry.is_dir() and place.is_dir():
                pairs += [(inner, place / inner.name) for inner in sorted(entry.iterdir())]
            else:
                undo.callback(entry.rename(place).rename, entry)
        undo.pop_all()


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows, for one, cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def _is_stream(path: Path) -> bool:
    """A device or a pipe is written to, and never replaced."""
    return path.exists() and (not path.is_file() or path.parent in _STREAM_FOLDERS)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError at a loop of links


def _draft_in(folder: Path) -> Path:
    with suppress(FileExistsError):  # a plain file is in the way, as opening the draft will say
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f".shardfall-{os.urandom(6).hex()}.part"


@contextmanager
def _closed_on_failure(file: FileIO) -> Iterator[FileIO]:
    try:
        yield file
    except BaseException:
        file.close()
        raise


@contextmanager
def _errors_about(path: Path) -> Iterator[None]:
    """An error names the file that was asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
