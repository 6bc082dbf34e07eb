"""What each command that writes a file does when it cannot, or must not."""

import errno
import os
import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from kit.bog import DUEL, place, write_bog
from kit.cli import shardfall
from kit.files import everything
from kit.runfiles import framed, record, record_duel, verified

from shardfall.mods import packing
from shardfall.mods.files import read_mod
from shardfall.replay import saves
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.support import disk

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX")
WRITERS = [
    "play --force --record",
    "play --continue duel.shard --force --record",
    "battle duel.toml --mod bog --force --record",
    "event bog:pool --mod bog --force --record",
    "replay fork duel.shard --force -o",
    "replay shrink duel.shard --when saw('hit') --force -o",
    "replay export duel.shard --force -o",
    "replay import duel.jsonl --force -o",
    "sim duel.toml --mod bog -n 1 --jobs 1 --report",
    "mod pack bog -o",
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHARDFALL_HOME", str(tmp_path_factory.mktemp("home")))
        duel = record_duel(folder / "duel.shard")
        shardfall("replay", "export", duel, "-o", folder / "duel.jsonl")
    record(folder / "run.shard")
    return folder


@pytest.fixture(autouse=True)
def folder(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "work"))


@contextmanager
def room_for(size):
    """As `ulimit -f`. Python ignores the signal that comes with the error."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("command", [*WRITERS, "replay shrink duel.shard --force --test"])
def test_a_save_in_use_is_never_replaced(command):
    before = everything()
    with disk.open_locked(Path("run.shard")):
        said = shardfall(*command.split(), "run.shard", status=2)
    assert "run.shard is being played by another process" in said.err
    assert everything() == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_the_old_file(command):
    before = everything()
    with room_for(500):
        said = shardfall(*command.split(), "run.shard", status=1)
    assert "run.shard" in said.err and "File too large" in said.err and "safe" not in said.err
    assert everything() == before


def test_a_tool_replaces_nothing_until_its_file_is_complete():
    before = everything()
    with room_for(Path("duel.shard").stat().st_size - 1):
        shardfall("replay", "import", "duel.jsonl", "--force", "-o", "run.shard", status=1)
    run = read_run(Path("duel.shard"))
    with (
        pytest.raises(KeyboardInterrupt),
        Journal.fork(run, 1, Path("run.shard"), force=True, at_close=True),
    ):
        raise KeyboardInterrupt
    assert everything() == before


@pytest.mark.parametrize("place", ["frost", "empty"])
def test_a_new_mod_appears_whole_or_not_at_all(place):
    Path("empty").mkdir()
    before = everything()
    with room_for(5000):
        assert f"{place}: File too large" in shardfall("mod", "new", place, status=1).err
    assert everything() == before


@needs_posix
def test_play_needs_no_locks(monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    shardfall("play", "--record", "a.shard", stdin="1\n")
    shardfall("play", "--continue", stdin="1\n")
    assert verified("a.shard")["commands"] == 2


@needs_posix
def test_a_run_may_be_recorded_to_nowhere():
    shardfall("play", "--record", os.devnull, stdin="1\n")
    assert Path(os.devnull).is_char_device()


@pytest.fixture
def read_only_home(home, monkeypatch):
    mkdir = os.mkdir

    def refuse(path, *rest):
        if Path(path) == home:
            raise OSError(errno.EROFS, "Read-only file system", str(path))
        mkdir(path, *rest)

    monkeypatch.setattr(os, "mkdir", refuse)


def test_a_read_only_home_is_named_as_that(read_only_home):
    assert "Read-only file system" in shardfall("play", status=2).err
    said = shardfall("play", "--continue", "run.shard")
    assert "Go on with: shardfall play --continue run.shard" in said.out


def test_a_script_error_says_why_it_has_no_copy(read_only_home):
    typed = "grant event bog:plank\n1\n"
    said = shardfall("play", "--continue", "run.shard", "--dev", stdin=typed)
    assert "No copy of the run could be kept" in said.err and "Read-only file system" in said.err


def test_sim_keeps_its_results_and_its_report_without_its_run_files(read_only_home):
    Path("duel.toml").write_text(DUEL.replace("training_dummy", "bog:wisp"), encoding="utf-8")
    options = "--mod bog -n 2 --jobs 1 --report a.html --json"
    said = shardfall("sim", "duel.toml", *options.split(), status=2)
    assert said.json["files"] == [] and Path("a.html").exists()
    assert "Read-only file system" in said.err and place("nobody") in said.err


def test_sim_prints_its_results_if_it_is_stopped_among_its_files(monkeypatch):
    monkeypatch.setattr(disk, "create", lambda *_: signal.default_int_handler(0, None))
    options = "--mod bog -n 2 --jobs 1 --save 1"
    assert "Results:" in shardfall("sim", "duel.toml", *options.split(), status=1).out


def two_saves(spoil):
    older, newer = saves.new_save().with_name("older.shard"), saves.new_save()
    disk.write_whole(older, Path("run.shard").read_bytes())
    os.utime(older, (1, 1))
    newer.write_bytes(spoil(older.read_bytes()))
    return older, newer


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "record 2 is damaged"),
        (lambda data: data[:999], "incomplete"),
        (lambda data: b"junk", "not a Shardfall run file"),
        (lambda data: data[:8] + framed(b"H", {"format": 99}), "upgrade Shardfall"),
    ],
)
def test_continue_stops_at_a_newer_save_that_cannot_be_read(spoil, cause):
    older, newer = two_saves(spoil)
    error = shardfall("play", "--continue", status=2).err
    assert f"{newer}: " in error and cause in error and f"--continue {older}" in error
    assert older.stat().st_mtime == 1


def test_continue_passes_over_a_game_that_never_started():
    failure = {"after": -1, "command": ["start"], "message": "", "at": "", "traceback": []}
    ending = framed(b"F", failure) + framed(b"Z", {"commands": -1})
    beginning = read_run(Path("run.shard")).frames[1].end
    older, _ = two_saves(lambda data: data[:beginning] + ending)
    assert saves.latest_unfinished() == older


def test_install_on_a_disk_that_ignores_case(home, monkeypatch):
    """There, the old Bog.zip and the new bog.zip are one file, as two hard links are here."""
    old, pack = home / "mods" / "Bog.zip", packing.pack
    pack(read_mod(Path("bog")), old)

    def pack_ignoring_case(mod, target):
        pack(mod, old)
        target.hardlink_to(old)

    monkeypatch.setattr(packing, "pack", pack_ignoring_case)
    shardfall("mod", "install", "bog")
    assert old.exists()


@needs_posix
def test_install_leaves_alone_what_an_installed_link_led_to(home):
    shardfall("mod", "pack", "bog", "-o", "mine.zip")
    (home / "mods").mkdir(parents=True)
    (home / "mods" / "bog.zip").symlink_to(Path("mine.zip").resolve())
    shardfall("mod", "install", write_bog(Path("bog"), version="2.0.0"))
    assert read_mod(Path("mine.zip")).manifest.version == "1.0.0"
    assert read_mod(home / "mods" / "bog.zip").manifest.version == "2.0.0"
