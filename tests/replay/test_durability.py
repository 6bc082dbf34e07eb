"""Files that are cut, damaged, shared, full, or from another version."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from kit.bog import POOL
from kit.cli import shardfall, spawn
from kit.files import ROOT
from kit.runfiles import gold, open_journal, record, rewrite, verified
from kit.runs import do

from shardfall import RULES_VERSION
from shardfall.errors import InputError
from shardfall.replay.journal import CannotSave, Journal
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.records import FORMAT

PLAY_FOR_EVER = """
import sys
from pathlib import Path
from shardfall.bots import RandomBot
from shardfall.replay.journal import Journal

journal, bot = Journal.resume(Path(sys.argv[1])), RandomBot(sys.argv[2])
while True:
    journal.game.apply(bot.choose(journal.game))
    print(journal.commands, journal.game.hash, flush=True)
"""


def step_ends(run):
    return [frame.end for frame in run.frames if frame.kind == b"S"]


def test_killing_the_process_loses_no_command_that_was_seen(run):
    dice = Random(5)
    for life in range(4):
        command = [sys.executable, "-c", PLAY_FOR_EVER, run, str(life)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as child:
            seen = [child.stdout.readline() for _ in range(dice.randint(1, 60))]
            time.sleep(dice.random() / 200)
            child.kill()
            seen += child.stdout.readlines()
        n, digest = [line for line in seen if line.endswith("\n")][-1].split()
        assert read_run(run).step(int(n)).hash == digest
        assert "incomplete" in read_run(run).problem
    assert "mended" in shardfall("play", "--continue", run).err
    assert verified(run)["commands"] >= int(n)


@pytest.mark.parametrize("padding", [b"", bytes(4096)], ids=["cut", "zero-filled"])
def test_a_file_cut_at_any_byte_keeps_its_whole_records(run, padding):
    whole = read_run(run)
    ends = step_ends(whole)
    for size in range(ends[-3], len(whole.data)):
        data = whole.data[:size] + padding
        cut = RunFile(run, data)
        # Zeros may happen to be the very bytes that were cut off.
        assert cut.commands == sum(data[:end] == whole.data[:end] for end in ends) - 1
        assert "incomplete" in cut.problem

    for size in (ends[-2] - 9, ends[-2], ends[-2] + 1, ends[-2] + 20, len(whole.data) - 1):
        run.write_bytes(whole.data[:size] + padding)
        said = shardfall("replay", "verify", run, status=1)
        assert "incomplete" in said.out and "verified" not in said.out
        with Journal.resume(run) as journal:
            do(journal.game, *POOL[journal.commands - 7 :])
        assert verified(run)["hash"] == whole.step(12).hash


def test_a_file_cut_before_its_game_begins_is_incomplete(run):
    whole = read_run(run)
    header, mods = whole.frames[:2]
    for size in (*range(header.end + 2), mods.end - 1, mods.end, mods.end + 5):
        run.write_bytes(whole.data[:size])
        said = shardfall("replay", "verify", run, status=1)
        assert "incomplete" in said.out + said.err
    assert "incomplete" in shardfall("play", "--continue", run, status=1).err


def test_no_flipped_bit_goes_unnoticed(run):
    whole = read_run(run)
    victim = next(frame for frame in whole.frames if frame.end == step_ends(whole)[10])
    for bit in range(8 * victim.start, 8 * victim.end, 3):
        data = bytearray(whole.data)
        data[bit // 8] ^= 1 << bit % 8
        damaged = RunFile(run, bytes(data))
        assert damaged.commands == 9
        assert f"record {whole.frames.index(victim) + 1} is damaged" in damaged.problem


def test_a_damaged_file_is_left_alone_and_its_good_part_goes_on(run):
    data = bytearray(run.read_bytes())
    data[step_ends(read_run(run))[9] + 20] ^= 1
    run.write_bytes(data)
    assert "damaged" in shardfall("replay", "verify", run, status=1).out
    shown = shardfall("replay", "show", run)
    assert "#9 choose 1" in shown.out and "after command 9" in shown.err
    assert "run-recovered.shard" in shardfall("play", "--continue", run).err
    assert verified("run-recovered.shard")["commands"] == 9
    assert run.read_bytes() == data


def test_a_file_copied_as_text_says_so(run):
    run.write_bytes(run.read_bytes().replace(b"\r\n", b"\n"))
    assert "line ends" in shardfall("replay", "show", run, status=2).err


def test_a_crystal_swap_is_kept_though_no_turn_passed(tmp_path):
    with open_journal(tmp_path / "a.shard") as journal:
        journal.game.apply(next(c for c in journal.game.legal() if c[0] == "detach"))
        on_disk = read_run(journal.path)
        assert on_disk.checked_state_at(on_disk.commands) == journal.game.peek()
        assert on_disk.step(8).command[0] == "detach"


def test_quitting_at_each_prompt_of_an_event(run, tmp_path):
    path = record(tmp_path / "b.shard")
    before = gold(path)
    for n, command in enumerate(POOL):
        with Journal.resume(path) as journal:
            do(journal.game, command)
            prompt = journal.game.prompt, journal.game.choices()
        with Journal.resume(path) as journal:
            assert (journal.game.prompt, journal.game.choices()) == prompt
        if n < 3:  # the battle is not won yet
            assert gold(path) == before + 7
    assert verified(path)["hash"] == verified(run)["hash"]


def test_a_second_process_is_refused(run):
    with Journal.resume(run) as journal:
        with spawn("play", "--continue", run) as child:
            _, err = child.communicate()
        assert child.returncode == 2 and "another process" in err
        assert "another process" in shardfall("play", "--record", run, "--force", status=2).err
        assert "#12" in shardfall("replay", "show", run).out
        do(journal.game, "grant gold 1")
    assert verified(run)["commands"] == 13


def test_a_full_disk_stops_the_run_and_loses_nothing(run):
    resource = pytest.importorskip("resource")
    room = run.stat().st_size + 3000

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with spawn("play", "--continue", run, "--bot", "random", preexec_fn=limit) as child:
        _, err = child.communicate()
    saved = read_run(run).commands
    assert child.returncode == 1 and saved > 12
    assert "cannot save" in err and f"up to command {saved} is safe" in err
    shardfall("play", "--continue", run)
    assert verified(run)["commands"] == saved


class FullFile:
    """Takes a few bytes, then no more."""

    def __init__(self, file):
        self._file = file

    def __getattr__(self, name):
        return getattr(self._file, name)

    def write(self, data):
        self._file.write(data[:5])
        raise OSError(28, "No space left on device")


def test_a_command_that_cannot_be_saved_does_not_happen(run):
    with Journal.resume(run) as journal:
        before, on_disk, file = journal.game.peek(), run.read_bytes(), journal._file
        journal._file = FullFile(file)
        with pytest.raises(CannotSave, match="No space left"):
            do(journal.game, "grant gold 1")
        assert (journal.game.peek(), run.read_bytes()) == (before, on_disk)
        journal._file = file
        do(journal.game, "grant gold 2")
    assert verified(run)["commands"] == 13


def test_a_run_stops_short_of_more_records_than_can_be_read(run, monkeypatch):
    with pytest.raises(CannotSave, match="20 records at most"), Journal.resume(run) as journal:
        monkeypatch.setattr("shardfall.replay.journal.MAX_FRAMES", 20)
        do(journal.game, *["grant gold 1"] * 20)
    assert len(read_run(run).frames) == 20


@pytest.mark.parametrize("tool", ["replay verify", "replay show", "play --continue"])
def test_a_newer_format_is_refused_and_left_alone(run, tool):
    def from_the_future(records):
        records[0] = (b"H", {"format": FORMAT + 1, "all else": "has changed"})

    before = rewrite(run, from_the_future).read_bytes()
    assert "upgrade Shardfall" in shardfall(*tool.split(), run, status=2).err
    assert run.read_bytes() == before


def test_unknown_records_and_fields_are_passed_over(run):
    def extend(records):
        records[3][1]["mood"] = "damp"
        records.insert(4, (b"?", {"note": "from a later version"}))

    assert verified(rewrite(run, extend))["commands"] == 12


def test_a_run_from_other_rules_shows_and_goes_on(run):
    def age(records):
        records[0][1]["rules"] = RULES_VERSION - 1
        steps = [fields for kind, fields in records if kind == b"S"]
        steps[9]["log"].append({"kind": "weather", "text": "It rains."})

    rewrite(run, age)
    said = shardfall("replay", "verify", run, status=1)
    assert "diverged at command 9" in said.out and "rules have changed" in said.out
    assert "It rains." in shardfall("replay", "show", run).out
    go_on = ("play", "--continue", run, "--bot", "random", "--json", "--max-events")
    first = shardfall(*go_on, 2)
    assert "rules have changed" in first.err and first.json["events"] == 2
    assert "rules have changed" not in shardfall(*go_on, 3).err

    shardfall("replay", "fork", run, "--at", 5, "-o", "fork.shard")
    assert [e.rules for e in read_run(Path("fork.shard")).engines] == [
        RULES_VERSION - 1,
        RULES_VERSION,
    ]


def test_a_clean_exit_writes_a_checkpoint(run):
    assert [frame.kind for frame in read_run(run).frames[-3:]] == [b"S", b"C", b"Z"]
    before = run.read_bytes()
    Journal.resume(run).close()
    assert run.read_bytes() == before


def test_what_is_not_a_run_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary")
    for path in (tmp_path, tmp_path / "notes.txt", tmp_path / "missing"):
        with pytest.raises(InputError, match=path.name):
            read_run(path)
        shardfall("play", "--continue", path, status=2)
    assert (tmp_path / "notes.txt").read_text("utf-8") == "Dear diary"
