"""Files appear whole or not at all. Other systems' ways are played by mocks."""

import errno
import os
import stat
import sys
from io import FileIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from kit.files import everything

from shardfall.errors import InputError
from shardfall.support import disk

fcntl = pytest.importorskip("fcntl")
FILE = Path("file")


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def windows(monkeypatch):
    """Locks by msvcrt, and no renaming, replacing or deleting of a file that is open."""
    opened = []

    class Tracked(FileIO):
        def __init__(self, *args):
            super().__init__(*args)
            opened.append(self)

    def unless_open(function):
        def guarded(*paths):
            held = [os.fstat(file.fileno()) for file in opened if not file.closed]
            for path in filter(Path.exists, paths):
                if any(os.path.samestat(path.stat(), each) for each in held):
                    failing(errno.EACCES)()
            return function(*paths)

        return guarded

    def locking(descriptor, mode, length):
        assert os.lseek(descriptor, 0, os.SEEK_CUR) > 512 << 20
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            failing(errno.EACCES)()

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(disk, "FileIO", Tracked)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, unless_open(getattr(Path, name)))


@pytest.fixture(params=["posix", "no hard links", "windows"])
def any_system(request, monkeypatch):
    if request.param == "windows":
        request.getfixturevalue("windows")
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))


def test_a_file_is_made_replaced_and_held(any_system):
    disk.write_whole(FILE, b"old")
    with pytest.raises(InputError, match="exists already"):
        disk.create(FILE, b"new", replace=False)
    with disk.create(FILE, b"new", replace=True) as file:
        file.write(b"er")
        with pytest.raises(disk.InUse):
            disk.write_whole(FILE, b"other")
        with pytest.raises(disk.InUse):
            disk.open_locked(FILE)
    assert everything() == {"file": b"newer"}


@pytest.mark.parametrize("old", [{}, {"file": b"old"}], ids=["new", "replacing"])
@pytest.mark.parametrize("step", ["shardfall.support.disk.write_all", "os.fsync", "os.replace"])
def test_a_failure_leaves_all_as_it_was(any_system, monkeypatch, step, old):
    if old:
        FILE.write_bytes(b"old")
    monkeypatch.setattr(os, "link", failing(errno.ENOSPC))
    monkeypatch.setattr(step, failing(errno.ENOSPC))
    with pytest.raises(OSError, match="No space left on device: 'file'"):
        disk.write_whole(FILE, b"new")
    assert everything() == old


@pytest.mark.parametrize("replace", [False, True])
def test_of_two_that_start_on_one_name_the_first_to_finish_keeps_it(any_system, replace):
    rivals = []

    def let_a_rival_in(_):
        patch.undo()
        rivals.append(disk.create(FILE, b"rival", replace))

    with pytest.MonkeyPatch.context() as patch, pytest.raises(disk.InUse):
        patch.setattr(disk, "sync", let_a_rival_in)
        disk.create(FILE, b"mine", replace)
    rivals[0].close()
    assert everything() == {"file": b"rival"}


def test_a_file_that_is_replaced_before_its_lock_is_taken_is_not_played(monkeypatch):
    def replace_first(*_):
        monkeypatch.setattr(fcntl, "flock", flock)
        disk.write_whole(FILE, b"rival")

    flock = fcntl.flock
    FILE.write_bytes(b"old")
    monkeypatch.setattr(fcntl, "flock", replace_first)
    with pytest.raises(disk.InUse):
        disk.open_locked(FILE)


def test_on_windows_a_rival_between_renaming_and_reopening_is_noticed(windows, monkeypatch):
    monkeypatch.setattr(disk, "_sync_folder", lambda _: FILE.write_bytes(b"rival"))
    with pytest.raises(disk.InUse):
        disk.create(FILE, b"mine", replace=True)


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS])
def test_a_file_system_without_locks(monkeypatch, number):
    monkeypatch.setattr(fcntl, "flock", failing(number))
    disk.write_whole(FILE, b"old")
    disk.write_whole(FILE, b"new")
    with disk.open_locked(FILE) as file:
        assert file.read() == b"new"


def test_the_mode_and_a_link_stay():
    disk.write_whole(Path("far/real"), b"old")
    Path("far/real").chmod(0o640)
    FILE.symlink_to("far/real")
    disk.write_whole(FILE, b"new")
    assert FILE.is_symlink() and stat.S_IMODE(FILE.stat().st_mode) == 0o640
    assert everything() == {"far": False, "far/real": b"new", "file": b"new"}


def test_a_pipe_is_written_to_and_stays():
    os.mkfifo(FILE)
    with FileIO(os.open(FILE, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        disk.write_whole(FILE, b"through")
        assert reader.read(99) == b"through" and FILE.is_fifo()


def test_a_stream_that_leads_to_a_plain_file_is_added_to():
    with FILE.open("ab", buffering=0) as stream:
        stream.write(b"one ")
        disk.write_whole(Path(f"/dev/fd/{stream.fileno()}"), b"two ")
        stream.write(b"three")
    assert FILE.read_bytes() == b"one two three"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("file/a", "Not a directory"), ("file/a/b", "Not a directory"), (".", "Is a directory")],
)
def test_the_error_has_the_real_cause(name, cause):
    FILE.touch()
    with pytest.raises(OSError, match=cause):
        disk.write_whole(Path(name), b"")


@pytest.mark.parametrize(
    ("platform", "can_fully", "call"),
    [("linux", True, "fsync"), ("darwin", True, "full"), ("darwin", False, "fsync")],
)
def test_the_draft_is_synced_and_then_its_folder(monkeypatch, platform, can_fully, call):
    calls = []

    def noting(name):
        def note(descriptor, *_):
            calls.append((name, stat.S_ISDIR(os.fstat(descriptor).st_mode), FILE.exists()))

        return note

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", noting("full") if can_fully else failing(errno.ENOTSUP))
    monkeypatch.setattr(os, "fsync", noting("fsync"))
    disk.write_whole(FILE, b"new")
    assert calls == [(call, False, False), (call, True, True)]


def test_a_file_system_that_cannot_sync(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    disk.write_whole(FILE, b"new")
    assert everything() == {"file": b"new"}


def test_a_folder_that_is_there_gets_all_its_files_or_none():
    disk.write_whole(Path("mod/b/taken"), b"")
    before = everything()
    with pytest.raises(OSError, match="mod"):
        disk.write_folder(Path("mod"), {"a": b"1", "b/c": b"2", "b/taken/d": b"3"})
    assert everything() == before
    disk.write_folder(Path("mod"), {"a": b"1", "d/e": b"2"})
    assert everything() == before | {"mod/a": b"1", "mod/d": False, "mod/d/e": b"2"}
